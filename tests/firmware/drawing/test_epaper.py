"""The care of e-paper, from the commands on its bus.

The driver is a stand-in, and with NANODOKU_NANO_GUI, the folder of a copy of
micropython-nano-gui, each of that project's drivers for this family of controllers too.
"""

import os
import re
import signal
import subprocess

import pytest

import glass
from nanodoku_host.connect import interpreter, simulated
from nanodoku_host.install import build
from samples import BUILT_IN

# An SSD1680 behind `machine`. It tells of each Reset, Full or Partial refresh, and Sleep, and it
# complains of a refresh that it cannot make.
CONTROLLER = """
class Controller:
    levels, command, update, is_asleep, busy_until = {}, 0, 0, False, 0
    def write(self, data):
        if self.levels[8]:  # Data, and no command
            self.update = data[0] if self.command == 0x22 else self.update
            return
        self.command = data[0]
        if self.command == 0x10:
            self.tell("S")
            self.is_asleep = True
        elif self.command == 0x20 and self.update in (0xF7, 0xFF):
            self.tell("F" if self.update == 0xF7 else "P")
            self.busy_until = time.ticks_ms() + (FULL_MS if self.update == 0xF7 else FULL_MS // 5)
    def tell(self, event):
        is_busy = time.ticks_ms() < self.busy_until
        give("!" if is_busy or self.is_asleep else event)
    def init(self, **settings):
        pass
controller = Controller()
class Pin:
    IN = OUT = PULL_UP = 0
    def __init__(self, gpio, *mode):
        self.gpio = gpio
    def __call__(self, level=None):
        if self.gpio == 12 and level and controller.is_asleep:
            controller.is_asleep = False
            give("R")
        controller.levels[self.gpio] = level
        return int(controller.is_asleep or time.ticks_ms() < controller.busy_until)
class machine:
    Pin, SPI = Pin, lambda *bus, **pins: controller
sys.modules["machine"] = machine
"""

# Like the real one, it refreshes as it changes to partial, and a reset makes it full.
STAND_IN = """
class EPD(framebuf.FrameBuffer):
    width, height, is_partial = 296, 128, False
    def __init__(self):
        super().__init__(bytearray(296 * 16), 296, 128, framebuf.MONO_VLSB)
    def send(self, command, data=b""):
        for level, part in enumerate((bytes([command]), data)):
            Pin(8)(level)
            if part:
                controller.write(part)
    def ready(self):
        return not Pin(13)()
    def init(self):
        Pin(12)(1)
        self.is_partial = False
    set_full = init
    def set_partial(self):
        self.is_partial = True
        self.show()
    def show(self):
        self.send(0x22, b"\\xff" if self.is_partial else b"\\xf7")
        self.send(0x20)
    def sleep(self):
        self.send(0x10, b"\\x01")
"""

REAL = os.environ.get("NANODOKU_NANO_GUI")
DRIVERS = {"stand-in": STAND_IN} | {
    name: f"sys.path.append({REAL!r})\nfrom drivers.epaper.{name} import EPD\n"
    for name in ("pico_epaper_29", "pico_epaper_213_v4", "pico_epaper_42_v2")
    if REAL
}
each_driver = pytest.mark.parametrize("driver", DRIVERS.values(), ids=DRIVERS)

# As the manual had it before the app cared for the panel
PROGRAM = f"""
paper = EPD()
paper.set_partial()
give("|")
app = App(paper, Keys(), epaper=True)
app.start({BUILT_IN!r})
"""
IDLE = """
def idle(seconds):
    end = time.now + 1000 * seconds
    while time.now < end:
        time.sleep_ms(5 * app.step())
"""


def events(driver, code):
    """Those of each stretch of the app's time. `give("|")` ends one."""
    heard = glass.run("FULL_MS = 3000" + CONTROLLER + driver + PROGRAM + IDLE + code)
    return "".join(heard).split("|")[1:]


@each_driver
def test_it_refreshes_fully_at_the_start_and_after_at_most_five_partial_ones(driver):
    [heard] = events(driver, "for _ in range(30):\n    idle(5)\n    press('right')\nidle(5)")
    assert re.fullmatch("(FP{4,5})+FP{0,5}", heard) and len(heard) > 30


@each_driver
def test_it_sleeps_while_idle_and_wakes_for_a_key_with_a_full_refresh(driver):
    code = "idle(25)\ngive('|')\nidle(600)\ngive('|')\npress('right')\nidle(10)\ngive('|')\n"
    start, idle, woken, later = events(driver, code + "press('right')\nidle(60)")
    assert (start, idle) == ("F", "S") and re.fullmatch("RF+ P+S", woken + " " + later)


@each_driver
def test_the_save_before_a_deep_sleep_leaves_it_asleep_and_play_can_go_on(driver):
    code = "idle(2)\napp.save()\napp.save()\ngive('|')\npress('right')\nidle(10)"
    saved, woken = events(driver, code)
    assert saved == "FS" and re.fullmatch("RF+", woken)


@each_driver
def test_ctrl_c_in_the_middle_of_a_refresh_leaves_it_asleep(driver):
    code = """
def interrupt(now):
    if time.now < controller.busy_until - 2000:
        raise KeyboardInterrupt
app.inputs.sources[0].read = interrupt
try:
    app.run()
except KeyboardInterrupt:
    give("|")
"""
    assert events(driver, code) == ["FS", ""]


@each_driver
def test_ctrl_c_under_asyncio_leaves_it_asleep(driver):
    """In real time, since it rises in the event loop."""
    prelude = "def give(event): print(event, end='')\nFULL_MS = 50\n" + glass.PRELUDE
    prelude = prelude.replace('sys.modules["time"] = time', "import asyncio, time")
    code = """
async def main():
    asyncio.create_task(app.task())
    while app.screen.is_unshown or not app.scene or not paper.ready():
        await asyncio.sleep_ms(50)
    print()
    await asyncio.sleep(60)
asyncio.run(main())
"""
    files = {"gadget.py": (prelude + CONTROLLER + driver + PROGRAM + code).encode()}
    with simulated.filesystem(build.source_tree() | files) as folder:
        command = [interpreter.micropython(), "gadget.py"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, **simulated.inside(folder), **pipes) as board:
            before = board.stdout.readline()
            with pytest.raises(subprocess.TimeoutExpired):
                board.wait(0.2)
            board.send_signal(signal.SIGINT)
            after = board.stdout.read()
    assert before.endswith("|F\n") and after.startswith("S")


@pytest.mark.parametrize("lacking", ["set_full", "set_partial", "init", "sleep"])
def test_a_driver_may_lack_any_of_the_calls(lacking):
    code = STAND_IN + f"del EPD.{lacking}\npaper = EPD()\napp = App(paper, Keys(), epaper=True)\n"
    code += IDLE + "for _ in range(3):\n    idle(5)\n    press('down')\nidle(60)"
    heard = "".join(glass.run("FULL_MS = 3000" + CONTROLLER + code))
    assert heard == ("FFFFS" if lacking.startswith("set") else "FPPPP")

"""`nanodoku run`, as a process with its own input and output."""

import os
import select
import subprocess

import pyte
import pytest
from PIL import Image

import pixels
from nanodoku_host.connect import ports
from nanodoku_host.link import tools
from oracle import sat_solutions
from samples import BUILT_IN

GADGET = b"""\xef\xbb\xbffrom nanodoku import solve
import driver, sys
if __name__ == "__main__":
    print(driver.NAME, open("data.txt").read(), sys.implementation.name)
    print(solve(input()).solution)
    sys.exit(int(input()))
"""


@pytest.mark.parametrize("emulating", [False, True], ids=["virtual", "pico"])
@pytest.mark.parametrize(
    ("more", "status", "ending"),
    [("7\n", 7, "7"), ("", 1, "EOFError:")],
    ids=["exit", "exception"],
)
def test_a_program_has_its_files_its_input_and_its_status(
    request, tmp_path, emulating, more, status, ending
):
    port = request.getfixturevalue("emulated") if emulating else ports.VIRTUAL
    files = {"main.py": GADGET, "driver.py": b"NAME = 'oled'", "data.txt": b"42"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    command = [*tools.python("nanodoku_host.cli"), "run", *files, "--port", port]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "timeout": 120}
    done = subprocess.run(command, input=f"{BUILT_IN}\n{more}", cwd=tmp_path, **options)
    assert "oled 42 micropython" in done.stdout and sat_solutions(BUILT_IN)[0] in done.stdout
    assert (done.returncode, done.stdout.split()[-1]) == (status, ending)
    assert more or 'main.py", line 6' in done.stdout


def test_files_that_cannot_go_on_the_board_are_named(run, tmp_path, emulated):
    (tmp_path / "a").mkdir()
    for name, size in ("p.py", 1), ("a/p.py", 2), ("big", 2 << 20):
        (tmp_path / name).write_bytes(size * b"\n")
    for other, cause in ("a/p.py", "called p.py too"), ("big", "big does not fit"), ("b", "exist"):
        status, _, said = run("run", "p.py", other, "--port", emulated)
        assert status == 2 and cause in said


@pytest.fixture(params=["virtual", "pico"])
def simulated(request):
    return request.getfixturevalue("emulated") if request.param == "pico" else ports.VIRTUAL


COUNTER = """
import os
count = int(open("count").read()) if "count" in os.listdir() else 0
with open("count", "w") as file:
    file.write(str(count + 1))
if count:
    os.remove("old")
    os.mkdir("deep")
    with open("deep/new", "w") as file:
        file.write(open("kept").read())
"""


def test_a_folder_keeps_what_the_program_does_to_its_files(run, tmp_path, simulated):
    (tmp_path / "p.py").write_text(COUNTER)
    assert run("run", "p.py", "--files", "flash", "--port", simulated)[0] == 0
    for name in "old", "kept", "p.py":
        (tmp_path / "flash" / name).write_text(name)
    assert run("run", "p.py", "--files", "flash", "--port", simulated)[0] == 0
    files = [path for path in (tmp_path / "flash").rglob("*") if path.is_file()]
    assert {str(path.relative_to(tmp_path / "flash")): path.read_text() for path in files} == {
        "count": "2",
        "kept": "kept",
        "deep/new": "kept",
        "p.py": "p.py",
    }


def test_a_folders_file_that_the_program_never_saw_is_kept(run, tmp_path):
    (tmp_path / "p.py").write_text("import os\nos.remove('a')\nopen('b', 'w').close()")
    (tmp_path / "flash").mkdir()
    for name in "ab":
        (tmp_path / name).write_text("given")
        (tmp_path / "flash" / name).write_text("another")
    assert run("run", "p.py", "a", "b", "--files", "flash")[0] == 0
    kept = {path.name: path.read_text() for path in (tmp_path / "flash").iterdir()}
    assert kept == {"a": "another", "b": "", "b.bak": "another"}


# A dot that the arrows move. A leaves a copy of it, and B clears the screen.
SKETCH = """
import time
from machine import I2C, Pin
from ssd1306 import SSD1306_I2C
oled = SSD1306_I2C(72, 40, I2C(0, sda=Pin(4), scl=Pin(5)))
pins = [Pin(gpio, Pin.IN, Pin.PULL_UP) for gpio in (9, 8, 7, 3, 2, 1)]
x, y, dots, held = 10, 10, [], None
print("ready")
while True:
    levels = [pin.value() for pin in pins]
    button = levels.index(0) if 0 in levels else None
    if button != held:
        x += {2: -1, 3: 1}.get(button, 0)
        y += {0: -1, 1: 1}.get(button, 0)
        dots = [] if button == 5 else dots + [(x, y)] * (button == 4)
    held = button
    oled.fill(0)
    for dot in dots + [(x, y)]:
        oled.pixel(*dot, 1)
    oled.show()
    time.sleep(0.02)
"""


def test_keys_press_a_programs_own_pins_and_a_screenshot_has_its_pixels(run, tmp_path, simulated):
    (tmp_path / "p.py").write_text(SKETCH)
    keys = "right,a,reset,a,b,down,down,a,left,7,a,up,right,right,right"
    status, said, _ = run(
        "run", "p.py", "--keys", keys, "--screenshot", "s.png", "--port", simulated
    )
    assert (status, said) == (0, "ready\nready\n")
    picture = Image.open(tmp_path / "s.png")
    assert picture.size == (72, 40)
    assert pixels.lit(picture) == {(10, 12), (9, 12), (12, 11)}


def test_without_a_screenshot_the_last_picture_is_printed(run, tmp_path):
    (tmp_path / "p.py").write_text(SKETCH)
    status, said, _ = run("run", "p.py", "--keys", "a,right,down")
    assert status == 0 and said.splitlines()[1:] == [
        72 * " " if line != 5 else 10 * " " + "▀▄" + 60 * " " for line in range(20)
    ]


def test_the_colour_stand_in_reads_its_table_as_the_display_would(run, tmp_path):
    (tmp_path / "p.py").write_text(
        """
import time
from drivers.ili93xx.ili9341 import ILI9341
from touch.xpt2046 import XPT2046
display, panel = ILI9341(0, 0, 0, 0), XPT2046(0, 0, 0)
display.lut[2:6] = b"\\xf8\\x00" + display.rgb(0, 255, 0).to_bytes(2, "little")
while True:
    if panel.poll():
        display.pixel(panel.col, panel.row, 1 + panel.col % 2)
        display.show()
    time.sleep_ms(10)
"""
    )
    assert run("run", "p.py", "--keys", "300:20,7:239", "--screenshot", "s.png")[0] == 0
    picture = Image.open(tmp_path / "s.png").convert("RGB")
    assert (picture.getpixel((300, 20)), picture.getpixel((7, 239))) == ((255, 0, 0), (0, 255, 0))


@pytest.mark.parametrize(
    ("program", "options", "status", "cause"),
    [
        (SKETCH, ["--keys", "a,upp"], 2, "upp is not a key"),
        (SKETCH, ["--screenshot", "p.py"], 2, "p.py"),
        (SKETCH, ["--screenshot", "s.jpg"], 2, "ends in .png"),
        (SKETCH, ["--screenshot", "notes.png"], 2, "notes.png exists and is not"),
        (SKETCH, ["--web", "--keys", "a"], 2, "only one of"),
        (SKETCH, ["--files", "p.py"], 2, "is a file"),
        (SKETCH, ["--files", "."], 2, "a folder of its own"),
        ("print(1)", ["--keys", "a"], 2, "no display"),
        ("import ssd1306", ["--screenshot", "s.png"], 2, "no picture"),
        ("import ssd1306\n1 / 0", ["--keys", "a"], 1, "ZeroDivisionError"),
    ],
)
def test_what_cannot_be_done_is_named(run, tmp_path, program, options, status, cause):
    (tmp_path / "p.py").write_text(program)
    (tmp_path / "big").write_bytes(bytes(2 << 20))
    (tmp_path / "notes.png").write_text("notes")
    ended, *said = run("run", "p.py", *options)
    assert ended == status and cause in "".join(said)
    assert (tmp_path / "p.py").read_text() == program
    assert (tmp_path / "notes.png").read_text() == "notes"


def test_a_driver_that_comes_with_the_program_is_not_replaced(tmp_path):
    (tmp_path / "p.py").write_text("import ssd1306\nprint(ssd1306.MAKER)")
    (tmp_path / "ssd1306.py").write_text("MAKER = 'me'")
    command = [*tools.python("nanodoku_host.cli"), "run", "p.py", "ssd1306.py"]
    assert subprocess.check_output(command, cwd=tmp_path, stdin=subprocess.DEVNULL) == b"me\n"


def test_in_a_terminal_the_screen_is_drawn_and_the_arrow_keys_are_buttons(tmp_path):
    (tmp_path / "p.py").write_text(SKETCH)
    outside, inside = os.openpty()
    screen = pyte.Screen(80, 24)
    stream = pyte.ByteStream(screen)

    def type_until(keys, row, text):
        os.write(outside, keys)
        while text not in screen.display[row]:
            assert select.select([outside], [], [], 60)[0], "\n".join(screen.display)
            stream.feed(os.read(outside, 1 << 16))

    command = [*tools.python("nanodoku_host.cli"), "run", "p.py", "--screenshot", "s.png"]
    command.append("--terminal")
    terminal = {"stdin": inside, "stdout": inside, "env": os.environ | {"TERM": "xterm"}}
    with subprocess.Popen(command, cwd=tmp_path, **terminal) as process:
        try:
            type_until(b"", 20, "Ctrl-C: quit")
            type_until(b"\r\x1b[C\x1b[B", 5, 10 * " " + "▀▄ ")
            type_until(b"\x03", 0, "")
            assert process.wait(60) == 0
        finally:
            process.kill()
    assert pixels.lit(Image.open(tmp_path / "s.png")) == {(10, 10), (11, 11)}

"""`nanodoku run` with a maker's own hardware: what the stand-ins take, refuse and show."""

import subprocess

import pytest
from PIL import Image

import pixels
from nanodoku import Game
from nanodoku_host.link import tools
from samples import BUILT_IN

OLED = "from ssd1306 import SSD1306_I2C\noled = SSD1306_I2C(72, 40, None)\noled.show()\n"
NAMES = "from machine import ADC, I2C, PWM, RTC, SPI, UART, Pin, Signal, SoftSPI, Timer\n"


@pytest.fixture
def program(run, tmp_path):
    def play(source, *options):
        (tmp_path / "p.py").write_text(f"import machine, time\n{NAMES}{source}")
        status, printed, said = run("run", "p.py", *options)
        assert status == 0, printed + said
        return printed

    return play


# As ports/rp2 and ports/esp32 have them
WIRING = {
    "pico": (
        "Pin(29) | Pin('LED') | Pin('GP3') | ADC(4) | ADC(Pin(26)) | I2C(1,sda=Pin(26),scl=Pin(27))"
        " | SPI(1, 1000, sck=Pin(10), mosi=Pin(11), miso=None) | Timer()",
        "Pin(99) | Pin(30) | Pin(-1) | Pin('X') | ADC(Pin(5)) | I2C(0, sda=Pin(26), scl=Pin(27))"
        " | SPI(0, sck=Pin(10)) | SPI(2) | PWM(Pin(1), freq=1) | Timer(0)",
    ),
    "esp32": (
        "Pin(39, Pin.IN) | ADC(Pin(34), atten=ADC.ATTN_11DB).read() | SPI(2, sck=Pin(25))"
        " | Timer(0) | PWM(Pin(21)).duty(512)",
        "Pin(24) | Pin(34, Pin.OUT) | Pin('LED') | PWM(Pin(35)) | SPI(0) | ADC(Pin(18))",
    ),
    "esp32-c3": ("Pin(21) | I2C(0)", "Pin(22) | I2C(1)"),
    "esp32-s3": ("Pin(48)", "Pin(22) | Pin(27) | Pin(19)"),
    "generic": ("Pin(39, Pin.OUT) | Pin(27)", "Pin(99)"),
}


@pytest.mark.parametrize("board", WIRING)
def test_the_pins_and_buses_are_the_chips(program, board):
    good, bad = (calls.split(" | ") for calls in WIRING[board])
    source = f"""{OLED}
for call in {good + bad}:
    try:
        eval(call)
    except ValueError:
        print(call)
"""
    assert program(source, "--board", board, "--screenshot", "s.png").splitlines() == bad


def test_a_program_with_no_display_has_pins_too(tmp_path):
    (tmp_path / "p.py").write_text("from machine import Pin\nPin(2, Pin.OUT).on()\nPin(99)")
    command = [*tools.python("nanodoku_host.cli"), "run", "p.py"]
    done = subprocess.run(command, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True)
    assert done.returncode == 1 and b"line 3" in done.stdout and b"invalid pin" in done.stdout


def test_interrupts_timers_and_sleeps_act_as_on_a_board(program):
    source = f"""{OLED}
up, down = Pin(2, Pin.IN, Pin.PULL_UP), Pin(3, Pin.IN, Pin.PULL_DOWN)
assert Pin(2) is up
led = PWM(Pin(4), freq=500, duty_u16=16384)
print(led.freq(), led.duty_ns() // 1000, Signal(up, invert=True).value())
RTC().datetime((2030, 2, 28, 0, 23, 59, 30, 0))
machine.lightsleep()
print("woke", up.value())
time.sleep_ms(50)
ticks = []
Timer(period=1000, callback=ticks.append)
Timer(mode=Timer.ONE_SHOT, period=10, callback=lambda timer: print("once"))
time.sleep_ms(40_500)
print(len(ticks), time.localtime()[:3], RTC().datetime()[3])
"""
    printed = program(source, "--keys", "up," + 60 * "x,", "--screenshot", "s.png")
    assert printed.splitlines() == ["500 500 0", "woke 0", "once", "40 (2030, 3, 1) 4"]


def test_a_program_that_only_has_interrupts_gets_its_keys(program):
    source = f"""{OLED}
up, down = Pin(2, Pin.IN, Pin.PULL_UP), Pin(3, Pin.IN, Pin.PULL_DOWN)
up.irq(lambda pin: print("up", pin.value()), Pin.IRQ_FALLING)
down.irq(lambda pin: print("down", pin.value()))
while True:
    time.sleep(1)
"""
    printed = program(source, "--keys", "up,down,up", "--screenshot", "s.png")
    assert printed.splitlines() == ["up 0", "down 1", "down 0", "up 0"]


def test_a_star_imports_all_of_machine(program):
    assert (
        program(
            f"{OLED}from machine import *\nprint(freq(), WDT().feed())", "--screenshot", "s.png"
        )
        == "125000000 None\n"
    )


def test_a_deep_sleep_ends_in_a_fresh_start(program):
    source = f"{OLED}Pin(2, Pin.IN, Pin.PULL_UP)\nprint('on')\nmachine.deepsleep()"
    assert program(source, "--keys", "up,up", "--screenshot", "s.png") == 3 * "on\n"


@pytest.mark.parametrize(("calls", "is_lit"), [("poweroff()", False), ("poweron()", True)])
def test_an_oled_that_is_switched_off_is_dark(program, tmp_path, calls, is_lit):
    program(
        f"{OLED}oled.fill(1); oled.show(); oled.poweroff(); oled.{calls}", "--screenshot", "s.png"
    )
    assert bool(Image.open(tmp_path / "s.png").convert("RGB").getbbox()) == is_lit


OWN = """
import framebuf
from ssd1306 import SSD1306_I2C
from nanodoku.app import App, Buttons, Encoder, Keyboard, Matrix, Panel, Touch, colours
class Own(framebuf.FrameBuffer):
    def __init__(self, width, height, format):
        self.width, self.height = width, height
        super().__init__(bytearray(2 * width * height), width, height, format)
    def show(self):
        time.sleep_ms(30)
pins = lambda *gpios: [Pin(gpio, Pin.IN, Pin.PULL_UP) for gpio in gpios]
"""


@pytest.fixture
def app(program, tmp_path):
    """Continue a game in an App of these arguments. Gives the picture, and the game as saved."""

    def play(arguments, keys, *options):
        Game(BUILT_IN).save_file(str(tmp_path / "sudoku.sav"))
        source = f"{OWN}App({arguments}).run()"
        program(source, "--keys", keys, "--screenshot", "s.png", "--files", ".", *options)
        return Image.open(tmp_path / "s.png"), Game.load_file(str(tmp_path / "sudoku.sav"))

    return play


def test_any_display_that_the_app_is_given_is_shown(app):
    keys = "a,left,3,up,up"

    def grid(arguments):
        picture = app(arguments, keys)[0].convert("RGB").crop((0, 0, 238, 240))
        return picture.point(lambda part: part >> 3).tobytes()  # RGB565 has five bits.

    on_a_panel = grid("Panel(320, 240, lambda *rectangle: None)")
    assert len(set(on_a_panel)) > 8
    assert (
        grid("Own(320, 240, framebuf.RGB565), colours=colours.mixed(colours.rgb565)") == on_a_panel
    )
    in_four_bits = "Own(320, 240, framebuf.GS4_HMSB), colours=colours.in_palette(lambda *rgb: None)"
    assert grid(in_four_bits) == on_a_panel


@pytest.mark.parametrize(
    ("pen", "drawing"),
    [
        ("PEN_P4", "buffer[0] = 0x20; lcd.update_pen(2, 224, 0, 0)"),
        ("PEN_P8", "buffer[0] = 200; lcd.update_pen(200, 224, 0, 0)"),
        ("PEN_RGB332", "buffer[0] = 0xE0"),
        ("PEN_RGB565", "buffer[0] = 0xE0"),
    ],
)
def test_picographics_has_each_pens_layout(program, tmp_path, pen, drawing):
    start = f"from picographics import *\nlcd = PicoGraphics(DISPLAY_PICO_DISPLAY, pen_type={pen})"
    program(f"{start}\nbuffer = memoryview(lcd); {drawing}; lcd.update()", "--screenshot", "s.png")
    picture = Image.open(tmp_path / "s.png").convert("RGB")
    assert picture.size == (135, 240) and picture.getbbox() == (0, 0, 1, 1)
    assert picture.getpixel((0, 0)) == pytest.approx((224, 0, 0), abs=8)


def test_a_display_may_be_turned_and_its_text_measured(program, tmp_path):
    source = """
from st7789py import ST7789
lcd = ST7789(None, 240, 320)
lcd.blit_buffer(b"\\xff\\xff", 0, 0, 1, 1)
lcd.rotation(1)
lcd.blit_buffer(b"\\xff\\xff", lcd.width - 1 - lcd.write_width(None, ""), 0, 1, 1)
"""
    program(source, "--screenshot", "s.png")
    picture = Image.open(tmp_path / "s.png")
    assert picture.size == (320, 240) and picture.getbbox() == (319, 0, 320, 1)


def test_a_makers_own_oled_has_the_pixels_of_the_usual_one(app):
    usual, _ = app("SSD1306_I2C(128, 64, None)", "a,left,3")
    own, _ = app("Own(128, 64, framebuf.MONO_HMSB)", "a,left,3")
    assert pixels.lit(own) == pixels.lit(usual) and len(pixels.lit(own)) > 500


@pytest.mark.parametrize(
    ("inputs", "keys"),
    [
        (
            "Buttons(b=pins(9)[0], a=Pin(8), up=pins(7)[0], down=pins(6)[0])",
            "a,hold-up,a,up,hold-down,a",
        ),
        ("Encoder(*pins(2, 3, 4))", "a,left,a,left,left,a"),
        ("Matrix(pins(0, 1, 2, 3), pins(4, 5, 6, 7))", "a,left,3"),
        ("Keyboard(UART(0))", "a,left,3"),
        ("Touch(lambda: None)", "160:50,92:118,306:50"),
    ],
    ids=lambda value: value.partition("(")[0] if "(" in value else "",
)
def test_keys_reach_whatever_inputs_the_app_is_given(app, inputs, keys):
    _, game = app(f"Panel(320, 240, lambda *rectangle: None), {inputs}", keys)
    assert game.digits == BUILT_IN[:39] + "3" + BUILT_IN[40:]


def test_they_do_on_the_emulated_pico_too_whose_build_has_other_names(app, emulated):
    inputs = "Encoder(*pins(2, 3, 4)), Buttons(b=Pin(5)), Touch(lambda: None)"
    arguments = f"Own(128, 64, framebuf.MONO_HLSB), {inputs}"
    picture, game = app(arguments, "a,b,b,left,3", "--port", emulated)
    assert game.digits[39] == "3" and len(pixels.lit(picture)) > 500

"""A handheld on a simulated board, which a test switches on, plays by its keys, and looks at."""

import json

from nanodoku import Game
from nanodoku_host.connect import gadget, program
from nanodoku_host.connect.gadget.script import Script, read_keys

DISPLAYS = {
    "72x40": "App(SSD1306_I2C(72, 40), *inputs)",
    "128x64": "App(SSD1306_I2C(128, 64), *inputs)",
    "e-paper": "App(EPD(landscape=True), *inputs, epaper=True)",
    "colour": "App(ILI9341(0, 0, 0, 0), *inputs, colours=colours.in_lut(ILI9341.lut, ILI9341.rgb))",
}

# From the first menu, whose rows go round
HELP, SETTINGS, BEST_TIMES, PACKS, ENTER, TODAY = (rows * "up " + "a" for rows in range(1, 7))
MAIN_MENU = "q up a"  # From a game

# It prints each text that it draws, and each file that it writes, as a line of JSON.
_PROGRAM = """
import builtins, json, time
from drivers.epaper.pico_epaper_29 import EPD
from drivers.ili93xx.ili9341 import ILI9341
from machine import Pin
from ssd1306 import SSD1306_I2C
from touch.xpt2046 import XPT2046
from nanodoku.app import App, Buttons, Keyboard, Touch, colours
from nanodoku.drawing.font import STAR, Font
{prelude}
pins = [Pin(gpio, Pin.IN, Pin.PULL_UP) for gpio in range(6)]
inputs = {inputs}
app = {app}
real_line, real_open = Font.line, open
def line(font, text, *place):
    print(json.dumps(["text", text.replace(STAR, "*")]))
    return real_line(font, text, *place)
def spied_open(path, mode="r"):
    if "w" in mode:
        print(json.dumps(["write", path]))
    return real_open(path, mode)
Font.line, builtins.open = line, spied_open
app.run()
"""


class Run(Script):
    """What happened between switching on and off. The key `!` takes a picture, into `shots`."""

    def __init__(self, keys):
        super().__init__(read_keys(keys))
        self.shots, self.refreshes, self._heard = [], 0, b""

    def see(self, picture):
        super().see(picture)
        self.refreshes += 1

    def hear(self, text):
        self._heard += text

    def next_key(self, resting):
        key = super().next_key(resting)
        if key == "!":
            self.shots.append(self.picture)
            return None
        return key

    def _logged(self, wanted):
        return [
            value for what, value in map(json.loads, self._heard.splitlines()) if what == wanted
        ]

    @property
    def words(self):
        """All the texts that were drawn."""
        return " ".join(filter(None, self._logged("text")))

    @property
    def writes(self):
        return self._logged("write")


class Handheld:
    def __init__(
        self,
        folder,
        display,
        files=None,
        puzzle=None,
        on=program.Virtual,
        prelude="",
        inputs="Buttons(*pins), Keyboard(), Touch(XPT2046())",
    ):
        source = _PROGRAM.format(app=DISPLAYS[display], prelude=prelude, inputs=inputs)
        files = {"gadget.py": source.encode()} | (files or {})
        if puzzle:
            files["sudoku.sav"] = Game(puzzle).save()
        stand_ins = gadget.stand_ins(gadget.drivers_for(files))
        self._board = on(str(folder), "gadget.py", files, *stand_ins)

    def play(self, keys):
        run = Run(keys)
        assert gadget.play(self._board, run) == 0, run._heard.decode()
        return run

    @property
    def files(self):
        return {name: data for name, data in self._board.files().items() if name != "gadget.py"}

    @property
    def game(self):
        return Game.load(self.files["sudoku.sav"])


def steps(start, end, columns, rows):
    """The arrows from one place of a table to another, round its edges where that is shorter."""
    down = (end // columns - start // columns) % rows
    right = (end - start) % columns
    vertical = down * "down " if 2 * down <= rows else (rows - down) * "up "
    return vertical + (right * "right " if 2 * right <= columns else (columns - right) * "left ")


class Dpad:
    """Keys for a game of 6 by 6 or 9 by 9, just after its Continue. It follows the cursor."""

    def __init__(self, size, cursor=None):
        self.size, self.digit = size, 5 if size == 9 else 1
        self.cursor = size // 2 * (size + 1) if cursor is None else cursor

    def go(self, cell):
        keys, self.cursor = steps(self.cursor, cell, self.size, self.size), cell
        return keys

    def fill(self, solution, cells):
        keys = ""
        for cell in cells:
            digit = int(solution[cell])
            keys += f"{self.go(cell)}a {steps(self.digit - 1, digit - 1, 3, self.size // 3)}a "
            self.digit = digit
        return keys

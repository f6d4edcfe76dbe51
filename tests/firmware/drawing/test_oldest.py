"""A program that follows the first manual draws the same on the oldest MicroPython as on a new one.

The stock Pico image of 1.23.0 must lie in the cache, beside the one that the emulator boots.
"""

import pytest

from nanodoku import Game, generate
from nanodoku_host.connect import ports
from nanodoku_host.install import cache
from samples import BUILT_IN, on_board

IMAGE = cache.folder("images") / "RPI_PICO-20240602-v1.23.0.uf2"
SAVES = [Game(BUILT_IN).save(), Game(generate(1, "easy", size=4, variant="killer").puzzle).save()]

PROGRAM = f"""
import asyncio, binascii, framebuf, hashlib
from nanodoku.app import App, Buttons, Keyboard, Touch, colours
from nanodoku.game import Game, screen

class Display(framebuf.FrameBuffer):
    width, height, lut, buffer = 128, 64, bytearray(32), bytearray(4096)
    def show(self):
        self.shown = binascii.hexlify(hashlib.sha256(self.buffer).digest()[:4]).decode()
class Untouched:
    value, poll = lambda self: 1, lambda self: False
class Keys:
    def read(self, now):
        return waiting.pop() if waiting else None
display, waiting = Display(Display.buffer, 128, 64, framebuf.GS4_HMSB), []

async def play(save, its_colours):
    with open("sudoku.sav", "wb") as file:
        file.write(save)
    inputs = Buttons(*6 * [Untouched()]), Touch(Untouched()), Keyboard(), Keys()
    app = App(display, *inputs, colours=its_colours)
    task = asyncio.create_task(app.task())
    for key in "z a f h h h h q".split():
        waiting.append(key)
        await asyncio.sleep_ms(15)
        while not app.step():
            pass
        give(display.shown)
    task.cancel()
    await asyncio.sleep_ms(0)
    app.save()

with open("sudoku.json", "w") as file:
    file.write('''{{"format": 1, "kind": [9, "", "easy"], "best": {{}},
        "settings": {{"Timer": "hidden", "Warn": "conflicts", "Marks": "by hand"}}}}''')
palettes = colours.mono(15, 0), colours.in_lut(display.lut, lambda *rgb: 0)
for save, its_colours in zip({SAVES!r}, palettes):
    asyncio.run(play(save, its_colours))
    game = Game.load_file("sudoku.sav")
    display.fill(0)
    screen.draw(display, 64, game, cursor=5, lit=(6,))
    display.show()
    give(display.shown)
    give(game.digits.count(".") - Game.load(save).digits.count("."))
"""


@pytest.fixture(scope="module")
def newest():
    return on_board(ports.VIRTUAL, PROGRAM)


def test_each_key_changes_the_picture_and_the_hint_is_saved(newest):
    for *pictures, blanks_gained in newest[:10], newest[10:]:
        assert (len(set(pictures)), blanks_gained) == (9, -1)


def test_a_pico_with_1_23_draws_the_same(emulated, monkeypatch, newest):
    if not IMAGE.exists():
        pytest.skip(f"no {IMAGE}")
    monkeypatch.setenv("NANODOKU_PICO_IMAGE", str(IMAGE))
    code = "import sys\ngive(sys.implementation.version[:2])\n" + PROGRAM
    assert on_board(emulated, code) == [[1, 23], *newest]

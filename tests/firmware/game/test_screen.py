"""The screen, by its pixels on MicroPython."""

import pytest

import pixels
from nanodoku_host.connect import ports
from samples import BUILT_IN, SOLUTION, on_board

PRELUDE = f"""
import binascii, framebuf
from nanodoku.game import Game, screen
game = Game({BUILT_IN!r})
def shot(size, width, *arguments, paper=0, **options):
    buffer = bytearray(width * width // 8)
    display = framebuf.FrameBuffer(buffer, width, width, framebuf.MONO_HLSB)
    display.fill(paper)
    screen.draw(display, size, game, *arguments, paper=paper, **options)
    give(binascii.hexlify(buffer).decode())
"""


def shots(port, width, code):
    return [pixels.ink(hexed, width) for hexed in on_board(port, PRELUDE + code)]


def test_the_smallest_screen_tells_givens_from_entries_and_shows_marks_as_dots(port):
    [marked, full] = shots(
        port,
        64,
        f"""
for digit in 1, 5, 6:
    game.mark(2, digit)
shot(64, 64, 1)
for cell in range(81):
    if game.puzzle[cell] == ".":
        game.enter(cell, int({SOLUTION!r}[cell]))
shot(64, 64, 80)
""",
    )
    assert pixels.read(marked) == (".5?" + BUILT_IN[3:], BUILT_IN, [1])
    assert pixels.inside(marked, 2) == {(0, 0), (2, 2), (4, 2)}
    assert pixels.read(full) == (SOLUTION, BUILT_IN, [80])


@pytest.mark.parametrize(("size", "pitch"), [(64, 7), (122, 13), (146, 16), (200, 22), (300, 33)])
def test_each_thing_is_drawn_in_its_own_cell_and_differs_from_the_others(size, pitch):
    plain, cursor, lit, *marks, entry, clash = shots(
        ports.VIRTUAL,
        304,
        f"""
shot({size}, 304)
shot({size}, 304, 40)
shot({size}, 304, None, [40])
for digit in range(1, 10):
    game.mark(40, digit)
    shot({size}, 304)
    game.undo()
for digit in 1, 8:
    game.enter(40, digit)
    shot({size}, 304)
""",
    )

    def within(cell):
        left, top = cell % 9 * pitch, cell // 9 * pitch
        return {(left + x, top + y) for x in range(pitch + 1) for y in range(pitch + 1)}

    assert max(map(max, plain)) < size
    changes = [frozenset(picture ^ plain) for picture in (cursor, lit, entry, *marks)]
    assert len(set(changes)) == 12 and all(change and change <= within(40) for change in changes)
    assert within(40) <= cursor
    assert (clash ^ plain) & within(36) and clash ^ plain <= within(36) | within(40)
    for at, change in enumerate(changes[3:]):  # As on a telephone
        x, y = (sum(axis) / len(change) - 4 * pitch for axis in zip(*change, strict=True))
        assert (3 * y // (pitch + 0.5), 3 * x // (pitch + 0.5)) == divmod(at, 3)
        assert (len(change) > 5) == (size >= 200)  # A digit, where one fits


def test_it_draws_anywhere_and_in_any_colours():
    moved, negative = shots(
        ports.VIRTUAL, 72, "shot(64, 72, 3, left=8, top=2)\nshot(64, 72, 3, ink=0, paper=1)"
    )
    whole = {(x, y) for x in range(72) for y in range(72)}
    assert {(x - 8, y - 2) for x, y in moved} == whole - negative
    assert pixels.read(whole - negative) == (BUILT_IN, BUILT_IN, [3])

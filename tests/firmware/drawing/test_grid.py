"""The screen, by its pixels on MicroPython."""

import itertools

import pytest

import pixels
from nanodoku import generate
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
    shared = within(41) | within(49) if pitch > 11 else set()  # Lines belong to the next cell.
    assert within(40) - shared <= cursor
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


def grid_of(puzzle, size):
    code = f"game = Game({puzzle!r})\nshot({size}, 304)"
    [picture] = shots(ports.VIRTUAL, 304, code)
    return picture


@pytest.mark.parametrize(
    ("size", "variant", "side", "pitch"),
    [(4, None, 64, 15), (6, None, 64, 10), (9, "jigsaw", 64, 7), (9, "jigsaw", 200, 22)]
    + [(10, None, 128, 12), (12, None, 128, 10), (16, None, 240, 14)],
)
def test_a_wall_stands_just_between_cells_of_different_regions(size, variant, side, pitch):
    puzzle = generate(1, "beginner", size=size, variant=variant).puzzle
    picture = grid_of(puzzle, side)
    rows = {4: 2, 6: 2, 10: 2, 12: 3, 16: 4}.get(size)
    boxes = rows and [(c // size // rows, c % size // (size // rows)) for c in range(size * size)]
    regions = boxes or puzzle.partition("=")[2]
    assert max(map(max, picture)) < side
    for row, column in itertools.product(range(size), range(1, size)):
        upright = {(column * pitch, row * pitch + y) for y in range(pitch)}
        cell = row * size + column
        assert (upright <= picture) == (regions[cell] != regions[cell - 1])
        cell = column * size + row
        level = {(x, y) for y, x in upright}
        assert (level <= picture) == (regions[cell] != regions[cell - size])


@pytest.mark.parametrize("variant", ["x", "windoku"])
def test_just_the_cells_of_diagonals_and_windows_are_shaded(variant):
    puzzle = generate(1, "beginner", variant=variant).puzzle
    picture = grid_of(puzzle, 200)
    for cell in (cell for cell in range(81) if puzzle[cell] == "."):
        row, column = divmod(cell, 9)
        middle = itertools.product(*(range(22 * at + 4, 22 * at + 18) for at in (column, row)))
        special = row in (column, 8 - column) if variant == "x" else row % 4 and column % 4
        assert bool(picture & set(middle)) == bool(special)


def test_a_cage_is_outlined_and_has_its_sum_in_its_first_cell():
    puzzle = generate(1, "easy", variant="killer").puzzle
    labels, *sums = puzzle.partition("=")[2].split("-")
    picture = grid_of(puzzle, 236)
    for cell, label in enumerate(labels):
        left, top = cell % 9 * 26, cell // 9 * 26
        ends_right = cell % 9 == 8 or labels[cell + 1] != label
        ends_below = cell > 71 or labels[cell + 9] != label
        assert any((left + 24, top + y) in picture for y in (12, 13)) == ends_right
        assert any((left + x, top + 24) in picture for x in (5, 6)) == ends_below
    for label, total in zip(dict.fromkeys(labels), sums, strict=True):
        row, column = divmod(labels.index(label), 9)
        corners = [(26 * column + 2 + 5 * at, 26 * row + 2) for at in range(len(total))]
        assert "".join(pixels.small_digit(picture, *corner) for corner in corners) == total


def test_a_cage_with_no_sum_has_its_outline_and_no_number():
    cages = "+killer=.." + "aa" + 77 * "."
    total = int(SOLUTION[2]) + int(SOLUTION[3])
    with_sum, without = [grid_of(f"{BUILT_IN}{cages}-{its}", 236) for its in (total, 0)]
    assert {(x // 26, y // 26) for x, y in with_sum ^ without} == {(2, 0)}
    corner = {(x - 52, y) for x, y in without if 54 <= x < 66 and 2 <= y < 8}
    assert corner == {(x, 3) for x in range(3, 14, 2)} | {(3, 5), (3, 7)}


def test_a_grid_that_does_not_fit_says_what_it_needs():
    killer = generate(1, "easy", variant="killer").puzzle
    code = "try:\n    shot(size, 304)\nexcept ValueError as error:\n    give(str(error))"
    for start, needed in ("size = 63", 64), (f"size, game = 128, Game({killer!r})", 137):
        said = on_board(ports.VIRTUAL, f"{PRELUDE}{start}\n{code}")
        assert said == [f"the grid needs {needed} pixels"]

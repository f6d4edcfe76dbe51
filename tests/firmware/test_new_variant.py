"""A variant is one row. This adds disjoint groups: the cells at one place in each box differ."""

import pytest

import sat_grids
from nanodoku import Game, deduce, explain, generate, rate, rules, solve, text
from nanodoku.making.kinds import levels
from nanodoku.sentences import sentence
from nanodoku_host.booklet.pictures import Pictures
from nanodoku_host.booklet.puzzle import Puzzle
from nanodoku_host.checking import geometry, reference
from nanodoku_host.connect import ports
from nanodoku_host.display import frame
from nanodoku_host.formats import kinds
from nanodoku_host.records import Result
from samples import on_board

THE_ROW = """
from nanodoku import rules

def groups(size):
    rows, columns = rules.BOXES[size]
    places = [(cell // size % rows, cell % columns) for cell in range(size * size)]
    return [
        bytes([cell for cell in range(size * size) if places[cell] == (row, column)])
        for row in range(rows)
        for column in range(columns)
    ]

rules.VARIANTS.insert(2, rules.Variant(
    word="disjoint",
    title="disjoint groups",
    sizes=range(9, 10),
    rule="The cells at one place in every box hold them all too.",
    units=rules.Units(groups, kind="group", name="the group of {cell}", sign=""),
))
"""
GROUPS = [
    [cell for cell in range(81) if (cell // 9 % 3, cell % 3) == divmod(n, 3)] for n in range(9)
]


@pytest.fixture(autouse=True)
def the_row(monkeypatch):
    """In the library, in the reference, and for the SAT solver."""
    monkeypatch.setattr(rules, "VARIANTS", list(rules.VARIANTS))
    monkeypatch.setattr(rules, "_last", None)
    exec(THE_ROW, {})
    monkeypatch.setitem(geometry.VARIANTS, "disjoint", [lambda row, col, _: (row % 3, col % 3)])
    model = sat_grids.model

    def with_groups(puzzle):
        plain = model(puzzle)
        return plain._replace(units=plain.units + GROUPS) if "+disjoint" in puzzle else plain

    monkeypatch.setattr(sat_grids, "model", with_groups)


@pytest.mark.parametrize("level", levels(9, "x"))
def test_its_puzzles_are_proper_and_rate_as_they_were_asked_for(level):
    for seed in range(3):
        made = generate(seed, level, variant="disjoint")
        assert sat_grids.solutions(made.puzzle) == [made.solution]
        assert solve(made.puzzle)[:2] == reference.solve(made.puzzle) == ("solved", made.solution)
        assert rate(made.puzzle).level == ("easy" if level == "beginner" else level)


@pytest.mark.parametrize("variant", ["x+disjoint", "disjoint+killer"])
def test_it_joins_other_variants(variant):
    made = generate(1, "easy", variant=variant)
    assert sat_grids.solutions(made.puzzle) == [made.solution]


def test_its_hints_are_true_and_name_its_units():
    made = generate(1, "hard", variant="disjoint")
    assert solve(made.puzzle.partition("+")[0]).status == "multiple"  # The groups are needed.
    assert deduce(made.puzzle).status == "solved"
    steps = [step for step in explain(made.puzzle) if step.technique]
    for step in steps:
        assert all(made.solution[cell] == str(digit) for cell, digit in step.placements)
        assert all(made.solution[cell] != str(digit) for cell, digit in step.eliminations)
    assert sum(len(step.placements) for step in steps) == made.puzzle.count(".")
    assert any("the group of r" in sentence(step) for step in steps)


def test_a_game_knows_its_conflicts():
    made = generate(1, "easy", variant="disjoint")
    game = Game(made.puzzle)
    first, second = next(
        (first, second)
        for group in GROUPS
        for first in group
        for second in group
        if made.puzzle[first] != "." == made.puzzle[second]
        if first // 9 != second // 9 and first % 9 != second % 9
    )
    game.enter(second, int(made.puzzle[first]))
    assert {first, second} <= set(game.conflicts())


def test_text_the_terminal_and_paper_state_its_rule(tmp_path):
    result = Result(puzzle=generate(1, "easy", variant="disjoint").puzzle, status="solved")
    assert text.framed(result.puzzle).endswith("Each group holds every digit once.")
    assert frame.key(result.rules) == ["disjoint groups"]
    assert "at one place in every box" in Puzzle(result).instructions
    pictures = Pictures(str(tmp_path / "one.svg"), kinds.SVG, draw_all=False)
    pictures.add(result)
    pictures.close()
    assert "disjoint groups" in (tmp_path / "one.svg").read_text()


@pytest.mark.parametrize(("sign", "is_shaded"), [("", False), ("%", True)])
def test_a_board_makes_the_same_puzzle_and_draws_it_as_the_row_says(sign, is_shaded):
    code = """
import framebuf
from nanodoku.game import screen
puzzle = nanodoku.generate(1, 'easy', variant='disjoint').puzzle
def picture(game):
    pixels = bytearray(128 * 128 // 8)
    screen.draw(framebuf.FrameBuffer(pixels, 128, 128, framebuf.MONO_HLSB), 128, game)
    return pixels
game = nanodoku.Game(puzzle)
with_groups = picture(game)
game.rules = rules.Rules(9)
give([puzzle, any(with_groups), with_groups != picture(game)])
"""
    row = THE_ROW.replace('sign=""', f"sign={sign!r}")
    puzzle = generate(1, "easy", variant="disjoint").puzzle
    assert on_board(ports.VIRTUAL, row + code) == [[puzzle, True, is_shaded]]

"""A step drawn on the pencil marks."""

import re

import pytest
from rich.text import Text

from nanodoku import explain, hint, pencil_marks
from nanodoku.rules import read
from nanodoku_host.display import pencil
from nanodoku_host.marked import MarkedGrid
from nanodoku_host.records import Step
from oracle import candidates
from rungs import BY_NAME, path
from samples import BUILT_IN, EMPTY, ESCARGOT


def start(puzzle):
    digits, rules = read(puzzle)
    return MarkedGrid(rules, digits, pencil_marks(puzzle))


def walk(puzzle):
    position = start(puzzle)
    for step in map(Step.from_library, explain(puzzle)):
        yield position, step
        position = position.after(step)


def read_back(drawing):
    """What each cell of a drawing shows."""
    lines = [re.split("[│┃]", line.plain)[1:-1] for line in drawing if "┃" in line]
    texts = ["".join(lines[c // 9 * 3 + n][c % 9] for n in range(3)) for c in range(81)]
    return [re.findall(r"[*x=[]?\d", text) for text in texts]


def test_each_step_leaves_the_marks_that_the_rules_do():
    for (position, _), (_, sets) in zip(walk(ESCARGOT), path(ESCARGOT), strict=True):
        right = [sets.get(cell) or {position.digits[cell]} for cell in range(81)]
        assert candidates(position.masks) == right


@pytest.mark.parametrize("technique", ["direct pointing", "XY-Wing", "unique rectangle type 1"])
def test_a_drawing_shows_the_marks_and_the_step(technique):
    position, step = next(one for one in walk(BY_NAME[technique]) if one[1].technique == technique)
    drawing = pencil.draw(position, step, 80)
    signs = dict.fromkeys(step.pattern, "*") | dict.fromkeys(step.eliminations, "x")
    signs |= dict.fromkeys(step.placements, "=")
    assert read_back(drawing) == [
        [f"{signs.get((cell, d), '[' if position.digits[cell] else '')}{d}" for d in sorted(digits)]
        for cell, digits in enumerate(candidates(position.masks))
    ]
    whole = Text("\n").join(drawing)
    colours = {"*": "yellow", "x": "red", "=": "green"}
    painted = [
        (whole.plain[span.start], span.style) for span in whole.spans if " on " in span.style
    ]
    assert len(painted) == len(signs) + len(set(signs.values()))  # The key has each sign once.
    assert all(style.endswith(colours[sign]) for sign, style in painted)
    assert max(map(len, drawing)) <= 80


def test_a_wrong_entry_is_drawn_struck():
    step = Step.from_library(hint(BUILT_IN, "9" + EMPTY[1:]))
    drawing = pencil.draw(start("9" + BUILT_IN[1:]), step, 80)
    assert read_back(drawing)[:2] == [["x9"], ["[5"]]

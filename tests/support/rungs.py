"""A puzzle for each technique, and the path through it."""

import itertools
from pathlib import Path

import pycosat
import pytest

from nanodoku import explain
from oracle import PEERS, UNITS, candidates
from samples import BUILT_IN


def rated(file):
    """A file's rows: the puzzle, its rating and a technique."""
    lines = (Path(__file__).parents[1] / file).read_text().splitlines()
    return [(line[:81], float(line[82:85]), line[86:]) for line in lines if line[0] != "#"]


def each(rows):
    return pytest.mark.parametrize(
        "puzzle, rating, technique", rows, ids=[f"{r} {t}" for _, r, t in rows]
    )


# Sets of candidates of which just one is true: each cell's, and each digit's in each unit.
QUESTIONS = [{(cell, digit) for digit in range(1, 10)} for cell in range(81)]
QUESTIONS += [{(cell, digit) for cell in unit} for unit in UNITS for digit in range(1, 10)]
EXAMPLES = rated("ladder.txt")
each_example = each(EXAMPLES)
MALFORMED = ["", BUILT_IN[1:], "x" + BUILT_IN[1:], "é" + BUILT_IN[2:], [1] * 81, [2] * 80, None, 81]
BY_NAME = {technique: puzzle for puzzle, _, technique in reversed(EXAMPLES)}


def path(puzzle, steps=None):
    """Each step of the explanation, with the open cells' candidates before it."""
    sets = dict(enumerate(candidates(puzzle)))

    def fill(cell, digit):
        assert digit in sets.pop(cell)
        for peer in PEERS[cell] & sets.keys():
            sets[peer].discard(digit)

    for cell, digit in [(cell, *digits) for cell, digits in sets.items() if len(digits) == 1]:
        fill(cell, digit)
    for step in steps or explain(puzzle):
        yield step, sets
        for cell, digit in step.eliminations:
            sets[cell].remove(digit)
        for cell, digit in step.placements:
            fill(cell, digit)
    assert not sets


def follows(step, sets):
    """Whether SAT proves the step from the cells and units that it shows, and from no others."""
    shown = set(step.pattern)
    questions = [{(cell, digit) for digit in sets[cell]} for cell in step.cells]
    questions += [
        {(cell, digit) for cell in UNITS[unit] if digit in sets.get(cell, ())}
        for unit in step.units
        for digit in range(1, 10)
    ]
    needed = [q for q in questions if q and (q <= shown or q & set(step.placements))]
    things = set(step.eliminations).union(*needed, shown)
    rules = [[9 * cell + digit for cell, digit in question] for question in needed]
    rules += [
        [-9 * a - x, -9 * b - y]
        for (a, x), (b, y) in itertools.combinations(things, 2)
        if a == b or x == y and a in PEERS[b]
    ]
    if "unique" in step.technique:  # The loop's cells come first. One of them takes a third digit.
        pair = {digit for _, digit in step.pattern[:2]}
        loop = []
        for cell, _ in step.pattern[::2]:
            loop.append(cell)
            if all(len({*loop} & {*unit}) in (0, 2) for unit in UNITS):
                break
        else:
            return False
        extras = {(cell, digit) for cell in loop for digit in sets[cell] - pair}
        rules += [[9 * cell + digit for cell, digit in extras]]
        rules += [[-9 * cell - x, -9 * cell - y] for cell, x in extras for y in pair]
        assert all(pair <= sets[cell] for cell in loop)
    if "BUG" in step.technique:  # Without the extras it is a BUG, so one of them is true.
        left = {(cell, digit) for cell in sets for digit in sets[cell]}
        asked = [q for q in QUESTIONS if q & left]
        extras = {one for one in shown if all(len(q & left) > 2 for q in asked if one in q)}
        if not all(len(q & left - extras) == 2 for q in asked):
            return False
        rules += [[9 * cell + digit for cell, digit in extras]]
    denials = [[9 * cell + digit] for cell, digit in step.eliminations]
    denials += [[-9 * cell - digit] for cell, digit in step.placements]
    return denials and all(pycosat.solve([*rules, denial]) == "UNSAT" for denial in denials)


def probe_holds(step, sets, singles):
    """Whether these singles follow in turn from a probe's suspect, and end in a contradiction."""
    left = {(cell, digit) for cell in sets for digit in sets[cell]}
    asked = [question for question in QUESTIONS if question & left]
    for one in (step.pattern[0], *singles):
        own = [question for question in asked if one in question]
        if one != step.pattern[0] and not any(question & left == {one} for question in own):
            return False
        left -= set().union(*own) - {one}
    cell, digit = step.pattern[-1]
    if step.units:
        return not any((place, digit) in left for place in UNITS[step.units[0]])
    return not any((cell, each) in left for each in range(1, 10))


def replays(steps, sets):
    """Whether each step holds in its turn, with only the strikes of those before it."""
    sets = {cell: set(digits) for cell, digits in sets.items()}
    for step in steps:
        if step.technique == "probe":
            if not probe_holds(step, sets, step.pattern[1:-1]):
                return False
        elif step.technique != "reveal" and not follows(step, sets):
            return False
        for cell, digit in step.eliminations:
            sets[cell].remove(digit)
    return True

"""The host's side of a hint: checking the steps that a board reports."""

import pytest

from nanodoku import explain, hint
from nanodoku.hints import as_dict
from nanodoku_host.checking import steps
from nanodoku_host.records import Explained, Hinted, Step
from samples import BUILT_IN, EMPTY, SOLUTION, plain

# r1c1 of the built-in puzzle is 1.
GOOD = plain(as_dict(hint(BUILT_IN))) | {"placements": [[0, 1]], "eliminations": [[0, 2]]}


def record(step):
    return Step.of(as_dict(step))


def test_sound_steps_pass():
    notices = [hint(BUILT_IN, "9" * 81), hint(BUILT_IN, None, [4] * 81), hint(BUILT_IN, SOLUTION)]
    for step in [*notices, *explain(BUILT_IN)]:
        assert steps.unsound(Step.of(plain(as_dict(step))), BUILT_IN, SOLUTION) is None
    assert steps.unsound(Step.of(GOOD), BUILT_IN, SOLUTION) is None


@pytest.mark.parametrize(
    "change, complaint",
    [
        ({"placements": [[0, 2]]}, "puts 2 in r1c1, which is 1"),
        ({"eliminations": [[0, 2], [0, 1]]}, "strikes the true 1 in r1c1"),
        ({"then": [GOOD, GOOD | {"eliminations": [[0, 1]]}]}, "strikes the true 1 in r1c1"),
        ({"placements": [], "eliminations": []}, "neither places nor strikes"),
        ({"technique": None}, "offers no step"),
        ({"links": [[[0, 2, 0], [0, 1, 0]]]}, "false link to 1 in r1c1"),
        ({"links": [[[0, 1, 1], [81, 1, 0]]]}, "malformed"),
        ({"links": [[[0, 1, 2], [0, 2, 0]]]}, "malformed"),
        ({"technique": 7}, "malformed"),
        ({"placements": [[-1, 4]]}, "malformed"),
        ({"placements": [[0, "1"]]}, "malformed"),
        ({"eliminations": [[0, 10]]}, "malformed"),
        ({"pattern": [[81, 1]]}, "malformed"),
        ({"units": [27]}, "malformed"),
    ],
)
def test_unsound_steps_are_caught(change, complaint):
    assert complaint in steps.unsound(Step.of(GOOD | change), BUILT_IN, SOLUTION)


def hinted(step, **fields):
    return Hinted.of(as_dict(step), puzzle=BUILT_IN, **fields)


def test_a_mark_that_is_called_missing_must_be():
    step = hint(BUILT_IN, None, [4] * 81)
    assert steps.bad_hint(hinted(step, marks=[4] * 81), SOLUTION) is None
    for marks in None, [0] * 81, [6] * 81:
        assert "none is" in steps.bad_hint(hinted(step, marks=marks), SOLUTION)


def test_a_puzzle_that_is_called_finished_must_be():
    step = hint(BUILT_IN, SOLUTION)
    assert steps.bad_hint(hinted(step, entries=SOLUTION), SOLUTION) is None
    assert "finished" in steps.bad_hint(hinted(step, entries="." + SOLUTION[1:]), SOLUTION)


def test_an_explanation_fills_what_the_entries_leave():
    def fault(path, entries=None):
        found = Explained(status="solved", puzzle=BUILT_IN, steps=path, entries=entries)
        return steps.bad_explanation(found, SOLUTION)

    first, *rest = map(record, explain(BUILT_IN))
    assert first.placements == ((0, 1),)
    assert fault([first, *rest]) is None and fault(rest, "1" + EMPTY[1:]) is None
    assert "do not finish" in fault(rest)
    erase = record(hint(BUILT_IN, "9" + EMPTY[1:]))
    assert fault([erase], "9" + EMPTY[1:]) is None and "not there" in fault([erase])

"""Hints and ratings in short steps."""

import itertools

import pytest

import nanodoku
from nanodoku import GaveUp, HintJob, RatingJob, hint, rate
from rungs import MALFORMED, rated
from samples import BUILT_IN, EMPTY, SOLUTION, on_board

PUZZLE = {technique: puzzle for puzzle, _, technique in rated("ladder-deep.txt")}
STUCK = "9.3..6541.471539..561.9..736....2.8.71.....9....5.9..71..627.3...694175.47.83561."
JOBS = pytest.mark.parametrize("job, call", [(HintJob, hint), (RatingJob, rate)])


def finish(job):
    """The job's result, and the steps that it took."""
    for steps in itertools.count(1):
        if job.step():
            return job.result, steps
        assert job.result is None


@JOBS
@pytest.mark.parametrize("puzzle", [BUILT_IN, STUCK, EMPTY, SOLUTION])
def test_a_job_gives_what_its_call_gives(job, call, puzzle):
    work = job(puzzle, deep=True)
    result, steps = finish(work)
    assert result == work.step() == call(puzzle, deep=True)
    assert puzzle != STUCK or steps > 10


@JOBS
def test_a_cancelled_job_gives_up_and_leaves_the_library_working(job, call):
    work = job(STUCK)
    assert work.step() is None
    work.cancel()
    for _ in range(2):
        with pytest.raises(GaveUp, match="cancelled"):
            work.step()
    assert work.result is None and finish(job(STUCK))[0] == call(STUCK)


@pytest.mark.parametrize("job", [HintJob, RatingJob])
@pytest.mark.parametrize("puzzle", MALFORMED)
def test_a_job_refuses_bad_input_at_once(job, puzzle):
    with pytest.raises(ValueError, match="81|r1c1"):
        job(puzzle)


def test_a_job_keeps_the_position_that_it_was_given():
    puzzle, entries, marks = bytearray(STUCK.encode()), bytearray(EMPTY.encode()), 81 * [0]
    job = HintJob(puzzle, entries, marks)
    puzzle[:], entries[1], marks[1] = EMPTY.encode(), ord("1"), 2
    assert finish(job)[0] == hint(STUCK)


def test_jobs_that_take_turns_in_the_chains_do_not_disturb_each_other():
    names = ("mixed cycle", "Nishio", "cell forcing chains", "dynamic cell forcing chains")
    code = f"""
from nanodoku import HintJob, RatingJob, explain, hint, rate
def stuck(puzzle):
    cells = bytearray(puzzle.encode())
    for step in explain(puzzle, True):
        if step.rating >= 6.5:
            return cells
        for cell, digit in step.placements:
            cells[cell] = 48 + digit
puzzles = [stuck(puzzle) for puzzle in {[PUZZLE[name] for name in names]}]
jobs = [kind(puzzle, deep=True) for puzzle in puzzles for kind in (HintJob, RatingJob)]
while not all([job.step() for job in jobs]):
    pass
give([repr(job.result) for job in jobs])
give([repr(call(puzzle, deep=True)) for puzzle in puzzles for call in (hint, rate)])
"""
    in_turns, alone = on_board("virtual", code)
    assert in_turns == alone


def test_a_call_from_idle_does_not_disturb_a_deep_rating(monkeypatch):
    inner, pauses = [], itertools.count()

    def idle():
        if next(pauses) % 300 == 150:
            with monkeypatch.context() as quiet:
                quiet.setattr(nanodoku, "idle", lambda: None)
                inner.append(rate(PUZZLE["mixed cycle"], True))

    expected = rate(PUZZLE["Nishio"], True), rate(PUZZLE["mixed cycle"], True)
    monkeypatch.setattr(nanodoku, "idle", idle)
    assert (rate(PUZZLE["Nishio"], True), *set(inner)) == expected


def test_a_job_keeps_its_works_percentage_and_loads_the_modules_that_it_names():
    code = """
import sys
from nanodoku.jobs import Job
def work():
    yield 40
    yield "techniques.pruning"
    return 0
job = Job(work())
for _ in range(4):
    give([job.step(), job.percent, "nanodoku.techniques.pruning" in sys.modules])
"""
    steps = [[None, 40, False], [None, 40, True], [0, 100, True], [0, 100, True]]
    assert on_board("virtual", code) == steps


def test_hints_in_one_puzzle_and_then_another_each_go_by_their_own_solution():
    wrong = "".join(str(int(digit) % 9 + 1) for digit in SOLUTION)
    entries = "".join(new if old == "." else old for old, new in zip(BUILT_IN, wrong, strict=True))
    first = hint(STUCK)
    assert hint(BUILT_IN, entries).technique == "wrong entry"
    assert hint(EMPTY).status == hint(EMPTY).status == "multiple"
    assert hint(BUILT_IN, SOLUTION).technique == "finished" and hint(STUCK) == first


@pytest.mark.parametrize("call", [hint, rate])
def test_a_grid_may_be_written_as_a_beginner_would(call):
    lines = [BUILT_IN[start : start + 9] for start in range(0, 81, 9)]
    numbers = [[int(digit) for digit in line.replace(".", "0")] for line in lines]
    assert call(numbers) == call("\n".join(lines)) == call(BUILT_IN + "\n") == call(BUILT_IN)
    assert hint(numbers, numbers) == hint(BUILT_IN)

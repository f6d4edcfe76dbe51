"""Checks that are spread over processes give the verdicts that they give at home."""

import contextlib
import os

import pytest

from nanodoku_host.batch import checkers
from nanodoku_host.checking import checks
from nanodoku_host.records import Solved
from oracle import reshuffled, sat_solutions
from samples import BUILT_IN, SOLUTION

WRONG = {3, 4, 18}


@pytest.fixture
def spread(monkeypatch):
    monkeypatch.setattr(checkers, "_SECONDS_ALONE", -1)
    monkeypatch.setattr(os, "cpu_count", lambda: 3)
    with contextlib.closing(checkers.Checkers()) as spread:
        yield spread


def batch(check=checks.solved):
    puzzles = [reshuffled(BUILT_IN, seed) for seed in range(20)]
    answers = [SOLUTION if n in WRONG else sat_solutions(p)[0] for n, p in enumerate(puzzles)]
    return [
        (check, Solved(puzzle=puzzle, status="solved", solution=answer, other=None, guesses=0))
        for puzzle, answer in zip(puzzles, answers, strict=True)
    ]


def faulted(verdicts):
    return {number for number, verdict in enumerate(verdicts) if verdict}


def test_verdicts_keep_their_order_and_errors_come_back(spread):
    *verdicts, error = spread.verdicts([*batch(), (checks.solved, None)])
    assert faulted(verdicts) == WRONG and isinstance(error, AttributeError)
    processes = list(spread._processes)
    spread.close()
    assert len(processes) == 3 and all(process.poll() is not None for process in processes)


def test_no_check_is_lost_with_a_checker(spread):
    assert faulted(spread.verdicts(batch())) == WRONG
    spread._processes[1].kill()
    spread._processes[1].wait()
    assert faulted(spread.verdicts(batch())) == WRONG and not spread._processes


def test_a_closure_is_run_at_home(spread):
    assert faulted(spread.verdicts(batch(lambda result: checks.solved(result)))) == WRONG


def test_a_checker_ends_when_the_tool_has_gone(spread):
    assert len(list(spread.verdicts(batch()))) == 20
    spread._processes[0].stdin.close()
    spread._processes[0].wait(60)

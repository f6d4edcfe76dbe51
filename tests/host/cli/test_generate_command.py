"""`nanodoku generate`, as a user runs it."""

import json
import re
from pathlib import Path

import pypdf
import pytest

from nanodoku import generate, pencil_marks
from nanodoku.grid import digits
from nanodoku.text import ruled
from oracle import sat_solutions
from samples import EMPTY, ESCARGOT, SOLUTION


@pytest.fixture
def made(run):
    def results(*options):
        status, out, err = run("generate", "--json", *options)
        assert status == 0, err
        return [json.loads(line) for line in out.splitlines()]

    return results


def test_each_generated_puzzle_carries_the_seed_that_makes_it(made):
    results = made("--count=3", "--seed=4_0", "--level=Medium")
    assert [result["seed"] for result in results] == [40, 41, 42]
    for result in results:
        assert result["puzzle"] == generate(result["seed"], "medium").puzzle
    [twin] = made("--like", ESCARGOT)
    assert twin["puzzle"] == generate(twin["seed"], like=ESCARGOT).puzzle


@pytest.mark.parametrize("seed", ["2027-01-01", "Zoë's 50% ~ *a=b\u3042", 100 * "x"])
def test_a_seed_may_be_text(made, seed):
    results = made("--count=2", "--seed", seed, "--level=diabolical", "--symmetry=rotate180")
    assert [result["seed"] for result in results] == [seed, f"{seed}/2"]
    assert results[0]["puzzle"] == generate(seed, "diabolical", "rotate180").puzzle


@pytest.mark.parametrize(
    ("seed", "seeds"), [("7", [7, 8, 9, 10, 11, 12]), ("May", 3 * ["May", "May/2"])]
)
def test_several_levels_come_in_their_order_and_share_no_solution(made, seed, seeds):
    results = made("--level=hard, easy,medium", "--count=2", "--seed", seed)
    assert [r["level"] for r in results] == "hard hard easy easy medium medium".split()
    assert [r["seed"] for r in results] == seeds
    assert len({solution for r in results for solution in sat_solutions(r["puzzle"])}) == 6


def test_a_beginner_gets_38_givens(made):
    [result] = made("--level=beginner", "--seed=1")
    assert 81 - result["puzzle"].count(".") >= 38 and result["level"] == "easy"


def test_a_repeated_level_takes_the_last_and_says_so(run):
    status, out, err = run("generate", "--level=hard", "--level=easy", "--json")
    assert status == 0 and json.loads(out)["level"] == "easy"
    assert "Only the last --level counts: easy" in err and "--level hard,easy" in err


@pytest.mark.parametrize(
    "options",
    [
        *(f"--like={EMPTY}", "--ratings=2.1-2.2", "--ratings=x", "-o a.pdf", "--pdf=- --json"),
        *("--level=easy,", "--level=easy,easy", "--level=easy,hard --ratings=1.2"),
        *("--seed=", "--seed=-1", "--seed=a\x1b", "--seed=\udcff", f"--seed={101 * 'x'}"),
    ],
)
def test_what_makes_no_sense_is_refused_before_a_board_is_sought(run, options):
    assert run("generate", "--port=missing", *options.split())[:2] == (2, "")


def test_a_shuffle_never_drops_pencil_marks(run):
    marks = [digit + str(int(digit) % 9 + 1) * (at % 4 > 0) for at, digit in enumerate(SOLUTION)]
    Path("marks").write_text("\n".join(" ".join(marks[at : at + 9]) for at in range(0, 81, 9)))
    status, out, err = run("generate", "--like=marks")
    assert (status, out) == (2, "") and "marks:1" in err and "pencil marks" in err
    Path("marks").write_text(ruled([digits(mask) for mask in pencil_marks(ESCARGOT)]))
    assert run("generate", "--like=marks")[0] == 0  # These say no more than the givens.


def test_a_booklet_names_each_level_and_seed(run):
    assert run("generate", "--count=2", "--seed=70", "--level=easy,hard", "--pdf=b.pdf")[:2] == (
        0,
        "",
    )
    pages = [page.extract_text() for page in pypdf.PdfReader("b.pdf").pages]
    recipes = re.findall(r"seed (\d+)\s+--level (\w+)", "\n".join(pages))
    assert recipes == [("70", "easy"), ("71", "easy"), ("72", "hard"), ("73", "hard")]
    assert "Answers" in pages[-1]


def test_a_booklet_takes_its_layout_and_calls_a_beginners_puzzle_so(run):
    layout = ["--title=Club night", "--per-page=1", "--answers=none"]
    assert run("generate", "--level=beginner,easy", "--pdf=b.pdf", *layout)[0] == 0
    first, second = (page.extract_text() for page in pypdf.PdfReader("b.pdf").pages)
    assert "Club night" in first and "beginner" in first and "easy" in second
    assert run("generate", *layout)[2].count("has no effect without --pdf") == 3

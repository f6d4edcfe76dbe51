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
from sat_grids import solutions


@pytest.fixture
def made(run):
    def results(*options):
        status, out, err = run("generate", "--json", *options)
        assert status == 0, err
        return [json.loads(line) for line in out.splitlines()]

    return results


def test_each_generated_puzzle_carries_the_seed_that_makes_it(made):
    results = made("--count=3", "--seed=040", "--level=Medium")
    assert [result["seed"] for result in results] == [40, 41, 42]
    for result in results:
        assert result["puzzle"] == generate(result["seed"], "medium").puzzle
    [twin] = made("--like", ESCARGOT)
    assert twin["puzzle"] == generate(twin["seed"], like=ESCARGOT).puzzle


@pytest.mark.parametrize(
    "seed", ["2027-01-01", "2027_01_01", "-1", " 5", "Zoë's 50% ~ *a=b\u3042", 100 * "x"]
)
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
        *("--size=25", "--size=7", "--variant=samurai", "--size=4 --level=diabolical"),
        *("--technique=guessing", "--practice", "--min-clues=81"),
        *("--seed=", f"--seed={10**16}", "--seed=a\x1b", "--seed=\udcff", f"--seed={101 * 'x'}"),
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


@pytest.mark.parametrize(("size", "variant"), [(4, ""), (6, "killer"), (7, "x+jigsaw")])
def test_another_kind_of_grid_has_one_solution_and_a_level_without_a_number(made, size, variant):
    [result] = made("--size", size, *(["--variant", variant] if variant else []), "--seed=3")
    assert result["puzzle"] == generate(3, size=size, variant=variant).puzzle
    assert solutions(result["puzzle"]) == [result["solution"]]
    assert len(result["solution"]) == size * size
    assert result["rating"] is None and result["level"] and result["technique"]


def test_practice_starts_where_the_technique_is_needed(run, made):
    options = ("--technique=naked pair", "--practice", "--seed=1")
    [result] = made(*options)
    one, other = result["step"]["cells"]
    assert result["technique"] == result["step"]["technique"] == "naked pair"
    assert result["candidates"][one] == result["candidates"][other]
    assert len(result["candidates"][one]) == 2
    status, out, _ = run("generate", *options)
    assert status == 0 and "Find the naked pair." in out and "*" not in out
    assert run("generate", *options, "--format=candidates", "-o", "marks")[0] == 0
    assert "Naked pair" in run("explain", "marks")[1].split("singles")[0]


@pytest.mark.parametrize("options", [[], ["--technique=naked pair", "--practice"]])
def test_one_puzzle_that_is_sent_to_a_file_reads_back_once(run, made, options):
    with open("made", "w") as file:
        file.write(run("generate", "--seed=1", *options)[1])
    status, out, _ = run("solve", "made", "--format=sdm")
    assert (status, out.split()) == (0, [made("--seed=1", *options)[0]["solution"]])


def test_a_naked_single_to_practise_is_not_taken_for_a_given(made):
    [result] = made("--technique=Naked-Single", "--practice", "--seed=1")
    [(cell, digit)] = result["step"]["placements"]
    assert result["technique"] == result["step"]["technique"] == "naked single"
    assert result["puzzle"][cell] == "." and result["candidates"][cell] == str(digit)


def test_a_technique_too_rare_to_find_is_said_to_be_so_at_the_start(run):
    status, out, err = run("generate", "--technique=hidden quad", "--port=missing")
    assert (status, out) == (2, "") and "too rare" in err


def test_a_rare_rating_fills_a_booklet_at_the_default_budget(run):
    """Each of these seeds takes over 500 attempts."""
    status, _, err = run("generate", "--ratings=3.2-3.2", "--count=2", "--seed=7", "--pdf=b.pdf")
    assert status == 0, err
    text = "".join(page.extract_text() for page in pypdf.PdfReader("b.pdf").pages)
    assert len(re.findall(r"seed \d+", text)) == 2

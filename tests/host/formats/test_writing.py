import csv
import io
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nanodoku_host.formats import writing
from nanodoku_host.records import Counted, Deduced, Generated, Rated, Solved
from nanodoku_host.terminal import printable
from spellings import FORMATS, PENCILLED, SOLVED_A, SOLVED_B, A, B, C, puzzles, read, shown


def solved(puzzle, status="gave_up", solution=None, **more):
    return Solved(
        puzzle=puzzle, status=status, solution=solution, other=None, clash=[], guesses=0, **more
    )


HARD = {"status": "solved", "rating": 3.2, "level": "hard", "technique": "X-Wing"}
RESULTS = [
    solved(A, "solved", SOLVED_A, name="Grid 01, v1.2"),
    solved(B, "multiple", SOLVED_B),
    solved(B, "solved", SOLVED_B),
    Rated(puzzle=C, **HARD),
    Generated(puzzle=A, solution=SOLVED_A, seed=123456789, **HARD),
    Counted(puzzle=B, status="multiple", solutions=847),
    Deduced(puzzle=C, status="unsolvable", solution=None, candidates=[""] * 81),
]
SHOWN = [SOLVED_A, B, SOLVED_B, C, A, B, C]
WORDED = ["line", "grid", "candidates", "csv"]  # The formats that hold more than cells


def written(format, results, **options):
    stream = io.StringIO()
    writer = writing.Writer(stream, format, **options)
    for result in results:
        writer.write(result)
    return stream.getvalue()


@pytest.mark.parametrize("format", ["line", "grid", "candidates"])
def test_we_read_back_what_is_shown(format):
    entries = read(written(format, RESULTS).encode())
    assert shown(entries) == SHOWN
    assert [entry.name for entry in entries] == [result.name for result in RESULTS]


def test_csv_reads_back_as_puzzles_with_their_only_solutions():
    entries = read(written("csv", RESULTS).encode())
    assert shown(entries) == [result.puzzle for result in RESULTS]
    assert [entry.solution for entry in entries[:3]] == [SOLVED_A, None, SOLVED_B]


@pytest.mark.skipif(not shutil.which("qqwing"), reason="needs qqwing")
def test_qqwing_reads_sdm():
    command = ["qqwing", "--solve", "--puzzle", "--nosolution", "--one-line"]
    text = subprocess.check_output(command, input=written("sdm", RESULTS).encode())
    assert text.decode().split() == SHOWN


@pytest.mark.parametrize("format", WORDED)
def test_an_unsolved_puzzle_is_marked(format):
    assert "multiple" in written(format, RESULTS[1:2])


def test_a_rating_that_is_a_lower_bound_says_so():
    results = [Rated(puzzle=C, at_least=True, **HARD)]
    assert "rated 3.2 or more" in written("line", results)
    assert next(csv.DictReader(io.StringIO(written("csv", results))))["rating"] == "3.2+"


def test_candidates_are_laid_out_as_the_sketch_does():
    text = written("candidates", [solved(A, "solved")])
    assert text == (FORMATS / "candidates.txt").read_text() + "\n"


def test_deduction_is_shown_as_far_as_it_got():
    result = Deduced(puzzle="." * 81, status="not_solved", solution=None, candidates=PENCILLED)
    assert written("line", [result]) == f"{A}  not_solved\n"
    (entry,) = read(written("candidates", [result]).encode())
    assert entry.masks == tuple(sum(1 << int(digit) for digit in cell) for cell in PENCILLED)


names = st.text() | st.sampled_from([A, "Solution", "SOLVED", "[1, 2, 3]", "a,puzzle", '"', "=1"])


@given(
    st.lists(st.tuples(puzzles(), names), min_size=1, max_size=3), st.sampled_from(writing.FORMATS)
)
def test_no_name_disturbs_the_puzzles(batch, format):
    results = [solved(puzzle, name=name) for puzzle, name in batch]
    text = written(format, results)
    assert all(printable(line) == line for line in text.split("\n"))
    assert shown(read(text.encode())) == [puzzle for puzzle, _ in batch]


@pytest.mark.parametrize("format", WORDED)
@pytest.mark.parametrize(
    "name",
    [
        *("-5 below", "'Tis hard", '"Quoted"', "*Star*", "#1 fan", "Why not:", "= 3", "a/b/", "•"),
        *("Level 3", "Seed packet", "NOT SOLVED", "2026-08-03", "7.2", "Dmitri", "Why? # 2"),
        *(
            "جدول\u200cها",
            "👩\u200d🔬",
            "🏳\ufe0f\u200d🌈",
            "数独\u3000初級",
            "No.\xa012",
            "1\u202f000",
        ),
    ],
)
def test_a_name_reads_back_as_it_was(format, name):
    results = [solved(B), solved(A, name=name), solved(C)]
    assert [entry.name for entry in read(written(format, results).encode())] == [None, name, None]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "'=1"])
def test_a_name_is_never_a_formula(name):
    text = written("csv", [solved(A, name=name)])
    assert next(csv.DictReader(io.StringIO(text)))["name"] == "'" + name
    assert read(text.encode())[0].name == name

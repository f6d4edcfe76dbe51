import csv
import io
import os
import shutil
import stat
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nanodoku_host.errors import InputError
from nanodoku_host.files import writing
from nanodoku_host.terminal import printable
from spellings import FORMATS, PENCILLED, SOLVED_A, SOLVED_B, A, B, C, puzzles, read, shown

RESULTS = [
    {"puzzle": A, "status": "solved", "solution": SOLVED_A, "name": "Grid 01, v1.2"},
    {"puzzle": B, "status": "multiple", "solution": SOLVED_B},
    {"puzzle": B, "status": "solved", "solution": SOLVED_B},
    {"puzzle": C, "status": "solved", "rating": 3.2, "level": "hard", "technique": "X-Wing"},
    {"puzzle": A, "status": "solved", "solution": SOLVED_A, "generated": True, "seed": 123456789},
    {"puzzle": B, "status": "multiple", "solutions": 847},
    {"puzzle": C, "status": "unsolvable", "candidates": [""] * 81},
]
SHOWN = [SOLVED_A, B, SOLVED_B, C, A, B, C]


def written(format, results, **options):
    stream = io.StringIO()
    writer = writing.Writer(stream, format, **options)
    for result in results:
        writer.write(result)
    return stream.getvalue()


@pytest.mark.parametrize("for_qqwing", [True, False])
@pytest.mark.parametrize("format", ["line", "grid", "candidates"])
def test_we_read_back_what_is_shown(format, for_qqwing):
    entries = read(written(format, RESULTS, for_qqwing=for_qqwing).encode())
    assert shown(entries) == SHOWN
    assert [entry.name for entry in entries] == [result.get("name") for result in RESULTS]


def test_csv_reads_back_as_puzzles_with_their_only_solutions():
    entries = read(written("csv", RESULTS).encode())
    assert shown(entries) == [result["puzzle"] for result in RESULTS]
    assert [entry.solution for entry in entries[:3]] == [SOLVED_A, None, SOLVED_B]


@pytest.mark.skipif(not shutil.which("qqwing"), reason="needs qqwing")
@pytest.mark.parametrize("format", ["line", "grid"])
def test_qqwing_reads_back_what_is_shown(format):
    command = ["qqwing", "--solve", "--puzzle", "--nosolution", "--one-line"]
    text = subprocess.check_output(command, input=written(format, RESULTS).encode())
    assert text.decode().split() == SHOWN


@pytest.mark.parametrize("format", writing.FORMATS)
def test_an_unsolved_puzzle_is_marked(format):
    assert "multiple" in written(format, RESULTS[1:2])


def test_candidates_are_laid_out_as_the_sketch_does():
    text = written("candidates", [{"puzzle": A, "status": "solved", "generated": True}])
    assert text == (FORMATS / "candidates.txt").read_text() + "\n"


def test_deduction_is_shown_as_far_as_it_got():
    result = {"puzzle": "." * 81, "status": "not_solved", "candidates": PENCILLED}
    assert written("line", [result]) == f"{A}  not_solved\n"
    (entry,) = read(written("candidates", [result]).encode())
    assert entry.masks == tuple(sum(1 << int(digit) for digit in cell) for cell in PENCILLED)


names = st.text() | st.sampled_from([A, "Solution", "SOLVED", "[1, 2, 3]", "a,puzzle", '"', "=1"])


@given(
    st.lists(st.tuples(puzzles(), names), min_size=1, max_size=3), st.sampled_from(writing.FORMATS)
)
def test_no_name_disturbs_the_puzzles(batch, format):
    results = [{"puzzle": puzzle, "name": name, "status": "gave_up"} for puzzle, name in batch]
    text = written(format, results)
    assert all(printable(line) == line for line in text.split("\n"))
    assert shown(read(text.encode())) == [puzzle for puzzle, _ in batch]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "'=1"])
def test_a_name_is_never_a_formula(name):
    text = written("csv", [{"puzzle": A, "status": "gave_up", "name": name}])
    assert next(csv.DictReader(io.StringIO(text)))["name"] == "'" + name
    assert read(text.encode())[0].name == name


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    return path


def test_a_file_is_replaced_at_the_end_through_its_link_and_keeps_its_mode(old):
    old.chmod(0o640)
    link = old.with_name("link")
    link.symlink_to(old)
    with writing.output(str(link)) as stream:
        print("new", file=stream, flush=True)
        assert old.read_text() == "old"
    assert old.read_text() == "new\n"
    assert link.is_symlink() and stat.S_IMODE(old.stat().st_mode) == 0o640
    assert {*old.parent.iterdir()} == {old, link}


def test_a_new_file_has_the_usual_mode(old):
    with writing.output(str(old.with_name("new")), binary=True) as stream:
        stream.write(b"\0")
    assert old.with_name("new").stat().st_mode == old.stat().st_mode


def test_a_failure_keeps_both_the_old_file_and_the_finished_work(old, capsys):
    with pytest.raises(KeyboardInterrupt), writing.output(str(old)) as stream:
        stream.write("new")
        raise KeyboardInterrupt
    (kept,) = {*old.parent.iterdir()} - {old}
    assert (old.read_text(), kept.read_text()) == ("old", "new")
    assert str(kept) in capsys.readouterr().err


def test_a_failure_before_any_work_leaves_nothing(old):
    with pytest.raises(InputError), writing.output(str(old)):
        raise InputError
    assert [*old.parent.iterdir()] == [old]


@pytest.mark.parametrize("place", ["", "missing/out.txt", "missing/", "out.txt/more"])
def test_an_unwritable_place_fails_before_the_work(old, place):
    with pytest.raises(InputError, match="cannot write"), writing.output(f"{old.parent}/{place}"):
        pytest.fail("the block ran")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("size", [1, 100_000])
def test_a_full_disk_is_a_message(size):
    with pytest.raises(InputError, match="cannot write"), writing.output("/dev/full") as stream:
        stream.write("1" * size)


def test_standard_output_is_written_not_replaced(capfd):
    print("before")
    with writing.output("/dev/stdout") as stream:
        stream.write("new\n")
    assert capfd.readouterr().out == "before\nnew\n"

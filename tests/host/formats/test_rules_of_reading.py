"""Each rule of the reader, on the file that called for it and on that file's relatives."""

import io
import json
import os
import sys
import threading
import zipfile
from unittest import mock

import pytest

from nanodoku_host import cli
from nanodoku_host.errors import InputError
from nanodoku_host.formats import reading
from spellings import (
    A0,
    FORMATS,
    KINDS,
    PENCILLED,
    SOLVED_A,
    SOLVED_B,
    A,
    B,
    C,
    framed,
    grid,
    nines,
    numbers,
    read,
    shown,
    workbook,
)

REPORTED = json.loads((FORMATS / "reported" / "expected.json").read_text())


@pytest.mark.parametrize("name", [name for name in REPORTED if name != "cell-val.json"])
def test_reported_files(name):
    entries = list(reading.read(str(FORMATS / "reported" / name)))
    assert shown(entries) == REPORTED[name]["puzzles"]
    if name.startswith(("joined", "size")):
        assert [entry.solution for entry in entries] == REPORTED[name]["solutions"]


@pytest.mark.parametrize(
    "text",
    [
        *(A + SOLVED_A, A0 + SOLVED_A, SOLVED_A + A, A.replace(".", "_") + SOLVED_A),
        *(f"Monday {A}{SOLVED_A}", f"id,puzzle\n1,{A}{SOLVED_A}", f'["{A}{SOLVED_A}"]'),
        *(" ".join(A + SOLVED_A), ",".join(A0 + SOLVED_A)),
    ],
)
def test_a_solution_may_be_joined_to_its_puzzle(text):
    assert [(entry.puzzle, entry.solution) for entry in read(text)] == [(A, SOLVED_A)]


@pytest.mark.parametrize("text", [A + B, A + SOLVED_A[1:], A + SOLVED_B])
def test_no_other_long_line_is_halved(text):
    (message,) = shown(read(text))
    assert "cells, not 81" in message


FRAMES = {
    "ASCII": ("| {} {} {} | {} {} {} | {} {} {} |", "+-------+-------+-------+\n", "."),
    "packed": ("|{}{}{}|{}{}{}|{}{}{}|", "|---+---+---|\n", "0"),
    "Unicode": ("║ {} {} {} │ {} {} {} │ {} {} {} ║", "╟───────┼───────┼───────╢\n", " "),
    "cells": ("│ {} " * 9 + "│", "├───" + "┼───" * 8 + "┤\n", " "),
}
BESIDE = ["Score 120", "", "10:42", "7", "1 2 3", "[q] quit", "up | down", "50% done", "# 3", "x"]


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize("around", ["{0}   {1}", "{0} {1}", "{1:>12}  {0}"])
def test_a_framed_row_ends_with_its_frame(frame, around):
    row, rule, blank = FRAMES[frame]
    lines = framed(A, row, rule, blank, edge=rule).splitlines()
    beside = [text for text in BESIDE if around[1] == "0" or not set(text) & set("|#%")] * 2
    text = "".join(around.format(*pair) + "\n" for pair in zip(lines, beside, strict=False))
    assert shown(read(f"{text}\n{B}")) == [A, B]


def test_a_damaged_frame_is_not_cut_to_fit():
    text = grid(B, " | ", " ", "| {} |").replace("|   |   | 9 | 7", "  9 | 7", 1)
    assert "cells, not 9" in shown(read(text))[0]


def test_a_second_grid_beside_a_frame_is_not_lost():
    row, rule, _ = FRAMES["ASCII"]
    for right in (framed(B, row, ""), grid(B, " ")):
        pairs = zip(framed(A, row, "").splitlines(), right.splitlines(), strict=True)
        items = read("".join(f"{one}   {other}\n" for one, other in pairs))
        assert items and all(isinstance(item, reading.Problem) for item in items)


LEADS = [" * ", "*", "# ", "// ", "/// ", "% ", "-- ", "; ", "' ", "- ", "• ", "REM ", ">>> "]


@pytest.mark.parametrize("lead", [*LEADS, "This is a row: ", "I (312) board: ", "12:00:01.25 -> "])
@pytest.mark.parametrize("spelling", ["spaced", "packed", "framed", "commas"])
def test_what_every_row_starts_with_is_no_cell(lead, spelling):
    text = {
        "spaced": grid(A0, " "),
        "packed": grid(A),
        "framed": framed(A, "{} {} {} | {} {} {} | {} {} {}", "------+-------+------\n"),
        "commas": grid(A0, ", "),
    }[spelling]
    assert shown(read("".join(lead + line for line in text.splitlines(True)))) == [A]


def test_a_lead_may_be_the_blank_too():
    assert shown(read(grid(A, " ", "*", " * {}"))) == [A]


def test_a_tenth_column_is_no_lead():
    for text in (grid(A0, " ", around="0 {}"), grid(A, " ", around="7 {}")):
        assert "10 cells" in shown(read(text))[0]


def test_a_grid_that_is_commented_out_gives_way_to_any_other():
    assert shown(read(grid(A, " ", around="// {}") + grid(B))) == [B]
    with pytest.raises(InputError, match="no puzzle"):
        read(f"# {A}")


@pytest.mark.parametrize("size", ["9 9", "9", "9x9", "9 × 9", "9,9", "9\t9", "3 3", "3\n1"])
def test_the_size_may_stand_before_the_cells(size):
    text = f"{size}\n{grid(A, ' ', '-')}"
    quoted = json.dumps({"problem": text}), f'id,puzzle\n1,"{text}"'
    for content in (text, *quoted):
        assert shown(read(content)) == [A]


def test_the_size_may_stand_in_the_same_line():
    assert shown(read("9 9 " + " ".join(A0))) == shown(read(str([9, 9, *map(int, A0)]))) == [A]


@pytest.mark.parametrize(
    "cell",
    [
        lambda digit: {"val": digit, "candidates": [None, 1, 2, None, 4, None, 6, None, 8, 9]},
        lambda digit: {"value": digit, "notes": [1, 2, 3, 4, 5, 6, 7, 8, 9]},
        lambda digit: {"n": digit, "notes": [1, 2, 3, 4, 5, 6, 7, 8, 9]},
        lambda digit: {"content": str(digit or ""), "fixed": bool(digit)},
    ],
)
@pytest.mark.parametrize("nested", [False, True])
def test_an_object_for_each_cell_is_refused_by_name(cell, nested):
    cells = [cell(digit) for digit in sum(numbers(A, None), [])]
    (message,) = shown(read(json.dumps({"cells": nines(cells) if nested else cells})))
    assert "an object for each cell" in message


def sheet(puzzle, **more):
    places = (f"{column}{row}" for row in range(1, 10) for column in "ABCDEFGHI")
    return {at: int(cell) for at, cell in zip(places, puzzle, strict=True) if cell != "."} | more


@pytest.mark.parametrize("place", ["A11", "A19", "A28", "A10000", "K500", "T3", "ZZ1048576"])
def test_empty_rows_are_never_a_puzzle(place):
    assert shown(read(workbook(one=sheet(A, **{place: "checked"})))) == [A]


@pytest.mark.parametrize("count", [1, 8, 9, 18, 6000])
def test_nor_are_they_in_csv(count):
    empty = ",,,,,,,,\n" * count
    assert shown(read(empty + grid(A, ",", "") + empty + grid(C, ",", "") + empty)) == [A, C]
    with pytest.raises(InputError, match="no puzzle"):
        read(empty)


def test_a_workbook_has_a_last_column():
    with pytest.raises(InputError, match="row 1048576 has a cell beyond column ZZ"):
        read(workbook(one=sheet(A, XFD1048576="end")))


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (sheet(A, B1="=2+3"), "B1"),
        (sheet(A, I9="=A1"), "I9"),
        ({place: "=Other!A1" for place in sheet(SOLVED_A)}, "A1"),
        ([["name", "puzzle"], ["one", "=CONCAT(C2:K2)"]], "B2"),
        ([[A], ["=A1"]], "A2"),
    ],
)
def test_a_formula_without_a_value_is_named(content, name):
    assert f"{name} is a formula whose value" in shown(read(workbook(one=content)))[-1]


def test_a_formula_gives_its_stored_value():
    stored = {b"><f>2+3</f><v />": b"><f>2+3</f><v>5</v>", b"><f>T(0)</f>": b' t="str"><f>T(0)</f>'}
    source = zipfile.ZipFile(io.BytesIO(workbook(one=sheet(A, A1="=T(0)", B1="=2+3"))))
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as target:
        for name in source.namelist():
            content = source.read(name).replace(b"<v></v>", b"<v />")
            for old, new in stored.items():
                content = content.replace(old, new)
            target.writestr(name, content)
    assert shown(read(saved.getvalue())) == [A]


class SlowPipe(io.BytesIO):
    def seekable(self):
        return False

    def read1(self, size):
        return self.readline()


def read_slowly(monkeypatch, text):
    monkeypatch.setattr("select.select", lambda *_: ([], [], []))
    monkeypatch.setattr(sys, "stdin", mock.Mock(buffer=SlowPipe(text.encode())))
    return list(reading.read_all(["-"]))


@pytest.mark.parametrize("rules", ["+x\n", "\nVariant: x\n", grid(KINDS[6][1][-81:])])
def test_rules_that_come_after_a_pause_are_an_error(monkeypatch, rules):
    entry, message = read_slowly(monkeypatch, grid(A) + rules)
    assert entry.puzzle == A and "after a pause" in message


def test_what_earlier_releases_wrote_reads_back():
    line = f"{A}  level hard, rated ２．６, seed ６  # Week １２\n"
    block = f"# Grid ０１\n{grid(B, ' ')}level easy, rated １．２, seed ７\n\n"
    assert [(e.puzzle, e.name) for e in read(line + block)] == [(A, "Week 12"), (B, "Grid 01")]


def test_candidates_in_json_may_rise_like_a_row():
    (entry,) = read(json.dumps(nines(["123456789" if len(c) > 1 else c for c in PENCILLED])))
    assert entry.puzzle == A


@pytest.mark.parametrize(("solution", "status"), [(SOLVED_A, 0), (SOLVED_B, 2)])
@pytest.mark.parametrize("spell", [lambda cells: cells + "\n", grid])
def test_a_solution_that_comes_late_gets_the_same_verdict(monkeypatch, spell, solution, status):
    """The writer sends the solution only when it has seen the answer."""
    answered = threading.Event()

    class Output(io.StringIO):
        def write(self, text):
            answered.set()
            return super().write(text)

    def write():
        with open(theirs, "wb", buffering=0) as pipe:
            pipe.write(spell(A).encode())
            waits.append(answered.wait(30))
            pipe.write(f"Solution:\n{spell(solution)}".encode())

    ours, theirs = os.pipe()
    waits = []
    writer = threading.Thread(target=write)
    writer.start()
    with open(ours) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        monkeypatch.setattr(sys, "stdout", Output())
        assert cli.main(["solve", "-", "--format=line", "--port=cpython"]) == status
    writer.join()
    assert waits == [True] and sys.stdout.getvalue() == SOLVED_A + "\n"


@pytest.mark.parametrize(
    "text",
    [
        "Monday\n  1 2 3 4 5 6 7 8 9\n" + grid(A, " ") + "\n" + grid(SOLVED_A, " "),
        grid(A, " ", around="board: {}") + "Solution 1\n" + grid(SOLVED_A),
        "0020\n0201\n0000\n1302\n\n3124\n4231\n2413\n1342\n",
        *(
            (FORMATS / "grids" / name).read_text()
            for name in ("killer-cages.txt", "sixteen-hex.txt")
        ),
        *(
            (FORMATS / name).read_text()
            for name in ("qqwing-readable.txt", "c-array.txt", "euler.txt")
        ),
    ],
    ids=range(8),
)
def test_a_pause_after_every_line_changes_nothing(monkeypatch, text):
    at_once = read(text)
    slowly = []
    for item in read_slowly(monkeypatch, text):
        if isinstance(item, reading.LateSolution):
            slowly[-1] = item.entry
        else:
            slowly.append(item)
    assert slowly == at_once and all(isinstance(item, reading.Entry) for item in at_once)

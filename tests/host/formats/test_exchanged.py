"""The formats that players exchange, and the rule that no puzzle is passed over in silence."""

import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nanodoku_host.errors import InputError
from nanodoku_host.formats import reading
from nanodoku_host.formats.reading import Entry, Problem
from spellings import (
    A0,
    B0,
    FORMATS,
    PENCILLED,
    SOLVED_A,
    A,
    B,
    C,
    grid,
    nines,
    numbers,
    puzzles,
    read,
    shown,
    workbook,
)

MORE = FORMATS / "more"
EXPECTED = json.loads((MORE / "expected.json").read_text())
REFUSALS = {
    "gnome-sudoku.save": "an object for each cell",
    "cell-objects.json": "an object for each cell",
    "row-col-value.json": "an object for each cell",
    "cell-elements.xml": "only OpenSudoku's",
    "triples.txt": "row, column and digit",
}


def candidates(entry):
    """What the entry leaves in each cell, less any digit that a peer has."""

    def units(cell):
        return {("row", cell // 9), ("column", cell % 9), ("box", cell // 27, cell % 9 // 3)}

    def left(cell, mask):
        seen = {d for at, d in enumerate(entry.puzzle) if at != cell and units(at) & units(cell)}
        return "".join(d for d in "123456789" if mask >> int(d) & 1 and d not in seen)

    return [left(cell, mask) for cell, mask in enumerate(entry.masks)]


@pytest.mark.parametrize("name", EXPECTED)
def test_samples(name):
    expected, items = EXPECTED[name], list(reading.read_all([str(MORE / name)]))
    if name in REFUSALS:
        (message,) = items
        assert expected["may_refuse"] and REFUSALS[name] in message
        return
    placed_too = not name.startswith("opensudoku")
    assert shown(items) == expected["puzzles" if placed_too else "also_right"]
    assert items[0].name == expected.get("name", items[0].name)
    assert [candidates(item) for item in items if item.masks] == expected.get("candidates", [])


@pytest.mark.parametrize(
    "name",
    [
        "sudokuwiki-packed-link.txt",
        "sudokuwiki-links.txt",
        "solo-ids.txt",
        "hodoku-struck.txt",
        "susser-struck.txt",
        "sudokuwiki-packed.txt",
    ],
)
def test_a_link_or_a_line_may_be_the_argument(name):
    line = (MORE / name).read_text().splitlines()[0]
    assert shown(reading.read(line)) == EXPECTED[name]["puzzles"][:1]


def test_a_link_without_a_puzzle_is_not_fetched():
    with pytest.raises(InputError, match="never fetched"):
        list(reading.read("http://127.0.0.1:9/daily.txt"))


PLACED = A.replace("5", "+5").replace("9", "+9")
PACKED = (MORE / "sudokuwiki-packed.txt").read_text().strip()


@pytest.mark.parametrize(
    "around", ["{}", "Monday {}", "{} # Monday", "name,puzzle\nMonday,{}", '[\n"{}"\n]', "> {}"]
)
def test_struck_candidates_count_wherever_the_line_stands(around):
    (entry,) = read(around.format(f"{A}:311 415").encode())
    assert entry.puzzle == A and entry.name == ("Monday" if "Monday" in around else None)
    assert (entry.masks[0], entry.masks[3], entry.masks[4]) == (0x3FE - 8, 0x3FE, 0x3FE - 16)


@pytest.mark.parametrize("tail", [":7.2", ":12", ":100", ":hard", f":{SOLVED_A}", ":2026-08-03"])
def test_other_things_after_a_colon_strike_nothing(tail):
    assert [(entry.puzzle, entry.masks) for entry in read((A + tail).encode())] == [(A, None)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{A}:311 41 415", "'41' is not a digit, row and column"),
        (f":0100:1:{A}:3x1:117::", "'3x1' is not"),
        (f"{A}:311", "may be a number or a struck candidate"),
        (PLACED[1:], "80 cells"),
        (PACKED[:-3], "cut short"),
        (PACKED[:-2] + "zz", "damaged"),
        ("X" + PACKED[1:], "variant"),
        ("3x3q:a7a9_5c1b2b4a5a8h6c8_3b9f5a6b7c3b4_9a5a8d1i6_4_1d", "not known: q"),
        ("3x3#123456789012345", "random seed"),
        ("3x3:a7a9_5c1b2b4a5a8h6c8_3b9f5a6b7c3b4_9a5a8d1i6_4_1", "77 cells"),
        (grid(["l37", *PENCILLED[1:]], " "), "'l37' is not a cell"),
        (f"Puzzle #A7 {A}", "looks like a puzzle"),
        (str([A[:27], A[27:54], A[54:]]).replace(" ", "\n"), "looks like a puzzle"),
        (json.dumps({A: "easy"}, indent=1), "looks like a puzzle"),
    ],
    ids=range(14),
)
def test_a_refusal_names_its_cause_and_spares_the_neighbours(line, cause):
    before, problem, after = shown(read(f"{B}\n{line}\n{C}\n".encode()))
    assert (before, after) == (B, C) and cause in problem


@pytest.mark.parametrize(
    "text",
    [
        "(1=2)r1c1 - (2=3)r2c2 - r5c2 = r5c7 - (3=9)r6c8 - r6c1 = (9-4)r8c1 = r8c9 => r1c9<>14",
        "Made 2026-08-03 14:30:22, checked 2026-08-14 15:31:11, ISBN 978-3-16-148410-0, page 12",
        " - ".join(f"({n}={n + 1})r{n}c{9 - n}" for n in [*range(1, 9)] * 3),
        "12.5.2026  Monday",
        "123456789 is my number",
    ],
)
def test_prose_that_is_full_of_digits_is_no_puzzle(text):
    assert shown(read(f"{text}\n{grid(A)}{text}\n{B}\n".encode())) == [A, B]


def test_a_remark_does_not_hide_a_tenth_cell():
    text = grid(A, " ", around="{}   a remark").replace("1 .  ", "1 . 4  ", 1)
    assert [type(item) for item in read(text.encode())] == [Problem]


def test_xml_that_keeps_a_puzzle_elsewhere_says_so():
    text = f'<opensudoku><game data="{A0}"/><puzzle>{B0}</puzzle><game data="1|0|0|"/></opensudoku>'
    first, second, third = shown(read(text.encode()))
    assert first == A and "only OpenSudoku's" in second and "damaged" in third


def test_every_sheet_of_a_workbook_is_read():
    no_last_column = "".join(row[:8] + "." for row in nines(A))
    items = read(
        workbook(
            narrow=numbers(no_last_column, None),
            margin=[[], [None, "Week 2"], *([None, *row] for row in numbers(C, None))],
            table=[["name", "puzzle"], ["One, two", B0], ["rounded", float(B0)], ["short", "12"]],
        )
    )
    assert shown(items[:3]) == [no_last_column, C, B]
    assert [item.name for item in items[:3]] == [None, "Week 2", "One, two"]
    assert str(items[3]).startswith("stdin[table]:3: a spreadsheet has turned this into a number")
    assert str(items[4]) == "stdin[table]:4: this puzzle has 2 cells, not 81"


def test_a_zip_that_is_no_sound_workbook_is_refused():
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("week.txt", A)
    for content in (stream.getvalue(), workbook(one=[[A]])[:-200]):
        with pytest.raises(InputError, match="zip archive"):
            read(content)


scraps = st.text("+-*#%@~^!?$&=:;,|/\\'\"()[]{}<> \t.0179olXé", min_size=1, max_size=3)
words = st.sampled_from(
    ["Monday", "12", ":0610-2:3:", "7.2/1.2", "id=4", "puzzle,", "50%", "(hard"]
)
contexts = st.sampled_from(["", "Title\n", "id,puzzle\n", "[State]\n", f"{grid(B)}", "1 2 3\n"])


@st.composite
def mangled(draw):
    """A puzzle on one line, in any spelling, with scraps put in, cells lost and text around."""
    blank, separator = (
        draw(st.sampled_from(".0_-*xo@")),
        draw(st.sampled_from(["", "", " ", ",", "|"])),
    )
    cells = [cell.replace(".", blank) for cell in draw(puzzles())]
    if sign := draw(st.sampled_from(["", "", "+", "*", "u"])):
        cells = [sign * (at % 3 == 0 and cell != blank) + cell for at, cell in enumerate(cells)]
    for at, scrap in draw(
        st.lists(st.tuples(st.integers(1, 80), scraps | st.just("")), max_size=4)
    ):
        cells[at] = scrap and cells[at] + scrap
    before, after = (" ".join(draw(st.lists(words, max_size=2))) for _ in range(2))
    return f"{before} {separator.join(cells)}{draw(st.sampled_from(' :,'))}{after}".strip()


@settings(max_examples=600)
@given(contexts, mangled())
def test_a_line_that_holds_a_puzzle_is_read_or_reported(context, line):
    number = context.count("\n") + 1
    items = read(f"{context}{line}\n\n{C}\n".encode())
    assert any(
        item.where == f"stdin:{number}"
        or not isinstance(item, Entry)
        and f"line {number}" in item.message
        for item in items
    )

"""Each kind of file, right and damaged, spelled from known puzzles."""

import gzip
import json
import os
import queue
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from nanodoku_host.errors import InputError
from nanodoku_host.formats import reading
from nanodoku_host.formats.reading import Entry, Problem
from spellings import (
    A0,
    B0,
    EXPECTED,
    FORMATS,
    PENCILLED,
    SOLVED_A,
    SOLVED_B,
    SPELLINGS,
    TOPLESS,
    A,
    B,
    C,
    framed,
    grid,
    nines,
    numbers,
    piped,
    shown,
)


def without_line(text, number):
    lines = text.splitlines(keepends=True)
    return "".join(lines[: number - 1] + lines[number:])


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(content):
        Path("f").write_bytes(content.encode() if isinstance(content, str) else content)
        return list(reading.read("f"))

    return read


@pytest.mark.parametrize("name", [name for name in EXPECTED if "puzzles" in EXPECTED[name]])
def test_samples(name):
    assert shown(reading.read(str(FORMATS / name))) == EXPECTED[name]["puzzles"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("bad-80-cells.txt", "f:1: this puzzle has 80 cells, not 81"),
        ("bad-short-row.txt", "f:5: this row has 8 cells, not 9"),
        ("bad-letter.txt", "f:3: column 1: 'l' is not a cell"),
    ],
)
def test_damaged_samples(read, name, message):
    assert shown(read((FORMATS / name).read_bytes())) == [message]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_spellings(read, spelling):
    spell = SPELLINGS[spelling]
    assert shown(read(spell(A))) == [A]
    assert shown(read("".join(map(spell, (A, B, C))))) == [A, B, C]
    assert shown(read("\n".join(map(spell, (B, TOPLESS, A))))) == [B, TOPLESS, A]


@pytest.mark.parametrize(
    "title",
    [
        *("Grid 01", "17", "17.", "#17", "No. 123456789", "--- 3 ---", "9x9", "[Easy]"),
        *("2026-08-03", "3.8.2026", "12.5.2026", "03/08/2026", "20260803", "2026-08-03 14:30"),
        *("Rating 7.2/1.2/1.2", "00015097c6c3", "Sudoku, week 12", "Rätsel (12 Mai"),
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_titles_are_not_cells(read, title, gap):
    assert shown(read(title + gap + grid(A0) + "\n" + title + gap + grid(B))) == [A, B]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings_and_line_ends(read, encoding, end):
    text = "\nRätsel 1\n" + grid(A, "\xa0", "·")
    assert read(text.replace("\n", end).encode(encoding)) == [
        Entry(A, name="Rätsel 1", where="f:3")
    ]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_wide_encodings_need_no_byte_order_mark(read, encoding):
    text = "Rätsel 1\r\n" + grid(A, " ", "·")
    assert read(text.encode(encoding)) == [Entry(A, name="Rätsel 1", where="f:2")]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", ["£5", "½", "«a»", "№ 1", "Größe", "月曜日", "🙂"]),
        ("cp1251", ["Утренняя задача", "Судоку", "Очень трудно", "Номер 7", "Вторник"]),
        ("shift_jis", ["月曜日", "朝の問題", "数独", "ナンプレ", "中級 12", "やさしい"]),
        (
            "cp1252",
            ["Café", "Größe", "Très difficile", "“Été” – n°4", "Grüße"],
        ),
        ("cp1250", ["Łamigłówka", "Piątek", "Středa"]),
    ],
)
def test_names_in_any_encoding(read, encoding, names):
    for name in names:
        late = f"{B}\n" * 1000 * (encoding == "utf-8")  # More than is read at once
        for text in (f"{name}\n{grid(A)}", f"puzzle,name\n{A},{name}", f"{late}{A} # {name}"):
            assert read(text.encode(encoding))[-1].name == name


@pytest.mark.parametrize("encoding", ["cp1252", "gbk", "big5", "cp949", "cp1253", "cp850"])
def test_cells_do_not_depend_on_the_guess(read, encoding):
    for name in ("£5 für", "星期一", "월요일", "Δευτέρα"):
        text = f"{name}\n{grid(A)}{name} {B}\n{C}#{name}\nname,puzzle\n{name},{A0}\n"
        assert shown(read(text.encode(encoding, "ignore"))) == [A, B, C, A]


@pytest.mark.parametrize(
    ("declared", "encoding", "name"),
    [
        ("ISO-8859-2", "iso8859_2", "Łatwe"),
        ("KOI8-R", "koi8_r", "Да"),
        ("Shift_JIS", "shift_jis", "朝"),
        ("UTF-8", "utf-16", "Größe"),  # As an editor saves it again, whatever it declares
        ("UTF-8", "cp1252", "Größe"),
        ("base64", "cp1252", "Größe"),
    ],
)
def test_the_encoding_that_xml_declares(read, declared, encoding, name):
    text = f'<?xml version="1.0" encoding="{declared}"?>\n<opensudoku><name>{name}</name>'
    text += f'<game data="{A0}"/></opensudoku>'
    assert read(text.encode(encoding)) == [Entry(A, name=f"{name} #1", where="f:2")]


@pytest.mark.parametrize("noise", [b"\0", b"\xff", b"x\0", b"\xfe\0"])
def test_a_serial_capture_may_start_with_noise(read, noise):
    assert shown(read(noise + f"ready\n{grid(A)}".encode())) == [A]
    assert shown(piped(noise + f"ready\n{grid(A, blank='·')}".encode())) == [A]


@pytest.mark.parametrize("blank", "·•□・×⬛〇")
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "cp932", "gbk", "cp850", "mac_roman"])
def test_a_wrong_guess_never_makes_another_puzzle(read, encoding, blank):
    """A sign of one byte is a blank whatever it is taken for, and so is any in UTF-8."""
    blank = blank if blank.encode(encoding, "ignore") else "."
    is_sure = encoding == "utf-8" or len(blank.encode(encoding)) == 1
    for text in (grid(A, "", blank), grid(A, " ", blank), A.replace(".", blank) + " # name"):
        for reader in (read, piped):
            items = reader(text.encode(encoding))
            assert shown(items) == [A] or ({*map(type, items)} == {Problem} and not is_sure)
            noisy = reader(b"\xff\n" + text.encode(encoding))
            assert shown(noisy) == [A] or {*map(type, noisy)} == {Problem}


def test_one_strange_sign_among_dots_is_no_blank(read):
    text = "12З456789\n" + grid(A)[10:]
    assert [type(item) for item in read(text)] == [Problem]


@pytest.mark.parametrize("short", [0, 1, 2])
def test_utf_8_is_read_as_that_where_the_sample_ends_within_a_letter(read, short):
    comments = ("#" * 1023 + "\n") * 4095
    start = comments + f"{A} # ".rjust(1024 - short)
    assert read(start + "月")[0].name == "月"


def test_a_pipe_is_utf_8():
    assert piped(f"{A} # Größe".encode())[0].name == "Größe"
    assert shown(piped(f"{A} # Утренняя задача".encode("cp1251"))) == [A]
    with pytest.raises(InputError, match="pipe must carry UTF-8"):
        piped(A.encode("utf-16"))


@pytest.mark.parametrize(
    "spell",
    [
        json.dumps,
        lambda puzzles: json.dumps({"puzzles": [{"name": "é", "puzzle": p} for p in puzzles]}),
        lambda puzzles: (
            "<opensudoku>" + "".join(f'<game data="{p}"/>' for p in puzzles) + "</opensudoku>"
        ),
    ],
)
def test_a_collection_may_be_one_long_line(read, spell):
    puzzles = [A, B, C] * 4500
    assert shown(read(spell(puzzles))) == puzzles


@pytest.mark.parametrize("line", ["2026-08-03", "_" * 80, "*" * 81, "-" * 9, "#" * 9, " " * 9])
def test_lines_between_the_puzzles_of_a_list(read, line):
    assert shown(read(f"{line}\n{A}\n" * 7)) == [A] * 7


def test_files_joined_end_to_end(read):
    names = [name for name in EXPECTED if "puzzles" in EXPECTED[name]]
    names = [name for name in names if not name.endswith(("16.txt", ".opensudoku"))]
    content = b"\n\n".join((FORMATS / name).read_bytes() for name in names)
    assert shown(read(content)) == [
        puzzle for name in names for puzzle in EXPECTED[name]["puzzles"]
    ]


@pytest.mark.parametrize(("separator", "blank"), [("\t", ""), ("", " ")])
def test_a_file_may_start_with_a_row_of_white_space(read, separator, blank):
    text = grid(TOPLESS, separator, blank)
    assert shown(read(text)) == [TOPLESS]
    assert "10 rows" in shown(read(text + text.splitlines()[0]))[0]


def test_a_spreadsheet_of_several_grids(read):
    assert shown(read(";;;;;;;;\n".join(grid(p, ";", "") for p in (A, B, C)))) == [A, B, C]


def test_an_empty_row_is_a_spacer_only_where_that_is_certain(read):
    title, spacer = "Sudoku,,,,,,,,\n", ",,,,,,,,\n"
    assert shown(read(title + spacer + grid(B, ",", "") + spacer)) == [B]
    assert shown(read(title + spacer + grid(TOPLESS, ",", "0") + spacer)) == [TOPLESS]
    assert "10 rows" in shown(read(title + grid(TOPLESS, ",", "") + spacer))[0]


@pytest.mark.parametrize(("above", "below"), [(4, 5), (1, 8), (8, 1)])
def test_empty_rows_around_a_grid_never_make_two_of_it(read, above, below):
    spacer = ",,,,,,,,\n"
    (problem,) = read(spacer * above + grid(A[:72] + "." * 9, ",", "") + spacer * below)
    assert "18 rows" in problem.message


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"Grid 01\n{grid(A)}Grid 02\n{grid(B)}\n{grid(C)}", ["Grid 01", "Grid 02", None]),
        (f"{A} # 12 May\nab12 {B} 7.2\n{C} 2.6\n", ["12 May", "ab12", None]),
        (f"{A} AI Escargot\n{B}  multiple\n{C}  multiple  # Mine\n", ["AI Escargot", None, "Mine"]),
        (f"-5 below\n{grid(A)}'Tis hard {B}\n'quoted': {C}", ["-5 below", "'Tis hard", "quoted"]),
        (f"# --- One ---\n{grid(A)}# Two,,,,,,,,\n{grid(B, ',', '0')}", ["One", "Two"]),
        (f"```csv\n{grid(A, ',', '')}```\nTwo\n\n~~~text\n{grid(B)}~~~\n", [None, "Two"]),
        (f"```csv\npuzzle,name\n{A},\n```\n``` c++\n{B}\n```", [None, None]),
        (f"a\u3000b\n{grid(A, chr(0x3000))}{B}\xa0c\xa0d", ["a\u3000b", "c\xa0d"]),
        (f"- {A}\n- Tuesday - {B}\n", [None, "Tuesday"]),
        (f"#AMe\n#DMorning 3\n#B03-08-2026\n#L2\n{grid(A)}", ["Morning 3"]),
        (f"Monday\n2026-08-03\n\n{grid(A)}solved in 0.4 ms\n{grid(B)}", ["Monday", None]),
        (f'id,puzzle,name\n1,{A},"Two\nlines, ""one"""\n2,{B},\n', ['Two lines, "one"', "2"]),
        (json.dumps([{"puzzle": A, "name": "Café"}, {"grid": numbers(B)}]), ["Café", None]),
        (
            f'<opensudoku><folder name="A &amp; B"><game data="{A0}"/></folder></opensudoku>',
            ["A & B #1"],
        ),
    ],
)
def test_names(read, text, names):
    assert [entry.name for entry in read(text)] == names


@pytest.mark.parametrize(
    "text",
    [
        f"quizzes,solutions\n{A0},{SOLVED_A}\n",
        f'Solution;Clues;Puzzle\n{SOLVED_A};27;="{A0}"\n',
        f"id,quizzes,solutions\n{A0},{SOLVED_A}\n",
        f"| Puzzle | Solution |\n|---|:-:|\n| {A} | {SOLVED_A} |\n",
        f"Input: board = {numbers(A)}\nOutput: {numbers(SOLVED_A)}\n",
        f"{A},{SOLVED_A}\n",
        f"{SOLVED_A}\t{A}\n",
        f"Puzzle: {A}\nSolution: {SOLVED_A}\n",
        f"{grid(A)}\n{grid(SOLVED_A)}",
        f"[Puzzle]\n{grid(A)}[State]\n{grid(B)}[Solution]\n{grid(SOLVED_A)}",
        json.dumps({"solution": numbers(SOLVED_A), "puzzle": numbers(A)}),
        json.dumps({"puzzle": A, "candidates": list(SOLVED_A), "solution": SOLVED_A}),
        f"puzzle = {numbers(A)}\nsolution = {numbers(SOLVED_A)}\n",
        f"{'=' * 36}\n{grid(A, ' ', '123456789')}{'=' * 36}\nSOLVED\n{grid(SOLVED_A, ' ')}> ",
    ],
)
def test_a_solution_goes_with_its_puzzle(read, text):
    assert [(entry.puzzle, entry.solution) for entry in read(text)] == [(A, SOLVED_A)]


def test_a_wrong_solution_is_handed_on_for_comparison(read):
    wrong = SOLVED_A[1::-1] + SOLVED_A[2:]
    for text in (f"puzzle,solution\n{A},{wrong}", f"{grid(A)}Solution\n{grid(wrong)}"):
        assert [entry.solution for entry in read(text)] == [wrong]
    assert [entry.solution for entry in read(f"{A}\nSolution: {SOLVED_B}")] == [SOLVED_B]


def test_other_complete_grids_are_puzzles(read):
    assert shown(read(f"{A}\n{SOLVED_A}\n")) == [A, SOLVED_A]
    assert shown(read(f"{grid(A)}\n{grid(SOLVED_B)}")) == [A, SOLVED_B]
    assert shown(read(f"{grid('.' * 81)}\n{grid(SOLVED_B)}")) == ["." * 81, SOLVED_B]


@pytest.mark.parametrize(
    "text",
    [
        grid(PENCILLED, " "),
        framed(
            PENCILLED, "| {:4} {:4} {:4} " * 3 + "|", ":----+----+----:\n", edge=".----.----.\n"
        ),
        " ".join(PENCILLED),
        json.dumps(PENCILLED),
        "".join(digit if digit in cell else "0" for cell in PENCILLED for digit in "123456789"),
    ],
)
def test_candidates_keep_their_masks(read, text):
    (entry,) = read(text)
    assert entry.puzzle == A
    assert [
        "".join(d for d in "123456789" if mask >> int(d) & 1) for mask in entry.masks
    ] == PENCILLED


@pytest.mark.parametrize("pencilled", [1, 20, 81])
@pytest.mark.parametrize(("separator", "blank"), [(" ", "."), (" | ", "0"), (",", "")])
def test_a_players_marks_may_be_sparse(tmp_path, pencilled, separator, blank):
    cells = ["123456789", *PENCILLED[1:pencilled], *A[pencilled:]]
    (tmp_path / "f").write_text(grid(cells, separator, blank))
    masks = reading.read_one(str(tmp_path / "f"), sparse=True).marks
    spelled = ["".join(d for d in "123456789" if mask >> int(d) & 1) or "." for mask in masks]
    assert spelled == list(cells)


def test_marks_with_a_slip_are_refused():
    with pytest.raises(InputError, match="'3l' is not a cell"):
        reading.read_one(grid(["3l", *A[1:]], " "), sparse=True)


def test_a_cell_without_candidates(read):
    assert read(grid(["X", *PENCILLED[1:]], " "))[0].masks[0] == 0


def test_an_opensudoku_game_in_progress_gives_its_givens(read):
    cells = "".join(f"{d}|-|{int(c == '.')}|" for c, d in zip(A, SOLVED_A, strict=True))
    assert shown(read(f'<opensudoku><game data="version: 1&#10;{cells}"/></opensudoku>')) == [A]


SWELLING = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
WORDS = "One two three four five six seven eight nine".split()
DAMAGE = {
    B[1:] + "\n": "80 cells, not 81",
    B.replace(".", "o") + "\n": "cell 2: 'o' is not a cell",
    grid(B, blank="O"): "looks like a grid",
    f"#12 {B[1:]}\n": "80 cells, not 81",
    ",".join(cell.strip(".") for cell in "." + B) + "\n": "82 cells, not 81",
    f"{B[:30]} {B[30:60]} {B[61:]}\n": "80 cells, not 81",
    grid(B, ";", "").replace("8;;;1", "8;#N/A;;1"): "column 2: '#N/A' is not a cell",
    str([*numbers(B)[0], *numbers(B)[1:]]) + "\n": "mixes rows and cells",
    str([[row[:3], row[3:6], row[6:]] for row in numbers(B)]) + "\n": "9 rows of 9",
    "".join(f"{row[1:-1]}0\n" for row in nines(SOLVED_B)): "dropped their first zeros",
    B + "1\n": "82 cells, not 81",
    B[:30] + "\n": "30 cells, not 81",
    B[:40] + "O" + B[41:] + "\n": "cell 41: 'O' is not a cell",
    B[:40] + "x" + B[41:] + "\n": "cell 41: 'x' is not a cell",
    f"{B0[:-1]},{SOLVED_B}\n": "80 cells, not 81",
    f"{B[:30]},{B[30:]},{SOLVED_B}\n": "51 cells, not 81",
    f"4.0000097E+80,{SOLVED_B}\n": "spreadsheet",
    "4,0000097E+80\n": "spreadsheet",
    B0[:15] + "0" * 66 + "\n": "spreadsheet",
    f"{float(B0):.0f}\n": "spreadsheet",
    without_line(grid(B), 4): "8 rows, not 9",
    grid(B) + B[:9] + "\n": "10 rows, not 9",
    grid(B[:54]): "6 rows, not 9",
    without_line(grid(B) + grid(B), 4): "cannot tell the grids apart in the 17 rows",
    grid(B).replace("8..1", "8...1"): "10 cells, not 9",
    grid(B).replace("8..1.....", "8.."): "3 cells, not 9",
    grid(B, " ").replace("8 . . 1", "8 . . 12"): "column 4: '12' is not a cell",
    grid(B, ",", "0").replace("8,0,0,1,0,0,0,0,0", "8,0,0,1,0,0,0,0,"): "empty",
    grid(B, ",", "").replace("8,,,1", "8,,1"): "8 cells, not 9",
    grid(PENCILLED, " ").replace("5 2", "5", 1): "8 cells, not 9",
    "".join(f"{word} row: {row}\n" for word, row in zip(WORDS, nines(B), strict=True)): "a grid",
    str(numbers(B)[:8]) + "\n": "8 rows, not 9",
    str(numbers(B)).replace("8, 0, 0", "8, 0") + "\n": "8 cells, not 9",
    json.dumps({"puzzle": B[1:], "solution": SOLVED_B}) + "\n": "80 cells, not 81",
    "987654321" * 81 + "\n": "729",
}


@pytest.mark.parametrize(("text", "cause"), DAMAGE.items(), ids=range(len(DAMAGE)))
def test_damage_is_reported_and_spares_the_neighbours(read, text, cause):
    before, problem, after = shown(read(f"{grid(A)}\n{text}\n{grid(C)}"))
    assert (before, after) == (A, C)
    assert cause in problem
    assert 11 <= int(problem.split(":")[1]) <= 10 + text.count("\n")


def test_a_few_givens_and_then_zeros_are_a_puzzle(read):
    puzzles = ["55" + "." * 79, "123456789" + "." * 72, "7........7" + "." * 71]
    assert shown(read("\n".join(puzzles).replace(".", "0"))) == puzzles


def test_a_number_of_any_length_in_json_is_a_message(read):
    assert shown(read(f"[\n{'1' * 5000},\n{SOLVED_A}]")) == [
        "f:2: this puzzle has 5000 cells, not 81",
        SOLVED_A,
    ]


def test_a_damaged_record_is_never_passed_over(read):
    items = read(f"id,puzzle,solution\n1,,{SOLVED_A}\n2,n/a,\n3,{A},7.52385E+80\n4,{B},\n")
    assert [type(item) for item in items] == [Problem, Problem, Entry, Problem, Entry]
    assert "in the solution, a spreadsheet" in items[3].message


@pytest.mark.parametrize("header", ["", "puzzle;solution\n"])
@pytest.mark.parametrize(
    "number", ["7.52385E+80", "7,52384916634219E+080", SOLVED_A[:15] + "0" * 66]
)
def test_a_solution_turned_into_a_number_does_not_cost_its_puzzle(read, header, number):
    puzzle, problem = shown(read(f"{header}{A0};{number}\n"))
    assert puzzle == A
    assert "in the solution, a spreadsheet" in problem


def test_a_spreadsheet_error_does_not_start_a_comment(read):
    assert shown(read(f"solution,puzzle\n#NUM!,{A}\n#{B0},{SOLVED_B}\n#{B}\n")) == [A]


def test_an_unclosed_quote_or_bracket_is_reported(read):
    assert "quote" in shown(read(f'name,puzzle\n"One,{A}\nTwo,{B}\n'))[0]
    assert shown(read(f'["{A}",\n"{B}",\n')) == [A, B, "f:1: this bracket is never closed"]


def test_long_runs_of_rows_stay_in_step_or_are_reported(read):
    puzzles = [A, B, C] * 400
    text = "".join(map(grid, puzzles))
    assert shown(read(text)) == puzzles
    assert shown(read(";;;;;;;;\n".join(grid(p, ";", "") for p in puzzles))) == puzzles
    assert shown(read(json.dumps([numbers(puzzle) for puzzle in puzzles]))) == puzzles
    assert {type(item) for item in read(without_line(text, 50))} == {Problem}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "f: no puzzle in the file"),
        ("Dear diary,\n\nnothing on 3 May.\n", "f: no puzzle in the file"),
        (bytes(range(256)), "f: this is a binary file"),
        (bytes(4096), "f: this is a binary file"),
        (gzip.compress(A.encode(), mtime=0), "gunzip"),
        ("1" * 1_000_001, "f:1: this line is over 1,000,000 characters"),
        (str([A] * 13_000), "f:1: this line is over 1,000,000 characters, and is not JSON"),
        ("[" + "1," * 20_000, "f:1: this list has over 9,000 cells"),
        ("[" * 100, "f:1: brackets are nested over 32 deep"),
        ("<opensudoku>" * 33 + f'<game data="{A}"/>' + "</opensudoku>" * 33, "over 32 deep"),
        (f'<!DOCTYPE opensudoku [<!ENTITY a "{A}">]><opensudoku><game data="&a;"/>', "entities"),
        ("[" + f'"{A}",\n' * 10 + "[],\n" * 60_000 + "oops]", "f:60011: the JSON is damaged"),
        (f'<?xml version="1.0"?><!DOCTYPE a [<!ENTITY e0 "c">{SWELLING}]><a>&e9;</a>', "entities"),
        ("<opensudoku><!--" + (999 * "-x" + "\n") * 600, "goes on without end"),
        ("<opensudoku>\n<game", "f:2: the XML is damaged"),
    ],
    ids=range(15),
)
def test_what_spoils_a_whole_file(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_puzzles_before_a_fatal_line_are_given_out(tmp_path):
    (tmp_path / "f").write_text(grid(A) + "1" * 2_000_000)
    items = reading.read(str(tmp_path / "f"))
    assert next(items).puzzle == A
    with pytest.raises(InputError):
        next(items)


def test_arguments(tmp_path):
    assert list(reading.read(A0)) == [Entry(A, where="argument:1")]
    assert shown(reading.read(grid(A, " "))) == [A]
    assert shown(reading.read(A[1:])) == ["argument:1: this puzzle has 80 cells, not 81"]
    for source, message in (("2026-08-03.txt", "no such file"), (str(tmp_path), "folder")):
        with pytest.raises(InputError, match=message):
            list(reading.read(source))


def test_a_pipe_gives_each_puzzle_before_the_next_is_sent(monkeypatch):
    ours, theirs = os.pipe()
    items = queue.Queue()
    with open(ours) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        reader = threading.Thread(target=lambda: [*map(items.put, reading.read("-"))])
        reader.start()
        with open(theirs, "wb", buffering=0) as pipe:
            for text, puzzle in ((A + "\n", A), (grid(B), B), (f"{numbers(C)}\n", C)):
                pipe.write(text.encode())
                assert items.get(timeout=30).puzzle == puzzle
        reader.join()
    assert items.empty()


@pytest.mark.skipif(not shutil.which("qqwing"), reason="needs qqwing")
@pytest.mark.parametrize("style", ["--compact", "--readable", "--csv"])
def test_qqwing_output_with_all_its_extras(read, style):
    extras = ["--puzzle", "--solution", "--stats", "--timer", "--count-solutions", "--instructions"]
    text = subprocess.check_output(["qqwing", "--solve", style, *extras], input=A + B, text=True)
    entries = [(entry.puzzle, entry.solution, entry.name) for entry in read(text)]
    assert entries == [(A, SOLVED_A, None), (B, SOLVED_B, None)]

"""Known and random puzzles, spelled as people and programs write them, and a way to read them."""

import io
import json
import os
import sys
from pathlib import Path
from unittest import mock

import openpyxl
from hypothesis import strategies as st

from nanodoku_host.formats import reading
from nanodoku_host.formats.reading import Entry

FORMATS = Path(__file__).parents[1] / "formats"
EXPECTED = json.loads((FORMATS / "expected.json").read_text())
A, B, C = EXPECTED["one-line.txt"]["puzzles"]  # The second row of B is empty.
A0, B0, C0 = (puzzle.replace(".", "0") for puzzle in (A, B, C))
SOLVED_A, SOLVED_B, _ = (line[82:] for line in (FORMATS / "kaggle.csv").read_text().split()[1:])
TOPLESS = B[9:18] + B[:9] + B[18:]
PENCILLED = [
    given if given != "." else "".join({digit, "3", "7"})
    for given, digit in zip(A, SOLVED_A, strict=True)
]
PENCILLED = ["".join(sorted(cell)) for cell in PENCILLED]

# Solo's id, our text and the solution, for twelve kinds of grid
KINDS = [line.split() for line in (FORMATS / "grids" / "solo-ids.txt").read_text().splitlines()]


def nines(cells):
    return [cells[start : start + 9] for start in range(0, len(cells), 9)]


def grid(puzzle, separator="", blank=".", around="{}"):
    rows = (separator.join(cell.replace(".", blank) for cell in row) for row in nines(puzzle))
    return "".join(around.format(row) + "\n" for row in rows)


def framed(puzzle, row, rule, blank=".", edge=""):
    rows = [row.format(*cells) + "\n" for cells in nines([c.replace(".", blank) for c in puzzle])]
    return edge + rule.join("".join(rows[top : top + 3]) for top in (0, 3, 6)) + edge


def numbers(puzzle, blank=0):
    return nines([blank if cell == "." else int(cell) for cell in puzzle])


def shown(items):
    return [item.puzzle if isinstance(item, Entry) else str(item) for item in items]


SPELLINGS = {
    "spaced line": lambda p: " ".join(p) + "\n",
    "line in nines": lambda p: " ".join(nines(p)) + "\n",
    "line with slashes": lambda p: "/".join(nines(p)) + "\n",
    "line with spaces for blanks": lambda p: p.replace(".", " ") + "\n",
    "line of dashes": lambda p: p.replace(".", "-") + "\n",
    "line of 81 fields": lambda p: ",".join(cell.strip(".") for cell in p) + "\n",
    "numbered line": lambda p: f"#12 {p}\n",
    "numbered and described line": lambda p: f"Puzzle #12 (hard), {p}\n",
    "hashed line": lambda p: f"{'1234567890' * 6}abcd {p} 7.2/1.2/1.2\n",
    "address": lambda p: f"https://example.org/play?bd={p}&level=3\n",
    "assigned line": lambda p: f'const char *puzzle = "{p}"; // 9 by 9\n',
    "assigned rows": lambda p: 'puzzle = """' + grid(p) + '"""\n',
    "double spaced": lambda p: grid(p, " ", around="{}\n") + "\n",
    "bands": lambda p: framed(p, "{}{}{} {}{}{} {}{}{}", "\n") + "\n",
    "dashes from a word processor": lambda p: grid(p, " ", "-").replace(" - ", " – "),
    "dash blanks": lambda p: grid(p, blank="-"),
    "dash blanks in a frame": lambda p: framed(p, "{}{}{}|{}{}{}|{}{}{}", "---+---+---\n", "-"),
    "rules of nine dashes": lambda p: framed(p, "{}{}{}|{}{}{}|{}{}{}", "---|---|---\n") + "\n",
    "old Simple Sudoku": lambda p: framed(p, "{}{}{}!{}{}{}!{}{}{}", "---!---!---\n", "X") + "\n",
    "hash blanks": lambda p: grid(p, " ", "#"),
    "escaped line ends": lambda p: f"puzzle = {grid(p)!r}\n",
    "NumPy floats": lambda p: "[" + grid(p, ". ", "0", " [{}.]").strip() + "]\n",
    "space blanks": lambda p: grid(p, blank=" "),
    "Unicode frame": lambda p: framed(
        p, "║ {} {} {} │ {} {} {} │ {} {} {} ║", "╟───┼───╢\n", "·", "╔═══╤═══╗\n"
    ),
    "frame with space blanks": lambda p: framed(
        p, "| {} {} {} | {} {} {} | {} {} {} |", "+---+---+\n", " ", "+---+---+\n"
    ),
    "Markdown": lambda p: "|   " * 9 + "|\n" + "|---" * 9 + "|\n" + grid(p, " | ", "0", "| {} |"),
    "boxed cells": lambda p: grid(p, " | ", " ", "| {} |\n" + "+---" * 9 + "+") + "\n",
    "quoted mail": lambda p: grid(p, " ", around="> {}"),
    "quoted frame": lambda p: framed(p, "> {}{}{}|{}{}{}|{}{}{}", "> ---+---+---\n") + "\n",
    "forum tags": lambda p: f"[code]{grid(p).strip()}[/code]\n",
    "worded row labels": lambda p: "".join(f"Row {n}: {r}\n" for n, r in enumerate(nines(p), 1)),
    "NumPy savetxt": lambda p: "".join(
        " ".join(f"{cell:.18e}" for cell in row) + "\n" for row in numbers(p)
    ),
    "keycaps": lambda p: grid(p, "\ufe0f\u20e3", "⬜"),
    "circled digits": lambda p: grid(p, blank="○").translate(
        {49 + d: 0x2460 + d for d in range(9)}
    ),
    "commented rows": lambda p: grid(p, around="{}  # row 1"),
    "row labels": lambda p: (
        "  1 2 3 4 5 6 7 8 9\n"
        + "".join(
            f"{label} {' '.join(row)}\n" for label, row in zip("ABCDEFGHI", nines(p), strict=True)
        )
        + "\n"
    ),
    "full-width": lambda p: grid(p).translate({c: c + 0xFEE0 for c in range(33, 127)}),
    "Arabic digits": lambda p: grid(p, blank="0").translate({48 + d: 0x660 + d for d in range(10)}),
    "ellipses": lambda p: grid(p).replace("...", "…"),
    "coloured": lambda p: grid(p, " ").replace("5", "\x1b[1;32m5\x1b[0m"),
    "tabs": lambda p: grid(p, "\t", ""),
    "quoted fields": lambda p: grid(p, '","', "", '"{}"'),
    "trailing commas": lambda p: grid(p, ",", "0", "{},"),
    "sheet with a title": lambda p: "Sudoku;Hard;;;;;;;\nWeek;12;;;;;;;\n" + grid(p, ";", ""),
    "sheet with a margin": lambda p: ",Week 12,,,,,,,,\n" + grid(p, ",", "", ",{}"),
    "rows in a sheet's first column": lambda p: grid(p, around="{},,,"),
    "spaced rows in a first column": lambda p: grid(p, " ", around='"{}";;;;'),
    "sheet with remarks": lambda p: grid(p, ",", "0", "{},checked"),
    "colon blanks": lambda p: grid(p, blank=":", around="{} "),
    "rows with remarks": lambda p: grid(p, " ", around="{}  <- see row 2"),
    "scientific": lambda p: "".join(",".join(f"{n:.0E}" for n in row) + "\n" for row in numbers(p)),
    "pandas": lambda p: (
        ",0,1,2,3,4,5,6,7,8\n"
        + "".join(
            f"{label}," + ",".join(cell and f"{cell}.0" for cell in row) + "\n"
            for label, row in enumerate(numbers(p, ""))
        )
        + "\n"
    ),
    "indented JSON": lambda p: json.dumps({"size": 9, "board": numbers(p, None)}, indent=2) + "\n",
    "flat list": lambda p: str(sum(numbers(p), [])) + "\n",
    "list of strings": lambda p: str(nines(p)) + "\n",
    "list of characters": lambda p: str(nines(list(p))) + "\n",
    "printed rows": lambda p: "".join(f"{row}\n" for row in numbers(p)),
    "NumPy": lambda p: "[" + grid(p, " ", "0", " [{}]").strip() + "]\n",
    "MATLAB": lambda p: "A = [" + grid(p, " ", "0", "{};") + "];\n",
    "Python": lambda p: (
        "board = (  # 9x9\n" + grid(p, ", ", "None", "    ({}),") + ")\ngo(board, (0, 0))\n"
    ),
    "C": lambda p: (
        "int main(void) {\n  int g[9][9] = { /* 1 */\n"
        + grid(p, ",", "0", "{{{}}},")
        + "};\n  for (i = 0; i < 9; i++) { f(g[i][0], 1); }\n  return 0;\n}\n"
    ),
    "Java": lambda p: "String s =\n" + grid(p, around='  "{}" +') + '"";\n',
    "YAML": lambda p: "rows:\n" + "".join(f"  - {row}\n" for row in numbers(p)),
    "729": lambda p: "".join(d if c in (d, ".") else "." for c in p for d in "123456789") + "\n",
}


@st.composite
def puzzles(draw):
    """Givens that fit the rules, with a blank in the first row and at times an empty inner row."""
    random = draw(st.randoms(use_true_random=True))
    solution = SOLVED_A.translate(
        str.maketrans("123456789", "".join(random.sample("123456789", 9)))
    )
    empty_row = random.choice([None, random.randint(1, 7)])
    cells = random.sample(
        [cell for cell in range(81) if cell // 9 != empty_row], random.randint(24, 50)
    )
    givens = {*cells} - {random.randrange(9)}
    return "".join(digit if cell in givens else "." for cell, digit in enumerate(solution))


class Trickle(io.BytesIO):
    def read1(self, size):
        return super().read1(61)


def read(content):
    """Read from standard input, in pieces that split characters and line ends."""
    content = content.encode() if isinstance(content, str) else content
    with mock.patch.object(sys, "stdin", mock.Mock(buffer=Trickle(content))):
        return list(reading.read("-"))


def piped(content):
    """Read from a pipe. The content must fit its buffer."""
    ours, theirs = os.pipe()
    with open(theirs, "wb") as pipe:
        pipe.write(content)
    with open(ours) as stdin, mock.patch.object(sys, "stdin", stdin):
        return list(reading.read("-"))


def workbook(**sheets):
    """Each sheet is a list of rows, or a dict from a cell's name to its value."""
    book = openpyxl.Workbook()
    for title, content in sheets.items():
        sheet = book.create_sheet(title)
        if isinstance(content, dict):
            for name, value in content.items():
                sheet[name] = value
        else:
            for row in content:
                sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()

"""What a booklet draws for each kind of grid and for a step, read back from the PDF."""

import io
import math
from dataclasses import dataclass, field

import pytest
from pypdf import PdfReader

from nanodoku_host import cli
from nanodoku_host.booklet import Booklet, Font, Puzzle
from nanodoku_host.records import Generated, Rated, Step
from spellings import KINDS, PENCILLED, SOLVED_A, A


@dataclass
class Drawing:
    """The first grid of a page. Points are in cells, as (row, column) from the top left corner."""

    lines: list = field(default_factory=list)  # Start, end, width, and whether it is dashed
    shaded: set = field(default_factory=set)
    texts: list = field(default_factory=list)  # Point and text
    rings: list = field(default_factory=list)  # The rightmost point of each outlined circle


def drawing(page, size):
    operations, origins = [], []

    def visit(operator, operands, origin, text):
        if origin[4] and (not origins or origins[0] == origin):
            origins.append(origin)
            operations.append((operator, operands, list(text)))

    page.extract_text(visitor_operand_before=visit)
    width = max(max(operands) for operator, operands, _ in operations if operator == b"l")

    def point(x, y):
        return round((width - y) * size / width, 2), round(x * size / width, 2)

    found, pen, dashed, at = Drawing(), 0, False, None
    for place, (operator, operands, text) in enumerate(operations):
        if operator == b"w":
            pen = operands[0]
        elif operator in (b"d", b"Q"):
            dashed = operator == b"d" and bool(operands[0])
        elif operator == b"m":
            at = point(*operands)
        elif operator == b"l":
            found.lines.append((at, point(*operands), pen, dashed))
        elif operator == b"re" and math.isclose(operands[2] * size, width, rel_tol=0.01):
            row, column = point(*operands[:2])
            found.shaded.add((round(row) - 1) * size + round(column))
        elif operator == b"Tj":
            found.texts.append((point(text[4], text[5]), str(bytes(operands[0]), "cp1252")))
        elif operator == b"B*" and operations[place - 1][0] == b"c":
            found.rings.append(at)
    return found


def printed(*puzzles):
    booklet = Booklet(stream := io.BytesIO(), "a4", "Sudoku", Font(None))
    booklet.add_puzzles(puzzles, None)
    booklet.add_answers(puzzles)
    booklet.save()
    return PdfReader(stream).pages


def puzzle(text, solution, **more):
    graded = {"status": "solved", "rating": None, "level": "easy", "technique": None}
    return Puzzle(Rated(puzzle=text, **graded, **more), solution)


def walls(lines, size):
    """The pairs of neighbouring cells that one of these lines runs between."""
    found = set()
    for (top, left), (bottom, right), *_ in lines:
        row, column = (top + bottom) / 2, (left + right) / 2
        if top == bottom and 0 < round(row) < size:
            found.add(((round(row) - 1) * size + int(column), round(row) * size + int(column)))
        if left == right and 0 < round(column) < size:
            found.add((int(row) * size + round(column) - 1, int(row) * size + round(column)))
    return found


def borders(labels, size):
    across = [(cell, cell + 1) for cell in range(size * size) if (cell + 1) % size]
    down = [(cell, cell + size) for cell in range(size * size - size)]
    return {(one, other) for one, other in across + down if labels[one] != labels[other]}


def inside(texts, size):
    for (row, column), text in texts:
        if 0 < row < size and 0 < column < size:
            yield int(row) * size + int(column), row % 1 < 0.35, text


@pytest.mark.parametrize(("solo", "text", "solution"), KINDS, ids=[kind[0][:6] for kind in KINDS])
def test_a_grid_shows_its_givens_and_all_its_rules(solo, text, solution):
    size = math.isqrt(len(solution))
    cells, *parts = text.split("+")
    rules = {part.partition("=")[0]: part.partition("=")[2] for part in parts}
    front, back = (drawing(page, size) for page in printed(puzzle(text, solution)))

    written = list(inside(front.texts, size))
    givens = {cell: digit for cell, digit in enumerate(cells) if digit != "."}
    assert {cell: digit for cell, is_sum, digit in written if not is_sum} == givens
    assert "".join(digit for *_, digit in inside(back.texts, size)) == solution

    height = int(solo[0])
    boxes = [(at // size // height, at % size // (size // height)) for at in range(size * size)]
    heaviest = max(pen for *_, pen, _ in front.lines)
    heavy = [line for line in front.lines if line[2] == heaviest]
    assert walls(heavy, size) == borders(rules.get("jigsaw", boxes), size)

    diagonals = {at for at in range(size * size) if at // size in (at % size, size - 1 - at % size)}
    assert front.shaded == (diagonals if "x" in rules else set())

    labels, *sums = rules.get("killer", "." * size * size).split("-")
    assert walls([line for line in front.lines if line[3]], size) == borders(labels, size)
    first_cells = sorted({labels.index(label) for label in labels if label != "."})
    drawn_sums = [(cell, total) for cell, is_sum, total in written if is_sum]
    assert drawn_sums == list(zip(first_cells, sums, strict=True))


def test_windows_are_shaded_and_diagonals_beside_them_are_lines():
    front = drawing(printed(puzzle(A + "+x+windoku", SOLVED_A))[0], 9)
    lines = (1, 2, 3, 5, 6, 7)
    assert front.shaded == {row * 9 + column for row in lines for column in lines}
    assert {((9, 0), (0, 9)), ((0, 0), (9, 9))} <= {line[:2] for line in front.lines}


def test_a_page_says_how_to_play_each_kind_on_it():
    six, killer = (puzzle(*KINDS[at][1:]) for at in (1, 7))
    assert printed(six, six)[0].extract_text().count("digits 1 to 6") == 1
    mixed = " ".join(printed(six, killer)[0].extract_text().split())
    assert "digits 1 to 6" in mixed and "digits 1 to 9" in mixed and "cage" in mixed


def test_a_16_by_16_is_printed_in_its_own_symbols():
    _, text, solution = KINDS[4]
    front, back = printed(puzzle(text, solution, symbols=tuple("0123456789ABCDEF")))
    assert "0 to 9 and A to F" in front.extract_text()
    shown = "".join(digit for *_, digit in inside(drawing(back, 16).texts, 16))
    assert shown == "".join(f"{int(digit, 17) - 1:X}" for digit in solution)


def test_a_step_is_drawn_on_the_marks_that_it_names():
    masks = tuple(sum(1 << int(digit) for digit in cell) for cell in PENCILLED)
    step = Step(
        **{"status": "solved", "technique": "naked pair", "rating": 3.0, "sentence": "Strike 3."},
        **{"cells": [0, 3], "digits": [3, 7], "units": [0], "placements": [], "then": []},
        pattern=[(0, 3), (3, 7)],
        eliminations=[(4, 3)],
    )
    graded = {"status": "solved", "rating": 3.0, "level": "hard", "technique": "naked pair"}
    result = Generated(puzzle=A, masks=masks, solution=SOLVED_A, seed=1, step=step, **graded)
    front, steps, _ = printed(Puzzle(result, SOLVED_A))
    assert "naked pair" in front.extract_text() and "Strike 3." not in front.extract_text()
    assert "Strike 3." in steps.extract_text()
    for page in (front, steps):
        assert "".join(mark for *_, mark in inside(drawing(page, 9).texts, 9)) == "".join(PENCILLED)

    def mark(row, column):
        return int(row) * 9 + int(column), int(row % 1 * 3) * 3 + int(column % 1 * 3) + 1

    drawn = drawing(steps, 9)
    assert drawn.shaded == set(range(9)) and not drawing(front, 9).rings
    assert [mark(row, column - 0.15) for row, column in drawn.rings] == [(0, 3), (3, 7)]
    (stroke,) = [(a, b) for a, b, *_ in drawn.lines if a[0] != b[0] and a[1] != b[1]]
    assert mark(*(sum(ends) / 2 for ends in zip(*stroke, strict=True))) == (4, 3)


def test_a_position_without_marks_shows_the_placed_digit_in_its_step():
    step = Step(
        **{"status": "solved", "technique": "naked single", "rating": 2.3, "then": []},
        **{"cells": [0], "digits": [7], "units": [], "eliminations": []},
        pattern=[(0, 7)],
        placements=[(0, 7)],
    )
    graded = {"status": "solved", "rating": 2.3, "level": "medium", "technique": "naked single"}
    result = Generated(puzzle=A, solution=SOLVED_A, seed=1, step=step, **graded)
    front, steps, _ = printed(Puzzle(result, SOLVED_A))
    assert "small digits" not in front.extract_text()
    shown = [
        "".join(text for *_, text in inside(drawing(page, 9).texts, 9)) for page in (front, steps)
    ]
    assert shown == [A.replace(".", ""), "7" + A.replace(".", "")]


def test_the_book_command_mixes_kinds_and_solves_them(tmp_path):
    kinds = [KINDS[1], KINDS[8], (None, A, SOLVED_A)]
    (tmp_path / "in.txt").write_text("".join(f"{text}\n" for _, text, _ in kinds))
    pdf = tmp_path / "b.pdf"
    assert cli.main(["book", str(tmp_path / "in.txt"), f"--pdf={pdf}", "--port=cpython"]) == 0
    answers = "".join(PdfReader(pdf).pages[-1].extract_text().split())
    assert all(solution in answers for *_, solution in kinds)


def test_the_pieces_of_a_cage_share_a_letter_and_a_cage_with_no_sum_has_no_number():
    text = 16 * "." + "+killer=abb..a....c.....-5-0-3"
    page = printed(puzzle(text, "1234341221434321"))[0]
    labels = {cell: label for cell, _, label in inside(drawing(page, 4).texts, 4)}
    assert labels == {0: "5a", 5: "a", 10: "3"}
    words = " ".join(page.extract_text().split())
    assert "no number" in words and "same letter" in words

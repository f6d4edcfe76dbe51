import io

import pytest
from pypdf import PdfReader

from nanodoku_host.files import booklet
from spellings import SOLVED_A, A


def pages(count, paper="a4", **extra):
    result = {"puzzle": A, "solution": SOLVED_A, "level": "hard", **extra}
    stream = io.BytesIO()
    booklet.write(stream, [{**result, "seed": seed} for seed in range(count)], paper)
    return PdfReader(stream).pages


def first_grid(page):
    """The first grid's cells, from where its digits stand between its lines."""
    digits = []

    def visit(operator, operands, origin, text):
        if operator == b"l" and origin[4]:
            corners.setdefault(tuple(origin), []).extend(operands)
        if operator == b"Tj" and len(operands[0]) == 1:
            digits.append((tuple(origin), text[4], text[5], str(bytes(operands[0]), "ascii")))

    corners = {}
    page.extract_text(visitor_operand_before=visit)
    origin, lines = next(iter(corners.items()))
    pitch, cells = max(lines) / 9, ["."] * 81
    for at, x, y, digit in digits:
        if at == origin and y < 9 * pitch:
            cells[9 * (8 - int(y / pitch)) + int(x / pitch)] = digit
    return "".join(cells)


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_puzzles_come_first_and_answers_at_the_back(paper, size):
    book = pages(13, paper)
    assert {(round(page.mediabox.width), round(page.mediabox.height)) for page in book} == {size}
    assert [first_grid(page) for page in book] == [A] * 4 + [SOLVED_A] * 2


def test_each_puzzle_says_how_to_make_it_again():
    text = pages(4, recipe="--symmetry <b>(flip\\")[0].extract_text()
    assert text.count("hard") == text.count("--symmetry <b>(flip\\") == 4
    assert all(f"seed {seed}" in text for seed in range(4))

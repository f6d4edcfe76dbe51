"""Booklets, as `book` and `generate --pdf` make them, read back from the PDF."""

import os
import re
import shlex
from pathlib import Path

import pytest
import reportlab
from pypdf import PdfReader

from spellings import PENCILLED, SOLVED_A, SOLVED_B, A, B, C, grid

ESCARGOT = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
VERA = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"


@pytest.fixture
def book(run):
    def book(text, *options):
        Path("in.txt").write_text(text)
        return run("book", "in.txt", "--pdf=b.pdf", "--port=cpython", *options)[::2]

    return book


def pages(path="b.pdf"):
    return PdfReader(path).pages


def texts(path="b.pdf"):
    return [page.extract_text() for page in pages(path)]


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


@pytest.mark.parametrize(
    ("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792)), ("legal", (612, 1008))]
)
@pytest.mark.parametrize(("per_page", "count"), [(1, 13), (2, 7), (4, 4), (6, 3)])
def test_puzzles_come_first_and_answers_at_the_back(book, paper, size, per_page, count):
    assert book(f"{B}\n" * 13, "--paper", paper, "--per-page", per_page)[0] == 0
    assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in pages()} == {size}
    assert [first_grid(page) for page in pages()] == [B] * count + [SOLVED_B] * 2


def test_answers_may_have_a_file_of_their_own_or_be_left_out(book):
    assert book(A, "--answers=none")[0] == 0
    assert [*map(first_grid, pages())] == [A] and sorted(os.listdir()) == ["b.pdf", "in.txt"]
    assert book(A, "--answers=key.pdf")[0] == 0
    assert [*map(first_grid, [*pages(), *pages("key.pdf")])] == [A, SOLVED_A]


def test_sorting_is_by_rating_with_the_unrated_last(book):
    text = f"{ESCARGOT} # snail\n{C} # third\n{B} # first\n{A} # second\n"
    assert book(text, "--per-page=1", "--answers=none")[0] == 0
    assert [*map(first_grid, pages())] == [ESCARGOT, C, B, A]
    assert book(text, "--per-page=1", "--answers=none", "--sort")[0] == 0
    assert [*map(first_grid, pages())] == [B, A, C, ESCARGOT]
    assert all(map(str.count, texts(), ("first", "second", "third", "snail")))
    ratings = [float(re.search(r"\d\.\d", text)[0]) for text in texts()[:3]]
    assert ratings == sorted({*ratings})


def test_deep_ratings_put_diabolicals_in_order(book):
    rated = {  # By Sukaku Explainer
        "5.6": "6..42..9585......6......2..49.65..........9...6...8......21.5....7.........5...71",
        "6.6": ".62...794.7.5..........4...14.....83..7.4..61....98.....6..........2.4.8.1......9",
    }
    assert book(f"{rated['6.6']}\n{rated['5.6']}\n{A}", "--per-page=1", "--sort", "--deep")[0] == 0
    assert [*map(first_grid, pages()[:3])] == [A, rated["5.6"], rated["6.6"]]
    assert "diabolical 6.6" in texts()[2]


@pytest.mark.parametrize(
    ("bad", "status", "cause"),
    [("." * 81, 1, "more than one"), ("55" + "." * 79, 1, "no solution"), (A[1:], 2, "80 cells")],
)
def test_no_booklet_lacks_a_puzzle_or_has_an_improper_one(book, bad, status, cause):
    Path("b.pdf").write_text("%PDF-")
    ending, err = book(f"{A}\n{bad}\n", "--answers=key.pdf")
    assert ending == status and re.search(f"in.txt:2: .*{cause}", err)
    assert Path("b.pdf").read_text() == "%PDF-" and sorted(os.listdir()) == ["b.pdf", "in.txt"]


def test_names_and_the_title_stay_text(book):
    name = "Ra\u0308tsel <b>(1)\\ &\u200d\xa0co"
    assert book(f"{A} # {name}", "--title", "Café) Tj – <i>")[0] == 0
    assert all("Rätsel <b>(1)\\ & co" in text and "Café) Tj – <i>" in text for text in texts())


@pytest.mark.parametrize("name", ["Утро", "数独", "שלום", "Łatwe", "🙂"])
def test_a_name_that_cannot_be_drawn_is_reported_and_left_out(book, name):
    assert book(A)[0] == 0
    nameless = texts()
    status, err = book(f"{A} # {name}")
    assert status == 0 and f'in.txt:1: "{name}" is left out' in err and texts() == nameless
    assert book(A, "--title", name)[0] == 2


def test_another_font_draws_other_letters(book):
    status, err = book(f"{A} # Łatwe", "--font", VERA)
    assert status == 0 and "left out" not in err and "Łatwe" in texts()[0]
    assert "left out" in book(f"{A} # 数独", "--font", VERA)[1]


def test_pencil_marks_are_printed(book):
    assert book(grid(PENCILLED, " "), "--answers=none", "--title=")[0] == 0
    printed = re.sub(r"\s", "", texts()[0])
    assert "".join(PENCILLED) in printed


@pytest.mark.parametrize(
    "option",
    ["--answers=bakc", "--answers=./b.pdf", "--pdf=in.txt", "--font=in.txt", "--per-page=3"],
)
def test_bad_options_cost_no_file(book, option):
    assert book(A, option)[0] == 2
    assert os.listdir() == ["in.txt"] and Path("in.txt").read_text() == A


def test_the_answer_pages_say_how_to_make_each_puzzle_again(run):
    options = ("--count=2", "--seed=Jo's club", "--level=easy", "--port=cpython", "--per-page=1")
    assert run("generate", *options, "--pdf=b.pdf")[0] == 0
    *front, back = texts()
    assert not any("seed" in text for text in front)
    for page, recipe in zip(pages()[:2], re.findall("--seed.*", back), strict=True):
        made = run("generate", *shlex.split(recipe), "--port=cpython", "--format=line")[1]
        assert made[:81] == first_grid(page)

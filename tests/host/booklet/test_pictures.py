"""Results as PNG and SVG pictures, read back."""

import math
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader

from nanodoku_host import cli
from other_grids import KILLER, SIXTEEN, SOLUTIONS
from samples import BUILT_IN, CLASH, SOLUTION


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: cli.main([*words, "--port=cpython"])


def elements(path, tag):
    return list(ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}" + tag))


def words(path):
    return " ".join(text.text or "" for text in elements(path, "text"))


def cells(path, size):
    """The large digits of an SVG picture's first grid, by where they stand."""
    ends = elements(path, "path")[0].get("d").replace("M", " ").replace("L", " ").split()
    xs, ys = [float(x) for x in ends[::2]], [float(y) for y in ends[1::2]]
    pitch = (max(xs) - min(xs)) / size
    found = ["."] * size * size
    for text in elements(path, "text"):
        if text.get("text-anchor") == "middle" and float(text.get("font-size")) > pitch / 2:
            row = (float(text.get("y")) - min(ys)) // pitch
            found[int(row * size + (float(text.get("x")) - min(xs)) // pitch)] = text.text
    return "".join(found)


@pytest.mark.parametrize("puzzle", [BUILT_IN, KILLER, SIXTEEN], ids=["classic", "killer", "16"])
def test_a_puzzle_and_its_solution_are_drawn(run, puzzle):
    solution = SOLUTIONS.get(puzzle, SOLUTION)
    size = math.isqrt(len(solution))
    assert run("rate", puzzle, "-o", "puzzle.svg") == run("solve", puzzle, "-o", "key.svg") == 0
    assert cells("puzzle.svg", size) == puzzle[: size * size]
    assert cells("key.svg", size) == solution
    assert "Fill each row" in words("puzzle.svg")


def test_a_png_has_ink_in_the_cells_of_the_givens_alone(run):
    assert run("rate", BUILT_IN, "-o", "one.png") == 0
    picture = Image.open("one.png").convert("L")
    margin, pitch = picture.width * 5 / 130, picture.width * 120 / 130 / 9
    top = next(y for y in range(picture.height) if picture.getpixel((margin + pitch, y)) < 99)

    def is_inked(cell):
        x, y = margin + (cell % 9 + 0.2) * pitch, top + (cell // 9 + 0.2) * pitch
        return picture.crop((x, y, x + 0.6 * pitch, y + 0.6 * pitch)).getextrema()[0] < 99

    assert [is_inked(cell) for cell in range(81)] == [given != "." for given in BUILT_IN]


def test_several_puzzles_give_numbered_files_and_names_stay_text(run):
    name = "</text><script>alert(1)</script> & 数独"
    Path("week.txt").write_text(f"{BUILT_IN} # {name}\n{CLASH}\n", "utf-8")
    assert run("solve", "week.txt", "-o", "day.svg") == 1
    assert sorted(os.listdir()) == ["day-1.svg", "day-2.svg", "week.txt"]
    assert name in words("day-1.svg") and not elements("day-1.svg", "script")
    assert cells("day-2.svg", 9) == CLASH and "solution" in words("day-2.svg")


def test_a_numbered_file_of_another_kind_is_spared(run):
    Path("new-2.png").write_text("notes")
    assert run("generate", "--size=4", "--count=2", "-o", "new.png") == 2
    assert Path("new-2.png").read_text() == "notes"


def test_a_hint_is_drawn_with_its_words_and_a_nudge_gives_nothing_away(run, capsys):
    assert run("hint", BUILT_IN) == 0
    sentence = capsys.readouterr().out.splitlines()[-1]
    assert run("hint", BUILT_IN, "-o", "hint.svg") == 0
    assert sentence in words("hint.svg") and cells("hint.svg", 9) == BUILT_IN
    assert run("hint", BUILT_IN, "--nudge", "-o", "nudge.svg") == 0
    digits = [text.text for text in elements("nudge.svg", "text") if (text.text or "").isdigit()]
    assert "".join(digits) == BUILT_IN.replace(".", "") and "Look at" in words("nudge.svg")


def test_the_key_explains_only_what_is_drawn(run):
    assert run("hint", BUILT_IN, "--entries", "2" + BUILT_IN[1:], "-o", "wrong.svg") == 0
    assert "stroke" in words("wrong.svg") and "Circled" not in words("wrong.svg")
    assert run("hint", SOLUTION, "-o", "done.svg") == 0
    assert words("done.svg").endswith("The puzzle is solved.")


def test_a_line_for_the_name_is_on_the_pages_of_puzzles_alone(run):
    assert run("generate", "--size=4", "--count=5", "--name-line", "--pdf=class.pdf") == 0
    texts = [page.extract_text() for page in PdfReader("class.pdf").pages]
    assert ["Name" in text and "Date" in text for text in texts] == [True, True, False]

"""`nanodoku learn`, and the manual's page that is made from the same text."""

from pathlib import Path

import pytest

from nanodoku.techniques import deep
from nanodoku.techniques.general import table as general_table
from nanodoku_host.lessons import all_lessons, page

PAGE = Path(__file__).parents[3] / "docs" / "techniques.md"


def test_every_technique_that_a_hint_can_name_has_a_lesson_in_the_list(run):
    names = {row.name for row in deep.LADDER + general_table.LADDER} | {"probe"}
    status, out, _ = run("learn")
    listed = [line.strip() for line in out.splitlines() if line.startswith("  ")]
    assert status == 0 and sorted(listed) == sorted(names)
    assert listed.index("last cell") < listed.index("pointing") < listed.index("X-Wing")


def test_the_page_is_current_and_every_example_shows_its_technique():
    assert PAGE.read_text("utf-8") == page.page(), "run: make docs"


@pytest.mark.parametrize("typed", [["X-Wing"], ["x", "wing"], ["XWING"]])
def test_a_lesson_has_its_words_its_terms_and_a_drawn_example(run, typed):
    status, out, _ = run("learn", *typed)
    [lesson] = [lesson for lesson in all_lessons() if lesson.name == "X-Wing"]
    assert status == 0 and lesson.text in out and lesson.terms["candidate"] in out
    assert out.count("*5") == 4 and out.count("x5") == 6
    assert "X-Wing: the 5s of row 3 and row 6 must lie in column 4 and column 9" in out


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("swordfsh", "Did you mean: Swordfish"),
        ("rectangle", "unique rectangle type 1, unique rectangle type 2"),
        ("\x1b[2J", "To list them: nanodoku learn"),
        ("", "To list them: nanodoku learn"),
    ],
)
def test_an_unknown_name_gets_advice(run, typed, advice):
    status, out, said = run("learn", typed)
    assert (status, out) == (2, "") and advice in said and "\x1b" not in said

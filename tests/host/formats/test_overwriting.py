"""An input is never the output, by any name or redirect."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from nanodoku_host import cli
from other_grids import SIXTEEN
from spellings import SOLVED_A, A

CONTENT = f"{A} # Monday\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("week.txt").write_text(CONTENT)
    Path("other.txt").write_text(CONTENT)
    Path("soft.pdf").symlink_to("week.txt")
    os.link("week.txt", "hard.pdf")

    def run(command):
        """As a shell would, with < and >> for redirects."""
        words = []
        with ExitStack() as stack, monkeypatch.context() as patch:
            for word in command.split():
                if word.startswith("<"):
                    patch.setattr(sys, "stdin", stack.enter_context(open(word[1:])))
                elif word.startswith(">>"):
                    patch.setattr(sys, "stdout", stack.enter_context(open(word[2:], "a")))
                else:
                    words.append(word)
            return cli.main([*words, "--port=cpython"])

    return run


@pytest.mark.parametrize(
    "command",
    [
        "solve week.txt --output week.txt",
        "solve other.txt week.txt --output ./week.txt",
        "count week.txt --output soft.pdf --format line",
        "rate soft.pdf --output hard.pdf --format line",
        "solve - --output week.txt <week.txt",
        "solve week.txt >>week.txt",
        "solve - <week.txt >>hard.pdf",
        "explain week.txt >>week.txt",
        "explain other.txt --entries week.txt >>soft.pdf",
        "hint other.txt --marks week.txt >>week.txt",
        "hint other.txt --entries - <week.txt >>week.txt",
        "generate --like week.txt --output week.txt",
        "generate --like week.txt --pdf hard.pdf",
        "book week.txt --pdf hard.pdf",
        "book - --pdf soft.pdf <week.txt",
        "book week.txt --pdf new.pdf --answers hard.pdf",
        "book other.txt --pdf week.txt --font soft.pdf",
    ],
)
def test_an_input_is_refused_as_the_output(run, capsys, command):
    before = sorted(os.listdir())
    assert run(command) == 2
    assert "write the results to another file" in capsys.readouterr().err
    assert Path("week.txt").read_text() == CONTENT and sorted(os.listdir()) == before


def test_two_outputs_are_never_one_file(run, capsys):
    assert run("book other.txt --pdf soft.pdf --answers hard.pdf") == 2
    assert run("generate --pdf new.pdf --format line --output ./new.pdf") == 2
    assert capsys.readouterr().err.count("named twice") == 2


def test_a_copy_of_the_input_may_be_replaced(run):
    assert run("solve - --output other.txt <week.txt") == 0
    assert Path("other.txt").read_text().startswith(SOLVED_A)


CONTENTS = {
    "text": CONTENT.encode(),
    "csv": b"puzzle,solution\n",
    "json": b'{"puzzle": ""}\n',
    "pdf": b"%PDF-1.4\n",
    "png": b"\x89PNG\r\n\x1a\n",
    "svg": b'<?xml version="1.0"?>\n<svg/>',
    "workbook": b"PK\x03\x04\x14\x00",
}
WRITERS = [
    ("pdf", "book other.txt --pdf old"),
    ("pdf", "book other.txt --pdf new.pdf --answers old.pdf"),
    ("pdf", "generate --size 4 --pdf old.pdf"),
    ("text", "solve other.txt --output old"),
    ("csv", "rate other.txt --output old.csv"),
    ("json", "count other.txt --json --output old.txt"),
    ("png", "solve other.txt --output old.png"),
    ("svg", "hint other.txt --output old.svg"),
]


@pytest.mark.parametrize("kind, command", WRITERS)
def test_a_file_is_replaced_only_by_one_of_its_own_kind(run, capsys, kind, command):
    old = Path(command.split()[-1])
    for its_kind, content in CONTENTS.items():
        old.write_bytes(content)
        assert run(command) == (0 if its_kind == kind else 2)
        assert (old.read_bytes() == content) == (its_kind != kind)
        assert ("left as it is" in capsys.readouterr().err) == (its_kind != kind)


@pytest.mark.parametrize("form", ["line", "grid", "candidates", "sdm", "csv"])
def test_a_command_may_replace_what_it_wrote_before(run, form):
    Path("other.txt").write_text(f"{A} # Monday, early; {{x}}\n")
    assert [run(f"solve other.txt --format {form} --output again") for _ in range(2)] == [0, 0]


def test_commas_do_not_make_a_csv_file_of_text(run):
    in_numbers = ",".join("0" if cell == "." else str(int(cell, 17)) for cell in SIXTEEN)
    Path("other.txt").write_text(in_numbers)
    assert [run("solve other.txt --output again.txt") for _ in range(2)] == [0, 0]
    for text in in_numbers, "Monday, early\n" + CONTENT:
        Path("old.txt").write_text(text)
        assert run("solve other.txt --format csv --output old.txt") == 2
        assert Path("old.txt").read_text() == text


@pytest.mark.parametrize("header", ["#,puzzle", "first-name;puzzle", "name\tpuzzle"])
def test_another_programs_csv_file_is_replaced_only_by_csv(run, header):
    Path("old.csv").write_text(f"{header}\n")
    assert run("solve other.txt --format line --output old.csv") == 2
    assert run("solve other.txt --output old.csv") == 0


def test_a_pattern_after_pdf_costs_no_puzzle_file(run):
    assert run("book --pdf week.txt other.txt") == 2
    assert Path("week.txt").read_text() == CONTENT


@pytest.mark.parametrize(
    "options",
    ["one.jpg", "one.xlsx", "one.html", "one.PDF", "one.png --json", "a.svg --format csv"],
)
def test_an_ending_that_we_cannot_write_is_refused(run, options):
    before = sorted(os.listdir())
    assert run(f"generate --output {options}") == 2
    assert sorted(os.listdir()) == before

"""An input is never the output, by any name or redirect."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from nanodoku_host import cli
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

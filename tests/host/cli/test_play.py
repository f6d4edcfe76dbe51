"""`nanodoku play`, through a real pseudo-terminal and a terminal emulator."""

import os
import re
import select
import subprocess
import sys
import time

import pyte
import pytest

from nanodoku import generate
from nanodoku_host.cli import main
from samples import BUILT_IN, CLASH, ESCARGOT, SOLUTION

termios = pytest.importorskip("termios")
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
CORNER = 4 * UP + 4 * LEFT


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for variable in "HOME", "XDG_STATE_HOME":
        monkeypatch.setenv(variable, str(tmp_path))
    return tmp_path


class Player:
    def __init__(self, *arguments, size=(24, 80)):
        self.screen = pyte.Screen(*size[::-1])
        self.stream = pyte.ByteStream(self.screen)
        self.line, terminal = os.openpty()
        subprocess.run(["stty", "rows", str(size[0]), "cols", str(size[1])], stdin=terminal)
        self.process = subprocess.Popen(
            [sys.executable, "-X", "utf8", "-m", "nanodoku_host.cli", "play", *arguments],
            stdin=terminal,
            stdout=terminal,
            stderr=terminal,
            env=os.environ | {"TERM": "xterm", "NO_COLOR": ""},
        )
        self.terminal, self.modes = terminal, termios.tcgetattr(terminal)

    def __enter__(self):
        return self.press("", "q quit")

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        os.close(self.line)
        os.close(self.terminal)

    def press(self, keys, until):
        """Type, and wait until the screen shows a text, or a condition holds."""
        os.write(self.line, keys.encode())
        deadline = time.monotonic() + 60
        while not (until() if callable(until) else until in " ".join(self.screen.display)):
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            if select.select([self.line], [], [], 0.05)[0]:
                self.stream.feed(os.read(self.line, 65536))
        return self

    def glyphs(self, cell):
        """The characters of a cell, with their colours."""
        width = self.screen.display[1].index("┬") // 3 - 1
        left, line = 3 + cell % 9 * width + cell % 9 // 3, 2 + cell // 9 + cell // 27
        row = self.screen.buffer[line]
        return [row[x] for x in range(left, left + width) if row[x].data != " "]

    def text(self, cell):
        return "".join(glyph.data for glyph in self.glyphs(cell))

    @property
    def digits(self):
        return "".join(re.sub(r"^[^1-9]*$", ".", self.text(cell)) for cell in range(81))


def test_a_game_is_played_resumed_after_a_kill_and_won(home):
    with Player(BUILT_IN) as player:
        assert player.digits == BUILT_IN and player.glyphs(40)[0].reverse
        player.press(CORNER + RIGHT + "7", "r1c2 is a given.")
        player.press(LEFT + "5c", "Wrong: r1c1.")
        assert [player.glyphs(cell)[0].fg for cell in (0, 1, 3)] == ["red", "red", "default"]
        assert [player.glyphs(cell)[0].bold for cell in (0, 1, 3)] == [False, True, True]
        player.press("u" + "m1232c", "Wrong: nothing")
        assert player.text(0) == "¹³"
        player.press("h", "Look at box 1.")
        lit = [cell for cell in range(1, 81) if player.glyphs(cell)[0].bg != "default"]
        assert lit == [1, 2, 9, 10, 11, 18, 19, 20]
        player.press("hh", "so r1c1 is 1.")
        assert [glyph.bg for glyph in player.glyphs(0)] == ["green", "default"]
        player.press("m1" + DOWN, "r2c1")

    with Player() as player:
        assert player.digits == "1" + BUILT_IN[1:]
        player.press("uc", "Wrong: nothing")
        assert player.text(0) == "¹³"
        player.press("rr", "nothing to redo")
        keys = [
            SOLUTION[cell] * (BUILT_IN[cell] == ".") + RIGHT + DOWN * (cell % 9 == 8)
            for cell in range(81)
        ]
        player.press(CORNER + "".join(keys) + "c", lambda: player.digits == SOLUTION)
        player.press("h", "The puzzle is solved.")
        player.press("q", lambda: player.process.poll() is not None)
        assert player.process.returncode == 0 and termios.tcgetattr(player.terminal) == player.modes
    assert not list(home.rglob("*.sav"))


def test_each_puzzle_keeps_its_own_game(home):
    daily = ("--level", "beginner", "--seed", "2027-01-01")
    puzzle = generate("2027-01-01", "beginner").puzzle
    with Player(*daily) as player:
        assert player.digits == puzzle
        begun = player.press("ac", "Wrong: nothing").digits
        assert begun.count(".") == puzzle.count(".") - 1
        assert player.press("nu", "nothing to undo").digits not in (puzzle, begun)
    with Player(*daily) as player:
        assert player.digits == begun
    with Player(*daily, "--new") as player:
        assert player.digits == puzzle


def test_a_long_hint_is_paged_on_a_small_terminal(home):
    (home / "two.txt").write_text(f"{BUILT_IN}\n{ESCARGOT}\n")
    with Player(str(home / "two.txt"), "--number", "2", size=(23, 36)) as player:
        assert player.digits == ESCARGOT
        first = player.press("fahhh", "Space for more").screen.display[15]
        assert "…" in "".join(map(player.text, range(81)))
        player.press(" ", lambda: player.screen.display[15] != first)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([CLASH], "r1c1 and r2c1 clash"),
        ([81 * "."], "more than one solution"),
        ([BUILT_IN[1:]], "80 cells"),
        ([BUILT_IN, "--number", "2"], "no puzzle number 2"),
        ([BUILT_IN, "--level", "easy"], "or else --level"),
        (["--seed", ""], "seed"),
        (["-"], "needs a terminal"),
    ],
)
def test_what_cannot_be_played_gets_a_message(arguments, message, monkeypatch, capsys):
    for stream in sys.stdin, sys.stdout:
        monkeypatch.setattr(stream, "isatty", lambda: True)
    assert main(["play", *arguments]) == 2 and message in capsys.readouterr().err


def test_a_damaged_save_is_reported_and_left_alone(home, monkeypatch, capsys):
    with Player(BUILT_IN):
        [save] = home.rglob("*.sav")
    save.write_bytes(damaged := save.read_bytes()[:-1])
    assert main(["play"]) == 2 and "needs a terminal" in capsys.readouterr().err
    for stream in sys.stdin, sys.stdout:
        monkeypatch.setattr(stream, "isatty", lambda: True)
    assert main(["play"]) == 2 and "is damaged" in capsys.readouterr().err
    assert save.read_bytes() == damaged

"""`nanodoku play`, through a real pseudo-terminal and a terminal emulator."""

import base64
import itertools
import os
import re
import select
import subprocess
import sys
import time

import pyte
import pytest

from letters import in_letters
from nanodoku import Game, generate
from nanodoku_host.cli import main
from nanodoku_host.play.saves import SavedGame
from nanodoku_host.play.table import Table
from oracle import PEERS
from other_grids import JIGSAW, KILLER, SIX, SIXTEEN, SOLUTIONS
from samples import BUILT_IN, CLASH, ESCARGOT, SOLUTION

termios = pytest.importorskip("termios")
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
ESCAPE, ENTER = "\x1b", "\r"
CORNER = 4 * UP + 4 * LEFT
SMALL = "⁰¹²³⁴⁵⁶⁷⁸⁹"

# BUILT_IN with 1 in r1c1 and the mark 7 in r1c3, as release 0.1.0 saved it
OLD_SAVE = (
    "TkQBAAAAAAEAUAAAAAEAMAAAAAAAAAAAAAAAAAEAkAAAAAAAAAEAgAEAEAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
    "AAAAAAAAEAYAAAAAEAEAAAAAEAQAAAAAEAMAAAAAAAAAEAkAAAAAEAcAAAAAEAgAAAAAAAAAAAAAAAAAAAAAEAUAAA"
    "AAAAAAEAYAAAAAEAUAAAAAAAAAEAQAAAAAEAIAAAAAAAAAAAAAAAAAAAAAAAAAEAcAAAAAEAMAAAAAAAAAAAAAEAEA"
    "EAIAAAAAAAAAAAAAAAAAAAAAAAAAEAIAAAAAEAkAAAAAAAAAAAAAAAAAEAQAABAhdGOkWj"
)
# A 10 by 10 in the letters A to J, with J in r1c1, as release 0.2.0 saved it
LETTERED_SAVE = (
    "TkQCAGQAEwAAAC4uNy4uLjMxLi4uNDIuNS4uLi4uLjgxLi40Li45LjYuLjIuMS43Li4yLjUuMS4uNi4uOTMuLi5BLj"
    "UxLi4uLi4uNzQuLi4uLi44Li4uLi4uLjIuNC4uLi4zNS43LjU4NjE0Li5BIEIgQyBEIEUgRiBHIEggSSBKAFQAAJzW"
    "WmQ="
)
INKALA = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
# Its next step is pointing, which strikes and places nothing.
STUCK = "9.3..6541.471539..561.9..736....2.8.71.....9....5.9..71..627.3...694175.47.83561."


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for variable in "HOME", "XDG_STATE_HOME":
        monkeypatch.setenv(variable, str(tmp_path))
    return tmp_path


class Player:
    def __init__(self, *arguments, size=(24, 80), no_color=""):
        self.screen = pyte.Screen(*size[::-1])
        self.stream = pyte.ByteStream(self.screen)
        self.line, terminal = os.openpty()
        subprocess.run(["stty", "rows", str(size[0]), "cols", str(size[1])], stdin=terminal)
        self.process = subprocess.Popen(
            [sys.executable, "-X", "utf8", "-m", "nanodoku_host.cli", "play", *arguments],
            stdin=terminal,
            stdout=terminal,
            stderr=terminal,
            env=os.environ | {"TERM": "xterm", "NO_COLOR": no_color},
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
        while not (until() if callable(until) else until in self.words):
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            while select.select([self.line], [], [], 0.05)[0]:  # A picture comes in pieces.
                self.stream.feed(os.read(self.line, 65536))
        return self

    def glyphs(self, cell, size=9):
        """The characters of a cell, with their colours, in a grid of square boxes."""
        box = round(size**0.5)
        row, column = divmod(cell, size)
        top = self.screen.display[1]
        first = top.index("┏") + 1
        width = (top.index("┳") - first) // box
        left = first + column * width + column // box
        line = self.screen.buffer[2 + row + row // box]
        return [line[x] for x in range(left, left + width) if line[x].data != " "]

    def text(self, cell, size=9):
        return "".join(glyph.data for glyph in self.glyphs(cell, size))

    def cells(self, size):
        texts = (self.text(cell, size) for cell in range(size * size))
        return "".join(text if re.fullmatch("[0-9A-P]", text) else "." for text in texts)

    @property
    def digits(self):
        return self.cells(9)

    @property
    def words(self):
        """All that the screen says, without the grid that may stand to its left."""
        lines = (re.sub(r"^.*[┃┓┛┫┨]", "", line) for line in self.screen.display)
        return " ".join(" ".join(lines).split())


def saved_games(home):
    return [Game.load(path.read_bytes()) for path in home.rglob("*.sav")]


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
        assert [glyph.data for glyph in player.glyphs(0) if glyph.bg == "green"] == ["¹"]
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


def test_each_puzzle_keeps_its_own_game_and_none_is_stranded(home, run):
    daily = ("--level", "beginner", "--seed", "2027_01_01")
    puzzle = generate("2027_01_01", "beginner").puzzle
    blanks = puzzle.count(".")
    with Player(*daily) as player:
        assert player.digits == puzzle
        begun = player.press("a", lambda: player.digits != puzzle).digits
        assert begun.count(".") == blanks - 1
        assert player.press("n", "To go back").digits not in (puzzle, begun)
        player.press("s", f"1 of {blanks} cells filled")
        assert player.press(DOWN + "5" + ENTER, "q quit").digits == begun
    with Player(*daily) as player:
        assert player.digits == begun
    with Player(*daily, "--new") as player:
        assert player.digits == puzzle
    status, out, _ = run("play", "--list")
    assert status == 0 and re.findall(r"(\d+) of", out) == ["0", "1", "0"]
    with Player("--resume", "2") as player:
        assert player.digits == begun


def test_no_window_overwrites_moves_that_it_has_not_seen(home):
    with Player(BUILT_IN) as stale, Player(BUILT_IN) as ahead:
        ahead.press(CORNER + "1" + 2 * RIGHT + "6c", "Wrong: nothing")
        stale.press("9", "Another window")
        assert stale.digits == ahead.digits == "156" + BUILT_IN[3:]
        assert [game.digits for game in saved_games(home)] == [ahead.digits]
        stale.press("6c", "Wrong: nothing")
        ahead.press("n", "To go back")
        assert stale.digits in [game.digits for game in saved_games(home)]


def test_a_game_of_the_first_release_is_listed_and_resumed(home, run):
    with Player(BUILT_IN):
        [save] = home.rglob("*.sav")
    assert save.name == "1fce2faacb0b8e4d.sav"
    save.write_bytes(base64.b64decode(OLD_SAVE))
    assert "9x9, 1 of 57 cells filled" in run("play", "--list")[1]
    with Player(BUILT_IN) as player:
        assert player.digits == "1" + BUILT_IN[1:] and player.text(2) == "⁷"
        assert player.press("uuc", "Wrong: nothing").digits == BUILT_IN


def test_a_missing_mark_is_not_given_away():
    with Player(BUILT_IN, size=(24, 120)) as player:
        marks = player.press(CORNER + "fm1c", "Wrong: nothing").text(0)
        assert marks and SMALL[int(SOLUTION[0])] not in marks
        player.press("hhh", "lack")
        assert player.text(0) == marks
        assert SMALL[int(SOLUTION[0])] not in player.press("ac", "Wrong: nothing").text(0)


def test_a_hint_is_one_step_and_shows_the_candidates_that_it_argues_from():
    with Player(STUCK, no_color="1") as player:
        player.press("hhh", "Apply it")
        assert "Pointing" in player.words and "Then" not in player.words
        struck = []
        for cell in (cell for cell in range(81) if STUCK[cell] == "."):
            seen = {STUCK[peer] for peer in PEERS[cell]}
            assert player.text(cell) == "".join(
                SMALL[d] for d in range(1, 10) if str(d) not in seen
            )
            struck += [(cell, glyph.data) for glyph in player.glyphs(cell) if glyph.strikethrough]
        assert struck
        player.press("a", "Applied")
        assert player.digits == STUCK and player.text(1) == "·"
        player.press("hhh", "Apply it")
        assert not any(digit in player.text(cell) for cell, digit in struck)


def test_a_slow_hint_arrives_while_the_player_moves_on():
    with Player(INKALA) as player:
        player.press("h" + DOWN, "r6c5").press("", "Look at")


def test_a_hint_is_sought_in_slices_and_a_move_drops_it(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(time, "monotonic", lambda: next(ticks) / 100)  # Each step takes 10 ms.
    table = Table(SavedGame(Game(INKALA)), level=None, deep=True)
    table.hint()
    table.work()
    assert table.busy and "Looking for a hint" in table.view.message
    table.move_cursor(0, -1)
    table.write(1)
    assert not table.busy and table.view.message == "" and table.game.digits[39] == "1"


def test_a_sixteen_is_played_and_resumed_in_its_files_own_letters(home):
    solution = SOLUTIONS[SIXTEEN]
    (home / "letters.txt").write_text(in_letters(SIXTEEN))
    with Player(str(home / "letters.txt")) as player:
        assert player.cells(16) == in_letters(SIXTEEN) and "a-p enter" in player.words
        player.press(2 * CORNER + in_letters(solution[0]).lower() + "!", "Wrong: nothing")
        player.press(RIGHT + "h!", "Wrong: r1c2")
    with Player() as player:
        assert player.cells(16) == in_letters(solution[0] + "8" + SIXTEEN[2:])
        player.press("???", "r1c2 is not H")


@pytest.mark.parametrize("puzzle", [SIX, JIGSAW, KILLER], ids=["six", "jigsaw", "killer"])
def test_another_grid_fits_the_terminal_and_is_played_to_its_end(puzzle):
    solution = SOLUTIONS[puzzle]
    size = round(len(solution) ** 0.5)
    with Player(puzzle) as player:
        player.press("", lambda: "┛" in "".join(player.screen.display))
        keys = size // 2 * (UP + LEFT)
        for cell, digit in enumerate(solution):
            keys += digit if puzzle[cell] == "." else ""
            keys += RIGHT + DOWN if cell % size == size - 1 else RIGHT
        player.press(keys + "h", "The puzzle is solved.")


def test_a_new_puzzle_is_of_the_kind_in_play(home):
    with Player("--size", "4", "--variant", "x") as player:
        player.press("n", "To go back")
    puzzles = [game.puzzle for game in saved_games(home)]
    assert len(puzzles) == 2 and all(re.fullmatch(r"[.1-4]{16}\+x", text) for text in puzzles)


def test_a_long_hint_is_paged_on_a_small_terminal(home):
    (home / "two.txt").write_text(f"{BUILT_IN}\n{ESCARGOT}\n")
    with Player(str(home / "two.txt"), "--number", "2", size=(26, 36)) as player:
        assert player.digits == ESCARGOT
        player.press("fa", lambda: player.digits != ESCARGOT)
        first = player.press("hhh", "Space for more").words
        assert "…" in "".join(map(player.text, range(81)))
        player.press(" ", lambda: player.words != first)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([CLASH], "r1c1 and r2c1 clash"),
        ([81 * "."], "more than one solution"),
        ([BUILT_IN[1:]], "80 cells"),
        ([BUILT_IN, "--number", "2"], "no puzzle number 2"),
        ([BUILT_IN, "--level", "easy"], "or else --level"),
        (["--size", "25"], "25"),
        (["--variant", "samurai"], "no variant"),
        (["--resume", "1"], "no unfinished game 1"),
        (["--list", BUILT_IN], "take no new puzzle"),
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


def test_a_found_digit_is_highlighted_and_enter_puts_it_in():
    with Player(BUILT_IN) as player:
        player.press(f"/{SOLUTION[0]}", "Enter puts it")
        lit = [cell for cell in range(81) if player.glyphs(cell)[0].bg == "blue"]
        assert lit == [cell for cell in range(81) if BUILT_IN[cell] == SOLUTION[0]]
        player.press(CORNER + ENTER, lambda: player.digits == SOLUTION[0] + BUILT_IN[1:])
        player.press(ENTER, lambda: player.digits == BUILT_IN)
        player.press("/", lambda: all(player.glyphs(cell)[0].bg != "blue" for cell in lit))


def test_checkpoints_nest_and_outlast_a_restart_and_the_program():
    with Player(BUILT_IN) as player:
        player.press(f"{CORNER}1k2k3x", "Restarted")
        assert player.digits == BUILT_IN and "checkpoint 2" in player.words
    with Player() as player:
        assert player.press("j", "Back at checkpoint 2").digits == "2" + BUILT_IN[1:]
        assert player.press("j", "Back at checkpoint 1").digits == "1" + BUILT_IN[1:]
        player.press("j", "No checkpoint")


def test_the_solution_takes_two_keys_and_changes_nothing():
    with Player(BUILT_IN) as player:
        assert player.press("v", "Press it again").digits == BUILT_IN
        assert player.press("v", "The solution").digits == SOLUTION
        player.press(f"{CORNER}1", lambda: player.digits == BUILT_IN)


def test_the_timer_is_kept_stops_when_the_player_goes_and_costs_no_window_a_move(monkeypatch):
    now = 0
    monkeypatch.setattr(time, "monotonic", lambda: now)
    saved = SavedGame(Game(BUILT_IN))
    saved.save()
    table, other = Table(saved, None, True), Table(SavedGame.load(saved.path), None, True)
    now = 70
    table.tick(is_key=True)
    assert table.view.seconds == 70
    now = 9000
    table.leave()
    assert SavedGame.load(saved.path).milliseconds == 370_000
    other.view.cursor = 0
    other.write(1)
    assert SavedGame.load(saved.path).game.digit(0) == 1


def test_a_question_that_has_left_the_screen_is_not_answered():
    table = Table(SavedGame(Game(BUILT_IN)), None, True)
    table.view.cursor = 0
    for action in table.show_solution, table.hint, table.show_solution:
        action()
    assert not table.view.shows_solution
    table.find()
    table.hint()
    table.write(1)
    assert table.game.digit(0) == 1 and not table.view.found


def test_a_game_of_the_second_release_keeps_its_letters_and_its_moves():
    saved = SavedGame(Game.load(base64.b64decode(LETTERED_SAVE)))
    saved.save()
    again = SavedGame.load(saved.path)
    assert again.symbols == list("ABCDEFGHIJ") and again.game.digit(0) == 10
    assert again.game.undo() and again.game.digit(0) == 0


@pytest.mark.parametrize("data", [b"another program's", b"[1]", b'{"ms": "5"}'])
def test_what_was_kept_beside_a_game_is_not_lost(data):
    game = Game(BUILT_IN)
    game.data = data
    saved = SavedGame(game)
    saved.save()
    assert SavedGame.load(saved.path).game.data == data

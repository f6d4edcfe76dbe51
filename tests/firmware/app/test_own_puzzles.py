"""Entering a puzzle, packs, and the puzzle of the day."""

import datetime
import json
import re
import zlib

import pytest

from handheld import ENTER, MAIN_MENU, PACKS, TODAY, Handheld
from nanodoku import Game, generate, rate
from nanodoku_host.connect import ports
from oracle import sat_solutions
from samples import BUILT_IN, SOLUTION, on_board


def typed(puzzle):
    return " ".join(puzzle.partition("+")[0])


@pytest.mark.parametrize(
    ("size", "variant", "menu"),
    [
        (9, None, ""),
        (4, None, "down left left left up"),
        (16, None, "down right right right up"),
        (6, "x", "down left left down right down"),
        (9, "windoku", "up left down"),
    ],
)
def test_an_entered_puzzle_is_rated_and_played(tmp_path, size, variant, menu):
    puzzle = generate(1, "easy", size=size, variant=variant).puzzle
    handheld = Handheld(tmp_path, "colour")
    words = handheld.play(f"{ENTER} {menu} a {typed(puzzle)} down a").words
    assert f"It is {rate(puzzle).level}" in words and "Look at" in words
    assert handheld.game.puzzle == puzzle


def test_a_puzzle_is_entered_with_the_buttons_alone_and_solved(tmp_path):
    puzzle, keys, last = generate(1, "easy", size=4).puzzle, "", 0
    for symbol in puzzle[:-1]:
        if symbol == ".":
            keys += " right"
        else:
            digit = int(symbol) - 1
            keys += (
                " a" + " down" * (digit // 2 != last // 2) + " right" * ((digit + last) % 2) + " a"
            )
            last = digit
    assert puzzle[-1] == "."
    handheld = Handheld(tmp_path, "colour", inputs="[Buttons(*pins)]")
    keys = f"{ENTER} down left left left up a {keys} b down a up a"
    assert "Solution" in handheld.play(keys).words
    assert handheld.files["sudoku-entry.txt"].decode() == puzzle


def test_the_screen_says_how_many_solutions_there_are_as_the_digits_come(tmp_path):
    wrong = "2" if SOLUTION[0] == "1" else "1"  # Neither clashes.
    handheld = Handheld(tmp_path, "colour", {"sudoku-entry.txt": BUILT_IN.encode()})
    words = handheld.play(f"{ENTER} a right 5 u {wrong} u 0 0").words
    verdicts = re.findall("Clash|None|Unique|Several", words)
    assert verdicts == "Unique Clash Unique None Unique Unique Several".split()


def test_just_the_cells_are_marked_in_which_solutions_differ(tmp_path):
    puzzle = BUILT_IN.replace("5", ".", 1)
    handheld = Handheld(tmp_path, "colour", {"sudoku-entry.txt": puzzle.encode()})
    [shot] = handheld.play(f"{ENTER} a !").shots
    grounds = [
        shot.convert("RGB").getpixel((6 + cell % 9 * 26, 6 + cell // 9 * 26)) for cell in range(81)
    ]
    marked = {cell for cell, (red, _, blue) in enumerate(grounds) if red - blue > 40}
    solutions = sat_solutions(puzzle, 1000)
    assert len(solutions) < 1000
    unsure = {
        cell for cell, digits in enumerate(zip(*solutions, strict=True)) if len(set(digits)) > 1
    }
    assert marked == unsure and 1 in marked


def test_a_half_entered_puzzle_survives_a_power_cut(tmp_path):
    handheld = Handheld(tmp_path, "128x64")
    handheld.play(f"{ENTER} a {typed(BUILT_IN[:37])} reset {ENTER} a {typed(BUILT_IN[37:])} a")
    assert handheld.game.puzzle == BUILT_IN


def test_a_half_entered_puzzle_is_given_up_only_if_the_player_says_so(tmp_path):
    handheld = Handheld(tmp_path, "128x64")
    handheld.play(f"{ENTER} a 1 2 q {ENTER} down a a 3")
    assert handheld.files["sudoku-entry.txt"].startswith(b"123.")
    handheld.play(f"{ENTER} down a down a 4")
    assert handheld.files["sudoku-entry.txt"].startswith(b"4.")


def nearly(cell):
    """A puzzle whose only blanks are that cell and, where the cursor starts, cell 40."""
    return "".join("." if at in (cell, 40) else digit for at, digit in enumerate(SOLUTION))


ALMOST = nearly(40)
PACK = (
    f"\ufeff# A week\r\n{ALMOST}  Lösung\r\n\r\n{81 * '.'}\r\nx{900 * 'y'}\r\n{BUILT_IN}".encode()
)


def test_a_pack_remembers_what_is_done_and_skips_bad_lines(tmp_path):
    handheld = Handheld(tmp_path, "colour", {"puzzles/week.txt": PACK, "puzzles/a.txt": b"#"})
    words = handheld.play(f"{PACKS} a a down a a {SOLUTION[40]} a").words
    assert "a has no puzzles" in words and "1/4" in words and "Lösung" in words
    assert handheld.files["puzzles/week.done"] == b"%08x\n" % zlib.crc32(ALMOST.encode())
    words = handheld.play(f"{PACKS} down a a a a a a").words
    assert "2/4" in words and "Done 1" in words
    assert "Line 4 of week.txt is skipped" in words and "Line 5 of week.txt" in words
    assert handheld.game.puzzle == BUILT_IN


def test_a_replaced_pack_shows_no_wrong_puzzle_as_done(tmp_path):
    pack = f"{BUILT_IN}\n{BUILT_IN}\n{ALMOST}\n".encode()
    handheld = Handheld(tmp_path, "colour", {"puzzles/week.txt": pack})
    assert "Done 1" in handheld.play(f"{PACKS} a down left up a {SOLUTION[40]} a").words
    (tmp_path / "puzzles/week.txt").write_text(f"{ALMOST}\n{BUILT_IN}\n{nearly(0)}\n")
    assert "Done 0" in handheld.play(f"{PACKS} a").words


def test_a_pack_of_5000_takes_no_more_heap_than_one_of_10():
    [[few, many]] = on_board(
        ports.VIRTUAL,
        f"""
import gc, os
from nanodoku.app import App, Panel
os.mkdir("puzzles")
app = App(Panel(320, 240, lambda *_: None))
def most_heap(count):
    with open("puzzles/p.txt", "w") as file:
        for _ in range(count):
            file.write("{BUILT_IN} title\\n")
    app.open("Pack", "p", count)
    most = 0
    while not app.step():
        gc.collect()
        most = max(most, gc.mem_alloc())
    app.scene.press("a")
    assert app.sitting.pack[1] == count
    return most
most_heap(50)
give([most_heap(10), most_heap(5000)])
""",
    )
    assert many < few + 4000  # The lines of one piece of the file, on a machine of 64 bits


def clock(*date):
    return f"time.localtime = lambda: {date + (0, 0, 0, 0, 1)}"


def daily(*date):
    day = datetime.date(*date)
    level = "beginner easy medium medium hard hard diabolical".split()[day.weekday()]
    return generate(day.isoformat(), level, "rotate180").puzzle


def todays(handheld):
    return Game.load(handheld.files["sudoku-today.sav"])


@pytest.mark.parametrize("date", [(2027, 1, 6), (2028, 2, 29), (2029, 3, 4)], ids=str)
def test_todays_puzzle_does_not_cost_the_game_under_way(tmp_path, date):
    handheld = Handheld(tmp_path, "128x64", puzzle=BUILT_IN, prelude=clock(*date))
    handheld.play(f"a 1 {MAIN_MENU} {TODAY} f {MAIN_MENU} a left 2 q reset {TODAY} k")
    assert handheld.game.digits[39:41] == "21"
    game = todays(handheld)
    assert game.puzzle == daily(*date) and any(game.marks) and game.checkpoints == 1


def test_with_no_clock_the_player_sets_the_date_from_the_last_one(tmp_path):
    handheld = Handheld(tmp_path, "128x64", prelude=clock(2021, 1, 1))
    handheld.play(f"{TODAY} down left down a down a down a f")
    assert todays(handheld).puzzle == daily(2028, 2, 28)
    assert "Old game?" in handheld.play(f"{TODAY} down a up a down a").words
    assert todays(handheld).puzzle == daily(2028, 2, 29)
    assert json.loads(handheld.files["sudoku.json"])["date"] == [2028, 2, 29]

"""The handheld in play, by its keys, its pixels and its files."""

import json
import re

import pytest

import pixels
import sat_grids
from handheld import DISPLAYS, Dpad, Handheld
from nanodoku import Game, generate
from nanodoku.sentences import sentence
from nanodoku_host.connect import program
from samples import BUILT_IN, ESCARGOT, SOLUTION

# The cursor starts at cell 40. The tools open at Marks, and lie in two columns.
assert BUILT_IN[36:42].count(".") > 2 and BUILT_IN[40] == "."
TRUE = SOLUTION[40]
ALMOST = SOLUTION[:40] + "." + SOLUTION[41:]


def blanks(game):
    return [cell for cell, digit in enumerate(game.digits) if digit == "."]


def play_to_the_end_through_a_reset(handheld):
    """By the d-pad alone. The third entry has no pause after it, so the reset loses it."""
    game = handheld.game
    [solution] = sat_grids.solutions(game.puzzle)
    cells = blanks(game)
    before, after = Dpad(game.size), Dpad(game.size, cells[1])
    keys = f"a {before.fill(solution, cells[:2])} wait {before.fill(solution, cells[2:3])} reset "
    words = handheld.play(f"{keys} a {after.fill(solution, cells[2:])}").words
    assert re.search("Solved!|Done!", words)
    assert "sudoku.sav" not in handheld.files


@pytest.mark.parametrize(
    ("display", "kind", "menu"),
    [
        ("72x40", "6 plain beginner", "down left left down down left down"),
        ("128x64", "9 plain beginner", "up left down"),
        ("colour", "9 killer easy", "down down left up up"),
    ],
)
def test_a_new_game_is_played_to_its_best_time(tmp_path, display, kind, menu):
    handheld = Handheld(tmp_path, display)
    handheld.play(f"a {menu} a")
    play_to_the_end_through_a_reset(handheld)
    [(name, seconds)] = json.loads(handheld.files["sudoku.json"])["best"].items()
    assert name == kind and 30 <= seconds < 120


@pytest.mark.parametrize(("size", "variant"), [(9, None), (6, "killer")])
def test_a_game_is_played_to_the_end_on_the_pico(tmp_path, emulated, size, variant):
    game = Game(generate(1, "easy", size=size, variant=variant).puzzle)
    for cell in blanks(game)[:-4]:  # The emulator is slow, so the game is near its end.
        game.enter(cell, int(game.solution[cell]))
    display = "e-paper" if variant else "128x64"
    files = {"sudoku.sav": game.save()}
    play_to_the_end_through_a_reset(Handheld(tmp_path, display, files, on=program.Emulated))


def test_the_grid_on_an_oled_is_the_game(tmp_path):
    run = Handheld(tmp_path, "128x64", puzzle=BUILT_IN).play(
        "a ! a a ! up right ! b down a ! right a ! q ! b !"
    )
    start, entered, moved, undone, redone, menu, back = [
        pixels.read(pixels.lit(shot)) for shot in run.shots
    ]
    with_five = BUILT_IN[:40] + "5" + BUILT_IN[41:]
    assert start == (BUILT_IN, BUILT_IN, [40]) and entered == (with_five, BUILT_IN, [40])
    assert moved == redone == back == (with_five, BUILT_IN, [32]) != menu
    assert undone == (BUILT_IN, BUILT_IN, [32])


# Marks 4 and 5 at the cursor, a 1 beside it that is erased, and a 2 that is undone and redone.
# Then all marks and their undoing, the highlight of 3, a hint that is applied, and the menu.
BY = {
    "d-pad": "a b a a a left a b b a left a up a b right a a right a b down left a right a b "
    "b down down left a b up up a b b down right a right a b left a a a a b down right a",
    "keyboard": "a m 5 4 m left 1 0 2 u r f u / 3 h h h h q",
    "touch": "160:45 260:140 280:80 254:80 260:140 92:118 254:50 300:140 280:50 260:170 300:170 "
    "260:225 260:170 300:197 306:50 260:197 300:225 300:225 300:225 300:225",
}


@pytest.mark.parametrize("keys", BY.values(), ids=BY)
def test_each_input_reaches_every_tool(tmp_path, keys):
    assert BUILT_IN[39] == "."
    expected = Game(BUILT_IN)
    expected.mark(40, 5)
    expected.mark(40, 4)
    expected.enter(39, 2)
    expected.apply(expected.hint())
    handheld = Handheld(tmp_path, "colour", puzzle=BUILT_IN)
    run = handheld.play(keys)
    assert (handheld.game.digits, handheld.game.marks) == (expected.digits, expected.marks)
    assert run.words.count("Continue") == 2 and "Look at" in run.words


@pytest.mark.parametrize("display", DISPLAYS)
def test_a_picture_that_is_kept_up_to_date_equals_a_fresh_one(tmp_path, display):
    puzzle = generate(1, "easy", size=9, variant="x+killer" if display == "colour" else "x").puzzle
    moves = "1 right 1 down 2 f / 4 left m 3 m up 0 u down h a b right / / 5 down 6"
    run = Handheld(tmp_path, display, puzzle=puzzle).play(f"a {moves} wait ! q b wait !")
    side = {"72x40": 43, "128x64": 64, "e-paper": 128, "colour": 240}[display]
    kept, fresh = [shot.crop((0, 0, side, shot.height)).tobytes() for shot in run.shots]
    assert kept == fresh


def test_a_highlight_changes_just_the_cells_with_that_digit_or_mark(tmp_path):
    plain, lit, off = Handheld(tmp_path, "colour", puzzle=BUILT_IN).play("a f ! / 3 ! / !").shots
    game = Game(BUILT_IN)
    game.fill_marks()
    threes = {cell for cell in range(81) if game.digit(cell) == 3 or game.marks[cell] & 1 << 3}
    assert changed_cells(plain, lit) == threes and not changed_cells(plain, off)


def changed_cells(one, other):
    """On the colour screen."""
    return {
        cell for cell in range(81) if cell_of(one, cell).tobytes() != cell_of(other, cell).tobytes()
    }


def cell_of(picture, cell):
    left, top = 2 + cell % 9 * 26, 2 + cell // 9 * 26
    return picture.convert("RGB").crop((left + 1, top + 1, left + 26, top + 26))


def hues(picture, cell):
    found = set()
    for _, (red, green, blue) in cell_of(picture, cell).getcolors():
        if red > 200 and blue < 80:
            found.add("amber" if green > 150 else "red")
    return found


def stuck(puzzle):
    """A game at its first hint that strikes."""
    game = Game(puzzle)
    while not (step := game.hint(True)).eliminations:
        game.apply(step)
    return game, step


def test_a_hints_pattern_and_its_strikes_differ_in_colour(tmp_path):
    game, step = stuck(generate(3, "hard").puzzle)
    run = Handheld(tmp_path, "colour", {"sudoku.sav": game.save()}).play("a h a a !")
    for hue, candidates in ("amber", step.pattern), ("red", step.eliminations):
        cells = {cell for cell in range(81) if hue in hues(run.shots[0], cell)}
        assert cells == {cell for cell, _ in candidates}


@pytest.mark.parametrize("display", DISPLAYS)
def test_a_hint_comes_by_degrees_and_with_its_whole_text(tmp_path, display):
    game, step = stuck(ESCARGOT)
    handheld = Handheld(tmp_path, display, {"sudoku.sav": game.save()})
    assert step.technique.split()[0] not in handheld.play("a h").words
    words = handheld.play(
        "a h" + 4 * " a down" * (display == "72x40") + " a a" * (display != "72x40") + 99 * " down"
    ).words
    text = re.sub(r"Close|Apply|More|[\0-\x20]", "", words)
    assert sentence(step).replace(" ", "") in text


def test_a_missing_mark_is_not_given_away(tmp_path):
    game = Game(BUILT_IN)
    game.fill_marks()
    game.mark(40, int(TRUE))
    assert game.hint().technique == "missing mark"
    run = Handheld(tmp_path, "colour", {"sudoku.sav": game.save()}).play("a right ! h a a !")
    before, hinted = [cell_of(shot, 40).convert("L").point(lambda v: v < 150) for shot in run.shots]
    assert before.tobytes() == hinted.tobytes() and not hues(run.shots[1], 40)


def test_the_settings_hide_the_timer_and_choose_what_to_warn_of(tmp_path):
    handheld = Handheld(tmp_path, "colour", puzzle=BUILT_IN)
    row = set(BUILT_IN[36:45]) - {"."}
    game = Game(BUILT_IN)
    game.fill_marks()
    [quiet, *_] = [d for d in "123456789" if d != TRUE and game.marks[40] & 1 << int(d)]
    keys = f"a {min(row)} ! {quiet} ! 0 wait"

    def warnings(run):
        return ["red" in hues(shot, 40) for shot in run.shots]

    run = handheld.play(keys)
    assert warnings(run) == [True, False] and "0:30" in run.words
    handheld.play("up up a a down a b")
    run = handheld.play(keys)
    assert warnings(run) == [True, True] and not re.search(r"\d:\d\d", run.words)
    handheld.play("up up a down a")
    assert warnings(handheld.play(keys)) == [False, False]


@pytest.mark.parametrize(
    ("display", "sizes", "variants"),
    [
        ("72x40", "4 6 8 9", "plain X windoku jigsaw"),
        ("128x64", "4 6 8 9", "plain X windoku jigsaw"),
        ("e-paper", "4 6 8 9 10 12", "plain X windoku jigsaw"),
        ("colour", "4 6 8 9 10 12 16", "plain X windoku jigsaw killer"),
    ],
)
def test_only_the_kinds_that_a_screen_can_show_are_offered(tmp_path, display, sizes, variants):
    words = Handheld(tmp_path, display).play("a down down" + 5 * " a" + " up" + 7 * " a").words
    assert set(re.findall(r"(\d+)x", words)) == set(sizes.split())
    assert set(re.findall("plain|X|windoku|jigsaw|killer", words)) == set(variants.split())


def test_the_puzzle_of_the_day_needs_a_clock(tmp_path):
    for year in 2021, 2027:
        (tmp_path / str(year)).mkdir()
    clock = "time.localtime = lambda: ({}, 1, 6, 0, 0, 0, 2, 6)".format
    assert "Today" not in Handheld(tmp_path / "2021", "128x64", prelude=clock(2021)).play("").words
    handheld = Handheld(tmp_path / "2027", "128x64", prelude=clock(2027))
    handheld.play("down a")
    assert handheld.game.puzzle == generate("2027-01-06", "medium", "rotate180").puzzle


def test_e_paper_is_refreshed_once_for_a_run_of_keys_and_not_for_the_seconds(tmp_path):
    run = Handheld(tmp_path, "e-paper", puzzle=BUILT_IN).play("a right right down left wait")
    assert run.refreshes <= 2 and "0 min" in run.words


def test_only_a_faster_game_without_hints_is_a_best_time(tmp_path):
    best = {}
    for number, (keys, verdict) in enumerate(
        [
            (f"wait wait {TRUE}", "New best!"),
            (f"wait wait wait {TRUE}", "Best 1:00"),
            ("h a a a", "1 hint"),
            (f"wait {TRUE}", "New best!"),
        ]
    ):
        game = Game(ALMOST)
        game.data = b'{"format": 1, "level": "hard", "ms": 0, "hints": 0, "cursor": 40}'
        (tmp_path / str(number)).mkdir()
        handheld = Handheld(tmp_path / str(number), "colour", best | {"sudoku.sav": game.save()})
        words = handheld.play(f"a {keys} a down down a").words
        best = handheld.files
        assert verdict in words
    assert "medium - hard 0:30 diabolical -" in words


def test_a_pico_whose_heap_cannot_hold_the_picture_and_the_ladder_still_hints(tmp_path, emulated):
    expected = Game(BUILT_IN)
    expected.apply(expected.hint())
    ballast = "ballast = bytearray(90_000)"
    handheld = Handheld(tmp_path, "128x64", puzzle=BUILT_IN, on=program.Emulated, prelude=ballast)
    assert "memory" not in handheld.play("a h a a a").words
    assert handheld.game.digits == expected.digits


def test_a_want_of_memory_is_told_and_loses_no_move(tmp_path):
    prelude = "from nanodoku import Game\nGame.hint_job = lambda *_, **__: bytearray(1 << 30)"
    handheld = Handheld(tmp_path, "colour", puzzle=BUILT_IN, prelude=prelude)
    assert "not enough memory" in handheld.play("a 1 h reset a left 2 h h a a left 3").words
    assert handheld.game.digits[38:41] == "321"

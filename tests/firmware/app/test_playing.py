"""The handheld in play, by its keys, its pixels and its files."""

import json
import re

import pytest

import sat_grids
from handheld import BEST_TIMES, DISPLAYS, SETTINGS, Dpad, Handheld
from nanodoku import Game, generate
from nanodoku.sentences import sentence
from nanodoku_host.connect import program
from oracle import PEERS
from other_grids import SIXTEEN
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
    assert "***" in words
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


def test_the_grid_on_an_oled_follows_the_game(tmp_path):
    run = Handheld(tmp_path, "128x64", puzzle=BUILT_IN).play(
        "a up right ! down left a a up right ! b down a ! right a ! q ! b !"
    )
    start, entered, undone, redone, menu, back = [
        shot.crop((0, 0, 82, 64)).tobytes() for shot in run.shots
    ]
    assert start == undone != entered == redone == back != menu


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
    run = handheld.play(keys.replace(" ", 5 * " ! "))  # A busy host could join two touches.
    assert (handheld.game.digits, handheld.game.marks) == (expected.digits, expected.marks)
    assert run.words.count("Continue") == 2 and "Look at" in run.words


@pytest.mark.parametrize("display", DISPLAYS)
def test_a_picture_that_is_kept_up_to_date_equals_a_fresh_one(tmp_path, display):
    puzzle = generate(1, "easy", size=9, variant="x+killer" if display == "colour" else "x").puzzle
    moves = "1 right 1 down 2 f / 4 left m 3 m up 0 u down h a b right / / 5 down 6"
    run = Handheld(tmp_path, display, puzzle=puzzle).play(
        f"a {moves} wait wait wait ! q b wait wait wait !"
    )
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


def cell_of(picture, cell, across=26):
    """Beside a hint, the cells are 21 pixels across."""
    left = {26: 2, 21: 0}[across] + cell % 9 * across
    top = 2 + cell // 9 * 26
    return picture.convert("RGB").crop((left + 2, top + 2, left + across, top + 26))


def hues(picture, cell, across=26):
    found = set()
    for _, (red, green, blue) in cell_of(picture, cell, across).getcolors():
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
        cells = {cell for cell in range(81) if hue in hues(run.shots[0], cell, 21)}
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
    pieces = re.split(r"r\dc\d", sentence(step).replace(" ", ""))
    assert re.search(r"(r\dc\d|[A-Za-z])".join(map(re.escape, pieces)), text)  # Or a cell's letter


def test_a_missing_mark_is_not_given_away(tmp_path):
    game = Game(BUILT_IN)
    game.fill_marks()
    game.mark(40, int(TRUE))
    assert game.hint().technique == "missing mark"
    run = Handheld(tmp_path, "colour", {"sudoku.sav": game.save()}).play("a right h ! a a !")
    where, step = [
        cell_of(shot, 40, 21).convert("L").point(lambda v: v < 150) for shot in run.shots
    ]
    assert where.tobytes() == step.tobytes() and not hues(run.shots[1], 40, 21)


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
    handheld.play(f"{SETTINGS} a down a b")
    run = handheld.play(keys)
    assert warnings(run) == [True, True] and not re.search(r"\d:\d\d", run.words)
    handheld.play(f"{SETTINGS} down a")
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
        words = handheld.play(f"a {keys} a {BEST_TIMES}").words
        best = handheld.files
        assert verdict in words
    assert "medium - hard 0:30 diabolical -" in words


def test_a_pico_whose_heap_cannot_hold_the_picture_and_the_ladder_still_hints(tmp_path, emulated):
    expected = Game(BUILT_IN)
    expected.apply(expected.hint())
    ballast = "ballast = bytearray(40_000)"
    handheld = Handheld(tmp_path, "128x64", puzzle=BUILT_IN, on=program.Emulated, prelude=ballast)
    assert "memory" not in handheld.play("a h a a a").words
    assert handheld.game.digits == expected.digits


@pytest.mark.parametrize(
    ("hints", "keys", "stars"),
    [(0, "", 3), (2, "", 2), (3, "", 1), (20, "", 0), (0, "solution", 0)],
)
def test_help_costs_stars_and_hints_alone_earn_none(tmp_path, hints, keys, stars):
    puzzle = "".join("." if cell % 4 == 0 and cell else SOLUTION[cell] for cell in range(81))
    game = Game(puzzle)
    for _ in range(hints):
        game.apply(game.hint())
    cells = blanks(game)
    keys = "q up up a down a a" * bool(keys) + hints * " h a a a"
    if cells:  # A hint leaves the cursor where it pleases, so the program fills in the rest.
        keys += " x"
    prelude = """
class Filler:
    def read(self, now):
        key = keyboard.read(now)
        for cell in range(81 if key == "x" else 0):
            if not app.game.digit(cell):
                app.game.enter(cell, int(app.game.solution[cell]))
        return None if key == "x" else key
keyboard = Keyboard()
"""
    handheld = Handheld(
        tmp_path, "colour", puzzle=puzzle, prelude=prelude, inputs="Buttons(*pins), Filler()"
    )
    words = handheld.play(f"a {keys}").words
    assert "Solved!" in words and words.count("*") == stars


def test_checkpoints_nest_and_outlast_a_power_cut_and_a_restart(tmp_path):
    handheld = Handheld(tmp_path, "128x64", puzzle=BUILT_IN)
    handheld.play("a 1 q down down a left 2 k left 3 q up up up a q")
    assert handheld.game.digits == BUILT_IN and handheld.game.checkpoints == 2
    handheld.play("a q down down down a")
    assert handheld.game.digits[38:41] == BUILT_IN[38] + "21"
    handheld.play("a j j")
    assert handheld.game.digits[38:41] == BUILT_IN[38] + ".1" and not handheld.game.checkpoints


def test_the_solution_is_shown_only_if_the_player_is_sure_and_changes_nothing(tmp_path):
    handheld = Handheld(tmp_path, "colour", puzzle=BUILT_IN)
    before, not_yet, shown, after = handheld.play(
        "a 1 ! q up up a a ! q up up a down a ! a !"
    ).shots
    assert changed_cells(before, shown) >= set(blanks(handheld.game))
    assert not changed_cells(before, not_yet) and not changed_cells(before, after)
    assert handheld.game.digits[40] == "1" and json.loads(handheld.game.data)["seen"]


DIGIT_FIRST = {
    "d-pad": "a a a left a b left a up left left a",
    "keyboard": "5 a left a 4 up left left a",
    "touch": "280:80 118:118 92:118 254:80 40:92",
}


@pytest.mark.parametrize("keys", DIGIT_FIRST.values(), ids=DIGIT_FIRST)
def test_with_the_digit_first_it_goes_into_each_cell_chosen(tmp_path, keys):
    assert BUILT_IN[28] == "."
    handheld = Handheld(tmp_path, "colour", puzzle=BUILT_IN)
    handheld.play(f"{SETTINGS} down down down a b a {keys}")
    assert handheld.game.digits == BUILT_IN[:28] + "4" + BUILT_IN[29:39] + "55" + BUILT_IN[41:]


def test_the_colour_settings_are_offered_in_colour_and_are_kept(tmp_path):
    handheld = Handheld(tmp_path / "colour", "colour", puzzle=BUILT_IN)
    [plain] = handheld.play("a !").shots
    handheld.play(f"{SETTINGS} up up a")
    [shaded] = handheld.play("a !").shots
    assert changed_cells(plain, shaded) == set(PEERS[40])
    handheld.play(f"{SETTINGS} up a")
    [dark] = handheld.play("a !").shots
    assert max(cell_of(dark, 0).getpixel((9, 9))) < 80 < min(cell_of(plain, 0).getpixel((9, 9)))
    assert "Theme" not in Handheld(tmp_path / "oled", "128x64").play(f"{SETTINGS} up").words


def test_capitals_are_digits_only_in_a_grid_that_has_them(tmp_path):
    handheld = Handheld(tmp_path / "9", "colour", puzzle=BUILT_IN)
    handheld.play("A F")
    assert any(handheld.game.marks)
    handheld = Handheld(tmp_path / "16", "colour", puzzle=SIXTEEN)
    handheld.play(f"A {Dpad(16).go(0)} F right c")
    assert handheld.game.digits[:2] == "FC" and not any(handheld.game.marks)


def test_the_help_of_a_touch_screen_speaks_of_no_button(tmp_path):
    handheld = Handheld(tmp_path, "colour", inputs="[Touch(XPT2046())]")
    words = handheld.play("160:215 160:230 160:230").words
    assert (
        "Touch a cell" in words
        and "killer" in words
        and not re.search(r"\b[AB]\b [a-z]+s\b", words.replace("A menu", ""))
    )


def test_a_touch_panel_is_calibrated_at_the_first_start_and_only_then(tmp_path):
    def touches(*points):
        """As a panel gives them that is turned, mirrored and in units of its own."""
        return " ".join(f"{3900 - 15 * y}:{200 + 11 * x}" for x, y in points)

    inputs = "[Touch(XPT2046(), calibrate=True)]"
    handheld = Handheld(tmp_path, "colour", puzzle=BUILT_IN, inputs=inputs)
    crosses = (40, 30), (280, 30), (40, 210)
    assert "Again" in handheld.play(touches(*crosses, (200, 210), *crosses, (283, 207))).words
    assert "cross" not in handheld.play(touches((160, 45), (92, 118), (254, 50))).words
    assert handheld.game.digits[39] == "1"


def test_a_key_passes_the_calibration_by(tmp_path):
    inputs = "Buttons(*pins), Keyboard(), Touch(XPT2046(), calibrate=True)"
    handheld = Handheld(tmp_path, "colour", puzzle=BUILT_IN, inputs=inputs)
    assert handheld.play("a 1 9:9").words.count("cross") == 2 and handheld.game.digits[40] == "1"

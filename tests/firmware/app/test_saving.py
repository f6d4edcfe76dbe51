"""What the handheld writes, and when, and what it does with files that it cannot read."""

import json
from pathlib import Path

import pytest

from handheld import BEST_TIMES, SETTINGS, Handheld
from nanodoku import Game
from samples import BUILT_IN

RECORDS = {  # Format 1, as docs/handheld.md gives it
    "format": 1,
    "settings": {"Timer": "hidden", "Warn": "mistakes", "Marks": "filled in"},
    "kind": [6, "x", "medium"],
    "best": {"6 x medium": 83, "9 plain hard": 4000},
}


def with_data(data):
    game = Game(BUILT_IN)
    game.data = data
    return game.save()


def test_a_power_cut_keeps_the_moves_the_time_and_the_cursor_of_the_last_pause(tmp_path):
    handheld = Handheld(tmp_path, "128x64", puzzle=BUILT_IN)
    run = handheld.play("a 1 left wait wait 2 reset a 3 u u r")
    assert handheld.game.digits[39:41] == ".1" and handheld.game.redo()
    assert "0:30" in run.words.rpartition("Continue")[2]
    game = handheld.game
    game.redo()
    assert game.digits[39:41] == "31"


def test_it_writes_at_a_pause_and_not_at_each_key(tmp_path):
    moves = 20 * "1 2 m 3 m 0 "
    run = Handheld(tmp_path, "128x64", puzzle=BUILT_IN).play(f"a {moves} wait wait {moves} wait")
    assert run.writes == 3 * ["sudoku.sav.new"]  # The last, at the end, is for the time.


def test_the_timer_stops_in_the_menu_and_when_the_player_has_gone(tmp_path):
    handheld = Handheld(tmp_path, "128x64", puzzle=BUILT_IN)
    run = handheld.play("a q wait wait b" + 30 * " wait")
    assert 270_000 <= json.loads(handheld.game.data)["ms"] <= 301_000 and len(run.writes) <= 3


@pytest.mark.parametrize("keys", ["a", "down a a"], ids=["continue", "new game"])
@pytest.mark.parametrize(
    "damaged",
    [b"", Game(BUILT_IN).save()[:-9], with_data(b"\xff["), with_data(b'{"format": 2}')],
    ids=["empty", "cut", "foreign data", "later data"],
)
def test_a_damaged_save_is_set_aside(tmp_path, keys, damaged):
    handheld = Handheld(tmp_path, "colour", {"sudoku.sav": damaged, "sudoku.sav.bad1": b"older"})
    words = handheld.play(f"{keys} a a a").words
    assert "kept as sudoku.sav.bad2" in words
    assert handheld.files["sudoku.sav.bad2"] == damaged
    assert handheld.files["sudoku.sav.bad1"] == b"older"
    assert handheld.game.puzzle != BUILT_IN


def test_records_of_format_1_are_read(tmp_path):
    handheld = Handheld(tmp_path, "colour", {"sudoku.json": json.dumps(RECORDS).encode()})
    assert "medium 1:23" in handheld.play(f"{BEST_TIMES} b a a").words
    game = handheld.game
    assert (game.size, game.rules.variant) == (6, "x") and any(game.marks)
    assert json.loads(handheld.files["sudoku.json"]) == RECORDS


def test_the_files_that_release_0_2_wrote_load_whole(tmp_path):
    released = json.loads(Path(__file__).with_name("released.json").read_text())
    files = {
        "sudoku.json": released["sudoku.json"].encode(),
        "sudoku.sav": bytes.fromhex(released["sudoku.sav"]),
    }
    handheld = Handheld(tmp_path, "colour", files)
    words = handheld.play(f"{BEST_TIMES} down right b {SETTINGS} a a b a r u").words
    assert "beginner 1:02" in words and "mistakes" in words and "1:00" in words
    game, notes = handheld.game, json.loads(handheld.game.data)
    assert (game.puzzle, game.digits) == (released["puzzle"], released["digits"])
    assert " ".join(map(str, game.marks)) == released["marks"] and game.redo()
    assert (notes["level"], notes["hints"], notes["cursor"]) == ("beginner", 1, 5)
    old, new = json.loads(files["sudoku.json"]), json.loads(handheld.files["sudoku.json"])
    assert old.pop("settings").items() < new["settings"].items() and old.items() < new.items()


def test_a_game_whose_time_had_turned_negative_loads_but_sets_no_best_time(tmp_path):
    saved = with_data(b'{"format": 1, "level": "easy", "ms": -536870000, "hints": 0, "cursor": 40}')
    handheld = Handheld(tmp_path, "colour", {"sudoku.sav": saved})
    handheld.play("a 1")
    assert handheld.game.digits[40] == "1" and json.loads(handheld.game.data)["level"] == ""


@pytest.mark.parametrize(
    "change", [None, {"format": 2}, {"kind": [9]}, {"best": {"a": "b"}}, {"settings": []}], ids=str
)
def test_damaged_records_are_set_aside(tmp_path, change):
    damaged = json.dumps(RECORDS | change).encode() if change else b'{"format": 1, "se'
    handheld = Handheld(tmp_path, "colour", {"sudoku.json": damaged})
    assert "kept as sudoku.json.bad1" in handheld.play(f"a {SETTINGS} a b").words
    assert handheld.files["sudoku.json.bad1"] == damaged
    assert json.loads(handheld.files["sudoku.json"])["settings"]["Timer"] == "hidden"


def test_a_game_under_way_is_given_up_only_if_the_player_says_so(tmp_path):
    handheld = Handheld(tmp_path, "128x64", puzzle=BUILT_IN)
    handheld.play("a 1 q down a a a")
    assert handheld.game.digits[40] == "1"
    handheld.play("down a a down a")
    assert handheld.game.puzzle != BUILT_IN


def test_a_failed_write_is_told_and_the_game_goes_on(tmp_path):
    handheld = Handheld(tmp_path, "colour", {"sudoku.sav.new/in the way": b""}, puzzle=BUILT_IN)
    words = handheld.play("a 1 wait a h").words
    assert "Saving failed" in words and words.index("Saving failed") < words.index("Look at")
    assert handheld.game.digits == BUILT_IN and "Unsaved" in words

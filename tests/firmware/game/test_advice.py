"""A game's hints, followed by players with no marks, a few, or all."""

import random

import pytest

from nanodoku import GaveUp, explain, generate, hint
from nanodoku.game import Game, degrees
from nanodoku.game.advice import from_notes
from oracle import PEERS, UNITS, sat_solutions
from other_grids import KINDS, SOLUTIONS
from rungs import BY_NAME, EXAMPLES
from samples import BUILT_IN, SOLUTION

PAST_THE_LADDER = generate(1, "diabolical").puzzle


def pencil(game, rng):
    """A few notes, as likely to miss the true digit as to hold it."""
    digits = game.digits
    for cell in rng.sample([cell for cell in range(81) if digits[cell] == "."], 25):
        free = sorted(set("123456789") - {digits[peer] for peer in PEERS[cell]})
        for digit in rng.sample(free, min(len(free), rng.choice([1, 2]))):
            game.mark(cell, int(digit))


def by_hand(game, step):
    """Follow a hint with the player's own moves. To strike a digit, it must be marked first."""
    for cell, digit in step.eliminations:
        if not game.marks[cell] >> digit & 1:
            game.mark(cell, digit)
        game.mark(cell, digit)
    for cell, digit in step.placements:
        game.enter(cell, digit)


def by_apply(game, step):
    game.apply(step)


def fits(step):
    for degree in 1, 2, 3:
        lines = degrees.short(step, degree)
        assert 0 < len(lines) <= 8 and max(map(len, lines)) <= 16, lines
    return " ".join(lines)


@pytest.mark.parametrize("follow", [by_hand, by_apply])
@pytest.mark.parametrize("style", ["none", "sparse", "full"])
def test_hints_are_true_never_repeat_and_finish_the_game(style, follow):
    for number, puzzle in enumerate([*(row[0] for row in EXAMPLES[7::6]), PAST_THE_LADDER]):
        game, [truth], done = Game(puzzle), sat_solutions(puzzle), set()
        if style == "sparse":
            pencil(game, random.Random(number))
        elif style == "full":
            game.fill_marks()
        while not game.solved:
            step = game.hint()
            strikes = set(step.eliminations)
            assert not step.then and (strikes or step.placements)
            argued_from = game.candidates
            assert all(argued_from[cell] >> digit & 1 for cell, digit in strikes | {*step.pattern})
            assert not any(argued_from[cell] >> digit & 1 for cell, digit in done)
            assert step.technique != "missing mark" and not strikes & done
            assert all(truth[cell] != str(digit) for cell, digit in strikes)
            assert all(truth[cell] == str(digit) for cell, digit in step.placements)
            assert degrees.sentence(step, 3).endswith(".") and fits(step)
            follow(game, step)
            done |= strikes
            assert game.candidates is None
            if strikes:
                game = Game.load(game.save())
        assert game.hint().technique == "finished"


def test_deep_hints_argue_every_step_and_have_short_forms():
    game = Game("...3...7...9..1.....1.5.8..2...3........475..6.....28.98......33.61...4...25.....")
    game.fill_marks()
    chains = 0
    while not game.solved:
        step = game.hint(deep=True)
        assert step.rating and fits(step).lower().startswith(step.technique.lower())
        chains += bool(step.links)
        game.apply(step)
    assert chains and [game.digits] == sat_solutions(game.puzzle)


def stuck(technique):
    """A game whose next step is the first that strikes."""
    game = Game(BY_NAME[technique])
    while not (step := game.hint()).eliminations:
        game.apply(step)
    return game, step


def test_a_lone_note_is_no_naked_single():
    game, step = stuck("pointing")
    for cell in range(81):
        if game.digits[cell] == "." and cell not in dict(step.eliminations):
            game.mark(cell, int(game.solution[cell]))
    assert game.hint()[:7] == step[:7]


def test_a_strike_that_leaves_a_cell_without_notes_is_not_repeated():
    game, step = stuck("pointing")
    for cell, digit in step.eliminations:
        game.mark(cell, digit)
    assert game.hint().eliminations == step.eliminations and not game.hint().placements
    by_hand(game, game.hint())
    assert not any(game.marks)
    assert not set(game.hint().eliminations) & set(step.eliminations)


def test_notes_written_without_a_digit_count_as_its_strike():
    game, step = stuck("pointing")
    notes = 81 * [0]
    assert from_notes(game.puzzle, game.digits, notes) == hint(game.puzzle, game.digits)
    for cell, _ in step.eliminations:
        notes[cell] = 1 << int(game.solution[cell])
        game.mark(cell, int(game.solution[cell]))
    assert not set(from_notes(game.puzzle, game.digits, notes).eliminations) & {*step.eliminations}
    assert not set(game.hint().eliminations) & {*step.eliminations}


@pytest.mark.parametrize("seed", range(4))
def test_hints_from_notes_alone_finish_the_game(seed):
    """With no game to remember a strike, each hint must change a note or place a digit."""
    game = Game(EXAMPLES[10 + 6 * seed][0])
    pencil(game, random.Random(seed))
    while not game.solved:
        before = game.digits, game.marks
        step = from_notes(game.puzzle, *before)
        for cell, digit in step.eliminations:
            if game.marks[cell] >> digit & 1:
                game.mark(cell, digit)
        for cell, digit in step.placements:
            game.enter(cell, digit)
        assert (game.digits, game.marks) != before and not game.mistakes()


@pytest.mark.parametrize("puzzle", SOLUTIONS, ids=KINDS)
def test_hints_finish_a_game_of_every_kind(puzzle):
    game, truth = Game(puzzle), [int(symbol, 17) for symbol in SOLUTIONS[puzzle]]
    for cell in range(0, len(truth), 3):  # A head start, to keep the test short
        if puzzle[cell] == "." and "killer" not in puzzle:
            game.enter(cell, truth[cell])
    while not game.solved:
        step = game.hint()
        assert not step.then and (step.placements or step.eliminations)
        assert all(truth[cell] != digit for cell, digit in step.eliminations)
        assert all(truth[cell] == digit for cell, digit in step.placements)
        assert all(game.candidates[cell] >> digit & 1 for cell, digit in step.eliminations)
        assert fits(step).lower().startswith(step.technique.lower())
        assert degrees.sentence(step, 2).startswith("Look at") and degrees.sentence(step, 3)
        assert bytes(degrees.cells(step, 1)) in game.rules.groups()
        assert step.technique == "rule of 45" or {*degrees.cells(step, 1)} & {*step.cells}
        game.apply(step)
    assert game.hint().technique == "finished"


def test_a_hint_job_gives_the_hint_in_short_steps_until_a_move():
    game = Game(PAST_THE_LADDER)
    while (step := game.hint(deep=True)).rating < 5:
        game.apply(step)
    job = game.hint_job(deep=True)
    assert sum(1 for _ in iter(lambda: job.step() is None, False)) > 3
    assert job.result == job.step() == step and game.candidates
    saved = game.save()
    for move in None, Game.drop_hint, Game.fill_marks, Game.undo, Game.redo:
        game = Game.load(saved)
        job = game.hint_job(deep=True)
        assert job.step() is job.result is game.candidates is None
        move(game) if move else job.cancel()
        with pytest.raises(GaveUp):
            job.step()


def test_mistakes_come_first_and_apply_mends_them_in_one_move():
    game = Game(BUILT_IN)
    game.fill_marks()
    game.mark(2, int(SOLUTION[2]))
    game.enter(0, 7)
    step = game.hint()
    assert (step.technique, step.eliminations) == ("wrong entry", ((0, 7),))
    assert fits(step) == "Wrong entry: r1c1 not 7"
    game.apply(step)
    assert game.digits == BUILT_IN and game.undo() and game.digits[0] == "7" and game.undo()
    step = game.hint()
    assert fits(step) == "Missing mark: check r1c3"
    game.apply(step)
    assert game.hint().placements


def test_nothing_of_a_missing_mark_depends_on_the_true_digit():
    """Two puzzles that differ by swapping that digit and another get the very same hint."""
    seen = []
    for swap in {}, str.maketrans("67", "76"):
        game = Game(BUILT_IN.translate(swap))
        game.fill_marks()
        game.mark(2, int(game.solution[2]))
        step = game.hint()
        forms = (degrees.cells, degrees.short, degrees.sentence)
        shown = [form(step, degree) for form in forms for degree in (1, 2, 3)]
        seen.append((game.solution[2], step, shown, game.candidates))
        game.apply(step)
        seen[-1] += (game.marks[2],)
    first, second = seen
    assert first[0] != second[0] and first[1:] == second[1:]
    assert first[1].technique == "missing mark"


def test_a_step_for_another_puzzle_changes_nothing():
    game = Game(BUILT_IN)
    step = game.hint()._replace(eliminations=((2, 7),), placements=((1, 4),))
    with pytest.raises(ValueError, match="r1c2 is a given"):
        game.apply(step)
    assert not game.undo()


def test_each_degree_tells_more():
    step = Game(BUILT_IN).hint()
    assert [degrees.short(step, degree) for degree in (1, 2, 3)] == [
        ["Look at box 1"],
        ["Look at box 1:", "hidden single in", "a box"],
        ["Hidden single in", "a box:", "r1c1 is 1"],
    ]
    assert [degrees.cells(step, degree) for degree in (1, 2, 3)] == [UNITS[18], UNITS[18], [0]]
    with pytest.raises(ValueError, match="1, 2 or 3"):
        degrees.short(step, 0)


def test_every_technique_has_a_short_form_that_names_it():
    for puzzle, _, _ in EXAMPLES:
        for step in explain(puzzle):
            assert fits(step).lower().startswith(step.technique.lower())


def test_a_short_form_counts_the_strikes_that_do_not_fit():
    struck = tuple((cell, digit) for cell in range(20) for digit in range(1, 9 if cell else 2))
    step = hint(BUILT_IN)._replace(
        technique="x" * 99, placements=((80, 9),), eliminations=struck, then=(None,)
    )
    assert fits(step).endswith("r1c1 not 1 r1c2 not12345678 and 18 more then r9c9 is 9")

"""A game's hints, followed by players with no marks, a few, or all."""

import random

import pytest

from nanodoku import explain, generate, hint
from nanodoku.game import Game, degrees
from nanodoku.game.advice import from_notes
from nanodoku.hints import Step
from oracle import PEERS, UNITS, sat_solutions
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
    """Follow a hint with the player's own moves, and give the strikes that could be made."""
    made = [(c, d) for c, d in step.eliminations if game.marks[c] >> d & 1]
    for cell, digit in made:
        game.mark(cell, digit)
    for cell, digit in step.placements:
        game.enter(cell, digit)
    return made


def by_apply(game, step):
    game.apply(step)
    return [one for part in (step, *step.then) for one in part.eliminations]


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
            step, before = game.hint(), (game.digits, game.marks)
            strikes = {one for part in (step, *step.then) for one in part.eliminations}
            assert step.technique != "missing mark" and not strikes & done
            assert all(truth[cell] != str(digit) for cell, digit in strikes)
            assert all(truth[cell] == str(digit) for cell, digit in step.placements)
            assert degrees.sentence(step, 3).endswith(".") and fits(step)
            done.update(follow(game, step))
            assert (game.digits, game.marks) != before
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
    assert by_hand(game, game.hint()) and not any(game.marks)
    assert not set(game.hint().eliminations) & set(step.eliminations)


def test_notes_written_without_a_digit_count_as_its_strike():
    game, step = stuck("pointing")
    notes = 81 * [0]
    assert from_notes(game.puzzle, game.digits, notes) == step == hint(game.puzzle, game.digits)
    for cell, _ in step.eliminations:
        notes[cell] = 1 << int(game.solution[cell])
    assert not set(from_notes(game.puzzle, game.digits, notes).eliminations) & {*step.eliminations}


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
    assert game.marks[2] >> int(SOLUTION[2]) & 1 and game.hint().placements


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
    step = Step("solved", "x" * 99, 9.0, (0,), (1,), (), ((0, 1),), ((80, 9),), struck, (None,))
    assert fits(step).endswith("r1c1 not 1 r1c2 not12345678 and 18 more then r9c9 is 9")

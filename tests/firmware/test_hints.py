import itertools
import random
import re

import pytest
from hypothesis import given, settings

from nanodoku import explain, hint
from nanodoku.hints import as_dict, pencil_marks
from nanodoku.sentences import each_sentence, sentence
from oracle import PEERS, candidates, reshuffled, sat_solutions
from rungs import (
    BY_NAME,
    EXAMPLES,
    MALFORMED,
    each_example,
    follows,
    path,
    probe_holds,
    rated,
    replays,
)
from samples import BUILT_IN, EMPTY, ESCARGOT, SOLUTION, TRAPS, on_board, plain, seeds

PUZZLES = [row[0] for row in EXAMPLES] + [row[0] for row in TRAPS if row[1] == "solved"]


def put(text, cell, digit):
    return f"{text[:cell]}{digit}{text[cell + 1 :]}"


def check(step, solution):
    assert all(solution[cell] == str(digit) for cell, digit in step.placements), step
    assert all(solution[cell] != str(digit) for cell, digit in step.eliminations), step


@each_example
def test_every_step_follows_from_its_pattern(puzzle, rating, technique):
    (solution,) = sat_solutions(puzzle)
    taken = []
    for step, sets in path(puzzle):
        check(step, solution)
        assert not step.rating or all(digit in sets[cell] for cell, digit in step.pattern)
        assert not step.rating or follows(step, sets), step
        assert set(step.cells) == {cell for cell, _ in step.pattern}
        assert set(step.digits) == {digit for _, digit in step.pattern}
        taken.append((step.rating or 99, step.technique))
    assert max(taken)[0] == (rating if rating < 5 else 99)
    assert rating >= 5 or (rating, technique) in taken


def test_past_the_ladder_a_probe_shows_its_singles_and_a_reveal_says_so():
    seen = set()
    for step, before in path(ESCARGOT):
        seen.add(step.technique)
        assert (step.rating is None) == (step.technique in ("probe", "reveal"))
        assert (step.technique == "reveal") == ("revealed" in sentence(step))
        if step.technique == "probe":
            assert step.eliminations == step.pattern[:1]
            assert probe_holds(step, before, step.pattern[1:-1])
            told = re.findall(r"(\d) in r(\d)c(\d)", sentence(step))
            assert [(9 * int(r) + int(c) - 10, int(d)) for d, r, c in told] == [*step.pattern[1:-1]]
    assert {"probe", "reveal"} <= seen


def test_a_probe_lists_only_the_singles_that_its_contradiction_needs():
    wasteful = ".....5.169.......462...9.3....67.....9.2.3.5.....98....3.1...477.......315.9....."
    tried = 0
    for puzzle in (wasteful, ESCARGOT, BUILT_IN):
        for step, before in path(puzzle):
            singles = step.pattern[1:-1] if step.technique == "probe" else ()
            for spare in singles:
                assert probe_holds(step, before, singles)
                assert not probe_holds(step, before, [one for one in singles if one != spare])
                tried += 1
    assert tried > 50


@settings(max_examples=40)
@given(seeds)
def test_a_candidate_grid_is_explained_soundly(seed):
    rng = random.Random(seed)
    puzzle = reshuffled(rng.choice(PUZZLES), seed)
    (solution,) = sat_solutions(puzzle)
    masks = [
        1 << int(digit) | (given == ".") * (0x3FE ^ rng.getrandbits(1) << rng.randint(1, 9))
        for given, digit in zip(puzzle, solution, strict=True)
    ]
    for step, _ in path(masks):
        check(step, solution)


@pytest.mark.parametrize("share", [0, 0.5, 1], ids=["no marks", "some marks", "all marks"])
@settings(max_examples=12)
@given(seed=seeds)
def test_following_hints_finishes_the_puzzle(share, seed):
    rng = random.Random(seed)
    puzzle = reshuffled(rng.choice(PUZZLES), seed)
    (solution,) = sat_solutions(puzzle)
    entries = "".join(d if rng.random() < seed % 3 / 40 else "." for d in solution)
    marks = [mask * (rng.random() < share) for mask in pencil_marks(puzzle)] if share else None
    while (step := hint(puzzle, entries, marks)).technique != "finished":
        before = entries, marks and list(marks)
        for part in (step, *step.then):
            check(part, solution)
        for cell, digit in step.placements:
            entries = put(entries, cell, digit)
        for cell, digit in step.eliminations if marks else ():
            marks[cell] &= ~(1 << digit)
        assert (entries, marks) != before
    assert "".join(map(max, puzzle, entries)) == solution


def test_without_marks_a_hint_goes_on_to_a_digit():
    puzzle, whole = stuck_at("pointing")
    step = hint(puzzle)
    assert (step.technique, step.eliminations) == ("pointing", whole[0].eliminations)
    assert step.placements == step.then[-1].placements != ()
    assert hint(puzzle, None, pencil_marks(puzzle)) == whole[0]


def test_run_on_overrides_what_the_marks_would_decide():
    puzzle, whole = stuck_at("pointing")
    assert hint(puzzle, run_on=False) == whole[0]
    assert hint(puzzle, None, pencil_marks(puzzle), run_on=True) == hint(puzzle) != whole[0]


def test_a_hint_that_runs_on_words_each_step_that_it_needs():
    puzzle = "9.3..6541.471539..561.9..736....2.8.71.....9....5.9..71..627.3...694175.47.83561."
    step = hint(puzzle)
    said = list(each_sentence(step))
    assert [words.split(":")[0] for words in said] == [
        "Pointing",
        "Hidden pair",
        "Naked triple",
        "Pointing",
        "XY-Wing",
        "Hidden single in a box",
    ]
    assert said[-1].endswith("so r2c8 is 2.") and sentence(step) == " ".join(said)
    assert "turbot fish" in [step.technique for step in itertools.islice(explain(puzzle), 8)]


@pytest.mark.parametrize(
    "puzzles, deep",
    [(EXAMPLES, False), ([row for row in rated("ladder-deep.txt") if row[1] < 7.2], True)],
    ids=["plain", "deep"],
)
def test_a_hint_that_runs_on_has_all_the_steps_that_its_digit_rests_on_and_no_more(puzzles, deep):
    replayed = 0
    for puzzle, _, _ in puzzles:
        while (step := hint(puzzle, deep=deep)).placements:
            if step.then:
                sets = dict(enumerate(candidates(pencil_marks(puzzle))))
                sets = {cell: digits for cell, digits in sets.items() if puzzle[cell] == "."}
                steps = [step._replace(placements=()), *step.then]
                assert replays(steps, sets), step
                for spare in steps[:-1]:
                    assert not replays([other for other in steps if other is not spare], sets)
                    replayed += 1
            puzzle = put(puzzle, *step.placements[0])
    assert replayed > 50


def test_an_explanation_can_start_from_entries():
    whole = list(explain(BUILT_IN))
    cell, digit = whole[0].placements[0]
    assert list(explain(BUILT_IN, entries=put(EMPTY, cell, digit))) == whole[1:]
    (mistake,) = explain(BUILT_IN, entries=put(EMPTY, cell, digit % 9 + 1))
    assert mistake.technique == "wrong entry"


def stuck_at(technique):
    """The technique's example where it first takes a strike, and the path from there."""
    puzzle = BY_NAME[technique]
    for step in itertools.takewhile(lambda step: step.placements, explain(puzzle)):
        puzzle = put(puzzle, *step.placements[0])
    return puzzle, list(explain(puzzle))


@settings(max_examples=40)
@given(seeds)
def test_mistakes_come_first_and_entries_before_marks(seed):
    rng = random.Random(seed)
    entered, marked = rng.sample([cell for cell in range(81) if BUILT_IN[cell] == "."], 2)
    wrong = rng.choice([d for d in range(1, 10) if str(d) != SOLUTION[entered]])
    marks = [0] * 81
    marks[marked] = 0x3FE ^ 1 << int(SOLUTION[marked])
    step = hint(BUILT_IN, put(EMPTY, entered, wrong), marks)
    assert (step.technique, step.eliminations) == ("wrong entry", ((entered, wrong),))
    step = hint(BUILT_IN, put(EMPTY, entered, SOLUTION[entered]), marks)
    assert (step.technique, step.cells) == ("missing mark", (marked,))


def test_an_entry_over_a_given_is_wrong():
    assert sentence(hint(BUILT_IN, put(EMPTY, 1, 9))) == "r1c2 is not 9: erase it."


def test_pencil_marks_are_what_the_digits_and_the_marks_leave():
    entries, marks = put(EMPTY, 0, 1), [0, 0, 0b1001000110] + [0] * 78
    filled = "".join(map(max, BUILT_IN, entries))
    expected = [
        {*map(int, digit.strip(".") or {*"123456789"} - {filled[peer] for peer in peers})}
        for digit, peers in zip(filled, PEERS, strict=True)
    ]
    expected[2] &= {1, 2, 6, 9}
    assert candidates(pencil_marks(BUILT_IN, entries, marks)) == expected


@pytest.mark.parametrize("puzzle, status", [row[:2] for row in TRAPS if row[1] != "solved"])
def test_no_hint_without_exactly_one_solution(puzzle, status):
    step = hint(puzzle, "9" * 81)
    assert step == (status, None, None, *[()] * 8, None)
    assert list(explain(puzzle)) == [step]
    assert ("more than one" if status == "multiple" else "no solution") in sentence(step)


def test_a_full_grid_is_finished():
    assert sentence(hint(BUILT_IN, SOLUTION)) == sentence(hint(SOLUTION)) == "The puzzle is solved."
    assert list(explain(SOLUTION)) == []


@pytest.mark.parametrize("bad", MALFORMED)
def test_malformed_input_is_named(bad):
    for call in (hint, explain, pencil_marks):
        with pytest.raises(ValueError, match="81|r1c1"):
            call(bad)
    for which in ("entries", "marks") if bad is not None else ():
        with pytest.raises(ValueError, match=f"^{which}: .*(81|r1c1)"):
            hint(BUILT_IN, **{which: bad})


def test_spaces_do_not_make_up_the_length_of_entries():
    with pytest.raises(ValueError, match="entries: give 81 characters"):
        hint(BUILT_IN, (64 * ".").ljust(80) + "\n")


def test_entries_and_marks_cannot_be_swapped():
    with pytest.raises(ValueError, match="entries: give 81 characters"):
        hint(BUILT_IN, pencil_marks(BUILT_IN))
    with pytest.raises(ValueError, match="marks: give 81 masks"):
        hint(BUILT_IN, None, EMPTY)


@each_example
def test_a_sentence_names_its_technique_and_all_that_it_changes(puzzle, rating, technique):
    for step in explain(puzzle):
        name, reason, result = re.fullmatch(r"([^:]+): (.+), so (.+)\.", sentence(step)).groups()
        assert name.lower() == step.technique.lower()
        told = {
            (9 * int(row) + int(column) - 10, int(digit))
            for digits, cells in re.findall(r"([\d, and]+) from ([^;]+)", result)
            + [match[::-1] for match in re.findall(r"(r\dc\d) is (\d)", result)]
            for digit in re.findall(r"\d", digits)
            for row, column in re.findall(r"r(\d)c(\d)", cells)
        }
        assert told == {*step.placements, *step.eliminations}
        for unit in step.units:
            assert f"{['row', 'column', 'box'][unit // 9]} {unit % 9 + 1}" in reason


@pytest.mark.parametrize(
    "technique, reason",
    [
        (
            "direct pointing",
            "the 6 of box 6 must lie in column 9, which leaves one place for 6 in box 3",
        ),
        ("hidden pair", "row 9 has room for 2 and 3 only in r9c3 and r9c9"),
        ("X-Wing", "the 9s of row 2 and row 8 must lie in column 2 and column 6"),
        ("XY-Wing", "whichever digit r6c3 takes, r4c1 or r8c3 is 8"),
        ("XYZ-Wing", "whichever digit r6c9 takes, r5c7, r6c3 or r6c9 is 5"),
        ("kite", "and their other places all see r2c3"),
        ("unique rectangle type 4", "and box 8 must have its 4 there"),
    ],
)
def test_sentences_read_as_they_should(technique, reason):
    step = next(step for step in explain(BY_NAME[technique]) if step.technique == technique)
    assert f" {reason}, so " in sentence(step)


def test_a_board_gives_the_same_hints_and_words(port):
    puzzle = stuck_at("pointing")[0]
    calls = [(puzzle, None, None), (puzzle, "9" * 81, None)]
    calls += [(puzzle, EMPTY, pencil_marks(puzzle)), (EMPTY, None, None)]
    paths = PUZZLES[::4] if port == "virtual" else []
    code = f"""
from nanodoku.hints import as_dict, explain, hint
from nanodoku.sentences import each_sentence, sentence
def tell(step): give([as_dict(step), sentence(step)])
for call in {calls}: tell(hint(*call))
for puzzle in {paths}:
    for step in explain(puzzle): tell(step)
"""
    here = [hint(*call) for call in calls] + [step for p in paths for step in explain(p)]
    told = on_board(port, code)
    assert told == plain([[as_dict(step), sentence(step)] for step in here])


@pytest.mark.parametrize("name", ["rated", "top1465", "hardest"])
def test_paths_through_the_public_sets_are_sound(puzzles, name):
    sample = [line[:81] for line in (puzzles / f"{name}.txt").read_text().splitlines()[::20]]
    code = f"""
for puzzle in {sample}:
    path = list(nanodoku.explain(puzzle))
    give([[x for step in path for x in step[field]] for field in (7, 8)])
"""
    for puzzle, (placed, struck) in zip(sample, on_board("virtual", code), strict=True):
        (solution,) = sat_solutions(puzzle, 1)
        assert sorted(placed) == [[c, int(solution[c])] for c in range(81) if puzzle[c] == "."]
        assert not any(solution[cell] == str(digit) for cell, digit in struck)


@pytest.mark.parametrize("deep", [False, True])
def test_following_hints_finishes_the_rated_sets(deep):
    puzzles = [row[0] for row in rated("rated-deep.txt")[::30] + rated("rated-fresh.txt")[::30]]
    code = f"""
for puzzle in {puzzles}:
    entries, struck = bytearray(81 * b"."), []
    while True:
        step = nanodoku.hint(puzzle, entries, deep={deep})
        if not step.placements:
            break
        struck += [one for part in (step,) + step.then for one in part.eliminations]
        for cell, digit in step.placements:
            entries[cell] = 48 + digit
    give([entries.decode(), struck])
"""
    for puzzle, (entries, struck) in zip(puzzles, on_board("virtual", code), strict=True):
        (solution,) = sat_solutions(puzzle, 1)
        assert "".join(map(max, puzzle, entries)) == solution
        assert not any(solution[cell] == str(digit) for cell, digit in struck)


def test_a_missing_mark_tells_nothing_of_the_true_digit():
    """Relabelling the digits changes which is true, and changes nothing in the step."""
    steps = set()
    for shift in range(9):
        relabel = str.maketrans("123456789", "123456789"[shift:] + "123456789"[:shift])
        puzzle, true_digit = BUILT_IN.translate(relabel), int(SOLUTION[0].translate(relabel))
        steps.add(hint(puzzle, None, [0x3FE ^ 1 << true_digit] + 80 * [0]))
    (step,) = steps
    assert step.technique == "missing mark"
    assert re.findall(r"\d", sentence(step)) == ["1", "1"]  # r1c1 alone

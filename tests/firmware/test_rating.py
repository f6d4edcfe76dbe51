import random

import pytest

import nanodoku
from nanodoku import explain, hint, ladder, rate
from nanodoku.rating import TENTHS, first_need, grade, hardest
from oracle import reshuffled, sat_solutions
from rungs import EXAMPLES, MALFORMED, each_example
from samples import SOLUTION, TRAPS, on_board, plain


def level_of(rating):
    return ["easy", "medium", "hard", "diabolical"][sum(rating >= low for low in (1.5, 2.5, 5))]


@each_example
def test_ratings_are_sukaku_explainers(puzzle, rating, technique):
    expected = (rating, level_of(rating), technique) if rating < 5 else (None, "diabolical", None)
    assert rate(puzzle) == ("solved", *expected, False)


@each_example
def test_a_shuffle_keeps_the_rating(puzzle, rating, technique):
    for seed in range(3):
        assert rate(reshuffled(puzzle, seed)).rating == (rating if rating < 5 else None)


@each_example
def test_grade_stops_at_its_ceiling(puzzle, rating, technique):
    tenths = round(10 * rating)
    assert ladder.run(grade(puzzle.encode(), tenths - 1)) == 0
    assert ladder.run(grade(bytearray(puzzle.encode()), tenths)) == (tenths if rating < 5 else 0)


def test_one_empty_cell_is_the_easiest_puzzle():
    assert rate("." + SOLUTION[1:]) == ("solved", 1.0, "easy", "last cell", False)


def test_levels_cover_the_scale():
    for tenths in range(10, 120):
        levels = {name for name, (low, high) in TENTHS.items() if low <= tenths <= high}
        assert levels - {"beginner"} == {level_of(tenths / 10)}


def test_every_form_of_a_puzzle_has_its_rating():
    puzzle, rating, _ = EXAMPLES[9]
    masks = [0x3FE if c == "." else 1 << int(c) for c in puzzle]
    for form in (puzzle.replace(".", "0"), puzzle.encode(), masks):
        assert rate(form).rating == rating


def test_struck_candidates_count():
    puzzle = EXAMPLES[-1][0]
    (solution,) = sat_solutions(puzzle)
    masks = [1 << int(d) | (c == ".") << 9 for c, d in zip(puzzle, solution, strict=True)]
    assert rate(masks).rating <= 1.2  # Each digit but 9 has one place in every box.


@pytest.mark.parametrize("puzzle, status", [row[:2] for row in TRAPS if row[1] != "solved"])
def test_no_rating_without_exactly_one_solution(puzzle, status):
    assert rate(puzzle) == (status, None, None, None, False)


def test_a_grade_below_unique_rectangles_proves_one_solution():
    """Each puzzle is changed a little, so that many keep one solution and many do not."""
    rng = random.Random(0)
    graded = refused = 0
    for puzzle, _, _ in 4 * [row for row in EXAMPLES if row[1] <= 4.4]:
        (solution,) = sat_solutions(puzzle)
        cells = list(puzzle)
        cells[rng.choice([cell for cell in range(81) if puzzle[cell] != "."])] = "."
        for cell in rng.sample(range(81), 6):
            cells[cell] = solution[cell]
        changed = "".join(cells)
        tenths = ladder.run(grade(changed, 44))
        if len(sat_solutions(changed)) > 1:
            assert tenths == 0
            refused += 1
        elif tenths:
            graded += 1
    assert graded >= 20 and refused >= 20


@each_example
def test_the_hardest_technique_is_first_needed_where_the_explanation_takes_it(
    puzzle, rating, technique
):
    found = ladder.run(hardest(puzzle))
    if rating >= 5:
        assert found.tenths == 0
        with pytest.raises(ValueError, match="does not take"):
            ladder.run(first_need(puzzle, technique))
        return
    assert (found.tenths / 10, found.technique) == (rating, technique)
    digits, masks = ladder.run(first_need(puzzle, technique))
    step = next(step for step in explain(puzzle) if step.technique == technique)
    assert hint(digits, marks=masks) == step


@pytest.mark.parametrize("puzzle", MALFORMED)
def test_malformed_puzzles_are_refused(puzzle):
    with pytest.raises(ValueError, match="81|r1c1"):
        rate(puzzle)
    with pytest.raises(ValueError, match="81|r1c1"):
        ladder.run(grade(puzzle))


def test_the_idle_hook_runs_in_every_pause(monkeypatch):
    calls = []
    monkeypatch.setattr(nanodoku, "idle", lambda: calls.append(None))
    ladder.run(grade(EXAMPLES[-1][0]))
    assert len(calls) == len(list(grade(EXAMPLES[-1][0]))) > 0


@pytest.mark.parametrize("prefer", [None, "plain"])
def test_a_board_rates_alike(prefer):
    puzzles = [row[0] for row in EXAMPLES]
    code = f"""
nanodoku.prefer = {prefer!r}
give([tuple(nanodoku.rate(puzzle)) for puzzle in {puzzles}])
"""
    assert on_board("virtual", code) == [plain([rate(puzzle) for puzzle in puzzles])]


def test_agreement_with_the_public_ratings(puzzles):
    rows = [line.split() for line in (puzzles / "rated.txt").read_text().splitlines()]
    code = f"for p in {' '.join(row[0] for row in rows)!r}.split(): give(nanodoku.rate(p)[1:3])"
    pairs = list(zip((float(row[1]) for row in rows), on_board("virtual", code), strict=True))
    levels = [level == level_of(theirs) for theirs, (_, level) in pairs]
    exact = [ours == pytest.approx(theirs) for theirs, (ours, _) in pairs if theirs < 5]
    print(f"same level: {sum(levels)} of {len(levels)}; same rating: {sum(exact)} of {len(exact)}")
    assert sum(levels) >= len(levels)
    assert sum(exact) >= 0.999 * len(exact)

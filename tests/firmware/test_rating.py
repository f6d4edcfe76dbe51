import pytest
from hypothesis import given, settings

import nanodoku
from nanodoku import ladder, rate
from nanodoku.rating import LEVELS, grade
from oracle import PEERS, reshuffled, sat_solutions
from rungs import EXAMPLES, MALFORMED, each_example
from samples import BUILT_IN, SOLUTION, TRAPS, grids, on_board, plain, random_puzzle


def level_of(rating):
    return ["easy", "medium", "hard", "diabolical"][sum(rating >= low for low in (1.5, 2.5, 5))]


@each_example
def test_ratings_are_sukaku_explainers(puzzle, rating, technique):
    expected = (rating, level_of(rating), technique) if rating < 5 else (None, "diabolical", None)
    assert rate(puzzle) == ("solved", *expected)


@each_example
def test_a_shuffle_keeps_the_rating(puzzle, rating, technique):
    for seed in range(3):
        assert rate(reshuffled(puzzle, seed)).rating == (rating if rating < 5 else None)


@each_example
def test_grade_stops_at_its_ceiling(puzzle, rating, technique):
    tenths = round(10 * rating)
    assert ladder.run(grade(puzzle.encode(), tenths - 1)) == 0
    assert ladder.run(grade(bytearray(puzzle.encode()), tenths)) == (tenths if rating < 5 else 0)


def test_every_rung_has_an_example():
    rungs = {row.name for row in ladder.LADDER}
    assert rungs - {row[2] for row in EXAMPLES} == {"last cell"}
    assert rate("." + SOLUTION[1:]) == ("solved", 1.0, "easy", "last cell")


def test_levels_cover_the_scale():
    for tenths in range(10, 120):
        assert [name for name, low, high in LEVELS if low <= tenths <= high] == [
            level_of(tenths / 10)
        ]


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
    assert rate(puzzle) == (status, None, None, None)


@settings(max_examples=80)
@given(grids)
def test_a_grade_below_unique_rectangles_proves_one_solution(grid):
    tenths = ladder.run(grade(grid, 44))
    clash = any(grid[c] == grid[p] != "." for c in range(81) for p in PEERS[c])
    if tenths and not (isinstance(grid, str) and clash):
        assert len(sat_solutions(grid)) == 1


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
    assert calls == list(grade(EXAMPLES[-1][0])) != []


# Every scan's answer and the sheet itself, at each of the first steps of each puzzle.
TRACE = """
from nanodoku import kernels, ladder, techniques
from nanodoku.kernels.sheet import UNIT_BITS, members
def trace(scans, puzzle, steps):
    patterns = kernels.load("patterns")
    sheet, ends = techniques.new_sheet(b"." * 81), UNIT_BITS + UNIT_BITS
    for word in range(len(sheet)):
        sheet[word] = 0
    scans.load(sheet, puzzle.encode())
    seen = [scans.single(sheet, *words) for words in ((0, 81), (81, 324), (324, 351))]
    for _ in range(steps):
        scans.fill(sheet, 0, 351)
        seen.append(list(sheet))
        for direct in (0, 1):
            seen += [scans.locked(sheet, start, 36, direct) for start in (0, 9, 18, 27)]
            for start in range(0, 72, 9):
                seen += [scans.subset(sheet, start, start + 9, size, direct) for size in (2, 3, 4)]
        for digit in range(1, 10):
            used = patterns.link_ends(sheet, digit, ends)
            seen += [list(ends[:used]), patterns.link_pair(sheet, digit, ends, used)]
        seen += [patterns.wing(sheet, size) for size in (2, 3)]
        for cell in range(0, 81, 4):
            for digit in members(sheet[cell])[:1]:
                seen.append(scans.place(sheet[:], cell, digit))
        move = ladder.run(ladder.easiest(sheet))
        if not move:
            break
        ladder.play(sheet, move)
    return seen
"""


def test_viper_scans_equal_plain_scans(port):
    puzzles, steps = [EXAMPLES[18][0]], 2
    if port == "virtual":  # With clashes and dead ends too: viper checks no bounds.
        puzzles, steps = [row[0] for row in EXAMPLES + TRAPS], 3
        puzzles += map(random_puzzle, range(30))
    code = f"give(ladder.scans.__name__)\nfor p in {puzzles}: give(trace(ladder.scans, p, {steps}))"
    name, *traces = on_board(port, TRACE + code)
    exec(TRACE, here := {})
    assert (name, ladder.scans.__name__) == (
        "nanodoku.kernels.scans_viper",
        "nanodoku.kernels.scans",
    )
    assert traces == [here["trace"](ladder.scans, puzzle, steps) for puzzle in puzzles]


@pytest.mark.parametrize("prefer", [None, "plain"])
def test_a_board_rates_alike_and_loads_only_what_it_needs(prefer):
    puzzles = [row[0] for row in EXAMPLES]
    code = f"""
import sys
nanodoku.prefer = {prefer!r}
nanodoku.solve({BUILT_IN!r})
give(list(sys.modules))
give([tuple(nanodoku.rate(puzzle)) for puzzle in {puzzles}])
give(list(sys.modules))
"""
    solving, ratings, rating = on_board("virtual", code)
    assert ratings == plain([rate(puzzle) for puzzle in puzzles])
    scans = [job + "_viper" * (not prefer) for job in ("scans", "patterns")]
    families = "singles intersections subsets links wings loops".split()
    added = {name.split(".")[-1] for name in set(rating) - set(solving)}
    assert added == {"rating", "ladder", "techniques", "sheet", *scans, *families}


def test_agreement_with_the_public_ratings(puzzles):
    rows = [line.split() for line in (puzzles / "rated.txt").read_text().splitlines()]
    code = f"for p in {' '.join(row[0] for row in rows)!r}.split(): give(nanodoku.rate(p)[1:3])"
    pairs = list(zip((float(row[1]) for row in rows), on_board("virtual", code), strict=True))
    levels = [level == level_of(theirs) for theirs, (_, level) in pairs]
    exact = [ours == pytest.approx(theirs) for theirs, (ours, _) in pairs if theirs < 5]
    print(f"same level: {sum(levels)} of {len(levels)}; same rating: {sum(exact)} of {len(exact)}")
    assert sum(levels) >= len(levels)
    assert sum(exact) >= 0.999 * len(exact)

"""Generated puzzles, held against a SAT solver."""

import collections

import pytest
from hypothesis import given, settings, strategies

import sat_grids
from nanodoku import GaveUp, Generation, generate, rate, shuffle, solve
from nanodoku.grid import LEVELS
from nanodoku.making.chance import Chance, read_seed
from nanodoku_host.connect import ports
from oracle import sat_solutions
from samples import BUILT_IN, EMPTY, on_board, seeds

# Seeds are stored data. Add rows if you like, but never change one.
PINNED = [
    (
        {"seed": 0},
        "69.....7....8.4.3..3..6...5.13..2...2.5.......6...18.91.7..62......3...........1.",
    ),
    (
        {"seed": 20261225, "level": "easy"},
        "9.....162........58....5.4...84.2....4..56.7.31.....2...1.97....2..64.9...52.....",
    ),
    (
        {"seed": 1, "level": "medium", "symmetry": "rotate180"},
        ".1..........593.16....2...8..14..5..6.3...8.7..9..84..9...4....18.365..........7.",
    ),
    (
        {"seed": 2**70, "symmetry": "mirror"},
        "............236...84.....62.84...57..3.174.9...........1.8.7.4.7.5...6.3.6.5.3.2.",
    ),
    (
        {"seed": 5, "min_clues": 36, "symmetry": "diagonal"},
        "985..17343....4...4.7.3..1......3..6..1.9..4357.4....12......9.7.8.6.4521..742.6.",
    ),
    (
        {"seed": 2, "level": "hard"},
        "1.96.7..........94......6.1.4.1...83..25.41..7..........723..5..2.765...9........",
    ),
    (
        {"seed": 3, "level": "diabolical", "symmetry": "rotate90"},
        "3.....6.7.56..4.8.9....6.4..913.8.......9.......7.592..3.1....6.4.6..53.6.9.....2",
    ),
    (
        {"seed": 4, "ratings": (4.0, 4.9), "symmetry": "flip"},
        "....83....3...4..9..915..4..8....5.65.18....2.2....4.7..573..2..7...2..5....68...",
    ),
    (
        {"seed": "2027-01-01", "level": "hard"},
        ".....84...783.2....3.5.1.9..43...9.8.91.3..2.8.7....43.1..........267.........5..",
    ),
    (
        {"seed": "Zoë", "symmetry": "rotate180"},
        ".24..9..73......96.......2.4.9.17...8..4.2..9...96.7.1.3.......71......59..6..37.",
    ),
    (
        {"seed": 7, "level": "beginner"},
        "..2..38157.865...9....487.....7..6..4..8.6.23...39548...4.37...1.54.9....265..974",
    ),
    (
        {"seed": "2027-01-01", "like": BUILT_IN},
        ".....6..4..32..1...9....3.......9..5..71..6...8....9..8...7....57...3..226...4..1",
    ),
    (
        {"seed": 6, "like": BUILT_IN},
        "..1.....8.6..9...5...8...4.4.67...3.1....6...3.52...9..7..3...9...5...2...8.....7",
    ),
]

IMAGES = {
    "rotate180": lambda rows: [row[::-1] for row in rows[::-1]],
    "rotate90": lambda rows: [list(row) for row in zip(*rows[::-1], strict=True)],
    "mirror": lambda rows: [row[::-1] for row in rows],
    "flip": lambda rows: rows[::-1],
    "diagonal": lambda rows: [list(row) for row in zip(*rows, strict=True)],
}


def givens(puzzle):
    return [cell for cell in range(81) if puzzle[cell] != "."]


@pytest.mark.parametrize(("options", "puzzle"), PINNED)
def test_a_seed_keeps_its_puzzle(options, puzzle):
    assert generate(**options).puzzle == puzzle


@pytest.mark.parametrize("kernel", [None, "viper", "plain"])
def test_a_seed_gives_the_same_puzzle_on_every_board_and_kernel(port, kernel):
    rows = PINNED if port == ports.VIRTUAL else {None: PINNED[:4], "viper": PINNED[:1]}.get(kernel)
    rows = rows or PINNED[-1:]  # The emulator needs minutes to dig with the plain kernel.
    code = f"""
nanodoku.prefer = {kernel!r}
for options, _ in {rows!r}: give(nanodoku.generate(**options).puzzle)
"""
    assert on_board(port, code) == [puzzle for _, puzzle in rows]


def test_the_random_numbers_are_two_multiply_with_carry_generators():
    """Each equals a multiplication modulo a prime, which needs no carry."""
    chance = Chance(20261225)
    a, b = chance.state
    for _ in range(1000):
        a, b = a * 32760 % (32760 * 2**15 - 1), b * 32730 % (32730 * 2**15 - 1)
        assert chance.below(2**30) == a ^ b


@settings(max_examples=10)
@given(seeds)
def test_a_dug_puzzle_has_one_solution_and_no_spare_given(seed):
    puzzle, solution, _ = generate(seed=seed)
    assert sat_solutions(puzzle) == [solution]
    for cell in givens(puzzle):
        assert len(sat_solutions(puzzle[:cell] + "." + puzzle[cell + 1 :])) == 2


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "diabolical"])
@pytest.mark.parametrize("symmetry", IMAGES)
def test_level_and_symmetry_are_as_asked(level, symmetry):
    code = f"for seed in range(5): give(list(nanodoku.generate(seed, {level!r}, {symmetry!r})))"
    for puzzle, solution, _ in on_board(ports.VIRTUAL, code):
        pattern = [[cell == "." for cell in puzzle[at : at + 9]] for at in range(0, 81, 9)]
        assert IMAGES[symmetry](pattern) == pattern
        assert sat_solutions(puzzle) == [solution]
        assert rate(puzzle).level == level


def test_text_seeds_draw_afresh_for_each_day_and_level():
    code = f"""
for day in range(1, 32):
    for level in {LEVELS}: give(nanodoku.generate("2027-01-%02d" % day, level).solution)
"""
    assert len(set(on_board(ports.VIRTUAL, code))) == 31 * len(LEVELS)


def test_only_plain_digits_make_a_seed_a_number():
    assert generate("5") == generate("005") == generate(5)
    for text in "2027_01_01", "+5", "-5", " 5", "5 ", "５", "5.0":
        assert read_seed(text) == generate(text, min_clues=80).seed == text


@settings(max_examples=10)
@given(seeds, strategies.sampled_from(["none", *IMAGES]))
def test_a_beginner_needs_only_hidden_singles_in_boxes(seed, symmetry):
    puzzle, solution, _ = generate(seed, "beginner", symmetry)
    assert len(givens(puzzle)) >= 38 and sat_solutions(puzzle) == [solution]
    assert rate(puzzle).rating <= 1.2


def test_a_range_of_ratings_and_a_floor_on_the_givens():
    for ratings in (1.0, 1.0), (2.0, 2.3), (2.6, 3.4):
        assert ratings[0] <= rate(generate(1, ratings=ratings).puzzle).rating <= ratings[1]
    assert len(givens(generate(1, min_clues=40).puzzle)) == 40
    assert len(givens(generate(1, symmetry="rotate90", min_clues=42).puzzle)) in (44, 45)


@pytest.mark.parametrize(
    "level, ratings", [(None, (6.5, 7.2)), ("diabolical", (3, 6.3)), (None, (8, 99.9))]
)
def test_a_range_may_reach_past_five(level, ratings):
    code = f"for seed in range(3): give(list(nanodoku.generate(seed, {level!r}, None, {ratings})))"
    for puzzle, solution, _ in on_board(ports.VIRTUAL, code):
        _, rating, level, _, at_least = on_board(
            ports.VIRTUAL, f"give(list(nanodoku.rate({puzzle!r}, True)))"
        )[0]
        assert ratings[0] <= rating <= ratings[1] and level == "diabolical" and not at_least
        assert sat_solutions(puzzle) == [solution]


def test_no_digit_favours_a_cell_and_grids_differ_in_structure():
    code = "for seed in range(4000): give(nanodoku.generate(seed, min_clues=80).solution)"
    grids = on_board(ports.VIRTUAL, code)
    counts = collections.Counter(pair for grid in grids for pair in enumerate(grid))
    expected = len(grids) / 9
    chi_square = sum((n - expected) ** 2 / expected for n in counts.values())
    # Without bias its mean is 81 * 8, and its standard deviation about 41.
    assert len(counts) == 729 and 648 - 160 < chi_square < 648 + 160

    def swaps(grid):
        """How many rectangles hold two digits crosswise: no shuffle changes that."""
        rows = [grid[at : at + 9] for at in range(0, 81, 9)]
        pairs = [set(zip(a, b, strict=True)) for a in rows for b in rows if a < b]
        return sum((y, x) in columns for columns in pairs for x, y in columns)

    assert len(set(map(swaps, grids[:300]))) > 10


@given(seeds)
@settings(max_examples=20)
def test_a_shuffle_is_another_puzzle_of_the_same_kind(seed):
    puzzle, solution, _ = generate(seed, like=BUILT_IN)
    assert puzzle == shuffle(BUILT_IN, seed) != BUILT_IN
    assert sat_solutions(puzzle) == [solution] == [shuffle(sat_solutions(BUILT_IN)[0], seed)]
    assert len(givens(puzzle)) == len(givens(BUILT_IN))


@pytest.mark.parametrize("size", [4, 6, 12])
def test_a_shuffle_keeps_the_rules_of_any_size(size):
    made = generate(1, "beginner", size=size)
    shuffles = {shuffle(made.puzzle, seed): shuffle(made.solution, seed) for seed in range(6)}
    assert len(shuffles) == 6
    for puzzle, solution in shuffles.items():
        assert sat_grids.solutions(puzzle) == [solution]


def test_without_a_seed_two_power_ups_differ_and_say_their_seed(port):
    code = "give(list(nanodoku.generate(min_clues=70)))"
    [first], [second] = on_board(port, code), on_board(port, code)
    assert first[0] != second[0] and generate(first[2], min_clues=70).puzzle == first[0]


def test_steps_show_progress_and_survive_other_work_in_between():
    jobs, seen = [Generation(3, "medium"), Generation(4)], []
    while not all([job.step() for job in jobs]):
        solve(BUILT_IN)
        seen.append((jobs[0].attempt, jobs[0].percent))
    assert [job.result for job in jobs] == [generate(3, "medium"), generate(4)]
    assert seen == sorted(seen) and len(set(seen)) > 15 and jobs[0].percent == 100


def test_it_says_so_when_it_stops_short():
    job = Generation(1)
    job.step()
    job.cancel()
    with pytest.raises(GaveUp, match="cancelled"):
        job.step()
    with pytest.raises(GaveUp, match="none of 3 attempts"):
        generate(1, "diabolical", min_clues=75, budget=3)
    with pytest.raises(GaveUp, match="multiple"):
        generate(like=EMPTY)


@pytest.mark.parametrize(
    "options",
    [
        {"seed": -1},
        {"seed": ""},
        {"seed": 1.5},
        {"level": "tricky"},
        {"symmetry": "spiral"},
        {"ratings": 3},
        {"ratings": (3, 2)},
        {"ratings": (2.1, 2.2)},
        {"ratings": (9.8, 12)},
        {"ratings": (5, 7), "level": "hard"},
        {"ratings": (3, 4), "level": "easy"},
        {"min_clues": 81},
        {"budget": 0},
        {"like": "123"},
        {"like": BUILT_IN, "level": "easy"},
        {"like": BUILT_IN, "size": 6},
        {"like": 81 * "." + "+x"},
        {"size": 25},
        {"size": 6, "ratings": (1, 2)},
        {"variant": "x", "technique": "pointing"},
        {"practice": True},
        {"technique": "Y-Wong"},
        {"technique": 5},
        {"technique": "Jellyfish"},
        {"technique": "X-Wing", "level": "easy"},
        {"technique": "X-Wing", "ratings": (4, 5)},
    ],
)
def test_a_request_that_cannot_be_met_is_refused_at_once(options):
    with pytest.raises(ValueError):
        Generation(**options)

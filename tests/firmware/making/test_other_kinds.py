"""Generating and shuffling other sizes and variants."""

import hashlib
import itertools
import statistics

import pytest

import sat_grids
from each_kind import KINDS
from nanodoku import GaveUp, Generation, explain, generate, rate, rules, shuffle
from nanodoku.making.generator import options_for_play
from nanodoku.making.kinds import levels
from nanodoku_host.connect import ports

WORDS = ("x", "windoku", "jigsaw", "killer")
LEVELS = ("beginner", "easy", "medium", "hard", "diabolical")


def exists(size, words):
    if "jigsaw" in words and size > 12 or "killer" in words and size > 9:
        return False
    if "windoku" in words and size != 9:
        return False
    return size in sat_grids.BOX_ROWS or "jigsaw" in words


MIXTURES = [words for length in range(5) for words in itertools.combinations(WORDS, length)]
EVERY_KIND = [
    (size, "+".join(words))
    for size in range(4, 17)
    for words in MIXTURES
    if exists(size, words) and (size, words) != (9, ())
]
COMMON_KINDS = [(4, ""), (6, ""), (8, ""), (9, "x"), (9, "windoku"), (7, "jigsaw"), (9, "killer")]


def givens(puzzle):
    return {cell for cell, symbol in enumerate(puzzle.partition("+")[0]) if symbol != "."}


def is_connected(cells, size):
    places = {divmod(cell, size) for cell in cells}
    reached = [places.pop()]
    for row, column in reached:
        beside = places & {
            (row - 1, column),
            (row + 1, column),
            (row, column - 1),
            (row, column + 1),
        }
        places -= beside
        reached += beside
    return not places


@pytest.mark.parametrize(("size", "variant"), EVERY_KIND)
def test_every_kind_is_unique_by_sat_and_in_one_piece(size, variant):
    level = "medium" if "+" in variant and size > 4 else None  # Which is the quickest
    made = generate(size, level, size=size, variant=variant)
    assert sat_grids.solutions(made.puzzle) == [made.solution]
    cells, *parts = made.puzzle.split("+")
    assert len(cells) == size * size
    assert "+".join(part.partition("=")[0] for part in parts) == variant
    model = sat_grids.model(made.puzzle)
    shapes = model.units[2 * size : 3 * size] + [cage for cage, _ in model.cages]
    assert all(is_connected(shape, size) for shape in shapes)


@pytest.mark.parametrize(
    ("size", "variant", "level"),
    [(*kind, level) for kind in [*COMMON_KINDS, (4, "killer")] for level in levels(*kind)]
    + [(12, "", "diabolical"), (16, "", "medium"), (6, "x+killer", "easy")],
)
def test_a_puzzle_has_the_level_that_was_asked_for(size, variant, level):
    made = generate("level", level, size=size, variant=variant)
    assert sat_grids.solutions(made.puzzle) == [made.solution]
    assert rate(made.puzzle).level == level.replace("beginner", "easy")


@pytest.mark.parametrize(("size", "variant"), [(8, ""), (9, "x"), (7, "jigsaw")])
def test_hints_finish_a_diabolical_puzzle(size, variant):
    made = generate(2, "diabolical", size=size, variant=variant)
    steps = list(explain(made.puzzle))
    assert sum(len(step.placements) for step in steps) == size * size - len(givens(made.puzzle))
    assert {step.technique for step in steps} & {"probe", "reveal"} == {"probe"}


@pytest.mark.parametrize(("size", "variant"), [(4, ""), (6, "x"), (7, "jigsaw"), (8, "")])
def test_with_no_options_no_given_is_spare(size, variant):
    puzzle = generate(3, size=size, variant=variant).puzzle
    for cell in givens(puzzle):
        assert len(sat_grids.solutions(puzzle[:cell] + "." + puzzle[cell + 1 :])) == 2


@pytest.mark.parametrize(
    ("symmetry", "image"),
    [
        ("rotate180", lambda row, column, last: (last - row, last - column)),
        ("rotate90", lambda row, column, last: (column, last - row)),
        ("mirror", lambda row, column, last: (row, last - column)),
        ("flip", lambda row, column, last: (last - row, column)),
        ("diagonal", lambda row, column, last: (column, row)),
    ],
)
@pytest.mark.parametrize(("size", "variant"), [(6, ""), (7, "jigsaw"), (6, "killer")])
def test_the_givens_have_the_symmetry(size, variant, symmetry, image):
    made = generate(4, "easy", symmetry, min_clues=4, size=size, variant=variant)
    places = {divmod(cell, size) for cell in givens(made.puzzle)}
    assert len(places) >= 4
    assert {image(row, column, size - 1) for row, column in places} == places


@pytest.mark.parametrize("floor", [20, 35])
@pytest.mark.parametrize("variant", ["", "killer"])
def test_the_floor_on_the_givens_is_kept_and_reached(variant, floor):
    assert len(givens(generate(5, min_clues=floor, size=6, variant=variant).puzzle)) == floor


@pytest.mark.parametrize(("size", "easy", "beginner"), [(4, 6, 8), (6, 14, 18)])
def test_a_child_gets_a_good_start(size, easy, beginner):
    for seed in range(10):
        puzzle = generate(seed, "easy", size=size).puzzle
        assert len(givens(puzzle)) >= easy
        assert all(givens(puzzle) & set(unit) for unit in sat_grids.model(puzzle).units)
        assert len(givens(generate(seed, "beginner", size=size).puzzle)) >= beginner


def test_a_killer_is_all_cages_and_has_no_givens():
    for seed in range(8):
        puzzle = generate(seed, "medium", variant="killer").puzzle
        lengths = [len(cage) for cage, _ in sat_grids.model(puzzle).cages]
        assert not givens(puzzle)
        assert sum(lengths) == 81 and lengths.count(1) <= 2 and max(lengths) >= 3


def test_jigsaws_differ_and_have_one_plain_box_at_most():
    layouts = set()
    for seed in range(8):
        puzzle = generate(seed, "beginner", variant="jigsaw").puzzle
        layouts.add(puzzle[81:])
        regions = sat_grids.model(puzzle).units[18:]
        areas = [len({c // 9 for c in cells}) * len({c % 9 for c in cells}) for cells in regions]
        assert areas.count(9) <= 1
    assert len(layouts) == 8


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"size": 4, "level": "hard"}, "levels of a 4 by 4 grid are beginner, easy$"),
        ({"size": 6, "level": "tough"}, "levels"),
        ({"size": 25}, "no size 25"),
        ({"size": "6"}, "no size '6'"),
        ({"size": 7}, "no boxes"),
        ({"size": 6, "variant": "windoku"}, "size 9 only"),
        ({"size": 12, "variant": "killer"}, "size 9 at most"),
        ({"variant": "samurai"}, "no variant"),
        ({"size": 4, "min_clues": 16}, "up to 15"),
    ],
)
def test_what_cannot_be_made_is_refused_before_any_work(options, cause):
    with pytest.raises(ValueError, match=cause):
        Generation(**options)


def test_another_level_is_never_passed_off():
    with pytest.raises(GaveUp):
        generate(0, "hard", min_clues=33, budget=3, size=6)


def test_rules_that_no_grid_keeps_end_in_giving_up(monkeypatch):
    # r1c1 would have to differ from every other cell.
    stars = [bytes([0, *range(first, first + 3)]) for first in range(1, 16, 3)]
    units = rules.Units(lambda size: stars, kind="star", name="star {number}", sign="")
    row = rules.Variant("stars", "stars", range(4, 5), "", units)
    monkeypatch.setattr(rules, "VARIANTS", [*rules.VARIANTS, row])
    with pytest.raises(GaveUp, match="no filled grid"):
        generate(0, size=4, variant="stars")


@pytest.mark.parametrize("variant", ["", "killer"])
def test_progress_never_goes_back(variant):
    job = Generation(1, "hard", "rotate180", size=6, variant=variant)
    places, progress = [], []
    while not job.step():
        places.append((job.attempt, job.percent))
        progress.append(job.progress())
    assert job.attempt > 1 and places == sorted(places) and progress == sorted(progress)
    assert 0 < progress[-1] < job.progress() == 100


@pytest.mark.parametrize("size", [8, 9])
def test_a_rare_puzzle_is_made_when_its_bar_is_half_full_on_average(size):
    code = f"""
from nanodoku import Generation
for seed in range(100):
    job = Generation(seed, **{options_for_play(size, "", "hard")!r})
    while not job.step():
        end = job.progress()
    print(end)"""
    assert 40 < statistics.mean(map(int, ports.run_script(ports.VIRTUAL, code).split())) < 60


def test_short_steps_tell_their_progress_and_can_be_mixed_with_other_calls():
    options = {"level": "medium", "size": 8, "variant": "jigsaw+killer"}
    job, other = Generation(6, **options), Generation(7, **options)
    percents = []
    while not job.step():
        other.step()
        percents.append(job.percent)
    assert job.result == generate(6, **options)
    assert len(percents) > 30 and 0 < max(percents) < job.percent == 100


# Seeds are stored data: this digest may never change.
SEEDED = """
from nanodoku import generate
for seed, size, variant, level, symmetry in (
    (0, 4, None, "beginner", None),
    (1, 6, None, "medium", "rotate180"),
    ("2027-01-01", 6, "x", "hard", "mirror"),
    (2, 5, "jigsaw", None, "diagonal"),
    (3, 6, "killer", "easy", None),
    (4, 6, "jigsaw+killer", "medium", None),
    (5, 6, "x", "diabolical", None),
    (6, 9, "windoku", "easy", "rotate90"),
    (7, 9, "killer", "medium", None),
    (8, 12, None, "medium", "flip"),
):
    print(generate(seed, level, symmetry, size=size, variant=variant).puzzle)
"""
DIGEST = "5d5e8a31630ad7e6"


def digest(printed):
    return hashlib.sha256(" ".join(printed.split()).encode()).hexdigest()[:16]


def test_seeds_give_the_puzzles_that_they_always_gave(capsys):
    exec(SEEDED, {})
    assert digest(capsys.readouterr().out) == DIGEST


@pytest.mark.parametrize(
    ("level", "pinned"), [("hard", "227dd76e020ac848"), ("diabolical", "c1dc84f2f5a913be")]
)
def test_seeds_of_the_killers_that_the_ladder_picks(level, pinned):
    assert digest(generate("level", level, variant="killer").puzzle) == pinned


def test_a_board_makes_the_same_puzzles_of_those_seeds(port):
    assert digest(ports.run_script(port, SEEDED, 600)) == DIGEST


@pytest.mark.parametrize("kind", ["4x4", "6x6", "12x12"])
def test_a_shuffle_is_another_puzzle_as_hard(kind):
    puzzle = KINDS[kind]
    copies = {shuffle(puzzle, seed) for seed in range(4)}
    assert len(copies - {puzzle}) == 4
    for copy in copies:
        assert len(sat_grids.solutions(copy)) == 1
        assert len(givens(copy)) == len(givens(puzzle))
        assert rate(copy).level == rate(puzzle).level
    made = generate(0, like=puzzle)
    assert [made.solution] == sat_grids.solutions(made.puzzle)


@pytest.mark.parametrize("kind", ["9x9 x", "9x9 jigsaw", "9x9 killer"])
def test_a_shuffle_that_would_break_the_rules_is_refused(kind):
    with pytest.raises(ValueError, match="would break the rules"):
        shuffle(KINDS[kind], 0)

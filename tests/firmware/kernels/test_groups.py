"""solve, count and deduce on other grids, against a SAT solver."""

import contextlib
import csv
import io
import itertools
import random

import pytest

import nanodoku
import native
import sat_grids
from each_kind import KINDS
from nanodoku import GaveUp, count, deduce, generate, searching, solve
from nanodoku.jobs import run
from nanodoku.rules import LABELS
from nanodoku.searching import derived
from nanodoku.solver import solving
from nanodoku_host.connect import ports

STATUS = ("unsolvable", "solved", "multiple")
EMPTY_JIGSAW = "." * 81 + KINDS["9x9 jigsaw"][81:]
SUMLESS = "." * 16 + "+killer=.aa...a.........-0"
HARD = "." * 81 + (
    "+killer=abbccdeefagbccdehfgggiidjhfkgliidjhmknlopqrmmsnlopqrttsulovwrttsuxxvwwyyzzAAvvBBy"
    "-0-15-14-25-18-13-31-16-17-6-13-24-17-7-21-11-7-18-12-20-6-18-13-9-14-13-10-10"
)


def relatives(puzzle, number):
    """The puzzle, with some givens taken away, added or changed, or a sum changed."""
    rng = random.Random(puzzle)
    size, cells, _, cages = sat_grids.model(puzzle)
    givens = [cell for cell, symbol in enumerate(cells) if symbol != "."]
    for turn in range(number):
        symbols, parts = list(cells), puzzle[len(cells) :].split("-")
        for cell in rng.sample(givens, min(len(givens), rng.randrange(4))):
            symbols[cell] = "."
        if turn % 2:
            symbols[rng.randrange(len(cells))] = rng.choice(sat_grids.SYMBOLS[:size])
        if cages and turn % 3 == 0:
            parts[-1] = str(int(parts[-1]) + 1)
        if cages and turn % 3 == 1:  # Only the first few cages go, so the others stay in order.
            head, labels = parts[0].rsplit("=", 1)
            parts[:4] = [head + "=" + labels.translate(str.maketrans("abc", "..."))]
        yield "".join(symbols) + "-".join(parts)


@pytest.mark.parametrize("kind", KINDS)
def test_answers_are_those_of_a_sat_solver(kind):
    statuses = set()
    for puzzle in KINDS[kind], *relatives(KINDS[kind], 4 if len(KINDS[kind]) == 256 else 9):
        solutions = sat_grids.solutions(puzzle, 12)
        answer = solve(puzzle)
        statuses.add(answer.status)
        assert answer.status == STATUS[min(len(solutions), 2)], puzzle
        assert count(puzzle, 12) == len(solutions), puzzle
        found = {answer.solution, answer.other} - {None}
        assert len(found) == min(len(solutions), 2)
        assert all(sat_grids.is_solution(puzzle, solution) for solution in found)
    assert len(statuses) > 1


@pytest.mark.parametrize("kind", [kind for kind in KINDS if not kind.startswith(("12", "16"))])
def test_deduction_strikes_no_digit_of_any_solution(kind):
    for puzzle in KINDS[kind], *relatives(KINDS[kind], 3):
        solutions = sat_grids.solutions(puzzle, 5)
        result = deduce(puzzle)
        for solution in solutions:
            assert all(
                mask >> int(digit, 17) & 1
                for mask, digit in zip(result.candidates, solution, strict=True)
            )
        assert result.status != "solved" or len(solutions) == 1
        assert (result.status == "unsolvable") == (not any(result.candidates))


def test_deduction_keeps_bit_16_for_the_digit_g():
    puzzle = KINDS["16x16"]
    [solution] = sat_grids.solutions(puzzle)
    result = deduce(puzzle)
    assert result.status == "solved"
    assert list(result.candidates) == [1 << int(digit, 17) for digit in solution]


def test_the_public_sets_come_out_right(puzzles):
    lines = []
    for path in (puzzles / "grids").iterdir():
        rows = path.read_text().splitlines()
        if path.suffix == ".csv":
            lines += [row.split(",")[:2] for row in rows[1:]]
        else:
            lines += [row.split()[-2:] for row in rows]
    assert len(lines) >= 246
    for puzzle, solution in lines:
        answer = solve(puzzle)
        assert (answer.status, answer.solution) == ("solved", solution), puzzle


@pytest.mark.parametrize(("puzzle", "grids"), [("." * 16, 288), ("." * 16 + "+x", 48)])
def test_the_published_numbers_of_filled_grids(puzzle, grids):
    assert count(puzzle) == grids


def test_a_count_is_right_when_the_search_goes_deeper_than_the_grids_it_saves():
    # Eight rectangles whose corners can swap, each on its own: 2 ** 8 solutions, 8 guesses deep.
    rows = [[(row % 4 * 4 + row // 4) ^ column for column in range(16)] for row in range(16)]
    cells = [[sat_grids.SYMBOLS[digit] for digit in row] for row in rows]
    for pair in range(8):
        row, column = pair // 2 * 4 + pair % 2 * 2, pair // 4 * 8 + pair % 4
        for down, across in itertools.product((0, 1), (0, 4)):
            cells[row + down][column + across] = "."
    puzzle = "".join(map("".join, cells))
    assert count(puzzle) == 2**8


@pytest.mark.parametrize(
    "cages",
    ["aa" + "." * 14 + total for total in ("-2", "-8", "-46", "-999999")]
    + ["aaaaa" + "." * 11 + "-15", "a" * 16 + "-40", "aabb" + "." * 12 + "-3-6"]
    + ["aaaaa" + "." * 11 + "-0", "aabb" + "." * 12 + "-10-0", "aaa" + "." * 13 + "-10"],
)
def test_a_sum_that_no_digits_make_is_unsolvable(cages):
    puzzle = "." * 16 + "+killer=" + cages
    assert solve(puzzle).status == deduce(puzzle).status == "unsolvable"
    assert count(puzzle) == 0


@pytest.mark.parametrize("seed", range(30))
def test_a_cage_without_a_sum_only_keeps_its_digits_apart(seed):
    rng = random.Random(seed)
    head, *sums = KINDS[rng.choice(["6x6 killer", "9x9 killer"])].split("-")
    for cage in rng.sample(range(len(sums)), rng.randrange(1, len(sums) // 3)):
        sums[cage] = "0"
    puzzle = "-".join([head, *sums])
    solutions = sat_grids.solutions(puzzle, 20)
    assert count(puzzle, 20) == len(solutions)
    assert sat_grids.is_solution(puzzle, solve(puzzle).solution)
    for mask, *digits in zip(deduce(puzzle).candidates, *solutions, strict=True):
        assert all(mask >> int(digit) & 1 for digit in digits)


def test_a_cage_without_a_sum_rules_out_a_repeat_that_no_unit_does():
    assert count(SUMLESS) == len(sat_grids.solutions(SUMLESS, 288)) < 288


# Hard killers


def random_killer(seed):
    """Cages over a filled grid. Some are missing, have no sum, or have a wrong one."""
    rng = random.Random(seed)
    size, variant = rng.choice([(6, ""), (6, "x"), (7, "jigsaw"), (9, ""), (9, "windoku")])
    made = generate(seed, "beginner", size=size, variant=variant)
    digits = [int(symbol) for symbol in made.solution]
    labels, sums = ["."] * len(digits), []
    for first in range(len(digits)):
        if labels[first] != "." or rng.random() < 0.02:
            continue
        cage = [first]
        for _ in range(rng.choice([2, 3, 3, 4])):
            row, column = divmod(rng.choice(cage), size)
            beside = [(row + 1, column), (row, column + 1), (row, column - 1)]
            free = [r * size + c for r, c in beside if r < size and 0 <= c < size]
            held = [digits[cell] for cell in cage]
            free = [c for c in free if c > first and labels[c] == "." and digits[c] not in held]
            cage += rng.sample(free, min(len(free), 1))
        for cell in cage:
            labels[cell] = LABELS[len(sums)]
        sums.append(sum(digits[cell] for cell in cage) if rng.random() < 0.97 else 0)
    if seed % 3 == 0:
        sums[rng.randrange(len(sums))] += 1
    cages = "-".join(["".join(labels), *map(str, sums)])
    givens = [symbol if rng.random() < (size - 6) / 25 else "." for symbol in made.solution]
    return "".join(givens) + made.puzzle[len(digits) :] + "+killer=" + cages


@pytest.fixture
def derivations(monkeypatch):
    """The layouts for which sums are derived."""
    layouts = []
    start = derived.Sums.__init__

    def noting(sums, layout):
        layouts.append(layout)
        start(sums, layout)

    monkeypatch.setattr(derived.Sums, "__init__", noting)
    return layouts


def test_derived_sums_keep_every_solution_and_add_none(derivations, monkeypatch):
    monkeypatch.setattr(searching, "_HARD", -1)  # At once
    monkeypatch.setattr(searching, "_SAVED_CELLS", 100)  # And mostly by replaying
    counts = []
    for puzzle in map(random_killer, range(60)):
        counts.append(len(sat_grids.solutions(puzzle, 6)))
        assert count(puzzle, 6) == counts[-1], puzzle
    assert len(derivations) > 20 and {0, 6} < set(counts)


def test_solutions_found_before_the_sums_are_not_counted_twice(derivations, monkeypatch):
    cages = "aabbccaadcceffdgheifjghhikjgglmkknnl-13-8-0-7-0-10-14-9-5-7-13-8-3-5"
    puzzle = "." * 36 + "+killer=" + cages
    monkeypatch.setattr(searching, "_HARD", 1)  # Which is reached after two solutions
    assert count(puzzle) == len(sat_grids.solutions(puzzle, 10)) == 6
    assert derivations


def test_generated_killers_seldom_derive_sums():
    code = """
import sys
from nanodoku import generate, solve
for seed in range(30):
    solve(generate(seed, "diabolical", variant="killer").puzzle)
print("nanodoku.searching.derived" in sys.modules)"""
    assert ports.run_script(ports.VIRTUAL, code).split() == ["False"]


def test_a_hard_killer_pauses_between_the_rounds_of_its_sums(monkeypatch):
    rounds = [0]
    tighten = derived.kernel.tighten

    def counting(*arguments):
        rounds[-1] += 1
        return tighten(*arguments)

    monkeypatch.setattr(derived.kernel, "tighten", counting)
    monkeypatch.setattr(nanodoku, "idle", lambda: rounds.append(0))
    assert solve(HARD).status == "solved"
    assert 0 < max(rounds) <= 3  # More than one only where a round fails, and the search goes back


def test_a_hard_killer_is_solved_in_steps_and_keeps_to_its_budget(derivations):
    assert sat_grids.solutions(HARD) == [run(solving(HARD)).solution]
    assert len(derivations) == 1
    assert solve(HARD, budget=20)[::4] == ("gave_up", 20)


def test_famous_killers_take_fewer_guesses_than_the_best_other_solver(puzzles):
    with (puzzles / "hard-killers.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["set"] != "mathemagic"]
    code = f"""
from nanodoku import solve
for puzzle in {[row["puzzle"] for row in rows]!r}:
    answer = solve(puzzle)
    print(answer.status, answer.solution, answer.guesses)"""
    ours = theirs = 0
    for row, line in zip(rows, ports.run_script(ports.VIRTUAL, code).splitlines(), strict=True):
        status, solution, guesses = line.split()
        assert (status, solution) == ("solved", row["solution"])
        if row["set"] == "tarek":
            ours, theirs = ours + int(guesses), theirs + int(row["iss_guesses"])
    assert 0 < ours < 0.6 * theirs


@pytest.mark.parametrize(
    ("puzzle", "cells"),
    [
        ("G" + "." * 239 + "G" + "." * 15, (0, 240)),
        ("1" + "." * 14 + "1+x", (0, 15)),
        (".1....1........." + "+killer=.aa...a.........-6", (1, 6)),
        (".1....1........." + "+killer=.aa...a.........-0", (1, 6)),
        ("12.." + "..3." + "...." + "..4." + "+x", ()),
    ],
)
def test_a_clash_names_two_givens(puzzle, cells):
    answer = solve(puzzle)
    assert (answer.status, answer.clash) == ("unsolvable", cells)


@pytest.mark.parametrize("call", [solve, count, deduce])
def test_a_wrong_character_is_named(call):
    with pytest.raises(ValueError, match="r2c1 is not 1-4"):
        call("....5...........")


@pytest.mark.parametrize("puzzle", ["." * 256, "." * 256 + "+x", EMPTY_JIGSAW], ids=len)
def test_an_empty_grid_calls_idle_and_keeps_to_its_budget(puzzle, monkeypatch):
    calls = []
    monkeypatch.setattr(nanodoku, "idle", lambda: calls.append(None))
    answer = solve(puzzle)
    assert answer.status == "multiple"
    assert len(calls) >= answer.guesses > 20
    answer = solve(puzzle, budget=10)
    assert (answer.status, answer.solution, answer.guesses) == ("gave_up", None, 10)
    with pytest.raises(GaveUp):
        count(puzzle, budget=10)


def test_ctrl_c_and_a_second_caller_disturb_nothing(monkeypatch):
    puzzle = KINDS["9x9 x"]
    [solution] = sat_grids.solutions(puzzle)
    inner = []

    def interrupt():
        raise KeyboardInterrupt

    def solve_another():
        monkeypatch.setattr(nanodoku, "idle", lambda: None)
        inner.append(count("." * 16 + "+killer=aa" + "." * 14 + "-3"))

    monkeypatch.setattr(nanodoku, "idle", interrupt)
    with pytest.raises(KeyboardInterrupt):
        solve(puzzle)
    monkeypatch.setattr(nanodoku, "idle", solve_another)
    assert solve(puzzle).solution == solution
    assert inner == [288 // 6]


# The tuned twin

GRIDS = [each for puzzle in KINDS.values() for each in (puzzle, *relatives(puzzle, 2))][::2]
WORK = f"""
from nanodoku import count, deduce, generate, solve
for puzzle in {GRIDS!r}:
    print(tuple(solve(puzzle)))
print(list(deduce({KINDS["6x6"][:-3] + "..."!r}).candidates), count("." * 16 + "+x"))
print(count({SUMLESS!r}), tuple(solve({HARD!r})))
for size, variant, level in (6, "killer", "easy"), (6, "x", "medium"), (5, "jigsaw", None):
    print(generate(1, level, size=size, variant=variant).puzzle)
refused = 0
for code in range(128):
    try:
        solve("22" + chr(code) + "." * 141)
    except ValueError:
        refused += 1
print(refused)
"""
WHICH = """
from nanodoku.searching import kernel
print(kernel.__name__)
"""


@pytest.fixture(scope="module")
def plain_answers():
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(WORK, {})
    answers = printed.getvalue().splitlines()
    assert answers[-1] == str(128 - len(".0123456789ABCabc"))
    return [*answers, "nanodoku.kernels.groups.viper"]


@pytest.mark.parametrize("board", ["esp32", "esp32-c3", "pico2"])
def test_each_native_build_answers_as_the_plain_twin(board, plain_answers):
    if not native.available(board):
        pytest.skip(native.GET_QEMU)
    assert native.run_script(board, WORK + WHICH).splitlines() == plain_answers


def test_micropython_answers_as_cpython(plain_answers):
    answers = ports.run_script(ports.VIRTUAL, WORK, 120).splitlines()
    assert answers == plain_answers[:-1]

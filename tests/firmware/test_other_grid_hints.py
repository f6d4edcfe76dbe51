"""Hints on other grids: each step is replayed with sets, and held against a SAT solver."""

import functools
import itertools
import re

import pytest

import sat_grids
from each_kind import KINDS
from nanodoku import HintJob, explain, hint, rate
from nanodoku.jobs import run
from nanodoku.rating import grade_grid
from nanodoku.rules import read
from nanodoku.sentences import sentence
from nanodoku.techniques.general.table import LADDER
from nanodoku_host.lessons import all_lessons
from samples import on_board

EXAMPLES = {
    lesson.name: lesson.example for lesson in all_lessons() if lesson.family == "Other grids"
}


def without_sums(puzzle, every):
    """A killer with one cage's sum in so many made 0, and the givens that it then needs."""
    [solution] = sat_grids.solutions(puzzle)
    head, *sums = puzzle.split("-")
    sums = ["0" if number % every == 0 else total for number, total in enumerate(sums)]
    puzzle = "-".join([head, *sums])
    while len(found := sat_grids.solutions(puzzle)) > 1:
        cell = next(cell for cell, digit in enumerate(found[0]) if digit != found[1][cell])
        puzzle = puzzle[:cell] + solution[cell] + puzzle[cell + 1 :]
    return puzzle


SUMLESS = {
    f"{kind}, 1 sum in {every} missing": without_sums(KINDS[kind], every)
    for kind, every in (("6x6 killer", 1), ("6x6 killer", 2), ("9x9 killer", 3), ("9x9 killer", 7))
}
PUZZLES = KINDS | EXAMPLES | SUMLESS
LEVELS = {  # The hardest technique of each level, by docs/techniques.md
    "easy": "last cell|last cell in a cage|hidden single in a (box|region)|cage combinations",
    "medium": "hidden single in a (line|window|cage)|naked single|cage permutations|rule of 45",
    "hard": "pointing|(cage )?claiming|(naked|hidden) (pair|triple|quad)|X-Wing|\\w+fish",
    "diabolical": "probe|reveal",
}


@functools.cache
def solution_of(puzzle):
    [solution] = sat_grids.solutions(puzzle)
    return [sat_grids.SYMBOLS.index(symbol) + 1 for symbol in solution]


class Player:
    """Pencil marks kept by the rules alone, and a judge of each kind of argument."""

    def __init__(self, puzzle):
        size, cells, units, self.cages = sat_grids.model(puzzle)
        self.units, self.solution = units, solution_of(puzzle)
        self.groups = units + [cage for cage, _ in self.cages]
        self.marks = [set(range(1, size + 1)) for _ in cells]
        self.filled = set()
        for cell, symbol in enumerate(cells):
            if symbol != ".":
                self.enter(cell, self.solution[cell])

    def enter(self, cell, digit):
        for group in self.groups:
            for peer in group if cell in group else ():
                self.marks[peer] = self.marks[peer] - {digit}
        self.marks[cell] = {digit}
        self.filled = self.filled | {cell}

    def follow(self, step, placing=True):
        assert all(self.solution[cell] != digit for cell, digit in step.eliminations)
        assert all(self.solution[cell] == digit for cell, digit in step.placements)
        for cell, digit in step.eliminations:
            self.marks[cell] = self.marks[cell] - {digit}
        for cell, digit in step.placements if placing else ():
            self.enter(cell, digit)

    def places(self, group, digit):
        return {cell for cell in self.groups[group] if digit in self.marks[cell]}

    def accepts(self, step):
        name = step.technique
        if "cage" in name or name == "rule of 45":
            return self._sum(step)
        if name == "probe":
            return self.refutes(step.pattern[:-1])
        if step.eliminations:
            return self._naked(step) if "naked" in name else self._confined(step)
        [(cell, digit)] = step.placements
        if name == "naked single":
            return self.marks[cell] == {digit}
        return name == "reveal" or self.places(step.units[0], digit) == {cell}

    def _naked(self, step):
        others = set(self.groups[step.units[0]]) - set(step.cells)
        digits = set().union(*(self.marks[cell] for cell in step.cells))
        used_up = len(digits) == len(step.cells) and set(step.cells) < set(
            self.groups[step.units[0]]
        )
        return used_up and all(c in others and d in digits for c, d in step.eliminations)

    def _confined(self, step):
        if "hidden" in step.technique:
            cells = set().union(*(self.places(step.units[0], digit) for digit in step.digits))
            fits = all(c in cells and d not in step.digits for c, d in step.eliminations)
            return fits and len(cells) == len(step.digits)
        [digit], half = step.digits, len(step.units) // 2
        bases = [cell for unit in step.units[:half] for cell in self.groups[unit]]
        covers = {cell for unit in step.units[half:] for cell in self.groups[unit]}
        return (
            len(bases) == len(set(bases))
            and all(cell in covers for cell in bases if digit in self.marks[cell])
            and all(d == digit and c in covers - set(bases) for c, d in step.eliminations)
        )

    def _sum(self, step):
        """Every way to fill the cells bears the conclusion out."""
        cells, total = step.cells, sum(self.solution[cell] for cell in step.cells)
        assert any(set(cells) <= set(group) for group in self.groups)
        assert re.search(rf"(makes|make its|leaves) {total}\b", sentence(step))
        ways = [{}]
        for cell in cells:
            ways = [
                w | {d: cell} for w in ways for d in self.marks[cell] - set(w) if sum(w) < total
            ]
        ways = [way for way in ways if sum(way) == total]
        if step.technique == "cage claiming":
            unit = self.groups[step.units[1]]
            return all(w.get(d) in unit and c in unit for w in ways for c, d in step.eliminations)
        if step.eliminations:
            return all(way.get(digit) != cell for way in ways for cell, digit in step.eliminations)
        return all(way.get(digit) == cell for way in ways for cell, digit in step.placements)

    def refutes(self, chain):
        """Whether all but the first are singles in turn, and leave a cell or a unit short."""
        marks, filled = list(self.marks), self.filled
        try:
            for at, (cell, digit) in enumerate(chain):
                alone = [u for u in range(len(self.units)) if self.places(u, digit) == {cell}]
                if at and self.marks[cell] != {digit} and not alone:
                    return False
                self.enter(cell, digit)
                for cage, total in self.cages:
                    if total and cell in cage and len(empty := set(cage) - self.filled) == 1:
                        left = total - sum(min(self.marks[c]) for c in set(cage) - empty)
                        self.marks[min(empty)] = self.marks[min(empty)] & {left}
            offered = [set().union(*(self.marks[cell] for cell in unit)) for unit in self.units]
            return not all(self.marks) or min(map(len, offered)) < len(self.units[0])
        finally:
            self.marks, self.filled = marks, filled


@pytest.mark.parametrize("name", PUZZLES)
def test_each_step_of_an_explanation_follows_and_the_hardest_gives_the_level(name):
    player, used = Player(PUZZLES[name]), set()
    for step in explain(PUZZLES[name]):
        assert player.accepts(step), sentence(step)
        assert step.rating is None and sentence(step).endswith(".")
        if step.technique == "probe":
            chain = step.pattern[:-1]
            shorter = (chain[:at] + chain[at + 1 :] for at in range(1, len(chain)))
            assert not any(map(player.refutes, shorter))
        player.follow(step)
        used.add(step.technique)
    assert len(player.filled) == len(player.marks)
    level = [level for level in LEVELS if any(re.fullmatch(LEVELS[level], t) for t in used)][-1]
    rated = rate(PUZZLES[name])
    assert (rated.rating, rated.level) == (None, level)
    assert rated.technique in used | {"probe"} and re.fullmatch(LEVELS[level], rated.technique)


@pytest.mark.parametrize(
    "name", [name for name in PUZZLES if len(solution_of(PUZZLES[name])) < 100]
)
def test_a_player_without_marks_can_follow_each_hint_from_the_digits_alone(name):
    cells, plus, rules = PUZZLES[name].partition("+")
    player, entries = Player(PUZZLES[name]), list(cells)
    for _ in range(min(12, cells.count("."))):
        step = hint(PUZZLES[name], "".join(entries))
        marks = list(player.marks)
        for part in step, *step.then:
            own = part._replace(placements=()) if part.then else part
            assert player.accepts(own), sentence(step)
            player.follow(own, placing=False)
        player.marks = marks  # The strikes are forgotten.
        [(cell, digit)] = step.placements
        player.enter(cell, digit)
        entries[cell] = sat_grids.SYMBOLS[digit - 1]


@pytest.mark.parametrize(
    "said",
    [  # Each was worked out again from the cages of its example.
        "Last cell in a cage: the cage at r3c2 makes 5, of which its filled cells have 2, "
        "so r3c2 is 3.",
        "Rule of 45: box 7 must make 45, and the cages that cover it make 54, "
        "which leaves 9 for r6c3, so r6c3 is 9.",
    ],
)
def test_a_sentence_gives_a_killers_arithmetic(said):
    assert said in map(sentence, explain(EXAMPLES[said.partition(":")[0].lower()]))


def test_the_rule_of_45_counts_only_the_cages_that_have_sums():
    told = []
    for puzzle in SUMLESS.values():
        _, _, units, cages = sat_grids.model(puzzle)
        for step in (step for step in explain(puzzle) if step.technique == "rule of 45"):
            inside = {cell for unit in step.units for cell in units[unit]}
            which, made = re.search(
                r"the cages (.*?) (?:it|them) make (\d+)", sentence(step)
            ).groups()
            counts = inside.intersection if which == "that cover" else inside.issuperset
            sums = [total for cage, total in cages if counts(cage)]
            assert int(made) == sum(sums) and (0 in sums) == (which == "with sums wholly in")
            told.append(which)
    assert set(told) == {"that cover", "wholly in", "with sums wholly in"}


@pytest.mark.parametrize("name", PUZZLES)
def test_a_floor_changes_no_grade_above_it(name):
    digits, rules = read(PUZZLES[name])
    masks = [1 << digit if digit else (2 << rules.size) - 2 for digit in digits]
    tenths = {row.name: row.tenths for row in LADDER}
    taken = [tenths.get(step.technique, 0) for step in explain(PUZZLES[name])]
    for floor in (0, 15, 24, 49):
        expected = max(floor, *taken) if all(taken) else 0
        assert run(grade_grid(rules, masks, floor=floor)) == expected


def test_a_board_gives_the_same_steps(port):
    puzzles = [EXAMPLES["hidden single in a cage"], KINDS["7x7 jigsaw"], KINDS["12x12"]]
    code = f"""
from nanodoku import explain
from nanodoku.sentences import sentence
give([[sentence(step) for step, _ in zip(explain(puzzle), range(12))] for puzzle in {puzzles!r}])
"""
    here = [list(map(sentence, itertools.islice(explain(puzzle), 12))) for puzzle in puzzles]
    assert on_board(port, code) == [here]


def test_a_job_gives_the_same_hint_in_many_steps():
    job, steps = HintJob(KINDS["9x9 killer"]), 1
    while not job.step():
        steps += 1
    assert steps > 20 and job.result[:-1] == hint(KINDS["9x9 killer"])[:-1]

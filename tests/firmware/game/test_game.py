"""Game, held against a plain model of it."""

import collections
import copy
import functools
import itertools
import linecache
import math
import random
import re
import sys

import pytest

from nanodoku.game import Game
from nanodoku_host.connect import ports
from nanodoku_host.install import build
from oracle import PEERS, sat_solutions
from other_grids import KINDS, SOLUTIONS
from samples import BUILT_IN, CLASH, EMPTY, ESCARGOT, SOLUTION, on_board
from terminal import Terminal

OPEN = [cell for cell in range(81) if BUILT_IN[cell] == "."]
GIVEN = BUILT_IN.index("5")


class Model:
    """Digits, sets of marks, and a whole copy of both for each move."""

    def __init__(self):
        self.digits, self.marks = list(BUILT_IN), [set() for _ in range(81)]
        self.past, self.future, self.checkpoints = [], [], []

    def state(self):
        return list(self.digits), [copy.copy(marks) for marks in self.marks]

    def do(self, verb, *arguments):
        before = self.state()
        result = getattr(self, verb)(*arguments)
        if verb not in ("undo", "redo") and self.state() != before:
            self.past, self.future = [*self.past, before][-100:], []
        return result

    def enter(self, cell, digit):
        if BUILT_IN[cell] != ".":
            return "refused"
        self.digits[cell], self.marks[cell] = str(digit or "."), set()
        for peer in PEERS[cell]:
            self.marks[peer].discard(digit)

    def mark(self, cell, digit):
        if self.digits[cell] != ".":
            return "refused"
        self.marks[cell] ^= {digit}

    def fill_marks(self):
        for cell in OPEN:
            if self.digits[cell] == ".":
                seen = {self.digits[peer] for peer in PEERS[cell]}
                self.marks[cell] = {digit for digit in range(1, 10) if str(digit) not in seen}

    def restart(self):
        self.digits, self.marks = Model().state()

    def checkpoint(self):
        self.checkpoints.append(self.state())

    def go_back(self):
        if not self.checkpoints:
            return False
        self.digits, self.marks = self.checkpoints.pop()
        return True

    def undo(self):
        return self.travel(self.past, self.future)

    def redo(self):
        return self.travel(self.future, self.past)

    def travel(self, source, target):
        if not source:
            return False
        target.append(self.state())
        self.digits, self.marks = source.pop()
        return True

    def view(self):
        digits = self.digits
        filled = [cell for cell in range(81) if digits[cell] != "."]
        return [
            "".join(digits),
            [sum(1 << digit for digit in marks) for marks in self.marks],
            [cell for cell in filled if any(digits[p] == digits[cell] for p in PEERS[cell])],
            [cell for cell in filled if digits[cell] != SOLUTION[cell]],
            [max(0, 9 - digits.count(digit)) for digit in "123456789"],
            "".join(digits) == SOLUTION,
        ]


# The same text plays under CPython and on a board.
PLAYER = f"""
from nanodoku.game import Game
def play(script):
    game = Game({BUILT_IN!r})
    for verb, *arguments in script:
        try:
            if verb == "reload":
                game, result = Game.load(game.save()), None
            else:
                result = getattr(game, verb)(*arguments)
        except ValueError:
            result = "refused"
        clashes, left = game.conflicts(), [game.remaining(digit) for digit in range(1, 10)]
        yield [result, game.digits, game.marks, clashes, game.mistakes(), left, game.solved]
"""


def random_script(seed, length):
    rng, script = random.Random(seed), []
    cells = rng.sample(range(81), rng.choice([6, 30, 81]))
    verbs = "enter mark fill_marks undo redo reload checkpoint go_back restart".split()
    weights = [40, 40, 3, rng.choice([1, 8]), 3, 4, 2, rng.choice([0.5, 2]), 0.3]
    while len(script) < length:
        [verb] = rng.choices(verbs, weights)
        cell = rng.choice(cells)
        if verb == "enter":
            script.append([verb, cell, rng.choice([0, int(SOLUTION[cell]), rng.randrange(1, 10)])])
        elif verb == "mark":
            script.append([verb, cell, rng.randrange(1, 10)])
        else:
            script += [[verb]] * (rng.randrange(1, 5) if verb in ("undo", "redo") else 1)
    ending = [["undo"]] * 102 + [["reload"]] + [["redo"]] * 102 + [["go_back"]] * 9
    return script + ending + [["enter", cell, int(SOLUTION[cell])] for cell in OPEN]


def expected(script):
    model = Model()
    return [[None if move == ["reload"] else model.do(*move), *model.view()] for move in script]


@pytest.mark.parametrize("seed", range(12))
def test_a_game_is_its_model_over_random_moves_undos_saves_and_loads(seed):
    script, scope = random_script(seed, 400), {}
    exec(PLAYER, scope)
    right = expected(script)
    for move, got, wanted in zip(script, scope["play"](script), right, strict=True):
        assert got == wanted, move
    assert right[-1][-1]


def test_so_it_is_on_micropython():
    script = random_script(12, 400)
    seen = on_board(ports.VIRTUAL, PLAYER + f"for view in play({script}): give(view)")
    assert seen == expected(script)


def test_a_hundred_moves_can_be_undone_and_redone_after_a_load():
    game, seen = Game(BUILT_IN), []
    for move in range(130):
        seen.append(game.marks)
        game.mark(OPEN[move % 50], move % 9 + 1)
    last, game = game.marks, Game.load(game.save())
    for marks in seen[:-101:-1]:
        assert game.undo() and game.marks == marks
    game = Game.load(game.save())
    assert sum(iter(game.redo, False)) == 100 and game.marks == last


def test_a_checkpoint_keeps_what_hints_have_struck():
    game = Game(ESCARGOT)
    while not (step := game.hint(True)).eliminations:
        game.apply(step)
    game.apply(step)
    game.checkpoint()
    following = game.hint(True)
    game.restart()
    game = Game.load(game.save())
    assert game.go_back() and game.hint(True) == following != step


def test_there_is_a_most_checkpoints():
    game = Game(BUILT_IN)
    for _ in range(255):
        game.checkpoint()
    with pytest.raises(ValueError, match="at most 255"):
        game.checkpoint()
    assert Game.load(game.save()).checkpoints == 255


@pytest.mark.parametrize("verb", ["enter", "fill_marks", "restart", "go_back", "undo", "redo"])
def test_a_game_that_is_interrupted_anywhere_saves_as_before_or_after(verb):
    """As on a board, where Ctrl-C rises at a loop's jump, and a MemoryError at an allocation."""

    def prepared():
        game = Game(BUILT_IN)
        game.enter(0, 8)
        game.checkpoint()
        game.enter(0, 7)
        game.fill_marks()
        game.enter(2, 4)
        if verb in ("redo", "fill_marks"):
            game.undo()
            game.undo()
        return game, functools.partial(getattr(game, verb), *[2, 6] * (verb == "enter"))

    def interrupt(frame, event, _):
        line = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
        if event == "line" and re.search(r"while |for |append|array\(", line) and not next(fuse):
            raise KeyboardInterrupt
        return interrupt

    game, move = prepared()
    states = [(game.digits, game.marks)]
    move()
    states.append((game.digits, game.marks))
    interruptions = 0
    for length in [*range(12), *range(12, 600, 37)]:
        fuse, (game, move), tracer = itertools.count(length, -1), prepared(), sys.gettrace()
        sys.settrace(interrupt)
        try:
            move()
        except KeyboardInterrupt:
            interruptions += 1
        finally:
            sys.settrace(tracer)
        loaded = Game.load(game.save())
        assert (loaded.digits, loaded.marks) in states
    assert interruptions > 2


def test_a_cage_without_a_sum_only_repeats_no_digit():
    game = Game(BUILT_IN + "+killer=a" + 39 * "." + "a" + 40 * "." + "-0")
    game.enter(0, int(SOLUTION[0]))
    game.fill_marks()
    assert not game.conflicts() and not game.marks[40] & 1 << int(SOLUTION[0])
    game.enter(40, int(SOLUTION[0]))
    assert {0, 40} <= set(game.conflicts())


@pytest.mark.parametrize(
    ("verb", "arguments", "reason"),
    [
        ("enter", (GIVEN, 1), "r1c2 is a given"),
        ("enter", (GIVEN, 0), "r1c2 is a given"),
        ("mark", (GIVEN, 1), "r1c2 is a given"),
        ("mark", (0, 2), "r1c1 is filled"),
        *(("enter", (cell, 1), "from 0 to 80") for cell in (-1, 81, "2", 2.0, None)),
        *(("enter", (2, digit), "from 0 to 9") for digit in (-1, 10, "1", 1.0, None)),
        ("mark", (2, 0), "from 1 to 9"),
        ("remaining", (0,), "from 1 to 9"),
        *(("apply", (step,), "not a step") for step in (None, (), "r1c1=1")),
    ],
)
def test_bad_arguments_leave_the_game_as_it_was(verb, arguments, reason):
    game = Game(BUILT_IN)
    game.enter(0, 1)
    game.mark(2, 6)
    game.undo()
    before = game.save()
    with pytest.raises(ValueError, match=reason):
        getattr(game, verb)(*arguments)
    assert game.save() == before


def test_only_a_puzzle_with_one_solution_is_played():
    for puzzle, reason in (EMPTY, "more than one"), (CLASH, "r1c1 and r2c1"), ("12", "81 cells"):
        with pytest.raises(ValueError, match=reason):
            Game(puzzle)
    game = Game(BUILT_IN.replace(".", "0").encode())
    assert (game.puzzle, [game.solution]) == (BUILT_IN, sat_solutions(BUILT_IN))


def test_a_candidate_grids_masks_become_marks():
    masks = [0b110, *(0x3FE if digit == "." else 1 << int(digit) for digit in BUILT_IN[1:])]
    game = Game.load(Game(masks).save())
    assert (game.digits, game.marks) == (BUILT_IN, [0b110] + 80 * [0])


def test_a_game_that_asks_for_no_hints_needs_none_of_their_code():
    """It plays and saves on a board that has lost them, as it has the code for other grids."""
    files = build.source_tree()
    needless = [path for path in files if re.search("hints|ladder|techniques|words|rules", path)]
    program = PLAYER + f"print('views:', len(list(play({random_script(0, 50)}))), 'end')"
    files = {path: files[path] for path in files.keys() - needless} | {"main.py": program.encode()}
    with ports.powered(ports.VIRTUAL, files) as device:
        said = Terminal(device).type("", ">>> ")
    assert len(needless) > 5 and f"views: {len(random_script(0, 50))} end" in said


def groups_in(puzzle):
    """Every group of cells that repeats no digit, and each cage with its sum, from the text."""
    cells, *parts = puzzle.split("+")
    size, parts = math.isqrt(len(cells)), dict((part + "=").split("=")[:2] for part in parts)
    high = {4: 2, 6: 2, 9: 3, 12: 3, 16: 4}[size]
    labels, *sums = parts.get("killer", "").split("-")
    groups = collections.defaultdict(set)
    for cell in range(len(cells)):
        row, column = divmod(cell, size)
        box = parts["jigsaw"][cell] if "jigsaw" in parts else (row // high, column * high // size)
        keys = [("row", row), ("column", column), ("box", box)]
        keys += ["falling"] if "x" in parts and row == column else []
        keys += ["rising"] if "x" in parts and row + column == size - 1 else []
        keys += [("window", row // 4, column // 4)] * (
            "windoku" in parts and row % 4 * (column % 4) > 0
        )
        for key in keys + [("cage", label) for label in labels[cell : cell + 1]]:
            groups[key].add(cell)
    cages = [groups["cage", label] for label in dict.fromkeys(labels)]
    return list(groups.values()), list(zip(cages, map(int, sums), strict=True))


@pytest.mark.parametrize("puzzle", SOLUTIONS, ids=KINDS)
def test_every_kind_of_grid_is_played_by_its_own_rules(puzzle):
    game, rng = Game(puzzle), random.Random(1)
    (groups, cages), size, seen = groups_in(puzzle), game.size, []
    peers = [set().union(*(g for g in groups if cell in g)) - {cell} for cell in range(size**2)]
    blanks = [cell for cell in range(size**2) if puzzle[cell] == "."]
    assert (game.puzzle, game.solution) == (puzzle, SOLUTIONS[puzzle])
    game.fill_marks()
    for cell in rng.sample(blanks, 20):
        seen.append((game.digits, game.marks))
        game.enter(cell, rng.randint(1, size))
        digits = [int(symbol.replace(".", "0"), 17) for symbol in game.digits]
        assert digits == [game.digit(cell) for cell in range(size**2)]
        assert game.remaining(size) == max(0, size - digits.count(size))
        free = [set(range(1, size + 1)) - {digits[peer] for peer in its} for its in peers]
        marks = [
            0 if digit else sum(1 << d for d in left)
            for digit, left in zip(digits, free, strict=True)
        ]
        assert game.marks == marks
        clashes = {cell for cell, digit in enumerate(digits) if digit and digit not in free[cell]}
        for cage, total in cages:
            held = [digits[cell] for cell in cage]
            if sum(held) + held.count(0) > total or (all(held) and sum(held) != total):
                clashes |= {cell for cell in cage if digits[cell]}
        assert game.conflicts() == sorted(clashes)
        game.fill_marks()  # Which has nothing to change
    game = Game.load(game.save())
    assert clashes and all(
        game.undo() and (game.digits, game.marks) == state for state in seen[::-1]
    )
    with pytest.raises(ValueError, match=f"from 0 to {size}"):
        game.enter(blanks[0], size + 1)
    for cell in blanks:
        game.enter(cell, int(SOLUTIONS[puzzle][cell], 17))
    assert game.solved and not game.conflicts() and not game.mistakes()


def test_clashing_givens_are_named_by_the_grids_own_rows():
    with pytest.raises(ValueError, match="r2c1 and r2c6 clash"):
        Game(6 * "." + "1....1" + 24 * ".")

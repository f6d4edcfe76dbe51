"""The viper loops of the ladder, call by call against the same source run by CPython."""

from rungs import EXAMPLES, rated
from samples import ESCARGOT, TRAPS, on_board, plain, random_puzzle

EASIEST = """
def easiest(position):
    def work():
        return (yield from ladder.easiest(position)) or False
    return ladder.run(work())
"""

# Every scan's answer and the sheet itself, at each of a puzzle's first steps.
SCANS = """
from array import array
from nanodoku import hints, kernels, ladder
from nanodoku.techniques.classic import members
def trace(puzzle, steps):
    scans, patterns = kernels.load("scans"), kernels.load("patterns")
    position = hints.Attempt(puzzle, None, None).position(False)
    sheet, links = position.sheet, array("I", bytes(4 * 4 * 27))
    yield [scans.single(sheet, *words) for words in ((0, 81), (81, 324), (324, 351))]
    for _ in range(steps):
        scans.fill(sheet, 0)
        seen = [list(sheet)]
        for direct in (False, True):
            seen += [scans.locked(sheet, start, 36, direct) for start in (0, 9, 18, 27)]
            for start in range(0, 72, 9):
                seen += [scans.subset(sheet, start, start + 9, size, direct) for size in (2, 3, 4)]
        for digit in range(1, 10):
            used = patterns.list_links(sheet, digit, links)
            seen += [list(links[:used]), patterns.link_pair(sheet, digit, links, used)]
        seen += [patterns.wing(sheet, size) for size in (2, 3)]
        for cell in range(0, 81, 4):
            for digit in members(sheet[cell])[:1]:
                seen.append(scans.place(sheet[:], cell, digit))
        yield seen
        move = easiest(position)
        if not move:
            break
        position.play(move)
"""

# What each loop of the chains makes of a puzzle, where the ladder below 5.0 leaves it.
CHAINS = """
from array import array
from nanodoku import hints, kernels, ladder
from nanodoku.techniques.deep.claims import each_claim
from nanodoku.kernels.chains import CLAIMS, DYNAMIC, IN_CELLS, LAST_PLACES
def trace(puzzle, stride):
    kernel = kernels.load("chains")
    position = hints.Attempt(puzzle, None, None).position(False)
    sheet = position.sheet
    while True:
        move = easiest(position)
        if not move:
            break
        position.play(move)
    yield [kernel.doomed(sheet, digit) for digit in range(1, 10)]
    yield [kernel.wings(sheet, unit, 4 + unit % 4) for unit in range(27)]
    yield [kernel.exclusion(sheet, c, 2 + c % 2) for c in range(0, 81, 5) if sheet[c] > 1]
    record, queue, found = [array("H", bytes(2 * CLAIMS)) for _ in range(3)]
    common = array("I", bytes(4 * CLAIMS))
    mixed = LAST_PLACES | IN_CELLS
    for claim in list(each_claim(sheet))[::stride]:
        seen = []
        for rules in (LAST_PLACES, IN_CELLS, mixed, LAST_PLACES | DYNAMIC, mixed | DYNAMIC):
            common[0] = 0
            for start in (claim ^ 1, claim):
                clash = kernel.spread(record, sheet[:], queue, start, rules, 4 + claim % 23)
                count = kernel.grounds(record, sheet, found, queue[queue[0] - 1], 5 + claim % 30)
                seen += [clash, list(found[:count]), [record[one] for one in queue[1 : queue[0]]]]
                seen.append(list(common[: kernel.sift(record, queue, common, clash, 12) + 1]))
            seen.append(rules & DYNAMIC or kernel.cycle(record, sheet, queue, found, rules))
        yield seen
"""


def check_twins(port, tracer, puzzles, argument):
    code = f"""
for puzzle in {puzzles}:
    for seen in trace(puzzle, {argument}): give(seen)
give([why for kernel, why in nanodoku.passed_over if kernel == "viper"])
"""
    *traces, passed_over = on_board(port, EASIEST + tracer + code)
    exec(EASIEST + tracer, here := {})
    assert passed_over == []
    assert traces == plain([seen for puzzle in puzzles for seen in here["trace"](puzzle, argument)])


def test_the_viper_scans_equal_the_plain_ones(port):
    puzzles, steps = [EXAMPLES[18][0]], 2
    if port == "virtual":  # With clashes and dead ends too: viper checks no bounds.
        puzzles, steps = [row[0] for row in EXAMPLES + TRAPS], 3
        puzzles += map(random_puzzle, range(30))
    check_twins(port, SCANS, puzzles, steps)


def test_the_viper_chains_equal_the_plain_ones(port):
    rows = rated("ladder-deep.txt")[:: 3 if port == "virtual" else 20]
    check_twins(port, CHAINS, [row[0] for row in rows] + [ESCARGOT], 17)

"""The ladder from 5.0 up, held against Sukaku Explainer's ratings, a SAT solver and the rules."""

import functools
import itertools
import re

import pytest

import nanodoku
from nanodoku import deep_ladder, explain, hint, ladder, rate, techniques
from nanodoku.deep_ladder import ROWS, DeepStep
from nanodoku.hints import _step, as_dict
from nanodoku.rating import grade
from nanodoku.sentences import sentence
from nanodoku_host.records import Step
from oracle import PEERS, UNITS, sat_solutions
from rungs import BY_NAME, EXAMPLES, QUESTIONS, each, follows, path, rated
from samples import BUILT_IN, ESCARGOT, TRAPS, on_board, plain

DEEP = rated("ladder-deep.txt")
PUZZLE = {technique: puzzle for puzzle, _, technique in DEEP}
RARE = {"X-cycle", "X-chain", "ring of four strong links"}  # Easier rows find nearly all of these.


def frozen(value):
    return tuple(map(frozen, value)) if isinstance(value, list) else value


@functools.cache
def paths():
    """The steps and sentences of each example, from the virtual board: CPython takes longer."""
    code = f"""
from nanodoku.sentences import sentence
for puzzle in {[row[0] for row in DEEP]}:
    give([puzzle, [[list(step), sentence(step)] for step in nanodoku.explain(puzzle, True)]])
"""
    return {
        puzzle: {DeepStep(*frozen(step)): words for step, words in told}
        for puzzle, told in on_board("virtual", code)
    }


def cell_of(name):
    return 9 * int(name[1]) + int(name[3]) - 10


def read_aloud(words, sets):
    """Follow a chain's sentence as a player would. Returns each branch's claims."""
    cell = r"r\dc\d"
    phrase = rf"""(?P<word>[Ii]f|as|yet|case)\ (?P<said>{cell})\ is\ (?P<no>not\ )?(\d)
        | (?P<only>{cell})\ can\ only\ be\ (\d)
        | (?P<kind>row|column|box)\ (?P<n>\d)\ has\ its\ (\d)\ in\ (?P<place>{cell})
        | (?P<losers>(?:{cell}(?:,\ |\ and\ )?)+)\ (?:is|are)\ not\ (\d)"""
    branches = []
    for said in re.finditer(phrase, words[re.search("[Ii]f ", words).start() :], re.VERBOSE):
        digit = int(next(n for n in said.group(4, 6, 9, 12) if n))
        if said["word"]:
            claim = (cell_of(said["said"]), digit, int(not said["no"]))
            if said["word"].lower() == "if":
                branches.append([claim])
            assert all(claim in b for b in branches[0 if said["word"] == "case" else -1 :])
            continue
        known = branches[-1]
        for loser in map(cell_of, re.findall(cell, said["losers"] or "")):
            assert any(
                holds and (d != digit if c == loser else d == digit and c in PEERS[loser])
                for c, d, holds in known
            )
            known.append((loser, digit, 0))
        if not said["losers"]:
            last = cell_of(said["only"] or said["place"])
            choices = {(last, d) for d in sets[last]}
            if said["kind"]:
                unit = UNITS[9 * ["row", "column", "box"].index(said["kind"]) + int(said["n"]) - 1]
                choices = {(c, digit) for c in unit if digit in sets.get(c, ())}
            assert {one for one in choices if (*one, 0) not in known} <= {(last, digit)} <= choices
            known.append((last, digit, 1))
    return branches


def check(step, words, sets):
    """The step follows from its pattern, and its sentence gives the links of its chain in order."""
    left = {(cell, digit) for cell in sets for digit in sets[cell]}
    assert {*step.pattern, *step.eliminations} <= left and follows(step, sets), step
    assert words.lower().startswith(step.technique.lower() + ": ")
    if not re.search("chain|cycle|Nishio", step.technique):
        return
    branches = read_aloud(words, sets)
    effects = [effect for effect, _ in itertools.groupby(link[1] for link in step.links)]
    assert effects == [e for e, _ in itertools.groupby(c for b in branches for c in b[1:])]
    starts = {branch[0][:2] for branch in branches}
    if "forcing" in step.technique:
        assert "double" in step.technique or any(starts == q & left for q in QUESTIONS)
    elif "cycle" in step.technique:
        ((first, *_, last),) = branches
        pairs = [(a, b, int(d)) for a, b, d in re.findall(r"(r\dc\d) or (r\dc\d) is (\d)", words)]
        assert first == last
        for cell, digit in step.eliminations:
            assert any(d == digit and {cell_of(a), cell_of(b)} <= PEERS[cell] for a, b, d in pairs)
    else:
        ((*earlier, (cell, digit, holds)),) = branches
        assert (cell, digit, 1 - holds) in earlier


@each(DEEP)
def test_every_step_follows_from_its_pattern_and_its_words(puzzle, rating, technique):
    (solution,), told = sat_solutions(puzzle), paths()[puzzle]
    for step, sets in path(puzzle, told):
        assert all(solution[cell] == str(digit) for cell, digit in step.placements)
        assert all(solution[cell] != str(digit) for cell, digit in step.eliminations)
        if step.rating >= 5:
            check(step, told[step], sets)
            assert told[step] == sentence(step) == sentence(Step.of(plain(as_dict(step))))
    assert max(step.rating for step in told) == rating
    assert technique in {step.technique for step in told}


def test_every_row_has_an_example():
    assert {row.name for row in ROWS if row.tenths >= 50} - set(PUZZLE) == RARE


def test_finders_are_sound_where_easier_ones_would_come_first():
    seen = set()
    for puzzle in map(BY_NAME.get, ("X-Wing", "Swordfish", "kite", "XY-Wing")):
        sets = next(sets for step, sets in path(puzzle) if step.rating > 3)
        masks = [sum(1 << d for d in sets.get(cell, ())) for cell in range(81)]
        givens = bytes(46 if c in sets else ord(d) for c, d in enumerate(*sat_solutions(puzzle)))
        sheet = techniques.new_sheet(givens, techniques.array("H", masks))
        for row in (row for row in ROWS if row.tenths >= 50):
            if move := ladder.run(ladder.easiest(sheet, 999, 0, [row])):
                step = _step(move, True)
                check(step, sentence(step), sets)
                seen.add(step.technique)
    assert seen >= RARE


@pytest.mark.parametrize("file", ["rated-deep.txt", "rated-fresh.txt"])
def test_ratings_are_sukaku_explainers(file):
    rows = rated(file)[::8]
    code = f"for p in {[row[0] for row in rows]}: give(list(nanodoku.rate(p, True)))"
    assert [ours[1::3] for ours in on_board("virtual", code)] == [[row[1], False] for row in rows]


def test_every_runtime_gives_the_same_ratings_hints_and_words(port):
    names = "ring of three strong links,BUG type 3,aligned pair exclusion,mixed cycle,Nishio"
    puzzles = [PUZZLE[name] for name in names.split(",")]
    code = f"""
from nanodoku.hints import as_dict
from nanodoku.sentences import sentence
for puzzle in {puzzles}:
    step = [step for step in nanodoku.explain(puzzle, True) if step.rating >= 5][-1]
    give([list(nanodoku.rate(puzzle, True)), as_dict(step), sentence(step)])
give("nanodoku.kernels.deep_viper" in __import__("sys").modules)
"""
    steps = [[s for s in explain(puzzle, True) if s.rating >= 5][-1] for puzzle in puzzles]
    here = [[rate(p, True), as_dict(s), sentence(s)] for p, s in zip(puzzles, steps, strict=True)]
    assert on_board(port, code) == plain([*here, True])


# What each loop of the kernel makes of a puzzle, where the ladder below 5.0 leaves it.
TRACE = """
from nanodoku import ladder, techniques
from nanodoku.techniques.deep import kernel, spreading
def trace(puzzle):
    sheet = techniques.new_sheet(puzzle.encode())
    ladder.run(ladder.climb(sheet, 49))
    yield [kernel.doomed(sheet, digit) for digit in range(1, 10)]
    yield [kernel.wings(sheet, unit, 4 + unit % 4) for unit in range(27)]
    yield [kernel.exclusion(sheet, c, 2 + c % 2) for c in range(0, 81, 5) if sheet[c] > 1]
    claims, record, queue = spreading(sheet)
    kept = queue[:]
    for claim in claims[::17]:
        seen = []
        for rules in (0xEE, 0xF1, 0xFF, 0x1EE, 0x1FF):
            for start in (claim - 1, claim):
                clash = kernel.spread(record, sheet[:], queue, start, rules, 4 + claim % 23)
                seen += [clash, [record[queue[n]] for n in range(1, queue[0])]]
                seen.append(list(kept[: kernel.sift(record, queue, kept, clash, 6) + 1]))
            seen.append(rules < 256 and kernel.cycle(record, sheet, queue, rules))
        yield seen
"""


def test_the_viper_kernel_equals_the_plain_one(port):
    puzzles = [row[0] for row in DEEP[:: 3 if port == "virtual" else 20]] + [ESCARGOT]
    code = f"give(kernel.__name__)\nfor p in {puzzles}:\n for seen in trace(p): give(seen)"
    name, *traces = on_board(port, TRACE + code)
    exec(TRACE, here := {})
    assert (name, here["kernel"].__name__ + "_viper") == 2 * ("nanodoku.kernels.deep_viper",)
    assert traces == plain([seen for puzzle in puzzles for seen in here["trace"](puzzle)])


def test_below_five_deep_changes_nothing():
    for puzzle, _, _ in EXAMPLES[:-1:4]:
        assert rate(puzzle, True) == (*rate(puzzle), False)
        assert list(explain(puzzle, True)) == [(*step, ()) for step in explain(puzzle)]
    for puzzle, status, _ in (row for row in TRAPS if row[1] != "solved"):
        assert rate(puzzle, True) == (status, None, None, None, False)
        assert hint(puzzle, deep=True) == (*hint(puzzle), ())


def test_the_deep_ladder_loads_only_when_asked_for():
    code = f"""
from nanodoku.sentences import sentence
def loaded(): give([name for name in __import__("sys").modules if "deep" in name])
nanodoku.rate({BUILT_IN!r}), nanodoku.generate(1, "diabolical")
nanodoku.generate(1, ratings=(2, 4.9))
list(map(sentence, nanodoku.explain({BUILT_IN!r})))
loaded()
nanodoku.rate({BUILT_IN!r}, True)
loaded()
"""
    shallow, deep = on_board("virtual", code)
    assert shallow == [] and "nanodoku.deep_ladder" in deep
    assert "nanodoku.deep_sentences" not in deep


def test_past_the_last_technique_a_rating_is_a_lower_bound():
    famous = [row[0] for row in TRAPS[11:15]]  # Their published ratings are 10.5 and more.
    code = f"""
from nanodoku import ladder, rating
for puzzle in {famous}:
    give([list(nanodoku.rate(puzzle, True)), ladder.run(rating.grade(puzzle, 999, True))])
give([step.technique for step in nanodoku.explain({ESCARGOT!r}, True) if not step.rating])
"""
    *ratings, unrated = on_board("virtual", code)
    assert ratings == 4 * [[["solved", 9.0, "diabolical", None, True], 0]]
    assert "reveal" in unrated


def test_a_hint_that_runs_on_for_long_leaves_out_patterns_but_no_strike():
    puzzle = ".5.9.86..8....6..7..6.2......9....7.2.3...8.9.1....4......3.7..93.8...64..56.4.3."
    code = f"""
from nanodoku.sentences import sentence
step = nanodoku.hint({puzzle!r}, deep=True)
give([[list(later), sentence(later)] for later in step.then])
give([list(one) for _, one in zip(range(len(step.then) + 1), nanodoku.explain({puzzle!r}, True))])
"""
    then, (_, *whole) = on_board("virtual", code)
    assert 100 < sum(len(step[6]) for step, _ in then) < 125 < sum(len(step[6]) for step in whole)
    for (step, words), full in zip(then, whole, strict=True):
        assert step in (full, [*full[:3], [], [], [], [], *full[7:10], []])
        assert ("is left out here, so " in words) == (step != full)


def test_past_the_budget_a_rating_is_a_lower_bound(monkeypatch):
    puzzle = PUZZLE["aligned pair exclusion"]
    first, _ = (step for step in paths()[puzzle] if step.rating >= 5)
    monkeypatch.setattr(deep_ladder, "BUDGET", 1)
    assert rate(puzzle, True) == ("solved", first.rating, "diabolical", first.technique, True)
    assert ladder.run(grade(puzzle, 999, True)) == 0


def test_grades_stop_at_their_ceilings_and_may_take_turns():
    rows = [row for row in DEEP if row[1] < 8]
    code = f"""
from nanodoku.rating import grade
jobs = [grade(p, round(10 * r) - less, True) for p, r, _ in {rows} for less in (0, 1)]
done = {{}}
while len(done) < len(jobs):
    for n, job in enumerate(jobs):
        try:
            n in done or next(job)
        except StopIteration as stop:
            done[n] = stop.value
give([done[n] for n in sorted(done)])
"""
    assert on_board("virtual", code) == [[x for _, r, _ in rows for x in (round(10 * r), 0)]]


def test_long_work_calls_idle_and_can_be_interrupted(monkeypatch):
    puzzle, pauses = PUZZLE["Nishio"], itertools.count()

    def idle():
        if next(pauses) == 200:
            raise KeyboardInterrupt

    monkeypatch.setattr(nanodoku, "idle", idle)
    with pytest.raises(KeyboardInterrupt):
        rate(puzzle, True)
    assert rate(puzzle, True).rating == 7.7 and next(pauses) > 400

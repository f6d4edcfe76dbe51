"""The ladder from 5.0 up, held against Sukaku Explainer's ratings, a SAT solver and the rules."""

import functools
import itertools
import re
import sys

import pytest

import nanodoku
from nanodoku import explain, hint, ladder, rate
from nanodoku.hints import Step, as_dict, step_of
from nanodoku.rating import grade
from nanodoku.sentences import sentence
from nanodoku.techniques.classic.position import ClassicPosition
from nanodoku.techniques.deep import LADDER, claims
from nanodoku_host import lessons
from oracle import PEERS, UNITS, sat_solutions
from rungs import BY_NAME, EXAMPLES, QUESTIONS, each, follows, path, rated
from samples import ESCARGOT, TRAPS, on_board, plain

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
        puzzle: {Step(*frozen(step)): words for step, words in told}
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
            assert told[step] == sentence(step)
    assert max(step.rating for step in told) == rating
    assert technique in {step.technique for step in told}


@pytest.mark.parametrize("name", [row.name for row in LADDER])
def test_the_step_that_a_rows_lesson_shows_follows_from_its_pattern(name):
    lesson = lessons.find(name)
    steps = lesson.path()
    step, sets = next(pair for pair in path(lesson.example, steps) if pair[0] is steps[-1])
    assert step.technique == name
    check(step, sentence(step), sets)


def found_or_false(position):
    return (yield from ladder.easiest(position)) or False


def test_finders_are_sound_where_easier_ones_would_come_first():
    seen = set()
    for puzzle in map(BY_NAME.get, ("X-Wing", "Swordfish", "kite", "XY-Wing")):
        sets = next(sets for step, sets in path(puzzle) if step.rating > 3)
        masks = [sum(1 << d for d in sets.get(cell, ())) for cell in range(81)]
        (solution,) = sat_solutions(puzzle)
        cells = "".join("." if cell in sets else solution[cell] for cell in range(81))
        for row in (row for row in LADDER if row.tenths >= 50 and row.finder):
            position = ClassicPosition(cells.encode(), masks)
            position.deep, position.ladder = True, [row]
            if move := ladder.run(found_or_false(position)):
                step = step_of(None, move)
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
give([why for kernel, why in nanodoku.passed_over if kernel == "viper"])
"""
    steps = [[s for s in explain(puzzle, True) if s.rating >= 5][-1] for puzzle in puzzles]
    here = [[rate(p, True), as_dict(s), sentence(s)] for p, s in zip(puzzles, steps, strict=True)]
    assert on_board(port, code) == plain([*here, []])


def test_below_five_deep_changes_nothing():
    for puzzle, _, _ in EXAMPLES[:-1:4]:
        assert rate(puzzle, True) == rate(puzzle)
        assert list(explain(puzzle, True)) == list(explain(puzzle))
    for puzzle, status, _ in (row for row in TRAPS if row[1] != "solved"):
        assert rate(puzzle, True) == (status, None, None, None, False)
        assert hint(puzzle, deep=True) == hint(puzzle)


def test_the_deep_ladder_takes_heap_only_when_asked_for():
    code = f"""
import gc
from nanodoku.sentences import sentence
def heap():
    gc.collect()
    give(gc.mem_alloc())
heap()
nanodoku.generate(1, "diabolical"), nanodoku.generate(1, ratings=(2, 4.9))
list(map(sentence, nanodoku.explain({PUZZLE["Nishio"]!r})))
heap()
nanodoku.rate({PUZZLE["Nishio"]!r}, True)
heap()
"""
    start, shallow, deep = on_board("virtual", code)
    assert deep - shallow > (shallow - start) / 4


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


def test_only_a_short_heap_makes_a_long_hint_leave_out_patterns_and_it_says_so():
    puzzle = ".5.9.86..8....6..7..6.2......9....7.2.3...8.9.1....4......3.7..93.8...64..56.4.3."
    code = f"""
import gc
from nanodoku.sentences import each_sentence
def tell():
    step = nanodoku.hint({puzzle!r}, deep=True)
    for part, words in zip((step,) + step.then, each_sentence(step)):
        give([part.technique, part.eliminations, len(part.pattern), words])
    give(None)
tell()
hog = []
try:
    while True:
        hog.append(bytearray(20000))
except MemoryError:
    del hog[:2]
tell()
"""
    told = on_board("virtual", code)
    whole, short = told[: told.index(None)], told[told.index(None) + 1 : -1]
    assert len(whole) > 5 and all(size for _, _, size, _ in whole)
    assert [part[:2] for part in short] == [part[:2] for part in whole] and short != whole
    for part, full in zip(short, whole, strict=True):
        assert part == full or (part[2] == 0 and "left out here, for lack of memory" in part[3])


def test_past_the_budget_a_rating_is_a_lower_bound(monkeypatch):
    puzzle = PUZZLE["aligned pair exclusion"]
    first, _ = (step for step in paths()[puzzle] if step.rating >= 5)
    monkeypatch.setattr("nanodoku.rating.BUDGET", 1)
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


def test_ctrl_c_inside_a_plain_spread_leaves_no_claim_behind():
    sheet = ClassicPosition(ESCARGOT.encode(), None).sheet
    first, *_, last = claims.each_claim(sheet)
    kernel, counted = claims.kernel, itertools.count()

    def spread(claim, limit):
        rules = kernel.IN_CELLS | kernel.LAST_PLACES
        kernel.spread(claims.record, sheet, claims.queue, claim, rules, limit)
        return [claim for claim in range(kernel.CLAIMS) if claims.depth_of(claim)]

    def interrupt(frame, event, argument):
        if frame.f_code is kernel.spread.__code__ and next(counted) == 150:
            raise KeyboardInterrupt
        return interrupt

    claims.fit_queue(sheet)
    assert spread(last, 1) == [last]
    tracer = sys.gettrace()
    sys.settrace(interrupt)
    try:
        with pytest.raises(KeyboardInterrupt):
            spread(first, claims.LONGEST)
    finally:
        sys.settrace(tracer)
    assert spread(last, 1) == [last]

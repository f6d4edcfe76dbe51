"""A user's program that calls every name in the manual of the first release.

printed.txt is what that release printed for it, under CPython. It runs on a board as it is.
"""

import json
import os

import nanodoku
from nanodoku import (
    Game,
    GaveUp,
    Generation,
    count,
    deduce,
    explain,
    generate,
    hint,
    hints,
    ladder,
    pencil_marks,
    rate,
    rating,
    sentences,
    shuffle,
    solve,
)
from nanodoku.game import advice, degrees, screen
from nanodoku.sentences import sentence

EMPTY = 81 * "."
POINTING = "3...1.....6.8....98.....6711.6.74....7.....5...3..........3.8.....5.872....7.2..6"
CHAINS = ".5.3....9..81..........6.1.4.3..9.7.8.....5..6.5..4.2......7.3...12......2.9....4"
STEP = "status technique rating cells digits units pattern placements eliminations"


def plain(value):
    """The same text on every runtime: floats to one decimal, and any sequence as a list."""
    if isinstance(value, float):
        return f"{value:.1f}"
    if isinstance(value, (str, int, bool)) or value is None:
        return str(value)
    return "[" + " ".join([plain(item) for item in value]) + "]"


def show(label, record, fields=None):
    values = [getattr(record, field) for field in fields.split()] if fields else record
    print(label, plain(values))


def raises(kind, call, *arguments, **options):
    try:
        call(*arguments, **options)
    except kind:
        return True
    return False


def solving():
    masks = [0x3FE if cell == "." else 1 << int(cell) for cell in CHAINS]
    zeros = CHAINS.replace(".", "0").encode()
    for puzzle in CHAINS, zeros, bytearray(zeros), masks, EMPTY, "11" + 79 * ".":
        show("solve", solve(puzzle), "status solution other clash guesses")
    show("budget", solve(EMPTY, budget=1), "status solution")
    show("count", [count(CHAINS), count(EMPTY), count(EMPTY, limit=7, budget=20000)])
    show("errors", [raises(GaveUp, count, EMPTY, 2, 1), raises(ValueError, solve, "12")])
    for puzzle in CHAINS, "11" + 79 * ".":
        show("deduce", deduce(puzzle), "status candidates")
    show("kernel", [nanodoku.kernel in ("thumb", "viper", "plain"), nanodoku.prefer])
    show("passed over", isinstance(nanodoku.passed_over, list))
    calls = []
    quiet, nanodoku.idle = nanodoku.idle, lambda: calls.append(1)
    deduce(CHAINS)
    nanodoku.idle = quiet
    show("idle", bool(calls))
    print(nanodoku.text.framed(CHAINS))


def ratings_and_hints():
    for puzzle in POINTING, CHAINS, EMPTY:
        show("rate", rate(puzzle), "status rating level technique")
        show("deep", rate(puzzle, deep=True), "status rating level technique at_least")
    show("grade", [ladder.run(rating.grade(POINTING, ceiling=c)) for c in (20, 49)])
    show("grade deep", ladder.run(rating.grade(CHAINS, ceiling=99, deep=True)))
    marks = pencil_marks(POINTING)
    show("marks", [marks, hints.pencil_marks(POINTING, entries="..7" + 78 * ".", marks=None)])
    wrong = ".3" + 79 * "."
    for step in hint(POINTING), hint(POINTING, entries=wrong), hint(POINTING, marks=marks):
        show(sentence(step), step, STEP + " then")
    show("no step", hint(EMPTY), STEP)
    as_json = json.loads(json.dumps(hints.as_dict(hint(POINTING))))
    show("json", [as_json[field] for field in STEP.split()])
    for step in explain(POINTING):
        show(sentences.sentence(step), step, STEP)
    for step in explain(CHAINS, deep=True):
        if step.eliminations:
            show(sentence(step), step, STEP + " links")


def generating():
    for options in (
        {"seed": 5},
        {"seed": "20270101", "min_clues": 30},
        {"seed": "2027-01-01", "level": "hard", "symmetry": "rotate180"},
        {"seed": "May/2", "level": "beginner", "symmetry": "mirror"},
        {"seed": 1, "ratings": (2.6, 3.4), "budget": 500},
        {"seed": 9, "like": POINTING},
    ):
        show("generate", generate(**options), "puzzle solution seed")
    show("shuffle", shuffle(POINTING, 3))
    show("gave up", raises(GaveUp, generate, seed=0, ratings=(3.8, 3.8), budget=1))
    job = Generation(seed=2, level="medium")
    while not job.step():
        pass
    show("job", [job.attempt, job.percent, job.result.puzzle])
    job = Generation(seed=2)
    job.cancel()
    show("cancelled", raises(GaveUp, job.step))


def playing():
    game = Game(POINTING)
    step = game.hint(deep=False)
    show("game's hint", step, STEP)
    for degree in 1, 2, 3:
        words = [degrees.short(step, degree), degrees.sentence(step, degree)]
        show("degree", words + [degrees.cells(step, degree)])
    game.apply(step)
    game.enter(1, 3)
    game.mark(2, 7)
    show("game", game, "digits puzzle solution marks solved")
    show("checks", [game.conflicts(), game.mistakes(), game.remaining(3)])
    show("given", raises(ValueError, game.enter, 0, 1))
    game.fill_marks()
    show("undo", [game.undo(), game.undo(), game.redo()])
    game.save_file("sudoku.sav")
    for again in Game.load(game.save()), Game.load_file("sudoku.sav"):
        show("loaded", [again.redo(), again.redo(), again.digits, again.marks])
    os.remove("sudoku.sav")
    show("damaged", [raises(ValueError, Game.load, game.save()[:-1])])
    show("missing", raises(OSError, Game.load_file, "sudoku.sav"))
    show("notes", advice.from_notes(POINTING, EMPTY, 81 * [0], deep=False), STEP)
    show("screen", callable(screen.draw))


solving()
ratings_and_hints()
generating()
playing()

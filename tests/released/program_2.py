"""A user's program that calls the library's names that the second release's manual added.

printed_2.txt is what that release printed for it, under CPython. It runs on a board as it is.
"""

import json
import os

import nanodoku
from nanodoku import Game, GaveUp, Generation, HintJob, RatingJob, hint, hints, rate, solve
from nanodoku.drawing import pixels_needed
from nanodoku.game import degrees
from nanodoku.making.kinds import levels
from nanodoku.rules import canonical, read
from nanodoku.sentences import each_sentence, sentence

POINTING = "3...1.....6.8....98.....6711.6.74....7.....5...3..........3.8.....5.872....7.2..6"


def show(*values):
    print(json.dumps(values))


def finished(job):
    while not job.step():
        pass
    return job.result


def gives_up(job):
    try:
        job.step()
    except GaveUp:
        return True
    return False


def rules_as_data():
    puzzle = "0004............+killer=aab.ccb.........-3-4-7"
    digits, rules = read(puzzle)
    show(list(digits), rules.size, rules.variant, rules.box, rules.kinds, list(rules.regions))
    show([list(cells) for cells in rules.units], list(rules.peers(cell=5)), rules.unit_name(4))
    show([[list(cage.cells), cage.total] for cage in rules.cages])
    show(rules.write(digits=digits), canonical(puzzle=puzzle))
    show(levels(4), levels(size=4, variant="killer"), pixels_needed(size=9, variant="killer"))


def other_grids():
    for size, variant in (4, None), (6, "x+jigsaw"), (6, "killer"):
        level = levels(size, variant or "")[-1 if size == 4 else 2]
        puzzle = finished(Generation(seed=1, size=size, variant=variant, level=level)).puzzle
        rated = finished(RatingJob(puzzle=puzzle, deep=True))
        show(puzzle, solve(puzzle).solution, rated.level, rated.technique, rated == rate(puzzle))
        show(nanodoku.count(puzzle), list(nanodoku.deduce(puzzle).candidates))
        print(nanodoku.text.framed(puzzle))
        for step in nanodoku.explain(puzzle=puzzle, deep=False, entries=None):
            show(sentence(step), [step.rules.unit_name(unit) for unit in step.units])
    show(nanodoku.shuffle(puzzle=".134..4......5..26.......3...5..1...", seed=2))


def hints_in_steps():
    made = nanodoku.generate(seed=1, technique="pointing", practice=True)
    show(made.puzzle, list(made.candidates), hint(made.puzzle, marks=made.candidates).technique)
    for run_on in None, False, True:
        job = HintJob(made.puzzle, entries=None, marks=made.candidates, deep=False, run_on=run_on)
        step = finished(job)
        show(list(each_sentence(step)), sorted(hints.as_dict(step)))
    for job in HintJob(POINTING), RatingJob(POINTING):
        job.cancel()
        show(gives_up(job), job.result)


def playing():
    game = Game(nanodoku.generate(seed=3, size=6, variant="killer", level="easy").puzzle)
    step = finished(game.hint_job(deep=True))
    show(game.size, game.rules.variant, list(game.candidates))
    show(degrees.short(step, 3, columns=10, rows=5))
    job = game.hint_job()
    game.drop_hint()
    game.apply(step)
    game.data = b"mine"
    game.save_file("sudoku.sav")
    again = Game.load_file("sudoku.sav")
    os.remove("sudoku.sav")
    show(gives_up(job), again.digits, again.digit(step.cells[0]), again.data.decode())


rules_as_data()
other_grids()
hints_in_steps()
playing()

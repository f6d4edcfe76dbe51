"""A game's hints in every size, variant and level that the handheld's menu offers."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

import nanodoku
from nanodoku_host.bench.menu import kinds
from nanodoku_host.bench.plan import Plan
from nanodoku_host.bench.stopwatch import Row, measure, spread
from nanodoku_host.connect import ports

if TYPE_CHECKING:
    from nanodoku_host.bench.stopwatch import report, since, ticks_us, used

NOTES = {"step_us": "longest step {}", "game_heap": "at most {:,} bytes of heap in all"}

_FIRST_SEED = 7000
_SAMPLES_A_GAME = 50


def rows(plan: Plan) -> Iterator[Row]:
    """Every hint of some diabolical games. At other levels, whose hints vary less, a sample."""
    for size, variant, level in kinds():
        is_whole = level == "diabolical"
        count = math.ceil(plan.samples / _SAMPLES_A_GAME) if is_whole else 1
        stride = 1 if is_whole else math.ceil(2 * size * size / plan.samples)
        seeds = range(_FIRST_SEED, _FIRST_SEED + count)
        made = measure(ports.VIRTUAL, _making, list(seeds), size, variant, level)
        name = " ".join(filter(None, ("hint", f"{size}x{size}", variant, level)))
        yield games_row(plan.port, name, [puzzle for [puzzle] in made], stride)


def games_row(port: str, name: str, puzzles: list[str], stride: int) -> Row:
    """One in `stride` of the hints of whole games, in which the player has filled in all marks."""
    readings = []
    for puzzle in puzzles:
        readings += measure(port, _following, puzzle, _script(puzzle, stride))
    times, steps, heaps = zip(*readings, strict=True)
    return spread(name, times, step_us=max(steps), game_heap=max(heaps))


def _script(puzzle: str, stride: int) -> str:
    """A game's moves as words: `?` asks for a hint, `12=3` enters, and `12-3` takes a mark away.

    The first step of each technique is asked for too, as only such a one loads anything.
    """
    words, seen = [], set()
    for number, step in enumerate(nanodoku.explain(puzzle)):
        if number % stride and step.technique in seen:
            words += [f"{cell}-{digit}" for cell, digit in step.eliminations]
            words += [f"{cell}={digit}" for cell, digit in step.placements]
        else:
            words.append("?")
        seen.add(step.technique)
    return " ".join(words)


# On the board


def _making(seeds: list[int], size: int, variant: str, level: str) -> None:
    from nanodoku import generate

    for seed in seeds:
        report(generate(seed, level, size=size, variant=variant).puzzle)


def _following(puzzle: str, script: str) -> None:
    """Each hint's time, that of its longest step that loads nothing, and the heap as it shows."""
    words = script.split()
    before = used()
    import sys

    from nanodoku import Game
    from nanodoku.game.degrees import sentence

    def take_hint() -> None:
        longest = 0
        begun = ticks_us()
        job = game.hint_job()
        while not job.result:
            loaded, start = len(sys.modules), ticks_us()
            job.step()
            if len(sys.modules) == loaded:
                longest = max(longest, since(start))
        us = since(begun)
        sentence(job.result, 3)
        assert game.candidates
        game.save()
        report(us, longest, used() - before)
        game.apply(job.result)

    game = Game(puzzle)
    game.fill_marks()
    for word in words:
        if word == "?":
            take_hint()
        elif "=" in word:
            game.enter(*map(int, word.split("=")))
        else:
            game.mark(*map(int, word.split("-")))
    assert game.solved

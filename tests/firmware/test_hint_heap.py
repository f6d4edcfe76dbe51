"""Whole games of hints on a Pico, in a program that has taken much of the heap for itself."""

import pytest

from samples import BUILT_IN, on_board

CHAINED = ".3.2.8.7..47....9.1...6.....9.........4..5.....67....2...1...2...1..365...38..1.9"

GAMES = """
from nanodoku import Game
for puzzle in {puzzles}:
    game = Game(puzzle)
    while not game.solved:
        step = game.hint({deep})
        show(step)
        game.apply(step)
    give(game.solved)
"""
GENERATES = "nanodoku.generate(seed=1, level='hard')\n"
SPEAKS = "from nanodoku.sentences import sentence as show\n"
IS_SILENT = "show = id\n"


@pytest.mark.parametrize(
    "kilobytes, program, deep, puzzles",
    [
        (40, GENERATES + SPEAKS, True, [CHAINED]),
        (140, GENERATES + IS_SILENT, False, [CHAINED, BUILT_IN]),
        (140, SPEAKS, False, [CHAINED]),
    ],
    ids=["deep", "plain, generating", "plain, with sentences"],
)
def test_no_hint_fails_beside_a_buffer(emulated, kilobytes, program, deep, puzzles):
    code = f"buffer = bytearray({kilobytes} * 1024)\n{program}"
    code += GAMES.format(puzzles=puzzles, deep=deep)
    assert on_board(emulated, code) == [True] * len(puzzles)

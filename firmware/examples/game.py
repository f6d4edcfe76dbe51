"""Sudoku in a serial terminal. It makes the next puzzle while the player thinks.

Copy it to the board, and at the REPL: `import game; game.play("easy")`.
"""

import select
import sys

from nanodoku import Game, Generation
from nanodoku.sentences import sentence
from nanodoku.text import framed

HELP = "357 puts a 7 in row 3, column 5, and 350 erases it. u: undo, h: hint, n: new, q: quit."

keyboard = select.poll()
keyboard.register(sys.stdin, select.POLLIN)


def ask(background: Generation) -> str:
    """A line from the player. The time between keys goes to the next puzzle."""
    print("> ", end="")
    line = ""
    while True:
        while not keyboard.poll(0) and not background.step():
            pass
        key = sys.stdin.buffer.read(1)
        if not key or key in b"\r\n" and line:
            print()
            return line.lower() or "q"
        if key in b"\b\x7f" and line:
            line = line[:-1]
            print("\b \b", end="")
        elif b" " < key < b"\x7f" and len(line) < 9:
            line += key.decode()
            print(line[-1], end="")


def play(level: str = "medium", seed: "int | str | None" = None) -> None:
    print(HELP)
    coming = Generation(seed, level)
    while True:
        while not (made := coming.step()):
            pass
        game = Game(made.puzzle)
        coming = Generation(made.seed + 1 if isinstance(made.seed, int) else made.puzzle, level)
        print(framed(game.digits))
        while not game.solved and (move := ask(coming)) != "n":
            if move in ("q", "quit"):
                return
            if move == "h":
                print(sentence(game.hint()))
                continue
            try:
                if len(move) == 3 and move.isdigit() and "0" not in move[:2]:
                    game.enter(9 * int(move[0]) + int(move[1]) - 10, int(move[2]))
                elif not (move == "u" and game.undo()):
                    raise ValueError(HELP)
                print(framed(game.digits))
            except ValueError as error:
                print(error)
        if game.solved:
            print("Solved! Here is another.")


if __name__ == "__main__":
    play()

"""Counts the instructions that the viper search executes on each ESP32's processor.

python -m native.instructions FILE... takes files whose lines start with a classic puzzle. No ESP32
emulator here keeps the chip's time, so this is how a change to that kernel is weighed for them.
"""

import re
import statistics
import sys
from pathlib import Path

import nanodoku
import native

PROCESSORS = {"esp32": "Xtensa", "esp32-c3": "RISC-V"}
SCRIPT = """
from time import ticks_us
from nanodoku import solve
for puzzle in {puzzles!r}:
    start = ticks_us()
    answer = solve(puzzle)
    print(ticks_us() - start, answer.solution)
"""


def mean_instructions(board, puzzles):
    """Those of the kernel alone, and not of MicroPython around it."""
    lines = native.run_script(board, SCRIPT.format(puzzles=puzzles)).splitlines()
    counts, solutions = zip(*(line.split() for line in lines), strict=True)
    assert list(solutions) == [nanodoku.solve(puzzle).solution for puzzle in puzzles]
    return statistics.mean(map(int, counts))


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        found = re.findall(r"^[.0-9]{81}", path.read_text(), re.MULTILINE)
        shuffled = [nanodoku.shuffle(puzzle, seed) for seed, puzzle in enumerate(found)]
        for board, processor in PROCESSORS.items():
            print(f"{path.name:16} {processor:7} {mean_instructions(board, shuffled):12,.0f}")

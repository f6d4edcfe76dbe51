"""Tries the tuned kernels on a board, where a miscompiled one can crash or hang the chip.

A kernel is barred in the board's files until it has passed, and the trial lifts the bar in RAM
only. So whenever the board resets, it starts on a kernel that works.
"""

import contextlib
import time

from nanodoku_host.errors import BoardError
from nanodoku_host.install import build
from nanodoku_host.link import link, wire
from nanodoku_host.link.port import Port
from nanodoku_host.terminal import say

BARRED = "lib/nanodoku/kernels/barred.py"
PUZZLE = "..5...987.4..5...1..7......2...48....9.1.....6..2.....3..6..2.......9.7.......5.."
SOLUTION = "135426987846957321927381465213748659598163742674295813351674298482539176769812534"
_CHAINED = ".....84.......9..6215....9....5.6.8.9..1......48..3.1....3..6..8.3...1...7.....2."
RESET_WITHIN = 60.0  # Seconds for someone to reset a board that hangs
_UNTRIED = "the deploy is unfinished"

# This runs on the board. Seeds and ratings never change, so the answers are known. A Pico hangs
# where an ESP32 would restart, so its watchdog stands by, and is stopped through its register.
_TRIAL = """
import sys, nanodoku as n
class lifted:
    barred = {barred!r}
sys.modules['nanodoku.kernels.barred'] = lifted
if sys.platform == 'rp2':
    import machine
    n.idle = machine.WDT(timeout=8000).feed
def fails(check):
    n.idle()
    try:
        return not check()
    except MemoryError:
        return False
    except Exception:
        return True
try:
    print('wrong' if any(map(fails, (
        lambda: n.solve({puzzle!r}).solution == {solution!r},
        lambda: n.deduce({puzzle!r}).status == 'solved',
        lambda: n.rate({puzzle!r}).level == 'hard',
        lambda: n.rate({chained!r}, deep=True).rating == 7.1,
        lambda: n.generate(seed=1).puzzle.startswith('......8126.8....5...5......9......4..5'),
    ))) else 'right')
finally:
    if sys.platform == 'rp2':
        machine.mem32[0x400D8000 if 'RP2350' in sys.implementation._machine else 0x40058000] = 0
"""


def kernels(files: build.Tree) -> list[str]:
    """The tuned kernels in a build, best first."""
    return [kernel for kernel in ("thumb", "viper") if any(f"_{kernel}." in f for f in files)]


def bars(untried: list[str], failed: dict[str, str]) -> build.Tree:
    barred = failed | dict.fromkeys(untried, _UNTRIED)
    return {BARRED: f"barred = {barred!r}\n".encode()} if barred else {}


def settle(port: Port, untried: list[str]) -> None:
    """Lift the bars from the best kernel that passes, and from those below it."""
    failed: dict[str, str] = {}
    while untried:
        kernel, *untried = untried
        if fault := _fault(port, kernel, failed):
            failed[kernel] = f"{fault} at deploy"
            say(f"The {kernel} kernel {fault}, so it is barred until the next deploy.", "yellow")
        else:
            untried = []
        content = bars(untried, failed).get(BARRED)
        code = f"with open({BARRED!r}, 'wb') as file:\n file.write({content!r})"
        code = code if content else f"os.remove({BARRED!r})"
        port.mpremote("exec", f"import os\n{code}\ngetattr(os, 'sync', int)()", timeout=900)


def _fault(port: Port, kernel: str, failed: dict[str, str]) -> str | None:
    code = _TRIAL.format(barred=failed, puzzle=PUZZLE, solution=SOLUTION, chained=_CHAINED)
    say(f"Trying the {kernel} kernel")
    try:
        verdict = port.mpremote("exec", code, timeout=10 * (port.patience or link.PATIENCE))
    except BoardError:
        _revive(port, kernel)
        return "crashed or hung the board"
    return None if verdict.split()[-1:] == ["right"] else "gave a wrong answer"


def _revive(port: Port, kernel: str) -> None:
    """Reach the REPL again: as things stand, by the reset line, or with the user's help."""
    deadline, tries = time.monotonic() + RESET_WITHIN, 0
    while tries < 2 or time.monotonic() < deadline:
        if (tries := tries + 1) == 3:
            say(f"The {kernel} kernel stopped the board. Press RESET, or unplug it and plug it in.")
        with contextlib.suppress(BoardError), port.link() as board:
            if tries == 2:
                wire.pulse_reset(board.channel.line)
            return board.interrupt()
        time.sleep(1)
    raise BoardError(
        f"{port.name} has not answered since it tried the {kernel} kernel. Once reset, it runs on "
        "the plain kernel."
    )

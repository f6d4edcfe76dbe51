"""Tries the tuned kernels on a board, where a miscompiled one can crash or hang the chip.

A kernel is barred in the board's files until it has passed, and the trial lifts the bar in RAM
only. So whenever the board resets, it starts on a kernel that works.
"""

import contextlib
import time

from nanodoku_host.errors import BoardError
from nanodoku_host.install import build, disk
from nanodoku_host.link import wire
from nanodoku_host.link.port import Port
from nanodoku_host.terminal import say

BARS = "lib/nanodoku/kernels/trial.py"  # The user's own are beside it, in barred.py.
PUZZLE = "..5...987.4..5...1..7......2...48....9.1.....6..2.....3..6..2.......9.7.......5.."
SOLUTION = "135426987846957321927381465213748659598163742674295813351674298482539176769812534"
_CHAINED = ".....84.......9..6215....9....5.6.8.9..1......48..3.1....3..6..8.3...1...7.....2."
_KILLER = "." * 36 + "+killer=aaabbcadeeecfddghhffighjkiigljkmmmlj-17-7-7-6-10-10-10-11-15-9-9-7-8"
_KILLER_SOLUTION = "265431413256132645546123654312321564"
ROUND_WITHIN = 60.0  # Seconds for a round, in which the board may have to compile the source
RESET_WITHIN = 60.0  # Seconds for someone to reset a board that hangs
_UNTRIED = "the deploy is unfinished"

# What must be true on the board. Together they run every job's kernel, and since seeds and ratings
# never change, the answers are known. Each round starts afresh, or an ESP32 would have no
# executable RAM left for the last kernels, and would try their plain twins instead.
_ROUNDS = (
    (
        f"nanodoku.solve({PUZZLE!r}).solution == {SOLUTION!r}",
        f"nanodoku.deduce({PUZZLE!r}).status == 'solved'",
        f"nanodoku.rate({PUZZLE!r}).level == 'hard'",
        "nanodoku.generate(seed=1).puzzle.startswith('......8126.8....5...5......9......4..5')",
    ),
    (f"nanodoku.rate({_CHAINED!r}, deep=True).rating == 7.1",),
    tuple(f"nanodoku.kernels.load({job!r})" for job in build.kernel_jobs()),  # Their self-tests
    (
        f"nanodoku.solve({_KILLER!r}).solution == {_KILLER_SOLUTION!r}",
        "nanodoku.count('.' * 16) == 288",  # The number of 4 by 4 grids
    ),
)

# This runs on the board. A Pico hangs where an ESP32 would restart, so its watchdog stands by. A
# timer feeds that for as long as the interpreter runs, and only its register can stop it.
_TRIAL = """
import sys
import nanodoku.kernels

bars = nanodoku.kernels.bars()
for kernel in list(bars):
    if bars[kernel] == {untried!r}:
        del bars[kernel]

def holds(claim):
    try:
        return eval(claim, dict(nanodoku=nanodoku))
    except MemoryError:
        return True  # The board is small, which is not the kernel's fault.
    except Exception:
        return False

if sys.platform == 'rp2':
    import machine
    watchdog = machine.WDT(timeout=8000)
    feeder = machine.Timer(period=100, callback=lambda timer: watchdog.feed())
try:
    print('right' if all(map(holds, {claims!r})) else 'wrong')
finally:
    if sys.platform == 'rp2':
        WATCHDOG_CTRL = 0x400D8000 if 'RP2350' in sys.implementation._machine else 0x40058000
        machine.mem32[WATCHDOG_CTRL] = 0
        feeder.deinit()
"""


def bars(untried: list[str], failed: dict[str, str]) -> build.Tree:
    """The file that bars these kernels, if there are any."""
    barred = failed | dict.fromkeys(untried, _UNTRIED)
    return {BARS: f"barred = {barred!r}\n".encode()} if barred else {}


def settle(port: Port, untried: list[str]) -> None:
    """Lift the bars from the best kernel that passes, and from those below it."""
    failed: dict[str, str] = {}
    while untried:
        kernel, *untried = untried
        say(f"Trying the {kernel} kernel")
        if fault := _fault(port, kernel):
            failed[kernel] = f"{fault} at deploy"
            say(f"The {kernel} kernel {fault}, so it is barred until the next deploy.", "yellow")
        else:
            untried = []
        if failed:
            disk.put(port, bars(untried, failed))
        else:
            disk.change(port, [f"os.remove({BARS!r})"])


def _fault(port: Port, kernel: str) -> str | None:
    seconds = max(ROUND_WITHIN, 10 * (port.patience or 0))
    for claims in _ROUNDS:
        try:
            code = _TRIAL.format(untried=_UNTRIED, claims=claims)
            verdict = port.mpremote("exec", code, timeout=seconds)
        except BoardError:
            _revive(port, kernel)
            return "crashed or hung the board"
        if not verdict.rstrip().endswith("right"):
            return "gave a wrong answer"
    return None


def _revive(port: Port, kernel: str) -> None:
    """Reach the REPL again: as things stand, by the reset line, or with the user's help."""
    if _answers(port) or _answers(port, after_reset=True):
        return
    deadline = time.monotonic() + RESET_WITHIN
    say(f"The {kernel} kernel stopped the board. Press RESET, or unplug it and plug it in.")
    while time.monotonic() < deadline:
        if _answers(port):
            return
    raise BoardError(
        f"{port.name} has not answered since it tried the {kernel} kernel. Once reset, it runs on "
        "the plain kernel."
    )


def _answers(port: Port, after_reset: bool = False) -> bool:
    with contextlib.suppress(BoardError), port.link() as link:
        if after_reset:
            wire.pulse_reset(link.channel.line)
        link.interrupt()
        return True
    time.sleep(1)  # A port that has vanished needs a moment to return.
    return False

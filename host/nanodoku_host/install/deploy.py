"""Puts the right build on a board that runs MicroPython, and proves that it works."""

import contextlib
import re
import sys
from typing import NamedTuple

from nanodoku_host.errors import MISMATCH, BoardError, Failure, InputError
from nanodoku_host.install import boards, build, disk, drivers, gadgets, ownership, plan, trial
from nanodoku_host.link.port import Port
from nanodoku_host.terminal import say

_UNFINISHED = "The deploy is unfinished. Run it again."
_START_PATIENCE = 15.0  # Seconds. The console may have to be compiled from its source.
_USERS_BARS = "lib/nanodoku/kernels/barred.py"

# These run on the board.
_ABOUT = f"""
import sys

def read_record():
    try:
        with open({ownership.RECORD!r}) as file:
            return file.read()
    except (OSError, UnicodeError):
        return ''

def imports_from(place, name):
    sys.path[:] = [place]
    try:
        return __import__(name)
    except ImportError:
        return None

def read_bars():
    try:
        bars = getattr(imports_from('lib/nanodoku/kernels', 'barred'), 'barred', ())
        return [kernel for kernel, reason in dict(bars).items() if reason]
    except Exception:
        return None

about = sys.implementation
print(repr(dict(
    interpreter=about.name,
    platform=sys.platform,
    version=about.version[:2],
    machine=getattr(about, '_machine', sys.platform),
    mpy=getattr(about, '_mpy', 0),
    frozen=bool(imports_from('.frozen', 'nanodoku')),
    record=read_record(),
    barred=read_bars(),
)))
"""
_TEST = f"""
import nanodoku, time
nanodoku.solve({trial.PUZZLE!r})  # The first call loads the kernel.
start = time.ticks_us()
answer = nanodoku.solve({trial.PUZZLE!r})
microseconds = time.ticks_diff(time.ticks_us(), start)
print(repr((answer.solution, microseconds, nanodoku.__version__, nanodoku.kernel,
    nanodoku.passed_over)))
"""


class _About(NamedTuple):
    interpreter: str
    platform: str
    version: tuple[int, int]
    machine: str
    mpy: int
    frozen: bool  # Whether the firmware holds a nanodoku of its own
    record: str
    barred: list[str] | None  # The kernels in barred.py, or None if that does not run


class Load(NamedTuple):
    """What goes on the board beside the library."""

    main: bytes | None = build.MAIN.read_bytes()  # None leaves the board's own alone.
    gadget: gadgets.Gadget | None = None  # Whose drivers it needs
    packs: build.Tree = {}


def deploy(port: Port, named: boards.Board | None, load: Load) -> None:
    """Install the library and the load. A second run mends a broken one."""
    with port.link() as link:
        link.interrupt()
    try:
        steps, kernels = _prepare(port, named, load)
    except Failure as failure:
        with contextlib.suppress(BoardError):
            restart(port)
        raise Failure(f"{failure}\nNothing on the board was changed.", failure.status) from failure
    try:
        _carry_out(port, steps)
        trial.settle(port, kernels)
    except BoardError as error:
        raise BoardError(f"{error}\n{_UNFINISHED}") from error
    except KeyboardInterrupt:
        say(_UNFINISHED)
        raise
    report = _test(port)
    if load.main == build.MAIN.read_bytes():
        with port.link() as link:
            link.patience = max(link.patience, _START_PATIENCE)
            link.synchronise()
    elif crash := restart(port):
        say(f"The board's main.py has stopped.{crash}", "yellow")
    say(report)


def restart(port: Port) -> str:
    """Start the board's main.py again. Gives a line about its exception, if it ends in one."""
    with port.link() as link:
        link.channel.reboot(link.patience)
        link.channel.wait(lambda _: link.channel.at_repl, min(link.patience, 3))
        return link.channel.crash


def _prepare(port: Port, named: boards.Board | None, load: Load) -> tuple[plan.Plan, list[str]]:
    """The changes to make, and the kernels to try. Raises if the deploy cannot succeed.

    That includes fetching the drivers, which takes a network.
    """
    about = _About(**disk.ask(port, _ABOUT))
    board = named or boards.matching(about.mpy)
    _check(about, board, port.name)
    if load.gadget and load.main == load.gadget.program:
        _check_gadget(about, load.gadget, port)
    found = disk.listing(
        port, only=[plan.LIBRARY, plan.MAIN, *map(str.lower, load.packs)], resume=True
    )
    for name in "nanodoku", "nanodoku.py", "nanodoku.mpy":
        if name in found.files or name in found.folders:
            raise BoardError(f"{name} on {port.name} would hide lib/nanodoku. Rename or remove it.")
    if build.has_compiler():
        say(f"{port.name}: {about.machine}. Deploying the {board.march or 'bytecode'} build.")
    else:
        say(f"{port.name}: {about.machine}. Deploying the source: mpy-cross is not installed.")

    files = build.tree(board)
    known = ownership.released() | ownership.recorded(about.record)
    known |= ownership.fingerprints(files) | ownership.fingerprints(build.sources())
    for gadget in gadgets.KNOWN.values():
        known |= ownership.fingerprints({plan.MAIN: gadget.program})

    kernels = list(board.kernels)
    users_bars = found.files.get(_USERS_BARS)
    if not users_bars or (_USERS_BARS, users_bars.crc) not in known:
        kernels = [kernel for kernel in kernels if kernel not in (about.barred or ())]

    # The bars and the record arrive first, and main.py last.
    wanted = trial.bars(kernels, {}) | {ownership.RECORD: files[ownership.RECORD]} | files
    wanted |= load.packs
    del wanted[plan.MAIN]
    if load.main is not None:
        wanted[plan.MAIN] = load.main
    steps = plan.make(wanted, found, known)
    lacking = drivers.lacking(load.gadget, found) if load.gadget else {}
    sizes = disk.sizes_of(steps.copy) | dict.fromkeys(lacking, drivers.ROOM)
    needed = found.blocks_to_write(sizes, len(steps.make_folders))
    found.require(needed, found.blocks_free_without(steps.remove), "nanodoku")
    drivers.install(port, board, lacking)
    return steps, kernels


def _check(about: _About, board: boards.Board, port: str) -> None:
    if about.interpreter != "micropython" or about.version < boards.OLDEST:
        raise BoardError(
            f"{port} runs {about.interpreter} {_dotted(about.version)}, and nanodoku needs "
            f"MicroPython {_dotted(boards.OLDEST)} or later. Install it with: nanodoku flash"
        )
    if not board.loads_on(about.mpy):
        cure = "Leave out --board." if board.march else "Install the source with mpremote mip."
        raise InputError(f"{port} ({about.machine}) cannot load the {board.name} build. {cure}")
    if about.frozen:
        raise BoardError(
            f"{port} has nanodoku frozen into its firmware, which would hide lib/nanodoku. "
            "It needs no deploy: copy your main.py to it with mpremote or Thonny."
        )
    if about.barred is None:
        raise BoardError(
            f"{_USERS_BARS} on {port} has an error, so no kernel can load. Remove it, or make it "
            'read like this: barred = {"viper": "your reason"}'
        )


def _check_gadget(about: _About, gadget: gadgets.Gadget, port: Port) -> None:
    if about.platform != sys.platform:  # Or else it is the unix port, which has no pins.
        model = re.search(r"ESP32-?([CHPS]\d+)", about.machine)
        chip = about.platform + (model[1].lower() if model else "")
        gadget.refuse_other_chip(chip, f"{port.name} ({about.machine})")
    if gadget.build and gadget.build not in drivers.makers_builds(port, resume=True):
        raise BoardError(drivers.how_to_get(gadget))


def _dotted(version: tuple[int, int]) -> str:
    return ".".join(map(str, version))


def _carry_out(port: Port, steps: plan.Plan) -> None:
    """With no reset, since each runs boot.py, and a PicoCalc's takes a DMA channel each time."""
    stale = [path for path in steps.remove if path not in steps.copy]
    if stale:
        say(f"Old files of nanodoku to remove: {len(stale)}")
    for path, backup in steps.set_aside.items():
        say(f"{path} is in the way, and is not as nanodoku left it. Saving it as {backup}")
    disk.change(
        port,
        [f"os.remove({path!r})" for path in steps.remove]
        + [f"os.rmdir({folder!r})" for folder in steps.remove_folders]
        + [f"os.rename({path!r}, {backup!r})" for path, backup in steps.set_aside.items()]
        + [disk.making(folder) for folder in steps.make_folders],
        resume=True,
    )

    say(f"Files to copy: {len(steps.copy)} ({sum(map(len, steps.copy.values())):,} bytes)")
    disk.put(port, steps.copy, resume=True)

    renames = []
    if steps.main_backup:
        say(f"Saving the board's own main.py as {steps.main_backup}")
        renames.append(f"os.rename({plan.MAIN!r}, {steps.main_backup!r})")
    if plan.DRAFT in steps.copy:
        renames.append(f"os.rename({plan.DRAFT!r}, {plan.MAIN!r})")
    disk.change(port, renames, resume=True)


def _test(port: Port) -> str:
    """Have the library solve a puzzle on the kernel that it now starts with, and report on it."""
    solution, microseconds, version, kernel, passed_over = disk.ask(port, _TEST)
    if solution != trial.SOLUTION:
        raise Failure(f"{port.name} has the firmware, but solved wrongly: {solution}", MISMATCH)
    for better, why in passed_over:
        if why != "not available here":
            say(f"Not on the {better} kernel: {why}", "yellow")
    return (
        f"{port.name} has nanodoku {version}, on its {kernel} kernel. "
        f"It solved a test puzzle in {microseconds / 1000:.1f} ms, and the answer is right."
    )

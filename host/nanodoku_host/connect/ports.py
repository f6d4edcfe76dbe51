"""Ports. Real, virtual and emulated boards differ only in how theirs comes to exist."""

import contextlib
import tempfile
from pathlib import Path

from nanodoku_host.connect import interpreter, simulated
from nanodoku_host.errors import BoardError, InputError
from nanodoku_host.install import boards, build, scan
from nanodoku_host.link import tools
from nanodoku_host.link.link import Link
from nanodoku_host.link.port import Port
from nanodoku_host.terminal import say

VIRTUAL, EMULATED, CPYTHON = "virtual", "emulated-pico", "cpython"
SIMULATED = {VIRTUAL: simulated.virtual, EMULATED: simulated.emulated, CPYTHON: simulated.hosted}
# These lose no bytes, but a busy host stalls them, and the emulator is slower than the chip.
_PATIENCE = {VIRTUAL: 20.0, CPYTHON: 20.0, EMULATED: 120.0}


def automatic() -> str:
    """The port to use when none is named."""
    if device := scan.only_board():
        say(f"Using the board at {device}.")
        return device
    try:
        interpreter.micropython()
    except BoardError as error:
        say(f"No board found, and {error}\nRunning the firmware under CPython.{scan.doubts()}")
        return CPYTHON
    say(f"No board found. Using the virtual board: MicroPython on this computer.{scan.doubts()}")
    return VIRTUAL


def reach(port: str, device: str) -> Port:
    return Port(port, scan.follow(device), _PATIENCE.get(port))


def link(port: str, device: str) -> Link:
    return reach(port, device).link()


def powered(port: str, files: build.Tree | None = None) -> contextlib.AbstractContextManager[str]:
    """The device behind a port's name. A simulated board has these files, or else the firmware."""
    return SIMULATED[port](files) if port in SIMULATED else contextlib.nullcontext(port)


def run_script(port: str, code: str, timeout: float = 600) -> str:
    """What a script prints in a fresh interpreter that can import the firmware."""
    if port == CPYTHON:
        raise InputError("this needs MicroPython. Name a board with --port")
    if port == VIRTUAL:
        return simulated.run_on_virtual(code, timeout)
    with tempfile.TemporaryDirectory(prefix="nanodoku-") as scratch:
        script = Path(scratch, "script.py")
        script.write_text(code, "utf-8")
        if port == EMULATED:
            library = build.tree(boards.named("pico"))
            del library["main.py"]
            with powered(port, library) as device:
                return tools.mpremote(device, "run", str(script), timeout=timeout, name=port)
        with link(port, port) as board:
            board.interrupt()
        try:
            return tools.mpremote(port, "run", str(script), timeout=timeout, name=port)
        finally:
            with contextlib.suppress(BoardError), link(port, port) as board:
                board.synchronise()

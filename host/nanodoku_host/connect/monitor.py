"""A plain terminal on a board's console: pyserial's miniterm."""

import contextlib
import sys
from collections.abc import Callable
from typing import Any

import serial
from serial.tools import miniterm

from nanodoku_host.connect import ports
from nanodoku_host.errors import BoardError, InputError
from nanodoku_host.link import wire
from nanodoku_host.terminal import say

_CTRL_BRACKET, _CTRL_X, _END_OF_INPUT = "\x1d", "\x18", ""


class _Terminal(miniterm.Miniterm):
    """Miniterm itself ends in a traceback when the board is unplugged."""

    unplugged = False

    def __init__(self, line: serial.Serial) -> None:
        super().__init__(line, eol="cr")
        self.raw = True
        self.set_tx_encoding("utf-8")
        # Its console must stay: on Windows, a process cannot make a second one.
        self._typed_key: Callable[[], Any] = self.console.getkey
        self.console.getkey = self._key  # type: ignore[method-assign]

    def _key(self) -> Any:
        """Miniterm leaves only on Ctrl-], which many keyboards cannot type."""
        key = self._typed_key()
        return _CTRL_BRACKET if key in (_CTRL_X, _END_OF_INPUT) else key

    def reader(self) -> None:
        try:
            while self.alive:
                self.console.write_bytes(wire.read_some(self.serial))
        except OSError:
            self.unplugged = True

    def writer(self) -> None:
        with contextlib.suppress(OSError, UnicodeError):
            super().writer()


def monitor(port: str) -> None:
    if not sys.stdin.isatty():
        raise InputError("monitor needs a terminal. To send a file of puzzles: nanodoku solve FILE")
    with ports.powered(port) as device:
        line = wire.open_serial(device)
        terminal = _Terminal(line)
        try:
            terminal.console.setup()
            say(f"Connected to {port}. Enter gives a prompt, and Ctrl-] or Ctrl-X leaves.")
            terminal.start()
            assert terminal.receiver_thread
            terminal.receiver_thread.join()
        finally:
            terminal.stop()
            terminal.console.cleanup()
            wire.close_serial(line)
            print()
    if terminal.unplugged:
        raise BoardError(f"{port} went away")

"""A plain terminal on a board's console."""

import contextlib
import sys
import threading
from typing import Any

from serial.tools.miniterm import Console

from nanodoku_host.connect import ports
from nanodoku_host.errors import BoardError, InputError
from nanodoku_host.link import wire
from nanodoku_host.terminal import say

_LEAVE = ("\x1d", "\x18", "")  # Ctrl-], Ctrl-X, or the end of input


def monitor(port: str) -> None:
    if not sys.stdin.isatty():
        raise InputError("monitor needs a terminal. To send a file of puzzles: nanodoku solve FILE")
    with ports.powered(port) as device, contextlib.ExitStack() as stack:
        line = wire.open_serial(device)
        stack.callback(wire.close_serial, line)
        say(f"Connected to {port}. Enter gives a prompt, and Ctrl-] or Ctrl-X leaves.")
        console: Any = Console()  # Its stubs say that getkey returns nothing.
        console.setup()
        stack.callback(print)
        stack.callback(console.cleanup)

        def type_keys() -> None:
            with contextlib.suppress(OSError, UnicodeError):
                while (key := console.getkey()) not in _LEAVE:
                    line.write(key.replace("\n", "\r").encode(errors="replace"))

        keyboard = threading.Thread(target=type_keys, daemon=True)
        keyboard.start()
        try:
            while keyboard.is_alive():
                console.write_bytes(wire.read_some(line))
        except OSError as error:
            raise BoardError(f"{port} went away") from error

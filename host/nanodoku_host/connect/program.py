"""Runs a program on a simulated board, with this process's input and output. Gives its status."""

import contextlib
import os
import select
import subprocess
import sys
from collections.abc import Iterator

from nanodoku_host.connect import interpreter, simulated
from nanodoku_host.errors import BoardError
from nanodoku_host.install import boards, build

# As in the raw REPL, Ctrl-D ends the output. The status follows it.
_LAUNCHER = """
import os, sys, time
time.sleep(0.2)  # Until USB is up, output is lost.
os.chdir("program")
try:
    execfile(%r, {"__name__": "__main__"})
    status = 0
except SystemExit as end:
    status = end.value or 0
except BaseException as error:
    sys.print_exception(error)
    status = 1
sys.stdout.buffer.write(bytes((4, status & 255 if isinstance(status, int) else 1)))
"""


def on_virtual(program: str, files: build.Tree) -> int:
    with simulated.filesystem(build.source_tree() | files) as folder, _key_by_key():
        command = [interpreter.micropython(), f"./{program}"]
        status = subprocess.call(command, **simulated.inside(folder))
    if status < 0:
        raise BoardError(f"{program} crashed the virtual board")
    return status


def on_emulated(program: str, files: build.Tree) -> int:
    tree = build.tree(boards.named("pico")) | {"main.py": (_LAUNCHER % program).encode()}
    tree |= {f"program/{name}": content for name, content in files.items()}
    with simulated.emulated(tree) as device, _key_by_key(), contextlib.ExitStack() as stack:
        board = os.open(device, os.O_RDWR | os.O_NOCTTY)
        stack.callback(os.close, board)
        sources = [board, 0]
        while True:
            if board not in select.select(sources, [], [])[0]:
                keys = os.read(0, 1024).replace(b"\r\n", b"\r").replace(b"\n", b"\r")
                os.write(board, keys or b"\4")
                del sources[1 + bool(keys) :]
                continue
            if not (heard := os.read(board, 4096)):
                raise BoardError("the emulated Pico has stopped")
            said, ended, status = heard.partition(b"\4")
            sys.stdout.buffer.write(said.replace(b"\r\n", b"\n"))
            sys.stdout.flush()
            if ended:
                return (status or os.read(board, 1))[0]


@contextlib.contextmanager
def _key_by_key() -> Iterator[None]:
    """A board does its own echoing and editing of lines."""
    import termios  # Windows lacks these.
    import tty

    with contextlib.ExitStack() as stack:
        if os.isatty(0):
            stack.callback(termios.tcsetattr, 0, termios.TCSADRAIN, termios.tcgetattr(0))
            tty.setcbreak(0, termios.TCSANOW)
        yield

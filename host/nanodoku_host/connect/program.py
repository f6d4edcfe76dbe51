"""A user's program on a simulated board that has the library, and the files that it leaves."""

import contextlib
import os
import select
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nanodoku_host.connect import emulator, interpreter, simulated
from nanodoku_host.errors import BoardError
from nanodoku_host.install import boards, build, images

END = b"\4"  # Ends the emulated Pico's output, as in the raw REPL. The exit status follows it.

_PICO_MAIN = """
import os, sys, time
time.sleep(0.2)  # Until USB is up, output is lost.
os.chdir("program")
try:
    {prelude}
    execfile({program!r}, {{"__name__": "__main__"}})
    status = 0
except SystemExit as end:
    status = end.value or 0
except BaseException as error:
    sys.print_exception(error)
    status = 1
sys.stdout.buffer.write(bytes((4, status & 255 if isinstance(status, int) else 1)))
"""


class Virtual:
    """`files` go beside the program, and `modules` into /lib. `prelude` is a line to run first."""

    def __init__(
        self, folder: str, program: str, files: build.Tree, modules: build.Tree, prelude: str = ""
    ) -> None:
        self.program, self._folder = program, folder
        library = build.source_tree() | {f"lib/{name}": text for name, text in modules.items()}
        build.write(library | files, Path(folder))
        self._library = set(library) - set(files)
        self._command = [interpreter.micropython(), f"./{program}"]
        if prelude:
            self._command[1:] = [
                "-c",
                f"{prelude}; execfile({program!r}, {{'__name__': '__main__'}})",
            ]

    def start(self, **streams: Any) -> subprocess.Popen[bytes]:
        return subprocess.Popen(self._command, **simulated.inside(self._folder), **streams)

    def switch_off(self, process: subprocess.Popen[bytes]) -> None:
        process.kill()

    def status(self, process: subprocess.Popen[bytes]) -> int:
        """The exit status, once the board's output has ended."""
        if process.wait() < 0:
            raise BoardError(f"{self.program} crashed the virtual board")
        return process.returncode

    def run(self) -> int:
        """Run with this process's input and output."""
        with _key_by_key(), self.start() as process:
            try:
                return self.status(process)
            finally:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(1)  # It has heard the same Ctrl-C, and may be saving its work.
                self.switch_off(process)

    def files(self) -> build.Tree:
        paths = filter(Path.is_file, Path(self._folder).rglob("*"))
        named = {path.relative_to(self._folder).as_posix(): path for path in paths}
        return {name: named[name].read_bytes() for name in named.keys() - self._library}


class Emulated:
    """The same on the emulated Pico."""

    def __init__(
        self, folder: str, program: str, files: build.Tree, modules: build.Tree, prelude: str = ""
    ) -> None:
        if not simulated.has_emulator():
            raise BoardError(f"the emulated Pico needs two more packages: {simulated.GET_EMULATOR}")
        tree = build.tree(boards.named("pico"))
        tree["main.py"] = _PICO_MAIN.format(prelude=prelude, program=program).encode()
        for name, text in modules.items():
            tree[f"lib/{name.removesuffix('.py')}.mpy"] = build.compiled(name, text, None, {})
        tree |= {f"program/{name}": content for name, content in files.items()}
        self.program, self._disk = program, Path(folder, "disk")
        self._disk.write_bytes(emulator.filesystem(tree))
        self._command = [*emulator.command(), str(images.for_emulator()), str(self._disk), "--keep"]

    def start(self, **streams: Any) -> subprocess.Popen[bytes]:
        return subprocess.Popen(self._command, **streams)

    def switch_off(self, process: subprocess.Popen[bytes]) -> None:
        """The emulator writes its flash back, and ends, when its input does."""
        process.communicate()

    def status(self, process: subprocess.Popen[bytes]) -> int:
        raise BoardError("the emulated Pico has stopped")

    def run(self) -> int:
        with _key_by_key(), powered(self) as process:
            assert process.stdin and process.stdout
            sources = [process.stdout.fileno(), 0]
            while True:
                if sources[0] not in select.select(sources, [], [])[0]:
                    typed = os.read(0, 1024)
                    process.stdin.write(typed.replace(b"\r\n", b"\r").replace(b"\n", b"\r") or END)
                    if not typed:
                        sources.pop()
                    continue
                heard = process.stdout.read(4096)
                if not heard:
                    return self.status(process)
                said, ended, status = heard.partition(END)
                echo(said)
                if ended:
                    return (status or process.stdout.read(1))[0]

    def files(self) -> build.Tree:
        return emulator.files_in(self._disk.read_bytes(), "program")


Board = Virtual | Emulated


def echo(printed: bytes) -> None:
    sys.stdout.buffer.write(printed.replace(b"\r\n", b"\n"))
    sys.stdout.flush()


@contextlib.contextmanager
def powered(board: Board) -> Iterator[subprocess.Popen[bytes]]:
    """The board at the end of two pipes. A Ctrl-C at the terminal is for the host alone."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with board.start(**pipes, bufsize=0, start_new_session=True) as process:
        try:
            yield process
        finally:
            board.switch_off(process)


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

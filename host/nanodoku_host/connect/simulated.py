"""Boards that are processes on this computer."""

import contextlib
import importlib.util
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nanodoku_host.connect import emulator, interpreter
from nanodoku_host.errors import BoardError
from nanodoku_host.install import boards, build, images
from nanodoku_host.link import tools

GET_EMULATOR = 'pip install "rp2040py==0.3.6" "littlefs-python>=0.18"'


def has_emulator() -> bool:
    return all(map(importlib.util.find_spec, ("rp2040py", "littlefs")))


@contextlib.contextmanager
def virtual(files: build.Tree | None) -> Iterator[str]:
    command = [sys.executable, "-I", "-S", str(Path(__file__).with_name("virtual.py"))]
    with filesystem(build.source_tree() if files is None else files) as folder:
        yield from _on_a_pty([*command, interpreter.micropython()], **inside(folder))


@contextlib.contextmanager
def emulated(files: build.Tree | None) -> Iterator[str]:
    with filesystem({}) as folder:
        if not has_emulator():
            raise BoardError(f"the emulated Pico needs two more packages: {GET_EMULATOR}")
        disk = Path(folder, "disk")
        files = build.tree(boards.named("pico")) if files is None else files
        disk.write_bytes(emulator.filesystem(files))
        image = images.for_emulator()
        yield from _on_a_pty([*emulator.command(), str(image), str(disk)])


@contextlib.contextmanager
def hosted(files: build.Tree | None) -> Iterator[str]:
    """It has no files and no REPL. A Ctrl-C at the terminal is for the host alone."""
    process = tools.apart("nanodoku_host.connect.hosted")
    try:
        assert process.stdout
        yield f"socket://127.0.0.1:{process.stdout.readline().decode().strip()}"
    finally:
        tools.end(process)


def run_on_virtual(code: str, timeout: float) -> str:
    with filesystem(build.source_tree() | {"script.py": code.encode()}) as folder:
        command = [interpreter.micropython(), "script.py"]
        return tools.output(command, "virtual", timeout, **inside(folder))


@contextlib.contextmanager
def filesystem(files: build.Tree) -> Iterator[str]:
    if os.name != "posix":
        raise BoardError("this simulated board needs Linux, macOS or WSL. Try: --port cpython")
    with tempfile.TemporaryDirectory(prefix="nanodoku-") as folder:
        build.write(files, Path(folder))
        yield folder


def inside(folder: str) -> dict[str, Any]:
    environment = os.environ | {"MICROPYPATH": f".frozen:{folder}/lib", "HOME": folder}
    return {"cwd": folder, "env": environment}


def _on_a_pty(command: list[str], **options: Any) -> Iterator[str]:
    """The board ends when the host's end closes, so it cannot outlive even a killed host."""
    import tty

    board_end, host_end = os.openpty()
    tty.setraw(host_end)
    with open(board_end, "r+b", buffering=0) as cable:
        process = subprocess.Popen(
            command, stdin=cable, stdout=cable, start_new_session=True, **options
        )
    try:
        yield os.ttyname(host_end)
    finally:
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        os.close(host_end)

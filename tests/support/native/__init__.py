"""A board's build without the board: its machine code under qemu-user, and the rest in CPython."""

import os
import shutil
import tempfile
from pathlib import Path

from nanodoku_host.install import boards
from nanodoku_host.link import tools
from native.stubs import PROCESSORS

GET_QEMU = "running native code needs qemu-user, on Linux: apt install qemu-user"


def available(board: str) -> bool:
    return bool(shutil.which(PROCESSORS[str(boards.named(board).march)].qemu))


def run_script(board: str, code: str, timeout: float = 600) -> str:
    """What a script prints. For it, `time.ticks_us` counts the build's own instructions."""
    with tempfile.TemporaryDirectory(prefix="nanodoku-") as folder:
        Path(folder, "script.py").write_text(code, "utf-8")
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
        command = [*tools.python(__name__), board]
        return tools.output(command, board, timeout, cwd=folder, env=environment)

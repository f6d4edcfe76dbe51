"""Runs esptool. It is under the GPL, so it is an optional package and a process of its own."""

import importlib.util
import subprocess

from nanodoku_host.errors import BoardError
from nanodoku_host.link import tools

GET = 'pip install "esptool>=5,<6"'


def require() -> None:
    if not importlib.util.find_spec("esptool"):
        raise BoardError(f"an ESP32 needs one more package: {GET}")


def output(*arguments: str) -> str:
    return tools.output([*tools.python("esptool"), *arguments], "esptool", timeout=120)


def succeeds(*arguments: str) -> bool:
    """Run it in the user's sight, since it shows its progress."""
    command = [*tools.python("esptool"), *arguments]
    return subprocess.run(command, stdin=subprocess.DEVNULL).returncode == 0

"""Finds unix MicroPython for the virtual board, or installs it from conda-forge."""

import functools
import os
import re
import shutil
import subprocess
from pathlib import Path

from nanodoku_host.errors import BoardError
from nanodoku_host.install import cache
from nanodoku_host.install.boards import OLDEST
from nanodoku_host.terminal import say

_RELEASE = "1.29"


@functools.cache
def micropython() -> str:
    if os.name != "posix":
        raise BoardError("the virtual board needs Linux, macOS or WSL.")
    found = shutil.which("micropython")
    if found and _version(found) >= OLDEST:
        return os.path.abspath(found)
    home = cache.folder(f"micropython-{_RELEASE}")
    if not (home / "ready").exists():
        if found:
            say(f"{found} is not a working MicroPython {OLDEST[0]}.{OLDEST[1]} or later.")
        _install(home)
    return str(home / "bin" / "micropython")


def _version(program: str) -> tuple[int, ...]:
    ask = [program, "-c", "import sys; print(sys.implementation.version)"]
    try:
        answer = subprocess.run(ask, stdin=subprocess.DEVNULL, capture_output=True, timeout=20)
    except (OSError, subprocess.TimeoutExpired):
        return ()
    return tuple(map(int, re.findall(rb"\d+", answer.stdout)))


def _install(home: Path) -> None:
    import asyncio  # These are slow to import, and needed once.
    import fcntl

    import rattler

    async def install() -> None:
        packages = await rattler.solve(
            ["conda-forge"],
            [f"micropython {_RELEASE}.*"],
            gateway=rattler.Gateway(cache_dir=downloads),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(packages, home, cache_dir=downloads, show_progress=False)

    downloads = cache.folder("conda")
    try:
        downloads.mkdir(parents=True, exist_ok=True)
        with (downloads / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (home / "ready").exists():
                say(f"Installing MicroPython {_RELEASE} from conda-forge into {home}")
                shutil.rmtree(home, ignore_errors=True)
                asyncio.run(install())
                (home / "ready").touch()
    except Exception as error:  # rattler's errors share no narrower base.
        cause = str(error).partition("\n")[0]
        raise BoardError(
            f"cannot install MicroPython for the virtual board: {cause}\n"
            "Check the network, or put a unix micropython "
            f"({OLDEST[0]}.{OLDEST[1]} or later) on the PATH."
        ) from error

"""Finds what runs the virtual and the emulated board, or installs it from conda-forge."""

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


@functools.cache
def micropython() -> str:
    if os.name != "posix":
        raise BoardError("the virtual board needs Linux, macOS or WSL.")
    found = shutil.which("micropython")
    if found and _version(found, "-c", "import sys; print(sys.implementation.version)") >= OLDEST:
        return os.path.abspath(found)
    return str(_installed("MicroPython", "micropython", "1.29", OLDEST) / "micropython")


@functools.cache
def node() -> str:
    """Node.js, with npm either beside it or on the PATH."""
    found = shutil.which("npm") and shutil.which("node")
    if found and _version(found, "--version") >= (18,):
        return os.path.abspath(found)
    return str(_installed("Node.js with npm", "nodejs", "22", (18,)) / "node")


def _version(*ask: str) -> tuple[int, ...]:
    try:
        answer = subprocess.run(ask, stdin=subprocess.DEVNULL, capture_output=True, timeout=20)
    except (OSError, subprocess.TimeoutExpired):
        return ()
    return tuple(map(int, re.findall(rb"\d+", answer.stdout)))


def _installed(title: str, package: str, release: str, oldest: tuple[int, ...]) -> Path:
    """The folder of a package's programs in the cache."""
    home = cache.folder(f"{package}-{release}")
    ready = home / "ready"
    if ready.exists():
        return home / "bin"

    import filelock  # Slow to import, and needed once

    wanted = ".".join(map(str, oldest)) + " or later"
    try:
        with filelock.FileLock(cache.folder("conda") / "lock"):
            if not ready.exists():  # Another process may have installed it meanwhile.
                say(f"No {title}, {wanted}, on the PATH. Installing from conda-forge into {home}")
                _install(f"{package} {release}.*", home)
                ready.touch()
    except Exception as error:  # rattler's errors share no narrower base, and a Pi Zero lacks it.
        cause = str(error).partition("\n")[0]
        raise BoardError(
            f"cannot install {title}: {cause}\nCheck the network, or put it ({wanted}) on the PATH."
        ) from error
    return home / "bin"


def _install(requirement: str, home: Path) -> None:
    import asyncio  # These are slow to import, and needed once.

    import rattler

    async def install() -> None:
        downloads = cache.folder("conda")
        packages = await rattler.solve(
            ["conda-forge"],
            [requirement],
            gateway=rattler.Gateway(cache_dir=downloads),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(packages, home, cache_dir=downloads, show_progress=False)

    shutil.rmtree(home, ignore_errors=True)
    asyncio.run(install())

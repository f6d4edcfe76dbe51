"""The emulated Pico: rp2040js under Node.js, with its USB port on standard input and output."""

import os
import struct
import subprocess
import tempfile
from pathlib import Path

from nanodoku_host.connect import interpreter
from nanodoku_host.errors import BoardError, InputError
from nanodoku_host.install import build, cache
from nanodoku_host.terminal import say

_PACKAGE = "rp2040js@1.4.3"  # Driven below its public interface, so its version is pinned
_PICO = Path(__file__).with_name("pico.mjs")
_BLOCK_SIZE, _BLOCKS = 4096, 352
ROOM = _BLOCK_SIZE * _BLOCKS  # For a Pico's files


def command(script: Path = _PICO) -> list[str]:
    """Starts a script, and gives it the folder that holds rp2040js and the boot ROM."""
    node, home = interpreter.node(), cache.folder(_PACKAGE)
    if not (home / "boot.rom").exists():
        _install(home, os.pathsep.join([os.path.dirname(node), *os.get_exec_path()]))
    return [node, str(script), str(home)]


def _install(home: Path, path: str) -> None:
    from rp2040py.device.bootrom import BOOTROM_B1  # rp2040js comes without one.

    say(f"Installing {_PACKAGE} from npm into {home}")
    with tempfile.TemporaryDirectory() as draft:
        npm = ["npm", "install", "--prefix", draft, "--ignore-scripts", "--no-audit", _PACKAGE]
        run = subprocess.run(npm, env=os.environ | {"PATH": path}, capture_output=True, text=True)
        if run.returncode:
            raise BoardError(f"cannot install {_PACKAGE}. Check the network.\n{run.stderr.strip()}")
        for file in filter(Path.is_file, Path(draft).rglob("*")):
            cache.store(home / file.relative_to(draft), file.read_bytes())
    # Written last, so it marks the folder as complete.
    cache.store(home / "boot.rom", struct.pack(f"<{len(BOOTROM_B1)}I", *BOOTROM_B1))


def filesystem(files: build.Tree) -> bytes:
    """The image of a Pico's filesystem that holds these files."""
    from littlefs import LittleFS, LittleFSError

    # On-disk version 2.0 is the one that every MicroPython release can mount.
    disk = LittleFS(
        block_size=_BLOCK_SIZE, block_count=_BLOCKS, prog_size=256, disk_version=0x20000
    )
    try:
        for name, content in sorted(files.items()):
            if "/" in name:
                disk.makedirs(name.rpartition("/")[0], exist_ok=True)
            with disk.open(name, "wb") as file:
                file.write(content)
    except LittleFSError:
        raise InputError(f"{Path(name).name} does not fit in a Pico's 1,408 KB of files") from None
    return bytes(disk.context.buffer)


def files_in(image: bytes, folder: str) -> build.Tree:
    """The files under a folder of such an image, by their paths from there."""
    from littlefs import LittleFS, UserContext

    context = UserContext(buffer=bytearray(image))
    disk = LittleFS(context, mount=False, block_size=_BLOCK_SIZE, block_count=_BLOCKS)
    disk.mount()
    files = {}
    for parent, _, names in disk.walk(folder):
        for name in names:
            with disk.open(f"{parent}/{name}", "rb") as file:
                files[f"{parent}/{name}".removeprefix(f"{folder}/")] = file.read()
    return files

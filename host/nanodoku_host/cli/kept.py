"""A folder of this computer that keeps a simulated board's files from one run to the next."""

import os
from pathlib import Path

from nanodoku_host.connect import emulator
from nanodoku_host.errors import InputError
from nanodoku_host.formats.output import drafted
from nanodoku_host.install import build, plan
from nanodoku_host.terminal import say


def load(folder: Path) -> build.Tree:
    """Its files. A folder that is not there yet is made."""
    files: build.Tree = {}
    size = 0
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path in filter(Path.is_file, folder.rglob("*")):
            size += path.stat().st_size
            if size > emulator.ROOM:
                raise InputError(
                    f"{folder} holds more than a Pico's {emulator.ROOM // 1024:,} KB of files. "
                    "Give the board a folder of its own"
                )
            files[path.relative_to(folder).as_posix()] = path.read_bytes()
    except OSError as error:
        raise InputError(f"{error.filename}: cannot read it: {error.strerror}") from None
    return files


def update(folder: Path, before: build.Tree, after: build.Tree) -> None:
    """Do to the folder what the program did to the board's files, and nothing else."""
    try:
        for name, content in after.items():
            if content != before.get(name):
                _spare(folder / name, before.get(name))
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                with drafted(str(folder / name), binary=True) as file:
                    file.write(content)
        for name in before.keys() - after.keys():
            if (folder / name).is_file() and (folder / name).read_bytes() == before[name]:
                (folder / name).unlink()
    except OSError as error:
        raise InputError(f"{error.filename}: cannot write it: {error.strerror}") from None


def _spare(path: Path, seen: bytes | None) -> None:
    """A file that the program never saw, since another took its name, is not its to replace."""
    if path.is_file() and path.read_bytes() != seen:
        backup = path.with_name(plan.backup_name(path.name, os.listdir(path.parent)))
        say(f"{path} is not the file that the program changed. Saving it as {backup}")
        path.rename(backup)

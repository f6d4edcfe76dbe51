"""Keeps a board's files on this computer while it is flashed, and puts them back."""

import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from nanodoku_host.errors import BoardError
from nanodoku_host.install import disk
from nanodoku_host.link.port import Port
from nanodoku_host.terminal import say

_STARTERS = ("boot.py", "main.py")  # These go back last, so that they start with all they need.


@dataclass(frozen=True)
class Backup:
    folder: Path
    listing: disk.Listing


def home() -> Path:
    """Not in the cache, which is safe to delete."""
    return platformdirs.user_data_path("nanodoku") / "backups"


def save(port: Port) -> Backup | None:
    """A checked copy of the board's files in a new folder, if it has any."""
    listing = disk.listing(port)
    if not listing.files and not listing.folders:
        return None
    try:
        home().mkdir(parents=True, exist_ok=True)
        # Only its owner can read this folder. Boards hold Wi-Fi passwords.
        folder = Path(tempfile.mkdtemp(prefix=time.strftime("%Y-%m-%d-%H%M%S-"), dir=home()))
        size = sum(file.size for file in listing.files.values())
        say(f"Copying the board's files ({len(listing.files)}, {size:,} bytes) to {folder}")
        for path in [*listing.folders, *listing.files]:
            if not (folder / path).resolve().is_relative_to(folder.resolve()):
                raise BoardError(f"{path!r} is no name for a file on this computer")
        for path in sorted(listing.folders):
            (folder / path).mkdir()
        disk.get(port, listing.files, folder)
        for path, file in listing.files.items():
            if disk.File.of((folder / path).read_bytes()) != file:
                raise BoardError(f"the copy of {path} differs from the board's")
    except (OSError, ValueError) as error:
        raise BoardError(str(error)) from error
    return Backup(folder, listing)


def restore(port: Port, backup: Backup) -> None:
    """Put back whatever the board has lost."""
    found = disk.listing(port)
    lost = [path for path, file in backup.listing.files.items() if found.files.get(path) != file]
    folders = sorted(backup.listing.folders - found.folders)
    if not lost and not folders:
        say("The board has kept its files.")
        return
    files = {path: (backup.folder / path).read_bytes() for path in sorted(lost, key=_is_starter)}
    needed = found.blocks_to_write(disk.sizes_of(files), len(folders))
    found.require(needed, found.blocks_free_without([]), "its old files")
    say(f"Files to put back: {len(files)}")
    disk.change(port, [f"os.mkdir({folder!r})" for folder in folders])
    disk.put(port, files)
    restored = disk.listing(port, resume=True).files
    for path in lost:
        if restored.get(path) != backup.listing.files[path]:
            raise BoardError(f"{path} did not arrive whole")


def _is_starter(path: str) -> bool:
    return path in _STARTERS

"""Installs MicroPython on a Pico, through the UF2 drive of its loader."""

import glob
import os
import string
from pathlib import Path

from nanodoku_host.errors import BoardError, InputError
from nanodoku_host.install import scan
from nanodoku_host.install.boards import Board
from nanodoku_host.link import wire
from nanodoku_host.terminal import say

_MOUNTS = ("/media/*", "/media/*/*", "/run/media/*/*", "/mnt/*", "/Volumes/*")
_INFO = "INFO_UF2.TXT"


def find(board: Board, port: str | None, drive: Path | None) -> tuple[Path | None, str | None]:
    """The Pico to flash: its drive if it is in its loader, or else the port on which it runs."""
    if drive:
        return drive, None
    if port and wire.exists(port):
        return None, port
    drives = sorted(_drives())
    if len(drives) > 1:
        raise InputError(f"choose with --drive: {', '.join(map(str, drives))}")
    if drives:
        check(drives[0], board)
        return drives[0], None
    if not port and (running := scan.only_board()):
        return None, running
    raise BoardError(
        f"found no {board.drive} drive. Hold BOOTSEL while you plug the board in. If the "
        "drive does not mount by itself, mount it and name it with --drive."
    )


def install(board: Board, image: Path, drive: Path | None, port: str | None) -> str:
    """Gives the port that comes up. Without a drive, the board at `port` is sent to its loader."""
    if drive is None:
        drive = _enter_loader(board, str(port))
    other_ports = scan.devices()
    trouble = _copy(image, drive)

    def returned() -> str | None:
        if port and wire.exists(port):
            return port
        new = [one.device for one in scan.attached() if one.certain]
        return next((one for one in new if one not in other_ports and wire.exists(one)), None)

    return scan.wait_for(
        returned,
        f"no serial port came up{trouble}. If `nanodoku boards` lists one, run: nanodoku deploy",
        "\nMicroPython is installed. To finish, run: nanodoku deploy",
    )


def _enter_loader(board: Board, port: str) -> Path:
    other_drives = _drives()
    drive = scan.to_loader(
        port,
        lambda: min(_drives() - other_drives, default=None),
        f"no {board.drive} drive appeared. Mount it, and name it with --drive.",
    )
    check(drive, board)
    return drive


def _copy(image: Path, drive: Path) -> str:
    """Gives a remark on how the copy ended, if badly. That is no fault if a port comes up."""
    say(f"Copying {image.name} to {drive}")
    try:
        with (drive / "micropython.uf2").open("wb") as file:
            file.write(image.read_bytes())
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:  # The drive may vanish before the copy returns.
        if (drive / _INFO).exists() and isinstance(error, PermissionError):
            raise BoardError(f"cannot write to {drive}: {error.strerror}") from error
        return f" (the copy ended with: {error.strerror})"
    return ""


def _drives() -> set[Path]:
    """The mounted UF2 drives."""
    if not scan.allowed():
        return set()
    roots = [f"{letter}:/" for letter in string.ascii_uppercase] if os.name == "nt" else _MOUNTS
    return {Path(info).parent for root in roots for info in glob.glob(os.path.join(root, _INFO))}


def check(drive: Path, board: Board) -> None:
    try:
        lines = (drive / _INFO).read_text(errors="replace").splitlines()
    except OSError as error:
        raise InputError(f"{drive} is not a UF2 drive: it has no {_INFO}") from error
    ids = [line.partition(":")[2].strip() for line in lines if line.startswith("Board-ID:")]
    if ids != [board.drive]:
        raise InputError(
            f"{drive} belongs to {ids[0] if ids else 'an unknown board'}, but the {board.title} "
            f"shows up as {board.drive}"
        )

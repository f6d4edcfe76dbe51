"""Installs MicroPython on a Pico, through the UF2 drive of its loader."""

import glob
import os
import re
import string
from collections.abc import Callable
from pathlib import Path

from nanodoku_host.errors import BoardError, InputError
from nanodoku_host.install import boards, images, scan
from nanodoku_host.install.boards import Board
from nanodoku_host.link import wire
from nanodoku_host.link.port import Port
from nanodoku_host.terminal import say

_MOUNTS = ("/media/*", "/media/*/*", "/run/media/*/*", "/mnt/*", "/Volumes/*")
_INFO = "INFO_UF2.TXT"


def install(
    board: Board, port: str | None, drive: Path | None, image: Path, confirm: Callable[[str], None]
) -> str:
    drives = _drives()
    running = port if port and not drive and wire.exists(port) else None
    if not drive and not running:
        if len(drives) > 1:
            raise InputError(f"choose with --drive: {', '.join(map(str, sorted(drives)))}")
        drive = min(drives, default=None)
        running = None if drive or port else scan.only_board()
    if drive:
        check(drive, board)
    elif not running:
        raise BoardError(
            f"found no {board.drive} drive. Hold BOOTSEL while you plug the board in. If the "
            "drive does not mount by itself, mount it and name it with --drive."
        )
    loss = _loss(board, running, image)
    confirm(f"Erase {loss} at {drive or running}, and install {image.name}?")
    others = scan.devices() - {running}
    if drive is None:
        assert running
        drive = scan.to_loader(
            running,
            lambda: min(_drives() - drives, default=None),
            f"no {board.drive} drive appeared. Mount it, and name it with --drive.",
        )
        check(drive, board)

    say(f"Copying {image.name} to {drive}")
    trouble = ""
    try:
        with (drive / "micropython.uf2").open("wb") as file:
            file.write(image.read_bytes())
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        # The drive may vanish before the copy returns. Only the serial port tells of success.
        trouble = f" (the copy ended with: {error.strerror})"
        if (drive / _INFO).exists() and isinstance(error, PermissionError):
            raise BoardError(f"cannot write to {drive}: {error.strerror}") from error

    def returned() -> str | None:
        new = [p.device for p in scan.attached() if p.certain and p.device not in others]
        return next((device for device in [port, *new] if device and wire.exists(device)), None)

    return scan.await_(
        returned,
        f"no serial port came up{trouble}. If `nanodoku boards` lists one, run: nanodoku deploy",
        "\nMicroPython is installed. To finish, run: nanodoku deploy",
    )


def _loss(board: Board, running: str | None, image: Path) -> str:
    """Each board's MicroPython keeps its files elsewhere, and formats what it cannot mount."""
    if not running:
        say(
            f"If this board last ran anything but MicroPython for the {board.title}, ALL ITS FILES "
            "WILL BE ERASED. The drive does not tell a model with W from one without.",
            "yellow",
        )
        return f"the program, and maybe the files, of the {board.title}"
    with Port(running, scan.follow(running)).link() as link:
        try:
            link.interrupt()
        except BoardError as error:
            raise BoardError(
                f"{running} does not answer. Hold BOOTSEL while you plug it in, and try again."
            ) from error
        machine = link.channel.machine.removesuffix("-RISCV")  # Both modes share their files.
        link.channel.reboot(link.patience / 6)  # The answer may be no.
    if machine and machine.encode() in images.uf2_payload(image.read_bytes()):
        return f"the program, but not the files, of the {board.title}"
    keeps = [b.name for b in boards.known().values() if b.machine and re.search(b.machine, machine)]
    say(
        f"{running} runs as {machine or 'an unknown board'}, and {image.name} is for another "
        "board, so ALL ITS FILES WILL BE ERASED."
        + "".join(f" The stock image of --board {name} keeps them." for name in keeps),
        "yellow",
    )
    return "the program and all the files of the board"


def _drives() -> set[Path]:
    """The mounted UF2 drives."""
    roots = [f"{letter}:/" for letter in string.ascii_uppercase] if os.name == "nt" else _MOUNTS
    if not scan.allowed():
        return set()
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

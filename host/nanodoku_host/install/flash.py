"""Installs stock MicroPython, by UF2 drive or by esptool."""

import contextlib
import glob
import importlib.util
import os
import shlex
import string
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from nanodoku_host.errors import BoardError, InputError
from nanodoku_host.install import images, scan
from nanodoku_host.install.boards import Board
from nanodoku_host.link import tools, wire
from nanodoku_host.link.link import Link
from nanodoku_host.terminal import say

T = TypeVar("T")
GET_ESPTOOL = 'pip install "esptool>=5,<6"'
_MOUNTS = ("/media/*", "/media/*/*", "/run/media/*/*", "/mnt/*", "/Volumes/*")
_INFO = "INFO_UF2.TXT"
_SECONDS = 30  # For a drive or a port to appear
_ESPRESSIF = "303A:"


def flash(
    board: Board,
    port: str | None,
    image: Path | None,
    drive: Path | None,
    dry_run: bool,
    confirm: Callable[[str], None],
) -> str | None:
    """The port on which MicroPython came up. `confirm` raises unless the user says yes."""
    if drive and not board.drive:
        raise InputError(f"--drive is for UF2 boards. The {board.title} is flashed through --port")
    stock = images.cached(board)
    if image:
        images.check(image, board)
    if drive:
        _check_drive(drive, board)

    if dry_run:
        if not image and not stock.exists():
            print(f"download {images.SITE}{stock.name}")
        if board.drive:
            print(f"copy {image or stock} to {drive or f'the {board.drive} drive'}")
        else:
            print(
                shlex.join(["esptool", *_esptool_arguments(board, port or "PORT", image or stock)])
            )
        print(f"nanodoku deploy --port {port or 'PORT'}")
        return None
    if board.drive:
        return _by_drive(board, port, drive, image or images.fetch(board), confirm)
    if port is None:  # An ESP32's USB id does not prove what is behind it.
        raise InputError(f"name the {board.title}'s port with --port.{scan.doubts()}")
    if not importlib.util.find_spec("esptool"):
        raise BoardError(f"flashing an {board.title} needs one more package: {GET_ESPTOOL}")
    wire.close_serial(wire.open_serial(port))
    return _by_esptool(board, port, image or images.fetch(board), confirm)


def _esptool_arguments(board: Board, port: str, image: Path) -> list[str]:
    connection = ["--chip", board.chip, "--port", port, "--baud", "460800"]
    return [*connection, "write-flash", "--erase-all", hex(board.offset), str(image.resolve())]


def _by_esptool(board: Board, port: str, image: Path, confirm: Callable[[str], None]) -> str:
    confirm(f"Erase the whole {board.title} at {port}, its files too, and install {image.name}?")
    others = _devices() - {port}
    # A subprocess, because esptool is under the GPL.
    command = [*tools.python("esptool"), *_esptool_arguments(board, port, image)]
    if subprocess.run(command, stdin=subprocess.DEVNULL).returncode:
        raise BoardError(
            f"esptool could not flash {port}. If it did not connect, hold BOOT, press RESET and "
            "try again."
        )

    def booted() -> str | None:
        # On its own USB port, the chip returns as another device, maybe under another name.
        new = [p.device for p in scan.attached() if p.usb.startswith(_ESPRESSIF)]
        for device in port, *(set(new) - others):
            # The first boot makes the filesystem, and a Ctrl-C would leave that half done.
            with contextlib.suppress(BoardError), Link(device, scan.follow(device)) as link:
                if link.look(5) or link.channel.at_repl:
                    return device
        return None

    return _await(
        booted, f"MicroPython has not started. Press RESET, then run: nanodoku deploy --port {port}"
    )


def _by_drive(
    board: Board, port: str | None, drive: Path | None, image: Path, confirm: Callable[[str], None]
) -> str:
    drives = _drives()
    running = port if not drive and _opens(port) else None
    if not drive and not running:
        if len(drives) > 1:
            raise InputError(f"choose with --drive: {', '.join(map(str, sorted(drives)))}")
        drive = min(drives, default=None)
        running = None if drive or port else scan.only_board()
    if drive:
        _check_drive(drive, board)
    elif not running:
        raise BoardError(
            f"found no {board.drive} drive. Hold BOOTSEL while you plug the board in. If the "
            "drive does not mount by itself, mount it and name it with --drive."
        )
    confirm(
        f"Erase the program of the {board.title} at {drive or running}, and install {image.name}?"
    )
    others = _devices() - {running}
    if drive is None:
        assert running
        with contextlib.suppress(BoardError):  # The port vanishes in mid-command.
            tools.mpremote(running, "bootloader", timeout=_SECONDS, name=running)
        drive = _await(
            lambda: min(_drives() - drives, default=None),
            f"no {board.drive} drive appeared. Mount it, and name it with --drive.",
        )
        _check_drive(drive, board)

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
        return next(filter(_opens, [port, *new]), None)

    return _await(
        returned,
        f"no serial port came up{trouble}. If `nanodoku boards` lists one, run: nanodoku deploy",
    )


def _devices() -> set[str]:
    return {port.device for port in scan.attached()}


def _opens(port: str | None) -> bool:
    with contextlib.suppress(BoardError):
        if port:
            wire.close_serial(wire.open_serial(port))
            return True
    return False


def _drives() -> set[Path]:
    """The mounted UF2 drives."""
    roots = [f"{letter}:/" for letter in string.ascii_uppercase] if os.name == "nt" else _MOUNTS
    if not scan.allowed():
        return set()
    return {Path(info).parent for root in roots for info in glob.glob(os.path.join(root, _INFO))}


def _check_drive(drive: Path, board: Board) -> None:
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


def _await(find: Callable[[], T | None], complaint: str) -> T:
    deadline = time.monotonic() + _SECONDS
    while (found := find()) is None:
        if time.monotonic() > deadline:
            raise BoardError(complaint)
        time.sleep(0.2)
    return found

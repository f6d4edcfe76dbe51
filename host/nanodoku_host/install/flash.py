"""Installs stock MicroPython, by UF2 drive or by esptool."""

import importlib.util
import os
import shlex
import subprocess
from collections.abc import Callable
from pathlib import Path

from nanodoku_host.errors import BoardError, InputError
from nanodoku_host.install import by_drive, by_esptool, images, scan
from nanodoku_host.install.boards import Board
from nanodoku_host.link import wire

GET_ESPTOOL = 'pip install "esptool>=5,<6"'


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
        by_drive.check(drive, board)

    if dry_run:
        if not image and not stock.exists():
            print(f"download {images.SITE}{stock.name}")
        if board.drive:
            print(f"copy {image or stock} to {drive or f'the {board.drive} drive'}")
        else:
            join = subprocess.list2cmdline if os.name == "nt" else shlex.join
            print("esptool", join(by_esptool.arguments(board, port or "PORT", image or stock)))
        print(f"nanodoku deploy --port {port or 'PORT'}")
        return None
    if board.drive:
        return by_drive.install(board, port, drive, image or images.fetch(board), confirm)
    if port is None:  # An ESP32's USB id does not prove what is behind it.
        raise InputError(f"name the {board.title}'s port with --port.{scan.doubts()}")
    if not importlib.util.find_spec("esptool"):
        raise BoardError(f"flashing an {board.title} needs one more package: {GET_ESPTOOL}")
    wire.close_serial(wire.open_serial(port))
    return by_esptool.install(board, port, image or images.fetch(board), confirm)

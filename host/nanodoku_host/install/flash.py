"""Installs MicroPython, by UF2 drive or by esptool, and carries the board's files over."""

import contextlib
import os
import shlex
import subprocess
from collections.abc import Callable
from pathlib import Path

from nanodoku_host.errors import BoardError, Failure, InputError
from nanodoku_host.install import (
    backup,
    by_drive,
    by_esptool,
    deploy,
    drivers,
    esptool,
    images,
    scan,
)
from nanodoku_host.install.boards import Board
from nanodoku_host.link import wire
from nanodoku_host.link.port import Port
from nanodoku_host.terminal import say

Confirm = Callable[[str], None]  # Asks a question, and raises unless the answer is yes
_NOT_ERASED = "Nothing was erased. Try again, or give --no-backup to go on and lose the files."


def check(board: Board, image: Path | None, drive: Path | None) -> None:
    """Refuse what the user has named, if it does not suit the board."""
    if drive and not board.drive:
        raise InputError(f"--drive is for UF2 boards. The {board.title} is flashed through --port")
    if image:
        images.check(image, board)
    if drive:
        by_drive.check(drive, board)


def steps(
    board: Board, port: str | None, image: Path | None, drive: Path | None, keep_files: bool
) -> list[str]:
    """What `flash` would do, in words and commands."""
    stock, port = images.cached(board), port or "PORT"
    download = [] if image or stock.exists() else [f"download {images.SITE}{stock.name}"]
    if board.drive:
        write = f"copy {image or stock} to {drive or f'the {board.drive} drive'}"
    else:
        join = subprocess.list2cmdline if os.name == "nt" else shlex.join
        write = join(["esptool", *by_esptool.arguments(board, port, image or stock)])
    work = [write]
    if keep_files:
        save = f"save the board's files under {backup.home()}, if it runs MicroPython"
        work = [save, write, "restore the board's files"]
    return [*download, *work, f"nanodoku deploy --port {port}"]


def flash(
    board: Board,
    port: str | None,
    image: Path | None,
    drive: Path | None,
    keep_files: bool,
    confirm: Confirm,
) -> str:
    """Gives the port on which MicroPython came up."""
    if board.drive:
        drive, running = by_drive.find(board, port, drive)
    elif port is None:  # An ESP32's USB id does not prove what is behind it.
        raise InputError(f"name the {board.title}'s port with --port.{scan.doubts()}")
    else:
        esptool.require()
        wire.close_serial(wire.open_serial(port))
        running = port
    if running and board.drive and not image:
        _spare_a_makers_build(Port(running, scan.follow(running)))
    image = image or images.fetch(board)

    saved = None
    if running and keep_files:
        confirm(f"Erase the board at {running}, install {image.name}, and put its files back?")
        saved = _save(board, Port(running, scan.follow(running)), confirm)
    else:
        say(_loss(board, in_loader=not running), "yellow")
        confirm(f"Erase the board at {running or drive}, and install {image.name}?")

    try:
        if board.drive:
            port = by_drive.install(board, image, drive, running or port)
        else:
            port = by_esptool.install(board, image, str(running))
        if saved:
            fresh = Port(port, scan.follow(port))
            with fresh.link() as link:
                link.interrupt()
            backup.restore(fresh, saved)
    except Failure as failure:
        raise Failure(f"{failure}{_whereabouts(saved)}", failure.status) from failure
    except KeyboardInterrupt:
        say(f"The flash is unfinished.{_whereabouts(saved)}")
        raise
    return port


def _spare_a_makers_build(port: Port) -> None:
    """The stock MicroPython lacks its drivers, and may keep its files at another place."""
    if not _reaches_repl(port):
        return
    builds = drivers.makers_builds(port)
    deploy.restart(port)
    if builds:
        raise InputError(
            f"{port.name} runs {builds[0].maker}'s own MicroPython, which its display needs, so "
            "nothing was written. Run nanodoku deploy, or name another MicroPython with --image."
        )


def _save(board: Board, port: Port, confirm: Confirm) -> backup.Backup | None:
    """Raises unless the files are saved, or there seem to be none."""
    if _reaches_repl(port):
        try:
            return backup.save(port)
        except BoardError as error:
            with contextlib.suppress(BoardError):
                deploy.restart(port)
            raise BoardError(f"cannot copy the board's files: {error}\n{_NOT_ERASED}") from error
    if board.drive:
        raise BoardError(
            f"{port.name} does not answer. Hold BOOTSEL while you plug it in, and try again."
        )
    if by_esptool.shows_files(board, port.name):
        raise BoardError(
            f"{port.name} has files, which cannot be copied since its MicroPython does not answer. "
            f"Press RESET, without BOOT.\n{_NOT_ERASED}"
        )
    say(
        f"No MicroPython answers at {port.name}, as is usual for a new board. If it has any "
        "files, they cannot be copied, and THEY WILL BE ERASED.",
        "yellow",
    )
    confirm("Erase it all the same?")
    return None


def _reaches_repl(port: Port) -> bool:
    with port.link() as link, contextlib.suppress(BoardError):
        link.interrupt()
        return True
    return False


def _loss(board: Board, in_loader: bool) -> str:
    if not board.drive:
        return "ALL ITS FILES WILL BE ERASED."
    # Each board's MicroPython keeps its files at another place, and formats what it cannot mount.
    warning = (
        f"If this board last ran anything but MicroPython for the {board.title}, ALL ITS FILES "
        "WILL BE ERASED."
    )
    if in_loader:
        warning += (
            " The drive does not tell a model with W from one without. To have the files saved "
            "first, and a maker's own MicroPython kept, plug the board in without BOOTSEL."
        )
    return warning


def _whereabouts(saved: backup.Backup | None) -> str:
    if not saved:
        return ""
    return (
        f"\nThe board's files are safe in {saved.folder}\n"
        "If it has lost them, run this in that folder: mpremote connect PORT cp -r . :"
    )

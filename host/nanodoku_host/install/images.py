"""MicroPython images: fetching a stock one, and refusing one that would not start."""

import hashlib
import logging
import os
from pathlib import Path

from nanodoku_host.errors import BoardError, InputError
from nanodoku_host.install import boards, cache, esp_image, uf2
from nanodoku_host.install.boards import Board
from nanodoku_host.terminal import say

SITE = "https://micropython.org/resources/firmware/"
_LARGEST = 32 << 20  # Bytes. No flash chip of these boards is larger.


def cached(board: Board) -> Path:
    """Where the board's stock image is kept, whether or not it is there yet."""
    if board.image is None:
        raise InputError(
            f"there is no MicroPython image for {board.name}. Install MicroPython as the board's "
            "maker says, then run: nanodoku deploy"
        )
    return cache.folder("images") / board.image


def fetch(board: Board) -> Path:
    """The board's stock image, downloaded if need be, and checked."""
    path = cached(board)
    if not path.exists() or board.sha256 not in (None, _sha256(path)):
        _download(board, path)
    if board.sha256 is None:
        try:
            check(path, board)
        except InputError:
            path.unlink()
            raise
        say(
            f"nanodoku knows no SHA-256 for {path.name}, so only its form and chip are checked. "
            f"This copy has {_sha256(path)}."
        )
    return path


def for_emulator() -> Path:
    pico, local = boards.named("pico"), os.environ.get("NANODOKU_PICO_IMAGE")
    return check(Path(local), pico) if local else fetch(pico)


def check(path: Path, board: Board) -> Path:
    """Refuse a file that is not a whole image for the board's chip."""
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    chip_ids = uf2.families(content) or esp_image.chip_ids(content)
    if not chip_ids:
        raise InputError(f"{path} is not a whole {'.uf2' if board.drive else '.bin'} image")
    if chip_ids != {board.chip_id}:
        known = [other for other in boards.known().values() if other.chip]
        chips = sorted({other.chip for other in known if other.chip_id in chip_ids})
        chip = " and ".join(chips) or "another chip"
        raise InputError(f"{path} is an image for {chip}, but the {board.title} is {board.chip}")
    if not board.drive and (fault := esp_image.fault(content, board)):
        raise InputError(f"{path} {fault}")
    return path


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _download(board: Board, path: Path) -> None:
    import pooch  # type: ignore[import-untyped]  # Slow to import, and seldom needed

    url = SITE + path.name
    say(f"Downloading {url}")
    pooch.get_logger().setLevel(logging.WARNING)
    try:
        downloader = pooch.HTTPDownloader(timeout=30)
        pooch.retrieve(url, board.sha256, path.name, path.parent, downloader=downloader)
    except OSError as error:
        raise BoardError(
            f"cannot download {url}: {error}\nFetch it some other way and save it as {path}"
        ) from error
    except ValueError as error:
        raise BoardError(
            f"{error}\nTry again, or name a file that you trust (flash --image FILE, or "
            "NANODOKU_PICO_IMAGE for the emulator)."
        ) from error

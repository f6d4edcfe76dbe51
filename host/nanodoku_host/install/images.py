"""Stock MicroPython images: fetching them, and telling which chip one is for."""

import hashlib
import os
import struct
from pathlib import Path

from nanodoku_host.errors import BoardError, InputError
from nanodoku_host.install import boards, cache
from nanodoku_host.install.boards import Board
from nanodoku_host.terminal import say

SITE = "https://micropython.org/resources/firmware/"
_LARGEST = 32 << 20
_UF2_BLOCK = struct.Struct("<8I476xI")
_UF2_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_UF2_HAS_FAMILY, _UF2_ANY_FAMILY = 0x2000, 0xE48BFF57
_ESP_APPLICATION = (0xABCD5432).to_bytes(4, "little")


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
    if not (path.exists() and _is_genuine(path.read_bytes(), board)):
        content = _download(SITE + path.name, path)
        if not _is_genuine(content, board):
            raise BoardError(
                f"{SITE}{path.name} has SHA-256 {hashlib.sha256(content).hexdigest()}, not the "
                f"expected {board.sha256}, so it was thrown away. Try again, or name a file that "
                "you trust (flash --image FILE, or NANODOKU_PICO_IMAGE for the emulator)."
            )
        _check_content(content, board, SITE + path.name)
        cache.store(path, content)
    if board.sha256 is None:
        say(
            f"nanodoku knows no SHA-256 for {path.name}, so only its form and chip are checked. "
            f"This copy has {hashlib.sha256(path.read_bytes()).hexdigest()}."
        )
    return check(path, board)


def for_emulator() -> Path:
    pico, local = boards.named("pico"), os.environ.get("NANODOKU_PICO_IMAGE")
    return check(Path(local), pico) if local else fetch(pico)


def check(path: Path, board: Board) -> Path:
    """Refuse a file that is not a whole image for the board's chip."""
    try:
        with path.open("rb") as file:
            _check_content(file.read(_LARGEST), board, str(path))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    return path


def _is_genuine(content: bytes, board: Board) -> bool:
    return board.sha256 in (None, hashlib.sha256(content).hexdigest())


def _download(url: str, path: Path) -> bytes:
    import http.client  # Slow to import, and seldom needed
    import urllib.request

    say(f"Downloading {url}")
    try:
        with urllib.request.urlopen(url, timeout=30) as response:
            content: bytes = response.read(_LARGEST)
            if response.length:
                raise OSError("the transfer ended early")
            return content
    except (OSError, http.client.HTTPException) as error:
        raise BoardError(
            f"cannot download {url}: {getattr(error, 'reason', error)}\n"
            f"Fetch it some other way and save it as {path}"
        ) from error


def _check_content(content: bytes, board: Board, where: str) -> None:
    chip_ids = _uf2_families(content) or _esp_chip_ids(content)
    if not chip_ids:
        raise InputError(f"{where} is not a whole {'.uf2' if board.drive else '.bin'} image")
    if chip_ids != {board.chip_id}:
        chips = {b.chip for b in boards.known().values() if b.chip and b.chip_id in chip_ids}
        chip = " and ".join(sorted(chips)) or "another chip"
        raise InputError(f"{where} is an image for {chip}, but the {board.title} is {board.chip}")
    if not board.drive and content[32:36] == _ESP_APPLICATION:
        raise InputError(f"{where} lacks the bootloader. Use the .bin file, not the .app-bin")


def uf2_payload(content: bytes) -> bytes:
    return b"".join(content[at + 32 : at + 288] for at in range(0, len(content), _UF2_BLOCK.size))


def _uf2_families(content: bytes) -> set[int]:
    """The chip families in a UF2 file, or none if it is something else or cut short."""
    if len(content) % _UF2_BLOCK.size:
        return set()
    missing: dict[int, int] = {}
    for first, second, flags, _, _, _, blocks, family, last in _UF2_BLOCK.iter_unpack(content):
        if (first, second, last) != _UF2_MAGIC or not flags & _UF2_HAS_FAMILY:
            return set()
        if family != _UF2_ANY_FAMILY:
            missing[family] = missing.get(family, blocks) - 1
    return set() if any(missing.values()) else set(missing)


def _esp_chip_ids(content: bytes) -> set[int]:
    if len(content) < 0x10000 or content[0] != 0xE9:
        return set()
    return {int.from_bytes(content[12:14], "little")}

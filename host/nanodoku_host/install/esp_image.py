"""An ESP32's image, which is a copy of the start of its flash.

    the board's offset    the bootloader
    0x8000, as a rule     the partition table, with an MD5 of its entries
    0x10000, as a rule    the application: MicroPython

The bootloader and the application are programs of one form, which esptool verifies.
"""

import hashlib
import struct
import tempfile
from pathlib import Path
from typing import NamedTuple

from nanodoku_host.errors import BoardError
from nanodoku_host.install import esptool
from nanodoku_host.install.boards import Board

_PROGRAM_MAGIC = b"\xe9"
# Places in a program's header
_FLASH_SIZE = 3  # In its high four bits, as a power of two megabytes
_CHIP_ID = slice(12, 14)
_DESCRIPTION = slice(32, 36)
_APPLICATION_MAGIC = (0xABCD5432).to_bytes(4, "little")

_FIRST_TABLE_ADDRESS, _SECTOR = 0x8000, 0x1000
_ENTRY = struct.Struct("<2sBBII16sI")
_ENTRY_MAGIC, _DIGEST_MAGIC = b"\xaa\x50", b"\xeb\xeb"
_APPLICATION = 0  # A kind of partition
_ERASED = b"\xff"


class _Partition(NamedTuple):
    magic: bytes
    kind: int
    subkind: int
    address: int
    size: int
    label: bytes
    flags: int


def chip_ids(content: bytes) -> set[int]:
    """The chip that an image is for, or none if it is no ESP32's."""
    if not content.startswith(_PROGRAM_MAGIC) or len(content) < _DESCRIPTION.stop:
        return set()
    return {int.from_bytes(content[_CHIP_ID], "little")}


def megabytes_needed(content: bytes) -> int:
    return 1 << (content[_FLASH_SIZE] >> 4)


def fault(content: bytes, board: Board) -> str | None:
    """Why the image would not start, worded to follow its name."""
    if content[_DESCRIPTION] == _APPLICATION_MAGIC:
        return "lacks the bootloader. Use the .bin file, not the .app-bin"
    if part := _bad_part(_ERASED * board.offset + content, board):
        return f"is cut short or damaged, in its {part}. Download it again."
    return None


def _bad_part(flash: bytes, board: Board) -> str | None:
    if not _is_whole(flash[board.offset :], board):
        return "bootloader"
    slots = [partition for partition in _partitions(flash) if partition.kind == _APPLICATION]
    if not slots:
        return "partition table"
    first, *spares = (flash[slot.address : slot.address + slot.size] for slot in slots)
    programs = [first, *(spare for spare in spares if spare.strip(_ERASED))]
    return None if all(_is_whole(program, board) for program in programs) else "application"


def _partitions(flash: bytes) -> list[_Partition]:
    """The table's entries, or none if it is missing or damaged."""
    sectors = range(_FIRST_TABLE_ADDRESS, len(flash) - _SECTOR, _SECTOR)
    start = next((at for at in sectors if flash.startswith(_ENTRY_MAGIC, at)), None)
    if start is None:
        return []
    partitions = []
    for at in range(start, start + _SECTOR, _ENTRY.size):
        entry = flash[at : at + _ENTRY.size]
        if not entry.startswith(_ENTRY_MAGIC):
            break
        partitions.append(_Partition(*_ENTRY.unpack(entry)))
    digest = hashlib.md5(flash[start:at], usedforsecurity=False).digest()
    is_signed_off = entry.startswith(_DIGEST_MAGIC) and entry.endswith(digest)
    has_no_digest = not entry.strip(_ERASED)  # A build may leave it out.
    return partitions if is_signed_off or has_no_digest else []


def _is_whole(program: bytes, board: Board) -> bool:
    esptool.require()
    with tempfile.TemporaryDirectory(prefix="nanodoku-") as folder:
        file = Path(folder, "program.bin")
        file.write_bytes(program)
        try:
            report = esptool.output("--chip", board.chip, "image-info", str(file))
        except BoardError:
            return False
    return "(valid)" in report and "(invalid" not in report

"""Packs of puzzles in text files, and which are done: docs/handheld.md gives the formats.

Both files are read a piece at a time, so a pack's length costs no heap.
"""

from binascii import crc32

from ..files import exists
from ..grid import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

FOLDER = "puzzles"

_LONGEST_LINE = const(600)  # In bytes. The rest of a longer one is no part of any puzzle.
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_COMMENT = const(35)  # ord("#")
_NOT_DONE = b"--------\n"


def puzzle_lines(pack: str) -> "Iterator[tuple[int, bytes]]":
    """Each that is neither blank nor a comment, after its number as an editor counts."""
    for number, line in enumerate(_lines("%s/%s.txt" % (FOLDER, pack)), 1):
        line = (line.replace(_BYTE_ORDER_MARK, b"") if number == 1 else line).strip()
        if line and line[0] != _COMMENT:
            yield number, line


def ticks(pack: str) -> "Iterator[bytes]":
    """For each puzzle up to the last that is done, its check if it is done."""
    return _lines(_ticks_path(pack)) if exists(_ticks_path(pack)) else iter(())


def check_of(line: bytes) -> bytes:
    return ("%08x" % crc32(line.split(None, 1)[0])).encode()


class Tick:
    """That a pack's puzzle is done, for the keeper to write. Numbers count from 1."""

    def __init__(self, pack: str, number: int, check: str) -> None:
        self._file, self._number, self._check = _ticks_path(pack), number, check
        self.path = "%s:%d" % (self._file, number)  # So that no tick takes another's place

    def write(self) -> None:
        if not exists(FOLDER):  # The packs have been taken off the gadget.
            return
        with open(self._file, "r+b" if exists(self._file) else "wb") as file:
            lines = file.seek(0, 2) // len(_NOT_DONE)
            file.seek(min(lines, self._number - 1) * len(_NOT_DONE))
            for _ in range(lines, self._number - 1):
                file.write(_NOT_DONE)
            file.write(self._check.encode() + b"\n")


def is_done(pack: str, number: int, line: bytes) -> bool:
    if not exists(_ticks_path(pack)):
        return False
    with open(_ticks_path(pack), "rb") as file:
        file.seek((number - 1) * len(_NOT_DONE))
        return file.read(len(_NOT_DONE)).strip() == check_of(line)


def _ticks_path(pack: str) -> str:
    return "%s/%s.done" % (FOLDER, pack)


def _lines(path: str) -> "Iterator[bytes]":
    """A board's `readline` goes a byte at a time, and has no limit."""
    with open(path, "rb") as file:
        rest = b""
        while True:
            piece = file.read(_LONGEST_LINE)
            if not piece:
                break
            lines = (rest + piece).split(b"\n")
            rest = lines.pop()[:_LONGEST_LINE]
            yield from lines
        yield rest

"""Results as files that we and QQWing read back, written so that no failure loses anything."""

import csv
import io
import os
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from nanodoku.grid import digits, parse
from nanodoku.text import framed, ruled, verdict
from nanodoku_host.errors import InputError
from nanodoku_host.terminal import printable, say

Result = dict[str, Any]

FORMATS = ("line", "grid", "candidates", "csv")
COLUMNS = (
    *("puzzle", "solution", "status", "name", "solutions", "rating", "level", "technique"),
    *("seed", "board_us", "candidates"),
)

# QQWing takes every ASCII digit and dot for a cell, even in a comment. It passes over their
# full-width forms, and our reader turns those back.
FULL_WIDTH = {ord(char): ord(char) + 0xFEE0 for char in "0123456789."}


class Writer:
    """Writes results in one of FORMATS.

    With `for_qqwing=False`, names and figures keep their ASCII digits: better for people and for
    grep, but QQWing would misread the file.
    """

    def __init__(self, stream: IO[str], format: str, for_qqwing: bool = True) -> None:
        self._stream, self._format, self._started = stream, format, False
        self._digits = FULL_WIDTH if for_qqwing and format != "candidates" else {}

    def write(self, result: Result) -> None:
        if self._format == "csv":
            if result.get("masks"):  # As 729 characters, or it would read back as another puzzle.
                marks = (
                    str(d) if m >> d & 1 else "." for m in result["masks"] for d in range(1, 10)
                )
                result = result | {"puzzle": "".join(marks)}
            rows = [] if self._started else [list(COLUMNS)]
            rows.append([_field(result.get(column)) for column in COLUMNS])
            csv.writer(self._stream, lineterminator="\n").writerows(rows)
            self._started = True
            return
        cells = _cells(result)
        name = printable(result.get("name") or "").translate(self._digits)
        name, note = name and f"# {name}", _note(result).translate(self._digits)
        if result.get("masks") and self._format != "candidates" and max(map(len, cells)) > 1:
            note += ", given pencil marks that are not shown"
        if self._format == "line":
            text = "  ".join(filter(None, ["".join(map(_digit, cells)), note, name]))
        else:
            grid = framed([*map(_digit, cells)]) if self._format == "grid" else ruled(cells)
            text = "\n".join(filter(None, [name, grid, note])) + "\n"
        self._stream.write(text + "\n")


def _cells(result: Result) -> list[str]:
    """The candidates of each cell of the grid to show."""
    grid = result.get("masks") or result["puzzle"]
    if not any(result.get(key) is not None for key in ("seed", "solutions", "level")):
        if result.get("candidates") and result["status"] != "unsolvable":
            return list(result["candidates"])
        if result["status"] == "solved":
            grid = result.get("solution") or grid
    return [digits(mask) for mask in parse(grid)]


def _note(result: Result) -> str:
    """What the grid itself does not say."""
    status, count = result.get("status"), result.get("solutions")
    notes = [status] if status not in ("solved", "counted", None) else []
    if count is not None:
        notes.insert(0, verdict(result))
    for key, label in (
        ("level", "level "),
        ("rating", "rated "),
        ("technique", ""),
        ("seed", "seed "),
    ):
        if result.get(key) is not None:
            notes.append(f"{label}{result[key]}")
    return printable(", ".join(map(str, notes)))


def _digit(cell: str) -> str:
    return cell if len(cell) == 1 else "."


def _field(value: object) -> str:
    if isinstance(value, list | tuple):
        return " ".join(cell or "X" for cell in value)
    if not isinstance(value, str):
        return "" if value is None else str(value)
    # A spreadsheet would run text that starts like a formula.
    text = printable(value).strip()
    return "'" + text if text.startswith(("=", "+", "-", "@", "'")) else text


@contextmanager
def output(path: str, binary: bool = False) -> Iterator[IO[Any]]:
    """A stream whose content replaces an existing file only if the block succeeds."""
    target = os.path.realpath(path)
    with _writing(path):
        descriptor, draft = _open(path, target)
    buffer = io.BufferedWriter(_File(descriptor, path))
    stream: IO[Any] = buffer if binary else io.TextIOWrapper(buffer, "utf-8", line_buffering=True)
    try:
        yield stream
        with _writing(path):
            stream.flush()
            if draft:
                os.fsync(descriptor)
            stream.close()
            if draft:
                os.replace(draft, target)
    except BaseException:
        with suppress(OSError, InputError):
            stream.close()
        with suppress(OSError):
            if draft and (binary or not os.path.getsize(draft)):
                os.unlink(draft)
            elif draft and os.path.exists(target):
                say(f"{path} is left as it was. What was finished is in {draft}")
            elif draft:
                os.replace(draft, target)
                say(f"What was finished is in {path}")
        raise


class _File(io.FileIO):
    """A file whose failures, such as a full disk, cannot be taken for the link's."""

    def __init__(self, descriptor: int, path: str) -> None:
        super().__init__(descriptor, "w")
        self._path = path

    def write(self, data: Any) -> int:
        with _writing(self._path):
            return super().write(data)


@contextmanager
def _writing(path: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}") from None


def _open(path: str, target: str) -> tuple[int, str | None]:
    """A descriptor to write to, and the name of the draft behind it unless it is a device."""
    if path in ("-", "/dev/stdout", "/dev/stderr"):
        sys.stdout.flush()
        return os.dup(2 if path == "/dev/stderr" else 1), None
    try:
        # Opening it, without emptying it, is the one sure test of permission.
        descriptor = os.open(path, os.O_WRONLY)
    except FileNotFoundError:
        if not os.path.basename(path):
            raise
        os.umask(umask := os.umask(0o077))
        old, mode = None, 0o666 & ~umask
    else:
        old = os.fstat(descriptor)
        if not stat.S_ISREG(old.st_mode):
            return descriptor, None
        os.close(descriptor)
        mode = stat.S_IMODE(old.st_mode)
    folder, name = os.path.split(target)
    descriptor, draft = tempfile.mkstemp(".partial", name[:50] + ".", folder)
    with suppress(OSError, AttributeError):  # Not every user or system can give a file away.
        if old:
            os.chown(draft, old.st_uid, old.st_gid)
    with suppress(OSError):  # FAT has no permissions.
        os.chmod(draft, mode)
    return descriptor, draft

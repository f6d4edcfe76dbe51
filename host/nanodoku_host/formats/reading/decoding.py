"""Bytes to numbered lines of text."""

import codecs
import io
import os
import re
import select
import unicodedata
from collections.abc import Iterator
from typing import Any

from nanodoku_host.errors import InputError

from .cells import CELL
from .document import Line
from .items import Break

Stream = Any  # Of bytes, with read1()

CHUNK = 1 << 16
LONGEST_LINE = 1_000_000
PAUSE_SECONDS = 0.05
SAMPLE = 1 << 22  # How much of a file its encoding is guessed from

# Puzzle files have few letters to guess from, and the wider the choice, the worse the guess.
# In none of these can the bytes of a name swallow a digit.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be", "cp1252", "cp1250", "cp1251", "shift_jis_2004"),
)
_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "an old Office document: save it as .xlsx, CSV or plain text",
    b"\x1f\x8b\x08": "compressed: unpack it with gunzip",
    b"%PDF": "a PDF: copy its puzzles into a text file",
    b"{\\rtf": "rich text: save it as plain text",
}
_CONTROL = re.compile("[\0-\x06\x0e-\x19\x1c-\x1f]")
_INVISIBLE = re.compile(
    rf"""\x1b\[ [0-9;?]* [A-Za-z]              # A terminal's colour code
       | [\x1a\ufeff\u200b\u200e\u200f\u2060]  # Marks of a file's ends, of breaks, of direction
       | \ufe0f? \u20e3                        # What makes a keycap of a digit
       | (?<={CELL}) \ufe0f                    # What makes an emoji of a cell; a name keeps it
    """,
    re.VERBOSE,
)
_FANCY = re.compile("[\uff01-\uff5e①-⑨…]")  # Full-width, circled, and what Word makes of three dots
_FOREIGN_DIGIT = re.compile(r"[^\D0-9]")
_BOX_DRAWING = {
    **dict.fromkeys(range(0x2500, 0x2580), "+"),
    **dict.fromkeys(map(ord, "─━═┄┅┈┉╌╍"), "="),
    **dict.fromkeys(map(ord, "│┃║┆┇┊┋╎╏¦"), "|"),
}


def encoding_of(file: Stream) -> str:
    import chardet  # Slow to import

    start = file.tell()
    sample = file.read(SAMPLE) + file.readline(CHUNK)  # So as not to end within a letter
    file.seek(start)
    choice = None if sample.startswith(b"<?xml") else _ENCODINGS  # XML may declare any.
    encoding = chardet.detect(sample, max_bytes=2 * SAMPLE, include_encodings=choice)["encoding"]
    return "utf-8" if encoding in (None, "ascii") else str(encoding)


def lines(start: bytes, stream: Stream, encoding: str, label: str) -> Iterator[Line | Break]:
    """Of a stream whose start has been read."""
    _refuse_binary(start, encoding, label)
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    with_any_line_ends = io.IncrementalNewlineDecoder(decoder, translate=True)
    number, rest = 1, ""
    for chunk in _chunks(start, stream):
        if isinstance(chunk, Break):
            yield chunk
            continue
        *whole, rest = (rest + with_any_line_ends.decode(chunk, final=not chunk)).split("\n")
        for text in whole:
            yield Line(f"{label}:{number}", normalise(text))
            number += 1
        if len(rest) > LONGEST_LINE:  # Its last character is kept, so that its last piece has one.
            yield Line(f"{label}:{number}", normalise(rest[:-1]), is_ended=False)
            rest = rest[-1]
    if rest:
        yield Line(f"{label}:{number}", normalise(rest))


def _refuse_binary(start: bytes, encoding: str, label: str) -> None:
    for signature, what in _NOT_TEXT.items():
        if start.startswith(signature):
            raise InputError(f"{label}: this is not a text file but {what}")
    # A capture of a serial port may well hold a stray byte or two.
    sample = start[:4096].decode(encoding, "replace")
    if len(_CONTROL.findall(sample)) > max(2, len(sample) / 50):
        raise InputError(f"{label}: this is a binary file, not text. (A pipe must carry UTF-8.)")


def _chunks(start: bytes, stream: Stream) -> Iterator[bytes | Break]:
    """The last is empty."""
    chunk = start
    while chunk:
        yield chunk
        if not stream.seekable() and _has_paused(stream):
            yield Break.PAUSE
        chunk = stream.read1(CHUNK)
    yield b""


def _has_paused(pipe: Stream) -> bool:
    if os.name == "nt":  # Windows cannot wait on a pipe.
        return True
    ready, _, _ = select.select([pipe], [], [], PAUSE_SECONDS)
    return not ready


def normalise(line: str) -> str:
    """The line with ASCII for its digits and frames, and nothing invisible."""
    if line.isascii() and line.isprintable():
        return line
    line = _INVISIBLE.sub("", line)
    line = _FANCY.sub(lambda char: unicodedata.normalize("NFKC", char[0]), line)
    line = _FOREIGN_DIGIT.sub(lambda digit: str(int(digit[0])), line)
    return line.translate(_BOX_DRAWING)

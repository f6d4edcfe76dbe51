"""Bytes to numbered lines, in any common encoding and with any line end."""

import codecs
import io
import re
import select
import unicodedata
from collections.abc import Iterator
from typing import BinaryIO

from nanodoku_host.errors import InputError

from .parts import MAX_LINE, Line

Stream = BinaryIO | io.BufferedIOBase

PAUSE_SECONDS = 0.05

# Without a byte-order mark, the zero bytes of the first characters give the width away.
ENCODINGS = (
    (rb"\xff\xfe\0\0|\0\0\xfe\xff", "utf-32"),
    (rb"\xff\xfe|\xfe\xff", "utf-16"),
    (rb"[^\0]\0\0\0", "utf-32-le"),
    (rb"\0\0\0[^\0]", "utf-32-be"),
    (rb"[^\0]\0[^\0]\0", "utf-16-le"),
    (rb"\0[^\0]\0[^\0]", "utf-16-be"),
)
PACKED = (
    (b"PK\3\4", "a zip archive or a workbook: unpack it, or save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Office document: save it as CSV or plain text"),
    (b"\x1f\x8b", "compressed: unpack it with gunzip"),
    (b"%PDF", "a PDF: copy its puzzles into a text file"),
    (b"{\\rtf", "rich text: save it as plain text"),
)
CONTROL = re.compile("[\0-\x06\x0e-\x19\x1c-\x1f\ufffd]")
INVISIBLE = re.compile("\x1b\\[[0-9;?]*[A-Za-z]|[\x1a\ufeff\u200b\u200e\u200f\u2060\u20e3\ufe0f]")
UNUSUAL = re.compile("[^\0-\x7f]")


def lines(stream: Stream, label: str) -> Iterator[Line | None]:
    """Each line, and None whenever a pipe or terminal has no more for the moment."""
    read = getattr(stream, "read1", stream.read)
    chunk = read(1 << 16)
    while 0 < len(chunk) < 4 and (more := read(1 << 16)):
        chunk += more
    decoder = io.IncrementalNewlineDecoder(_decoder(chunk, label), translate=True)
    live = not stream.seekable()
    number, rest = 0, ""
    while True:
        *whole, rest = (rest + decoder.decode(chunk, final=not chunk)).split("\n")
        if rest and not chunk or len(rest) > MAX_LINE:
            whole.append(rest)
        for line in whole:
            number += 1
            if len(line) > MAX_LINE:
                raise InputError(f"{label}:{number}: this line is over {MAX_LINE:,} characters")
            yield Line(f"{label}:{number}", normalise(line))
        if not chunk:
            return
        if live and not rest and _paused(stream):
            yield None
        chunk = read(1 << 16)


def _decoder(start: bytes, label: str) -> codecs.IncrementalDecoder:
    for magic, what in PACKED:
        if start.startswith(magic):
            raise InputError(f"{label}: this is not a text file but {what}")
    encoding = next((name for mark, name in ENCODINGS if re.match(mark, start)), "utf-8")
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    sample = codecs.getincrementaldecoder(encoding)(errors).decode(start[:4096])
    # A capture of a serial port may well hold a stray byte or two.
    if len(CONTROL.findall(sample)) > len(sample) / 50:
        raise InputError(f"{label}: this is a binary file, not text")
    return codecs.getincrementaldecoder(encoding)(errors)


def _paused(stream: Stream) -> bool:
    try:
        return not select.select([stream], [], [], PAUSE_SECONDS)[0]
    except (OSError, ValueError):  # Windows cannot wait on a pipe.
        return True


def normalise(line: str) -> str:
    """The line with ASCII for its digits, spaces and frames, and nothing invisible."""
    if line.isascii() and line.isprintable():
        return line
    return UNUSUAL.sub(lambda match: _plain(match[0]), INVISIBLE.sub("", line))


def _plain(char: str) -> str:
    if "\udc80" <= char <= "\udcff":  # A byte that is not UTF-8.
        char = bytes([ord(char) - 0xDC00]).decode("cp1252", "replace")
    if char.isdecimal():
        return str(int(char))
    if char.isspace():
        return " "
    if char in "│┃║┆┇┊┋╎╏¦":
        return "|"
    if "\u2500" <= char <= "\u257f":
        return "="
    if "\uff01" <= char <= "\uff5e" or char in "①②③④⑤⑥⑦⑧⑨…":  # Word makes "…" of three dots.
        return unicodedata.normalize("NFKC", char)
    return char

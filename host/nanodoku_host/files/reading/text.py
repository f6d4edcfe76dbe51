"""Bytes to numbered lines, in any common encoding and with any line end."""

import codecs
import io
import json
import re
import select
import unicodedata
from typing import Any

from charset_normalizer import from_bytes
from charset_normalizer.utils import any_specified_encoding

from nanodoku_host.errors import InputError

from .cells import CELL
from .parts import MAX_LINE, Line, Lines

Stream = Any  # Bytes, with read1()

PAUSE_SECONDS = 0.05
PACKED = {
    b"\xd0\xcf\x11\xe0": "an old Office document: save it as .xlsx, CSV or plain text",
    b"\x1f\x8b\x08": "compressed: unpack it with gunzip",
    b"%PDF": "a PDF: copy its puzzles into a text file",
    b"{\\rtf": "rich text: save it as plain text",
}
CODE_PAGES = ["cp1252", "cp1251", "cp932"]
NOT_UTF_8 = re.compile("[\udc80-\udcff]")
# Only a word with no Latin letter is evidence of a code page: a lone accent fits them all.
FOREIGN = re.compile(rb"(?:[\x80-\xff]{2}|[\x81-\x83].){2,}")
CONTROL = re.compile("[\0-\x06\x0e-\x19\x1c-\x1f\ufffd]")
INVISIBLE = re.compile(  # A variation selector is part of a name, but not of a cell.
    f"\x1b\\[[0-9;?]*[A-Za-z]|[\x1a\ufeff\u200b\u200e\u200f\u2060]|(?<={CELL})\ufe0f|\ufe0f?\u20e3"
)
BARS = dict.fromkeys(map(ord, "│┃║┆┇┊┋╎╏¦"), "|")
DRAWING = dict.fromkeys(range(0x2500, 0x2580), "=") | BARS
FANCY = re.compile("[\uff01-\uff5e①-⑨…]|[^\\D0-9]")  # Word makes "…" of three dots.


def lines(chunk: bytes, stream: Stream, label: str) -> Lines:
    """Of a stream whose first chunk has been read."""
    start = chunk[:4096]
    for magic in filter(start.startswith, PACKED):
        raise InputError(f"{label}: this is not a text file but {PACKED[magic]}")
    # A capture of a serial port may well hold a stray byte or two, even a zero at its start.
    encoding = json.detect_encoding(re.sub(rb"^[^\0]?\0(?=[^\0]{2})", b"", start))
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    new_decoder = codecs.getincrementaldecoder(encoding)
    if len(CONTROL.findall(sample := new_decoder(errors).decode(start))) > len(sample) / 50:
        raise InputError(f"{label}: this is a binary file, not text")
    decoder = io.IncrementalNewlineDecoder(new_decoder(errors), translate=True)
    page, number, rest = "", 1, ""
    while True:
        text = rest + decoder.decode(chunk, final=not chunk)
        *whole, rest = (text + "\n" * bool(text and not chunk)).split("\n")
        if not page and (odd := " ".join(filter(NOT_UTF_8.search, whole)).encode(errors=errors)):
            words = b" ".join(8 * [word for word in FOREIGN.findall(odd) if len({*word}) > 2])
            declared = any_specified_encoding(start) or "utf_8"
            page = _guess(odd, [declared]) or _guess(words, CODE_PAGES)
        for line in whole:
            yield Line(f"{label}:{number}", normalise(line, page))
            number += 1
        if len(rest) > MAX_LINE:
            yield Line(f"{label}:{number}", normalise(rest[:-1], page), end="")
            rest = rest[-1]
        if not chunk:
            return
        if not rest and not stream.seekable() and _paused(stream):
            yield None
        chunk = stream.read1(1 << 16)


def _guess(sample: bytes, encodings: list[str]) -> str:
    best = from_bytes(sample, threshold=9, cp_isolation=encodings).best()
    return best.encoding if best and sample else ""


def _paused(stream: Stream) -> bool:
    try:
        return not select.select([stream], [], [], PAUSE_SECONDS)[0]
    except (OSError, ValueError):  # Windows cannot wait on a pipe.
        return True


def normalise(line: str, page: str = "") -> str:
    """The line with ASCII for its digits and frames, and nothing invisible."""
    if line.isascii() and line.isprintable():
        return line
    if NOT_UTF_8.search(line):
        line = line.encode(errors="surrogateescape").decode(page or "cp1252", "replace")
    return FANCY.sub(_plain, INVISIBLE.sub("", line)).translate(DRAWING)


def _plain(char: re.Match[str]) -> str:
    return str(int(char[0])) if char[0].isdecimal() else unicodedata.normalize("NFKC", char[0])

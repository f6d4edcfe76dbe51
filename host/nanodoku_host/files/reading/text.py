"""Bytes to numbered lines: of text in any common encoding, or of a workbook's sheets as CSV."""

import codecs
import csv
import io
import json
import os
import re
import select
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from charset_normalizer import from_bytes, utils

from ...errors import InputError
from .cells import CELL

CHUNK, MAX_LINE, PAUSE_SECONDS = 1 << 16, 1_000_000, 0.05
WORKBOOK = b"PK\3\4"
PACKED = {
    b"\xd0\xcf\x11\xe0": "an old Office document: save it as .xlsx, CSV or plain text",
    b"\x1f\x8b\x08": "compressed: unpack it with gunzip",
    b"%PDF": "a PDF: copy its puzzles into a text file",
    b"{\\rtf": "rich text: save it as plain text",
}
NOT_UTF_8 = re.compile("[\udc80-\udcff]")
# Only a word with no Latin letter is evidence of a code page: a lone accent fits them all.
FOREIGN = re.compile(rb"(?:[\x80-\xff]{2}|[\x81-\x83].){2,}")
CONTROL = re.compile("[\0-\x06\x0e-\x19\x1c-\x1f\ufffd]")
INVISIBLE = re.compile(  # A variation selector is part of a name, but not of a cell.
    f"\x1b\\[[0-9;?]*[A-Za-z]|[\x1a\ufeff\u200b\u200e\u200f\u2060]|(?<={CELL})\ufe0f|\ufe0f?\u20e3"
)
DRAWING = dict.fromkeys(range(0x2500, 0x2580), "=") | dict.fromkeys(map(ord, "│┃║┆┇┊┋╎╏¦"), "|")
FANCY = re.compile("[\uff01-\uff5e①-⑨…]")  # Word makes "…" of three dots.


class Line(NamedTuple):
    where: str
    text: str
    end: str = "\n"  # Empty if this is only a piece of a very long line


Stream = Any  # Bytes, with read1()
Lines = Iterator[Line | None]  # None is a pause in a pipe.


def sheets(start: bytes, stream: Stream, label: str) -> list[Lines]:
    """Of a stream whose start has been read. A text file is one sheet."""
    if not start.startswith(WORKBOOK):
        return [_decoded(start, stream, label)]
    from openpyxl import load_workbook  # Slow to import

    try:
        with warnings.catch_warnings(record=True):  # Of styles and the like
            book = load_workbook(io.BytesIO(start + stream.read()), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Some programs state them wrongly.
            tables = {sheet.title: [*sheet.values] for sheet in book.worksheets}
    except Exception:  # A damaged file may raise anything.
        why = "a zip archive, but no sound .xlsx workbook: unpack it, or save the sheet as CSV"
        raise InputError(f"{label}: this is {why}") from None
    return [_as_csv(tables[title], label + f"[{title}]" * (len(tables) > 1)) for title in tables]


def _as_csv(rows: Sequence[Sequence[object]], label: str) -> Lines:
    used = max((n for row in rows for n, cell in enumerate(row, 1) if cell is not None), default=0)
    for number, row in enumerate(rows, 1):  # The last columns of a grid may have no given.
        width = max(used, 9 * all(len(str(cell or "")) < 2 for cell in row))
        csv.writer(text := io.StringIO()).writerow([*row, *width * [None]][:width])
        yield Line(f"{label}:{number}", normalise(" ".join(text.getvalue().splitlines())))


def _decoded(chunk: bytes, stream: Stream, label: str) -> Lines:
    for magic in filter((start := chunk[:4096]).startswith, PACKED):
        raise InputError(f"{label}: this is not a text file but {PACKED[magic]}")
    # A capture of a serial port may well hold a stray byte or two, even a zero at its start.
    encoding = json.detect_encoding(re.sub(rb"^[^\0]?\0(?=[^\0]{2})", b"", start))
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    new_decoder = codecs.getincrementaldecoder(encoding)
    if len(CONTROL.findall(sample := new_decoder(errors).decode(start))) > len(sample) / 50:
        raise InputError(f"{label}: this is a binary file, not text")
    decoder = io.IncrementalNewlineDecoder(new_decoder(errors), translate=True)
    page, number, rest = "", 0, ""
    while chunk or rest:
        text = rest + decoder.decode(chunk, final=not chunk)
        *whole, rest = (text if chunk else text.removesuffix("\n") + "\n").split("\n")
        if not page and (odd := " ".join(filter(NOT_UTF_8.search, whole)).encode(errors=errors)):
            words = b" ".join(8 * [word for word in FOREIGN.findall(odd) if len({*word}) > 2])
            declared = utils.any_specified_encoding(start) or "utf_8"
            page = _guess(odd, declared) or _guess(words, "cp1252", "cp1251", "cp932")
        for line in whole:
            yield Line(f"{label}:{(number := number + 1)}", normalise(line, page))
        if len(rest) > MAX_LINE:
            yield Line(f"{label}:{number + 1}", normalise(rest[:-1], page), end="")
            rest = rest[-1]
        if chunk and not rest and not stream.seekable():  # Windows cannot wait on a pipe.
            if os.name == "nt" or not select.select([stream], [], [], PAUSE_SECONDS)[0]:
                yield None
        chunk = chunk and stream.read1(CHUNK)


def _guess(sample: bytes, *encodings: str) -> str:
    best = from_bytes(sample, threshold=9, cp_isolation=[*encodings]).best()
    return best.encoding if best and sample else ""


def normalise(line: str, page: str = "") -> str:
    """The line with ASCII for its digits and frames, and nothing invisible."""
    if NOT_UTF_8.search(line):
        line = line.encode(errors="surrogateescape").decode(page or "cp1252", "replace")
    line = FANCY.sub(lambda char: unicodedata.normalize("NFKC", char[0]), INVISIBLE.sub("", line))
    return re.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), line).translate(DRAWING)

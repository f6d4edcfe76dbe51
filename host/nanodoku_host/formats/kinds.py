"""The kinds of file that we write, and the refusal to write one in another's place."""

import mimetypes
import os
import re
from pathlib import Path
from typing import NamedTuple

from nanodoku_host.errors import InputError


class Kind(NamedTuple):
    name: str
    endings: tuple[str, ...]
    start: bytes | None = None  # A pattern that only files of this kind start with


TEXT = Kind("plain text", (".txt", ".sdm", ".sdk", ".ss"))
CSV = Kind("CSV", (".csv",), rb"puzzle,solution\b")
JSON = Kind("JSON", (".json", ".jsonl"), rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"')
PDF = Kind("a PDF", (".pdf",), rb"%PDF-")
PNG = Kind("a PNG picture", (".png",), rb"\x89PNG")
SVG = Kind("an SVG picture", (".svg",), rb"(?s)(\xef\xbb\xbf)?\s*(<.*)?<svg\b")
TEXTS = (TEXT, CSV, JSON)
KINDS = (*TEXTS, PDF, PNG, SVG)

# Besides those that Python knows
_FOREIGN = (".xlsx", ".docx", ".pptx", ".ods", ".odt", ".rtf", ".webp", ".gz", ".opensudoku")
_LOOKED_AT = 2048  # Bytes of an existing file
_UTF_16_MARKS = (b"\xff\xfe", b"\xfe\xff")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19]")
_FIELDS = re.compile(rb"[^\n]*[,;\t]")
_HEADING = re.compile(rb'[A-Za-z"\x80-\xff][\w\x80-\xff" ]{0,40}[,;]')  # Or the start of a sentence


def by_ending(path: str) -> Kind | None:
    ending = Path(path).suffix.lower()
    return next((kind for kind in KINDS if ending in kind.endings), None)


def refuse_other_kind(path: str, kind: Kind) -> None:
    """Raise InputError if this name, or the file that has it now, is of another kind.

    A name with no ending, or with one that no program is known by, may be of any kind.
    """
    named, ending = by_ending(path), Path(path).suffix.lower()
    is_text_as_text = named in TEXTS and kind in TEXTS
    is_foreign = ending in _FOREIGN or ending in mimetypes.MimeTypes().types_map[True]
    if named != kind and not is_text_as_text and (named or is_foreign):
        what = f"this writes {kind.name}, and not a {ending} file"
        raise InputError(f"{path}: {what}. Give a name that ends in {kind.endings[0]}")
    start = _start(path)
    if start and _kind_of(start, named) != kind:
        raise InputError(f"{path} exists and is not {kind.name}, so it is left as it is")


def _start(path: str) -> bytes:
    if not os.path.isfile(path) or path.startswith("/dev/"):
        return b""
    try:
        with open(path, "rb") as file:
            return file.read(_LOOKED_AT)
    except OSError as error:
        raise InputError(f"{path}: cannot tell what it holds: {error.strerror}") from None


def _kind_of(start: bytes, named: Kind | None) -> Kind | None:
    """None if it is of none of our kinds, or might be of two."""
    for kind in KINDS:
        if kind.start and re.match(kind.start, start):
            return kind
    if _CONTROL.search(start) and not start.startswith(_UTF_16_MARKS):
        return None
    if named == CSV and _FIELDS.match(start):
        return CSV
    return None if _HEADING.match(start) else TEXT

"""Tells the files that a release of ours put on a board from the user's own.

A file is ours only if both its path and its content are. Each build carries a record of its files.
released.txt, in the same form, is for those that came without one.
"""

import zlib
from pathlib import Path

RECORD = "lib/nanodoku/installed.txt"
_RELEASED = Path(__file__).with_name("released.txt")
_HEADING = "# nanodoku deploy may replace or remove these files, while they have these CRC-32s.\n"

Fingerprint = tuple[str, int]  # A file's path, and the CRC-32 of its content


def fingerprints(files: dict[str, bytes]) -> set[Fingerprint]:
    return {(path, zlib.crc32(content)) for path, content in files.items()}


def record(files: dict[str, bytes]) -> bytes:
    lines = [f"{path} {crc:08x}\n" for path, crc in sorted(fingerprints(files))]
    return (_HEADING + "".join(lines)).encode()


def recorded(text: str) -> set[Fingerprint]:
    """What a record lists: on each line, a path and its CRC-32s. A damaged line counts for none."""
    found = set()
    for line in text.splitlines():
        try:
            path, *crcs = line.split()
            found |= {(path, int(crc, 16)) for crc in crcs}
        except ValueError:
            continue
    return found


def released() -> set[Fingerprint]:
    return recorded(_RELEASED.read_text("utf-8"))

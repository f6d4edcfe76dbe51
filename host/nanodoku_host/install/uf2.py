"""UF2, the form of a Pico's image: numbered blocks of 512 bytes. It has no checksum."""

import struct
from collections import defaultdict
from typing import NamedTuple

_LAYOUT = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000
_ANY_FAMILY = 0xE48BFF57  # An RP2350's image may start with one such block, which stands alone.


class _Block(NamedTuple):
    first_magic: int
    second_magic: int
    flags: int
    address: int
    size: int
    number: int
    total: int
    family: int
    data: bytes
    last_magic: int

    def is_sound(self) -> bool:
        magic = (self.first_magic, self.second_magic, self.last_magic)
        return magic == _MAGIC and bool(self.flags & _HAS_FAMILY) and self.size <= len(self.data)


def families(content: bytes) -> set[int]:
    """The chip families in a UF2 file, or none if it is something else or lacks a block."""
    if len(content) % _LAYOUT.size:
        return set()
    by_family: dict[int, list[_Block]] = defaultdict(list)
    for fields in _LAYOUT.iter_unpack(content):
        block = _Block(*fields)
        if not block.is_sound():
            return set()
        if block.family != _ANY_FAMILY:
            by_family[block.family].append(block)
    return set(by_family) if all(map(_is_complete, by_family.values())) else set()


def _is_complete(blocks: list[_Block]) -> bool:
    numbers = sorted(block.number for block in blocks)
    return numbers == list(range(len(blocks))) and all(b.total == len(blocks) for b in blocks)

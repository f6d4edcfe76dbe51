"""What the tuned searches share: their memory, and all that is rare. search.py explains the method.

A kernel has two native routines, and a kit that leads them to the TABLES.

`read(work, text, kit)` makes the root frame from 81 characters, or gives 0. `advance(work, limit,
until, kit)` searches until it has `limit` solutions or no frame, and gives their number; or until
GUESSES is `until` or TOP is LAST, and gives -1. With a limit of 0 it only settles the top frame,
and gives 0 on a contradiction.

    work     TOP (the top frame's index), FOUND, GUESSES, FOUND_AT (guesses then), LAST; the stack
    cells    by a lone bit's hash, two words: the band without that cell's peers; column << 8 | cell
    columns  by 9 bits, 16 bits: those that are alone in their box << 4 | how many are set
    keep     by occupied segments (bit 3 * box + row): the cells that some way still uses
    texts    the first two solutions

A frame is 31 words. Each band has ten: nine digits, then its open cells. The last word has bit w
set while word w is dirty, which is to say that it changed and its conclusions are yet to be drawn.
"""

import sys
from array import array

import micropython
from micropython import const

import nanodoku

from ...grid import parse
from .. import expect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from viper import ptr32

    from ...grid import Puzzle
    from .plain import Outcome

_HASH = const(0x077CB531)  # A de Bruijn sequence: its top 5 bits differ under each shift.
_TOP = const(0)
_FOUND = const(1)
_GUESSES = const(2)
_FOUND_AT = const(3)
_LAST = const(4)
_ROOT = const(5)
_DIRTY = const(30)
_FRAME = const(31)
_DEPTH = const(20)  # Enough for nearly every proper puzzle. Deeper searches spill to the heap.
_PATIENCE = const(256)


def _tables() -> "tuple[Any, ...]":
    cells, columns, keep = array("I", range(64)), array("H", range(512)), array("I", range(512))
    for at in range(29):  # The dirty word has the two bits beyond a band's.
        key = _HASH << at >> 26 & 62
        cells[key] = 0x7FFFFFF & ~(511 << at // 9 * 9 | 7 * 0x40201 << at % 9 // 3 * 3) | 1 << at
        cells[key + 1] = at % 9 << 8 | at
    box = (0, 0x11, 0x21, 2, 0x41, 2, 2, 3)
    for bits in range(512):
        a, b, c = box[bits & 7], box[bits >> 3 & 7], box[bits >> 6]
        columns[bits], keep[bits] = a + (b & 3) + (c & 3) + (b >> 4 << 7) + (c >> 4 << 10), 0
    for a, b, c in ((0, 3, 6), (0, 6, 3), (3, 0, 6), (3, 6, 0), (6, 0, 3), (6, 3, 0)):
        bits = way = 1 << a | 2 << b | 4 << c
        while bits < 512:  # Through every set of segments that holds this way.
            keep[bits] |= 7 << a | 7 << 9 + b | 7 << 18 + c
            bits = bits + 1 | way
    return cells, columns, keep, bytearray(162)


_work = array("i", range(_ROOT + _DEPTH * _FRAME))  # A range needs no second copy to start from.
_work[_LAST] = _ROOT + (_DEPTH - 1) * _FRAME
TABLES = _tables()
del _tables
_first, _second = memoryview(TABLES[3])[:81], memoryview(TABLES[3])[81:]
_kit: "Any"
_read: "Any"
_advance: "Any"

# On a Pico, finding a built-in name takes as long as drawing ten conclusions.
_len, _type, _id, _bytes, _TEXT = len, type, id, bytes, (str, bytes, bytearray)
_STR = id(str) if sys.implementation.name == "micropython" and sys.maxsize < 1 << 32 else 0


def use(*kernel: "Any") -> "Any":
    """`search` and `rival`, on a kernel's kit, read and advance."""
    global _kit, _read, _advance
    _kit, _read, _advance = kernel
    trial = b"..5...987.4..5...1..7......2...48....9.1.....6..2.....3..6..2.......9.7.......5.."
    solution = "135426987846957321927381465213748659598163742674295813351674298482539176769812534"
    expect(search(trial, 2, 99) == (1, 21, solution, None))
    return search, rival


# MicroPython allocates the frame of a function with more than 11 locals and temporaries, which
# would add a tenth to an easy solve. So all that is rare stays out of this one.
def search(puzzle: "Puzzle", limit: int, budget: int) -> "Outcome":
    if not (_type(puzzle) in _TEXT and _len(puzzle) == 81 and _read(_work, puzzle, _kit)):
        _load(parse(puzzle))
    found = _advance(_work, limit, budget if budget < _PATIENCE else _PATIENCE, _kit)
    if found < 0:
        found = _persist(limit, budget)
    return (
        found,
        _work[_GUESSES],
        _text(_first) if found > 0 else None,
        _text(_second) if found > 1 else None,
    )


def rival(givens: bytearray, cell: int, digit: int) -> int:
    _read(_work, givens, _kit)
    _work[cell // 27 * 10 + digit + (_ROOT - 1)] &= ~(1 << cell % 27)
    found: int = _advance(_work, 1, _PATIENCE, _kit)
    return _persist(1, 0x3FFFFFFF) if found < 0 else found


def _text(digits: memoryview) -> "Any":
    """MicroPython looks each new str up among all its names, which takes as long as a solve.

    Bytes are spared that, and differ from a str only in their first word, the type.
    """
    text = _bytes(digits)
    return _poke(text, _id(text), _STR) if _STR else text.decode()


@micropython.viper
def _poke(thing, at: ptr32, word: int):  # type: ignore[no-untyped-def]
    at[0] = word
    return thing


def _persist(limit: int, budget: int) -> int:
    """Run the slices after the first, probing whenever the search is stuck."""
    spilt: list[array[int]] = []  # The frames below the root
    cell = left = 0  # `left` counts the cells to probe.
    found = -1
    while found < 0 or spilt and found < limit:
        nanodoku.idle()
        barren, top = _work[_GUESSES] - _work[_FOUND_AT], _work[_TOP]
        if found < 0 and not left:
            if barren >= budget:
                break
            left = 0 if barren % _PATIENCE else 81
        if not _ROOT <= top < _work[_LAST]:
            spilt += [_work[at : at + _FRAME] for at in range(_ROOT, top + 1, _FRAME)]
            if not spilt:
                return _work[_FOUND]
            _work[_ROOT : _ROOT + _FRAME] = spilt.pop()
            _work[_TOP] = top = _ROOT
        while left and _probe(_work, cell // 27 * 10, 1 << cell % 27, (_work, _kit, _advance)):
            cell = (cell + 1) % 81
            left -= 1
        if left:
            _work[_TOP], left, found = top - _FRAME, 81, -1
        else:
            room = min(budget - barren, _PATIENCE - barren % _PATIENCE)
            found = _advance(_work, limit, _work[_GUESSES] + room, _kit)
    return found


def _load(masks: "array[int]") -> None:
    """Make the root frame from a candidate grid."""
    _read(_work, 81 * b".", _kit)
    for cell in range(81):
        for digit in range(1, 10):
            if not masks[cell] >> digit & 1:
                _work[_ROOT - 1 + cell // 27 * 10 + digit] ^= 1 << cell % 27


@micropython.viper
def _probe(work: ptr32, start: int, bit: int, kernel) -> int:  # type: ignore[no-untyped-def]
    """Strike a cell's candidates that lead to a contradiction. 0 if the top frame has one."""
    memory, kit, settle = kernel  # As objects: passing on a pointer may allocate.
    top = work[_TOP]
    frame = ptr32(int(work) + 4 * top)
    row = 511
    while not row & bit:
        row <<= 9
    word = start
    while int(settle(memory, 0, 0, kit)):
        if word == start + 9 or not frame[start + 9] & bit:
            return 1
        frame[_DIRTY] = 0
        if frame[word] & bit:
            for at in range(_DIRTY):
                frame[at + _FRAME] = frame[at]
            frame[word + _FRAME] ^= frame[word] & row ^ bit
            frame[_DIRTY + _FRAME] = 1 << word
            work[_TOP] = top + _FRAME
            if not int(settle(memory, 0, 0, kit)):
                frame[word] ^= bit
                frame[_DIRTY] = 1 << word
            work[_TOP] = top
        word += 1
    return 0

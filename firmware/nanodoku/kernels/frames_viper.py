"""The tuned search. search.py is its plain twin, and explains the band layout and the tactics.

All of its memory is one array, so that native code gets by with one pointer. By byte offset:

       0  four constants, for the Thumb kernel
      16  BITS       by a lone bit's hash, two bytes: its position, and that modulo 10
      80  COLUMNS    by 9 bits, 16 bits: those that are alone in their box << 4 | how many are set
    1104  KEEP       by occupied segments (bit 3 * box + row): the cells that some way still uses
    3152  STRANGERS  by a lone bit's hash: the cells of a band that are not that cell's peers
    3280  TOP        the index of the stack's top frame
    3284  FOUND, GUESSES, BARREN: the solutions, the guesses, and those since the last solution
    3296  the stack

A frame is 31 words. Each band has ten: nine digits, then its open cells. The last word has bit w
set while word w is dirty, which is to say that it changed and its conclusions are yet to be drawn.

Viper keeps only two locals in registers, the first two arguments, so the functions here reuse
those. Before 1.29 it also corrupts the operand of `-x` and `~x`, hence `0 - x` and xor. On Xtensa,
a constant index of 256 or more loses the pointer, so far offsets are added to it first. Those that
call on find the array again in their kit, as an object: passing on a pointer may allocate.
"""

from array import array

import micropython
from micropython import const

import nanodoku

from ..grid import parse
from . import expect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from viper import ptr8, ptr16, ptr32

    from ..grid import Puzzle
    from .search import Ban, Outcome

_HASH = const(0x077CB531)  # A de Bruijn sequence: its top 5 bits differ under each shift.
_BITS = const(16)
_COLUMNS = const(80 // 2)
_KEEP = const(1104 // 4)
_STRANGERS = const(3152 // 4)
_TOP = const(3280 // 4)
_FOUND = const(_TOP + 1)
_GUESSES = const(_TOP + 2)
_BARREN = const(_TOP + 3)
_ROOT = const(_TOP + 4)
_OPEN = const(9)
_DIRTY = const(30)
_FRAME = const(31)
_DEPTH = const(73)  # The last open cell of a row is never guessed, so there are 72 guesses at most.
_ALL = const(0x7FFFFFF)
_ALL_DIRTY = const(0x1FF7FDFF)

_SLICE = const(128)  # Frames settled between returns to bytecode, where Ctrl-C and USB are served.
_PATIENCE = const(256)
_SCORED = const(6)
_SPENT = const(-1)
_PAUSED = const(-2)
_STUCK = const(-3)

_work = array("I", range(_ROOT + _DEPTH * _FRAME))  # A range needs no second copy to start from.
_first, _second = bytearray(81), bytearray(81)
_kit: "Any" = None

# On a Pico, finding a built-in name takes as long as drawing ten conclusions.
_len, _type, _TEXT = len, type, (str, bytes, bytearray)


def use(settle: "Any") -> "Any":
    """The search, on the propagation loop of search_thumb or of search_viper."""
    global _kit
    _kit = _work, settle, _spell, _first, _second
    trial = "..5...987.4..5...1..7......2...48....9.1.....6..2.....3..6..2.......9.7.......5.."
    solution = "135426987846957321927381465213748659598163742674295813351674298482539176769812534"
    expect(search(trial, 2, 9) == (1, 3, solution, None))
    return search


# MicroPython allocates the frame of a function with more than 11 locals and temporaries, which
# would add a tenth to an easy solve. So all that is rare stays out of this one.
def search(puzzle: "Puzzle", limit: int, budget: int, ban: "Ban" = None) -> "Outcome":
    if not (_type(puzzle) in _TEXT and _len(puzzle) == 81 and _read(_work, puzzle)):
        _load(parse(puzzle))
    if ban:
        _work[ban[0] // 27 * 10 + ban[1] + (_ROOT - 1)] &= ~(1 << ban[0] % 27)
    found = _advance(_work, limit, budget, _kit)
    if found < 0:
        found = _persist(found, limit, budget)
    return (
        found,
        _work[_GUESSES],
        _first.decode() if found > 0 else None,
        _second.decode() if found > 1 else None,
    )


def _persist(stop: int, limit: int, budget: int) -> int:
    """Run the slices after the first, probing whenever the search is stuck."""
    cell = 0
    while stop < _SPENT:
        nanodoku.idle()
        left = 81 if stop == _STUCK else 0
        while left and _work[_TOP] >= _ROOT:
            if _probe(_work, cell // 27 * 10, 1 << cell % 27, _kit):
                cell = (cell + 1) % 81
                left -= 1
            else:
                _work[_TOP] -= _FRAME
                left = 81
        stop = _advance(_work, limit, budget, _kit)
    return stop


def _load(masks: "array[int]") -> None:
    """Make the root frame from a candidate grid."""
    _read(_work, 81 * b".")
    for cell in range(81):
        for digit in range(1, 10):
            if not masks[cell] >> digit & 1:
                _work[_ROOT - 1 + cell // 27 * 10 + digit] ^= 1 << cell % 27


@micropython.viper
def _read(words: ptr32, text: ptr8) -> int:
    """Make the root frame from 81 characters. 0 if one of them is not a cell."""
    strangers = ptr32(int(words) + 4 * _STRANGERS)
    state = ptr32(int(words) + 4 * _TOP)
    state[0] = _ROOT
    state[_FOUND - _TOP] = state[_GUESSES - _TOP] = state[_BARREN - _TOP] = 0
    words = ptr32(int(words) + 4 * _ROOT)
    words[_DIRTY] = _ALL_DIRTY
    bands = 3
    while bands:
        bands -= 1
        words[0] = words[1] = words[2] = words[3] = words[4] = 0
        words[5] = words[6] = words[7] = words[8] = 0
        blanks = _ALL
        at = 27
        while at:
            at -= 1
            digit = text[at]
            if digit ^ 46 and digit ^ 48:
                digit -= 49
                if digit < 0 or digit > 8:
                    return 0
                words[digit] |= 1 << at
                blanks ^= 1 << at
        at = 9
        while at:
            at -= 1
            givens = words[at]
            places = givens | blanks
            while givens:
                bit = givens & 0 - givens
                givens ^= bit
                places &= strangers[bit * _HASH >> 27 & 31]
            words[at] = places
        words[_OPEN] = _ALL
        words = ptr32(int(words) + 40)
        text = ptr8(int(text) + 27)
    return 1


@micropython.viper
def _spell(words: ptr32, text: ptr8):  # type: ignore[no-untyped-def]
    """Write out the top frame, which is a solution."""
    bits = ptr8(int(words) + _BITS)
    words = ptr32(int(words) + 4 * ptr32(int(words) + 4 * _TOP)[0])
    bands = 3
    while bands:
        bands -= 1
        at = 9
        while at:
            digit = 48 + at
            at -= 1
            places = words[at]  # One in each row.
            text[bits[(places & 0x1FF) * _HASH >> 26 & 62]] = digit
            text[bits[(places & 0x3FE00) * _HASH >> 26 & 62]] = digit
            text[bits[(places & 0x7FC0000) * _HASH >> 26 & 62]] = digit
        words = ptr32(int(words) + 40)
        text = ptr8(int(text) + 27)


@micropython.viper
def _advance(words: ptr32, mask: int, budget: int, kit) -> int:  # type: ignore[no-untyped-def]
    """_advance(work, limit, ...): search on for one slice. The count, or else why it stopped."""
    work = words
    memory, settle, spell, first, second = kit
    limit = mask
    counts = ptr16(int(work) + 2 * _COLUMNS)
    strangers = ptr32(int(work) + 4 * _STRANGERS)
    state = ptr32(int(work) + 4 * _TOP)
    top = state[0]
    frames = _SLICE
    while top >= _ROOT:
        state[0] = top
        if not frames:
            return _PAUSED
        frames -= 1
        if not int(settle(memory, top)):
            top -= _FRAME
            continue
        frame = ptr32(int(work) + 4 * top)
        if not frame[_OPEN] | frame[10 + _OPEN] | frame[20 + _OPEN]:
            mask = state[_FOUND - _TOP] + 1
            state[_FOUND - _TOP] = mask
            state[_BARREN - _TOP] = 0
            if mask < 3:
                spell(memory, second if mask - 1 else first)
            if mask == limit:
                break
            top -= _FRAME
            continue

        # Copy the frame one up, and meanwhile choose the cell to guess.
        words = frame
        best = 0
        scored = _SCORED
        choice = 0
        word = 0
        start = 0
        while start ^ 30:
            once = 0
            twice = 0
            thrice = 0
            left = 9
            while left:
                left -= 1
                mask = words[0]
                words[_FRAME] = mask
                thrice |= twice & mask
                twice |= once & mask
                once |= mask
                words = ptr32(int(words) + 4)
            words[_FRAME] = twice
            words = ptr32(int(words) + 4)
            if twice and not choice:
                word = start
                choice = twice & 0 - twice
            pairs = twice ^ thrice
            while pairs and scored:
                scored -= 1
                bit = pairs & 0 - pairs
                pairs ^= bit
                mask = twice ^ twice & strangers[bit * _HASH >> 27 & 31]
                mask = (counts[mask & 511] + counts[mask >> 9 & 511] + counts[mask >> 18]) & 15
                if mask > best:
                    best = mask
                    word = start
                    choice = bit
            start += 10
        while not frame[word] & choice:
            word += 1

        frame[word + _FRAME] &= strangers[choice * _HASH >> 27 & 31]
        frame[word] ^= choice
        frame[_DIRTY] = frame[_DIRTY + _FRAME] = 1 << word
        top += _FRAME
        state[0] = top
        state[_GUESSES - _TOP] += 1
        mask = state[_BARREN - _TOP] + 1
        state[_BARREN - _TOP] = mask
        if mask >= budget:
            return _SPENT
        if not mask & _PATIENCE - 1:
            return _STUCK
    return state[_FOUND - _TOP]


@micropython.viper
def _probe(work: ptr32, start: int, bit: int, kit) -> int:  # type: ignore[no-untyped-def]
    """Strike a cell's candidates that lead to a contradiction. 0 if the top frame has one."""
    memory, settle = kit[0], kit[1]
    state = ptr32(int(work) + 4 * _TOP)
    top = state[0]
    frame = ptr32(int(work) + 4 * top)
    word = start
    unsolved = start + _OPEN
    while int(settle(memory, top)):
        if word == unsolved or not frame[unsolved] & bit:
            return 1
        frame[_DIRTY] = 0
        if frame[word] & bit:
            at = _DIRTY
            while at:
                at -= 1
                frame[at + _FRAME] = frame[at]
            frame[word + _FRAME] &= work[_STRANGERS + (bit * _HASH >> 27 & 31)]
            frame[_DIRTY + _FRAME] = 1 << word
            if not int(settle(memory, top + _FRAME)):
                frame[word] ^= bit
                frame[_DIRTY] = 1 << word
        word += 1
    return 0


def _fill_tables(work: "array[int]") -> None:
    def put16(index: int, value: int) -> None:
        work[index >> 1] |= value << 16 * (index & 1)

    for index in range(_TOP):
        work[index] = 0
    work[0], work[1], work[2], work[3] = _HASH, 0o111111111, 0x10101 << 7, 0x40201
    for at in range(30):
        key = _HASH << at >> 27 & 31
        put16(_BITS // 2 + key, at % 10 << 8 | at)
        if at < 27:
            peers = 511 << at // 9 * 9 | 7 * 0x40201 << at % 9 // 3 * 3
            work[_STRANGERS + key] = _ALL ^ peers | 1 << at
    box = (0, 0x11, 0x21, 2, 0x41, 2, 2, 3)
    for bits in range(512):
        a, b, c = box[bits & 7], box[bits >> 3 & 7], box[bits >> 6]
        put16(_COLUMNS + bits, a + (b & 3) + (c & 3) + (b >> 4 << 7) + (c >> 4 << 10))
    for a, b, c in ((0, 3, 6), (0, 6, 3), (3, 0, 6), (3, 6, 0), (6, 0, 3), (6, 3, 0)):
        bits = way = 1 << a | 2 << b | 4 << c
        while bits < 512:  # Through every set of segments that holds this way.
            work[_KEEP + bits] |= 7 << a | 7 << 9 + b | 7 << 18 + c
            bits = bits + 1 | way


_fill_tables(_work)
del _fill_tables

"""What the two tuned searches share: their memory, and all that is rare. plain.py has the method.

A frame is one grid, in 31 words:

    0 to 8      each digit's places in the top band      9    that band's open cells
    10 to 18    the same for the middle band             19
    20 to 28    and for the bottom band                  29
    30          DIRTY: bit w is set while word w has changes whose conclusions are not drawn

The `work` array is five words, and then a stack of frames, the root first:

    TOP         the index of the top frame
    FOUND       the solutions so far
    GUESSES     the guesses so far
    FOUND_AT    GUESSES when the last solution was found
    LAST        the index of the last frame that fits

A kernel supplies three functions:

    new_context(cells, columns, ways, solutions)
        Gives what leads its native code to the tables, and to the 162 bytes in which it spells the
        first two solutions.
    read(work, text, context)
        Makes the root frame from 81 characters, or gives 0 for a bad one.
    advance(work, limit, context, until)
        Searches until it has `limit` solutions or no frame, and gives their number; or until
        GUESSES is `until` or TOP is LAST, and gives -1. With a limit of 0 it only settles the top
        frame, and gives 0 on a contradiction.
"""

from array import array

import micropython
from micropython import const

import nanodoku

from ... import parts
from ...grid import is_classic, parse
from ...parts import thread_id
from .. import expect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from viper import ptr32

    from ...grid import Puzzle
    from .plain import Outcome

    Area = tuple[array[int], Any, memoryview, memoryview, Any]

_TOP = const(0)
_FOUND = const(1)
_GUESSES = const(2)
_FOUND_AT = const(3)
_LAST = const(4)
_ROOT = const(5)

_OPEN = const(9)
_BAND = const(10)
_DIRTY = const(30)
_FRAME = const(31)
_DEPTH = const(20)  # Enough for nearly every proper puzzle. Deeper searches spill to the heap.

_PATIENCE = const(256)
_ENDLESS = const(0x3FFFFFFF)

_ALL_CELLS = const(0o777_777_777)
_FIRST_ROW = const(0o000_000_777)
_FIRST_BOX = const(0o007_007_007)
_HASH = const(0x077CB531)  # A de Bruijn sequence: its top 5 bits differ under each shift.


def _cell_table() -> "array[int]":
    """Two words for each hash of a lone bit: the band less its peers, and column << 8 | place."""
    table = array("I", range(2 * 32))  # A range needs no second copy to start from.
    for place in range(29):  # DIRTY has two bits more than a band.
        row, column = divmod(place, 9)
        peers = (_FIRST_ROW << 9 * row) | (_FIRST_BOX << column // 3 * 3)
        entry = 2 * (((_HASH << place) >> 27) & 31)
        table[entry] = (_ALL_CELLS & ~peers) | (1 << place)
        table[entry + 1] = (column << 8) | place
    return table


def _column_table() -> "array[int]":
    """For each set of columns: those that are alone in their box << 4 | how many there are."""
    table = array("H", range(512))
    alone = (0, 1, 2, 0, 4, 0, 0, 0)  # By the three columns of one box
    size = (0, 1, 1, 2, 1, 2, 2, 3)
    for columns in range(512):
        left, middle, right = columns & 7, (columns >> 3) & 7, columns >> 6
        lone = alone[left] | (alone[middle] << 3) | (alone[right] << 6)
        table[columns] = (lone << 4) | (size[left] + size[middle] + size[right])
    return table


def _way_table() -> "array[int]":
    """For each set of segments, as bit 3 * box + row: the cells of the ways that lie in it."""
    table = array("I", range(512))
    for segments in range(512):
        table[segments] = 0
    # For each row, the first column of the way's segment there
    for top, middle, bottom in ((0, 3, 6), (0, 6, 3), (3, 0, 6), (3, 6, 0), (6, 0, 3), (6, 3, 0)):
        cells = (0o7 << top) | (0o7_000 << middle) | (0o7_000_000 << bottom)
        way = (1 << top) | (2 << middle) | (4 << bottom)
        segments = way
        while segments < 512:  # Through every set that holds this way
            table[segments] |= cells
            segments = (segments + 1) | way
    return table


# On a Pico, finding a built-in name takes as long as drawing ten conclusions.
_len, _str, _type = len, str, type
_BYTES = (bytearray, bytes)

# The kernel's functions
_new_context: "Any"
_read: "Any"
_advance: "Any"

# An area is all the memory that one search writes to. It is a tuple, as on a Pico to look up
# attributes would add a tenth to an easy solve.
_WORK = const(0)
_CONTEXT = const(1)
_FIRST_SOLUTION = const(2)
_SECOND_SOLUTION = const(3)  # Then come the tables, as a context may hold only their addresses.

# One area is kept from call to call. Only one thread may take it, and whatever interrupts that
# thread ends before it goes on, so no lock is needed. Any other caller makes a new one, as does the
# next after a Ctrl-C.
_spare: "Area | None" = None
_owner = thread_id()
_tables: "tuple[array[int], ...] | None" = None  # All areas share them.
_has_let_go = False


def _let_go() -> None:
    """Of 6 KB, which take a Pico 40 ms to make again."""
    global _spare, _tables, _has_let_go
    _spare = _tables = None
    _has_let_go = True


parts.on_shortage.append(_let_go)


def _new_area() -> "Area":
    try:
        return _allocated_area()
    except MemoryError:
        if not _has_let_go:
            raise
    parts.release()  # Other code has taken the room that `_let_go` gave up.
    return _allocated_area()


def _allocated_area() -> "Area":
    global _tables
    tables = _tables = _tables or (_cell_table(), _column_table(), _way_table())
    work = array("i", range(_ROOT + _DEPTH * _FRAME))
    work[_LAST] = _ROOT + (_DEPTH - 1) * _FRAME
    solutions = memoryview(bytearray(2 * 81))
    return work, _new_context(*tables, solutions), solutions[:81], solutions[81:], tables


def use(new_context: "Any", read: "Any", advance: "Any") -> "Any":
    """Test a kernel's functions, and give those of plain.py, running on them."""
    global _new_context, _read, _advance, _spare
    _new_context, _read, _advance = new_context, read, advance
    _spare = None
    puzzle = "..5...987.4..5...1..7......2...48....9.1.....6..2.....3..6..2.......9.7.......5.."
    solution = "135426987846957321927381465213748659598163742674295813351674298482539176769812534"
    expect(search(puzzle, 2, _PATIENCE) == (1, 21, solution, None))
    return search, complete, has_rival


# On a Pico, each call adds a fortieth to an easy solve, and so does a frame of more than 11 locals
# and temporaries, which MicroPython allocates. So these functions call and name few things.
def search(puzzle: "Puzzle", limit: int, budget: int) -> "Outcome | None":
    global _spare
    area = (thread_id() == _owner and _spare) or (is_classic(puzzle) and _new_area())
    if not area:
        return None
    _spare = None
    if not (
        (_type(puzzle) is _str or _type(puzzle) in _BYTES)
        and _len(puzzle) == 81
        and _read(area[_WORK], puzzle, area[_CONTEXT])
    ):
        if not _load(area, puzzle):
            _spare = area
            return None
    found = -1 if budget < _PATIENCE else _advance(area[_WORK], limit, area[_CONTEXT], _PATIENCE)
    if found == 1:
        outcome: Outcome = 1, area[_WORK][_GUESSES], _str(area[_FIRST_SOLUTION], "utf-8"), None
    else:
        outcome = _finish(area, found, limit, budget)
    _spare = area
    return outcome


def _finish(area: "Area", found: int, limit: int, budget: int) -> "Outcome":
    if found < 0:
        found = _persist(area, limit, budget)
    first = str(area[_FIRST_SOLUTION], "utf-8") if found > 0 else None
    second = str(area[_SECOND_SOLUTION], "utf-8") if found > 1 else None
    return found, area[_WORK][_GUESSES], first, second


def complete(givens: bytearray, solution: bytearray) -> int:
    global _spare
    area = (thread_id() == _owner and _spare) or _new_area()
    _spare = None
    _read(area[_WORK], givens, area[_CONTEXT])
    found: int = _advance(area[_WORK], 2, area[_CONTEXT], _PATIENCE)
    if found < 0:
        found = _persist(area, 2, _ENDLESS)
    if found:
        solution[:] = area[_FIRST_SOLUTION]
    _spare = area
    return found


def has_rival(givens: bytearray, cell: int, digit: int) -> bool:
    global _spare
    area = (thread_id() == _owner and _spare) or _new_area()
    _spare = None
    _read(area[_WORK], givens, area[_CONTEXT])
    _strike(area[_WORK], cell, digit)
    found: int = _advance(area[_WORK], 1, area[_CONTEXT], _PATIENCE)
    if found < 0:
        found = _persist(area, 1, _ENDLESS)
    _spare = area
    return found == 1


@micropython.viper
def _strike(work: ptr32, cell: int, digit: int) -> object:
    """Take a candidate out of the root frame."""
    band = ptr32(int(work) + 4 * _ROOT)
    while cell >= 27:
        cell -= 27
        band = ptr32(int(band) + 4 * _BAND)
    band[digit - 1] &= _ALL_CELLS ^ (1 << cell)
    return None


def _load(area: "Area", puzzle: "Puzzle") -> bool:
    """Make the root frame from anything but well-formed text. False if it is not classic."""
    global _spare
    if not is_classic(puzzle):
        return False
    try:
        masks = parse(puzzle)
    except ValueError:
        _spare = area
        raise
    work, context, _, _, _ = area
    _read(work, 81 * b".", context)
    for cell in range(81):
        for digit in range(1, 10):
            if not masks[cell] & (1 << digit):
                _strike(work, cell, digit)
    return True


def _persist(area: "Area", limit: int, budget: int) -> int:
    """Search in slices, probing whenever the search is stuck."""
    work, context, _, _, _ = area
    spilt: list[array[int]] = []  # The frames below the root, for which the stack had no room
    cell = to_probe = 0
    found = -1
    while found < 0 or (spilt and found < limit):
        nanodoku.idle()
        fruitless = work[_GUESSES] - work[_FOUND_AT]
        if found < 0 and not to_probe:
            if fruitless >= budget:
                break
            if fruitless and fruitless % _PATIENCE == 0:
                to_probe = 81
        if not _ROOT <= work[_TOP] < work[_LAST]:  # The stack is full, or empty.
            for frame in range(_ROOT, work[_TOP] + 1, _FRAME):
                spilt.append(work[frame : frame + _FRAME])
            if not spilt:
                return work[_FOUND]
            work[_ROOT : _ROOT + _FRAME] = spilt.pop()
            work[_TOP] = _ROOT
        while to_probe and _probe(area, cell // 27 * _BAND, 1 << cell % 27):
            cell = (cell + 1) % 81
            to_probe -= 1
        if to_probe:  # The top frame is refuted. Go on with the one below.
            work[_TOP] -= _FRAME
            to_probe = 81
            found = -1
        else:
            guesses = min(budget - fruitless, _PATIENCE - fruitless % _PATIENCE)
            found = _advance(work, limit, context, work[_GUESSES] + guesses)
    return found


@micropython.viper
def _probe(area, band: int, bit: int) -> int:  # type: ignore[no-untyped-def]
    """Strike a cell's candidates that lead to a contradiction. 0 if the top frame has one."""
    memory = area[_WORK]  # As an object: to pass on a pointer may allocate.
    context = area[_CONTEXT]
    settle = _advance
    work = ptr32(memory)
    top = work[_TOP]
    frame = ptr32(int(work) + 4 * top)
    trial = ptr32(int(frame) + 4 * _FRAME)
    row = _FIRST_ROW
    while not row & bit:
        row <<= 9
    word = band
    while int(settle(memory, 0, context, 0)):
        if word == band + _OPEN or not frame[band + _OPEN] & bit:
            return 1
        frame[_DIRTY] = 0
        if frame[word] & bit:
            for each in range(_DIRTY):
                trial[each] = frame[each]
            trial[word] &= (_ALL_CELLS ^ row) | bit
            trial[_DIRTY] = 1 << word
            work[_TOP] = top + _FRAME
            if not int(settle(memory, 0, context, 0)):
                frame[word] ^= bit
                frame[_DIRTY] = 1 << word
            work[_TOP] = top
        word += 1
    return 0

"""The tuned search in viper. frames_viper.py draws its memory, and says what the functions do.

Viper keeps only the first two arguments in registers, so `words` and `mask` are used for whatever
is busiest. A step of a loop costs three times its work, so the busiest loop is written out.

Viper before 1.29 overwrites the operand of - and ~. So `mask & (0 - mask)` is the lowest bit, and
`word ^= word & mask` clears bits. It tests `a ^ b` more quickly than `a != b`.
"""

import micropython
from micropython import const

from .frames_viper import use

TYPE_CHECKING = False
if TYPE_CHECKING:
    from viper import ptr8, ptr16, ptr32, uint

# In `work`
_TOP = const(0)
_FOUND = const(1)
_GUESSES = const(2)
_FOUND_AT = const(3)
_LAST = const(4)
_ROOT = const(5)

# In a band and in a frame. An address counts bytes, four to a word.
_OPEN = const(9)
_BAND = const(10)
_DIRTY = const(30)
_FRAME = const(31)
_ALL_DIRTY = const(0b111111111_0_111111111_0_111111111)

_ALL_CELLS = const(0o777_777_777)
_FIRST_ROW = const(0o000_000_777)
_FIRST_COLUMN = const(0o001_001_001)
_SEGMENT_STARTS = const(0o111_111_111)
_GATHER = const(0x10101)  # Multiplies the segments' starts into bits 16 to 24

# A lone bit times _HASH, shifted and masked, finds its entry of the cell table, in words or bytes.
_HASH = const(0x077CB531)
_TO_WORDS = const(26)
_WORD_INDEX = const(31 << 1)
_TO_BYTES = const(24)
_BYTE_INDEX = const(31 << 3)
_COLUMN_SHIFT = const(8)  # In that entry's second word

# In an entry of the column table
_ALONE_SHIFT = const(4)
_COUNT = const(15)

_DOT = const(46)  # ord(".")
_ONE = const(49)  # ord("1")
_TENTH = const(26)  # n * _TENTH >> 8 is n // 10, for which viper would call a slow helper.


def _new_context(*tables_and_solutions: object) -> "tuple[object, ...]":
    return tables_and_solutions


@micropython.viper
def _read(words: ptr32, text: ptr8, context) -> int:  # type: ignore[no-untyped-def]
    cells = int(ptr32(context[0]))
    words[_TOP] = _ROOT
    words[_FOUND] = words[_GUESSES] = words[_FOUND_AT] = 0
    root = int(words) + 4 * _ROOT

    # Every digit has every place. The next frame gathers the givens.
    words = ptr32(root + 4 * _DIRTY)
    words[0] = _ALL_DIRTY
    while int(words) ^ root:
        words = ptr32(int(words) - 4 * 3)
        words[0] = words[1] = words[2] = _ALL_CELLS
        words[_FRAME] = words[_FRAME + 1] = words[_FRAME + 2] = 0

    # Each given closes its cell, and leaves its peers.
    band = 0  # In bytes
    while band ^ (4 * 3 * _BAND):
        blanks = _ALL_CELLS
        bit = 1
        while bit ^ (1 << 27):
            if text[0] ^ _DOT:
                digit = text[0] - _ONE
                if uint(digit) < uint(9):
                    blanks ^= bit
                    words = ptr32(cells + ((bit * _HASH >> _TO_BYTES) & _BYTE_INDEX))
                    in_band = words[0]
                    elsewhere = _ALL_CELLS ^ (_FIRST_COLUMN << (words[1] >> _COLUMN_SHIFT))
                    words = ptr32(root + band + (digit << 2))
                    words[_FRAME] |= bit
                    in_band &= words[0]
                    top = ptr32(int(words) - band)
                    top[0] &= elsewhere
                    top[_BAND] &= elsewhere
                    top[2 * _BAND] &= elsewhere
                    words[0] = in_band
                elif digit != -1:  # "0" is a blank too.
                    return 0
            bit <<= 1
            text = ptr8(int(text) + 1)
        ptr32(root + band)[_OPEN] = blanks
        band += 4 * _BAND

    # A digit keeps its givens and the open cells.
    words = ptr32(root)
    while int(words) ^ (root + 4 * _DIRTY):
        blanks = words[_OPEN]
        last = int(words) + 4 * _OPEN
        while int(words) ^ last:
            words[0] &= words[_FRAME] | blanks
            words = ptr32(int(words) + 4)
        words = ptr32(int(words) + 4)
    return 1


@micropython.viper
def _advance(words: ptr32, mask: int, context, until: int) -> int:  # type: ignore[no-untyped-def]
    work = words
    limit = mask
    cell_table, column_table, way_table, solutions = context
    cells = ptr32(cell_table)
    place_of = ptr8(int(cells) + 4)
    columns = ptr16(column_table)
    ways = ptr32(way_table)
    frame = ptr32(int(work) + 4 * work[_TOP])
    dirty = frame[_DIRTY]
    while True:
        own = 1  # The bit in `dirty` of the word in hand
        while dirty:
            mask = dirty & (0 - own)  # Sweep upwards, and then start again.
            if not mask:
                mask = dirty
            mask &= 0 - mask
            dirty ^= mask
            own = mask
            mask = place_of[(mask * _HASH >> _TO_BYTES) & _BYTE_INDEX]
            words = ptr32((mask << 2) + int(frame))
            band = (mask * _TENTH >> 8) * _BAND

            # Keep the segments that lie on some way through the band.
            mask = words[0]
            mask &= ways[((mask >> 2 | mask >> 1 | mask) & _SEGMENT_STARTS) * _GATHER >> 16 & 511]
            if not mask:
                break
            words[0] = places = mask

            # A box that is down to one column clears it in the other bands. If its cell there is
            # closed, that has been done.
            mask = columns[(mask >> 18 | mask >> 9 | mask) & _FIRST_ROW] >> _ALONE_SHIFT
            mask *= _FIRST_COLUMN
            singles = mask & places & frame[band + _OPEN]
            if not singles:
                continue
            word = words
            words[0] = 0  # Out of the way until the end
            words = ptr32(int(words) - (band << 2))
            if words[0] & mask:
                words[0] ^= words[0] & mask
                dirty |= own >> band
            if words[_BAND] & mask:
                words[_BAND] ^= words[_BAND] & mask
                dirty |= own >> band << _BAND
            if words[2 * _BAND] & mask:
                words[2 * _BAND] ^= words[2 * _BAND] & mask
                dirty |= own >> band << 2 * _BAND

            # A box that is down to one cell closes it, and clears it for the other digits.
            mask = singles
            mask ^= mask & (mask >> 9 | mask >> 18 | mask << 9 | mask << 18)
            if mask:
                words = ptr32(int(frame) + (band << 2))
                words[_OPEN] ^= mask
                flag = 1 << band
                if words[0] & mask:
                    words[0] ^= words[0] & mask
                    dirty |= flag
                if words[1] & mask:
                    words[1] ^= words[1] & mask
                    dirty |= flag << 1
                if words[2] & mask:
                    words[2] ^= words[2] & mask
                    dirty |= flag << 2
                if words[3] & mask:
                    words[3] ^= words[3] & mask
                    dirty |= flag << 3
                if words[4] & mask:
                    words[4] ^= words[4] & mask
                    dirty |= flag << 4
                if words[5] & mask:
                    words[5] ^= words[5] & mask
                    dirty |= flag << 5
                if words[6] & mask:
                    words[6] ^= words[6] & mask
                    dirty |= flag << 6
                if words[7] & mask:
                    words[7] ^= words[7] & mask
                    dirty |= flag << 7
                if words[8] & mask:
                    words[8] ^= words[8] & mask
                    dirty |= flag << 8
            words = word
            words[0] = places
        else:
            # A cell that is down to one digit clears it from its peers in the band.
            band = 0
            while band ^ (3 * _BAND):
                words = ptr32(int(frame) + (band << 2))
                singles = words[_OPEN]
                if singles:
                    last = int(words) + 4 * _OPEN
                    mask = twice = 0  # The cells with one digit or more, and with two or more
                    while int(words) ^ last:
                        twice |= mask & (words[0] | words[1] | words[2])
                        twice |= words[0] & words[1] | (words[0] | words[1]) & words[2]
                        mask |= words[0] | words[1] | words[2]
                        words = ptr32(int(words) + 4 * 3)
                    if (singles & mask) ^ singles:  # A cell has none: an empty word will say so.
                        frame[0] = 0
                        dirty = 1
                        break
                    singles ^= twice
                    flag = (1 << _OPEN) << band
                    while singles:
                        words = ptr32(int(words) - 4)
                        flag >>= 1
                        mask = words[0] & singles
                        if mask:
                            singles ^= mask
                            mask &= 0 - mask
                            words[0] &= cells[(mask * _HASH >> _TO_WORDS) & _WORD_INDEX]
                            dirty |= flag
                band += _BAND
            if dirty:
                continue
            if not limit:
                return 1

            if frame[_OPEN] | frame[_BAND + _OPEN] | frame[2 * _BAND + _OPEN]:
                # Copy the frame one up, and meanwhile choose the cell to guess.
                words = frame
                best = 0
                band = 0
                while band ^ (3 * _BAND):
                    last = int(words) + 4 * _OPEN
                    once = twice = thrice = 0
                    while int(words) ^ last:
                        mask = words[0]
                        words[_FRAME] = mask
                        thrice |= twice & mask
                        twice |= once & mask
                        once |= mask
                        words = ptr32(int(words) + 4)
                    words[_FRAME] = twice
                    words = ptr32(int(words) + 4)
                    if twice and not best:
                        chosen_word = band
                        choice = twice & (0 - twice)
                    # The open cells of the two other bands
                    above = frame[_OPEN if band else 2 * _BAND + _OPEN]
                    below = frame[_BAND + _OPEN if band ^ _BAND else 2 * _BAND + _OPEN]
                    pairs = twice ^ thrice
                    while pairs:
                        bit = pairs & (0 - pairs)
                        pairs ^= bit
                        entry = (bit * _HASH >> _TO_WORDS) & _WORD_INDEX
                        # Count the open peers in its column. The product adds up the three rows.
                        mask = cells[entry + 1] >> _COLUMN_SHIFT
                        mask = (above >> mask & _FIRST_COLUMN) + (below >> mask & _FIRST_COLUMN)
                        score = (mask * _FIRST_COLUMN >> 18) & _COUNT
                        # Add those in its band.
                        mask = twice ^ (twice & cells[entry])
                        score += _COUNT & (
                            columns[mask & _FIRST_ROW]
                            + columns[(mask >> 9) & _FIRST_ROW]
                            + columns[mask >> 18]
                        )
                        if score > best:
                            best = score
                            chosen_word = band
                            choice = bit
                    band += _BAND

                # Guess its lowest digit. This frame loses it, and the next loses its peers.
                while not frame[chosen_word] & choice:
                    chosen_word += 1
                dirty = 1 << chosen_word
                frame[chosen_word] ^= choice
                frame[_DIRTY] = dirty
                frame = ptr32(int(frame) + 4 * _FRAME)
                frame[chosen_word] &= cells[(choice * _HASH >> _TO_WORDS) & _WORD_INDEX]
                frame[_DIRTY] = dirty
                work[_TOP] += _FRAME
                work[_GUESSES] += 1
                if work[_GUESSES] == until or work[_TOP] == work[_LAST]:
                    return -1
                continue

            # Count a solution, and spell it if it is one of the first two.
            work[_FOUND_AT] = work[_GUESSES]
            if work[_FOUND] < 2:
                text = ptr8(int(ptr8(solutions)) + 81 * work[_FOUND])
                words = frame
                for _ in range(3):
                    for character in range(_ONE, _ONE + 9):
                        mask = words[0] & _FIRST_ROW
                        text[place_of[(mask * _HASH >> _TO_BYTES) & _BYTE_INDEX]] = character
                        mask = words[0] & (_FIRST_ROW << 9)
                        text[place_of[(mask * _HASH >> _TO_BYTES) & _BYTE_INDEX]] = character
                        mask = words[0] & (_FIRST_ROW << 18)
                        text[place_of[(mask * _HASH >> _TO_BYTES) & _BYTE_INDEX]] = character
                        words = ptr32(int(words) + 4)
                    words = ptr32(int(words) + 4)
                    text = ptr8(int(text) + 27)
            work[_FOUND] += 1

        # Drop the top frame, and go on with the one below.
        if not limit:
            return 0
        work[_TOP] -= _FRAME
        if work[_FOUND] == limit or int(frame) == int(work) + 4 * _ROOT:
            return work[_FOUND]
        frame = ptr32(int(frame) - 4 * _FRAME)
        dirty = frame[_DIRTY]


search, complete, has_rival = use(_new_context, _read, _advance)

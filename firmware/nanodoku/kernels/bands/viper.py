"""The tuned search in viper. frames_viper.py draws its memory, and says what the routines do.

Viper keeps only two locals in registers, the first two arguments, so the functions here reuse
those. A step of a loop costs three times its work, so the busiest loop is written out.
"""

import micropython
from micropython import const

from .frames_viper import TABLES, use

TYPE_CHECKING = False
if TYPE_CHECKING:
    from viper import ptr8, ptr16, ptr32, uint

_HASH = const(0x077CB531)
_DOWN = const(0x40201)  # A band's first column
_ALL = const(0x7FFFFFF)
_ROOT = const(5)
_OPEN = const(9)
_DIRTY = const(30)
_FRAME = const(31)


@micropython.viper
def _read(words: ptr32, text: ptr8, kit) -> int:  # type: ignore[no-untyped-def]
    cells = int(ptr32(kit[0]))
    words[0] = _ROOT
    words[1] = words[2] = words[3] = 0
    root = int(words) + 4 * _ROOT
    words = ptr32(root + 4 * _DIRTY)
    words[0] = 0x1FF7FDFF
    while int(words) ^ root:  # The next frame gathers the givens.
        words = ptr32(int(words) - 12)
        words[0] = words[1] = words[2] = _ALL
        words[_FRAME] = words[_FRAME + 1] = words[_FRAME + 2] = 0
    band = 0
    while band ^ 120:
        blanks = _ALL
        bit = 1
        while bit ^ 1 << 27:
            if text[0] ^ 46:
                digit = text[0] - 49
                if uint(digit) < uint(9):
                    blanks ^= bit
                    words = ptr32(cells + (bit * _HASH >> 24 & 0xF8))
                    own = words[0]
                    others = _ALL ^ _DOWN << (words[1] >> 8)
                    words = ptr32(root + band + (digit << 2))
                    words[_FRAME] |= bit
                    own &= words[0]
                    top = ptr32(int(words) - band)
                    top[0] &= others
                    top[10] &= others
                    top[20] &= others
                    words[0] = own
                elif digit + 1:
                    return 0
            bit <<= 1
            text = ptr8(int(text) + 1)
        ptr32(root + band)[_OPEN] = blanks
        band += 40
    words = ptr32(root)
    while band:
        blanks = words[_OPEN]
        band -= 40
        last = int(words) + 36
        while int(words) ^ last:
            words[0] &= words[_FRAME] | blanks
            words = ptr32(int(words) + 4)
        words = ptr32(int(words) + 4)
    return 1


@micropython.viper
def _advance(words: ptr32, mask: int, until: int, kit) -> int:  # type: ignore[no-untyped-def]
    work = words
    limit = mask
    one, two, three, four = kit
    cells = ptr32(one)
    at = ptr8(int(cells) + 4)
    columns = ptr16(two)
    keep = ptr32(three)
    frame = ptr32(int(work) + 4 * work[0])
    dirty = frame[_DIRTY]
    while True:
        own = 1
        while dirty:
            mask = dirty & 0 - own  # Sweep upwards, and then start again.
            if not mask:
                mask = dirty
            mask &= 0 - mask
            dirty ^= mask
            own = mask
            mask = at[mask * _HASH >> 24 & 0xF8]
            words = ptr32((mask << 2) + int(frame))
            band = (mask * 26 >> 8) * 10

            # Keep the segments that lie on some way through the band.
            mask = words[0]
            mask &= keep[((mask >> 2 | mask >> 1 | mask) & 0o111111111) * 0x10101 >> 16 & 511]
            if not mask:
                break
            places = mask
            mask = (columns[(mask >> 18 | mask >> 9 | mask) & 511] >> 4) * _DOWN

            # A box that is down to one column clears it in the other bands.
            word = words
            words[0] = 0  # Out of the way until the end.
            words = ptr32(int(words) - (band << 2))
            if words[0] & mask:
                words[0] ^= words[0] & mask
                dirty |= own >> band
            if words[10] & mask:
                words[10] ^= words[10] & mask
                dirty |= own >> band << 10
            if words[20] & mask:
                words[20] ^= words[20] & mask
                dirty |= own >> band << 20

            # A box that is down to one cell clears it for the other digits.
            words = ptr32(int(frame) + (band << 2))
            mask &= places & words[_OPEN]
            if mask:
                mask ^= mask & (mask >> 9 | mask >> 18 | mask << 9 | mask << 18)
            if mask:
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
            while band ^ 30:
                words = ptr32(int(frame) + (band << 2))
                singles = words[_OPEN]
                if singles:
                    mask = twice = 0
                    while int(words) - int(frame) ^ band + 9 << 2:
                        twice |= mask & (words[0] | words[1] | words[2])
                        twice |= words[0] & words[1] | (words[0] | words[1]) & words[2]
                        mask |= words[0] | words[1] | words[2]
                        words = ptr32(int(words) + 12)
                    if singles & mask ^ singles:  # A cell has none: an empty word will say so.
                        frame[0] = 0
                        dirty = 1
                        break
                    singles ^= twice
                    flag = 512 << band
                    while singles:
                        words = ptr32(int(words) - 4)
                        flag >>= 1
                        mask = words[0] & singles
                        if mask:
                            singles ^= mask
                            words[0] &= cells[(mask & 0 - mask) * _HASH >> 26 & 62]
                            dirty |= flag
                band += 10
            if dirty:
                continue
            if not limit:
                return 1

            if frame[_OPEN] | frame[10 + _OPEN] | frame[20 + _OPEN]:
                # Copy the frame one up, and meanwhile choose the cell to guess.
                words = frame
                best = 0
                band = 0
                while band ^ 30:
                    once = twice = thrice = 0
                    while int(words) - int(frame) ^ band + 9 << 2:
                        mask = words[0]
                        words[_FRAME] = mask
                        thrice |= twice & mask
                        twice |= once & mask
                        once |= mask
                        words = ptr32(int(words) + 4)
                    words[_FRAME] = twice
                    words = ptr32(int(words) + 4)
                    if twice and not best:
                        start = band
                        choice = twice & 0 - twice
                    above = frame[_OPEN if band else 20 + _OPEN]
                    below = frame[10 + _OPEN if band ^ 10 else 20 + _OPEN]
                    pairs = twice ^ thrice
                    while pairs:
                        own = pairs & 0 - pairs
                        pairs ^= own
                        flag = own * _HASH >> 26 & 62
                        mask = cells[flag + 1] >> 8
                        score = ((above >> mask & _DOWN) + (below >> mask & _DOWN)) * _DOWN >> 18
                        mask = twice ^ twice & cells[flag]
                        mask = columns[mask & 511] + columns[mask >> 9 & 511] + columns[mask >> 18]
                        mask = (mask & 15) + (score & 15)
                        if mask > best:
                            best = mask
                            start = band
                            choice = own
                    band += 10
                while not frame[start] & choice:
                    start += 1
                dirty = 1 << start
                frame[start] ^= choice
                frame[_DIRTY] = dirty
                frame = ptr32(int(frame) + 4 * _FRAME)
                frame[start] &= cells[choice * _HASH >> 26 & 62]
                frame[_DIRTY] = dirty
                work[0] += _FRAME
                work[2] += 1
                if work[2] == until or work[0] == work[4]:
                    return -1
                continue

            work[3] = work[2]
            if work[1] < 2:  # Spell the solution.
                text = ptr8(int(ptr8(four)) + 81 * work[1])
                words = frame
                for _ in range(3):
                    for digit in range(49, 58):
                        mask = words[0]  # One in each row.
                        text[at[(mask & 0x1FF) * _HASH >> 24 & 0xF8]] = digit
                        text[at[(mask & 0x3FE00) * _HASH >> 24 & 0xF8]] = digit
                        text[at[(mask & 0x7FC0000) * _HASH >> 24 & 0xF8]] = digit
                        words = ptr32(int(words) + 4)
                    words = ptr32(int(words) + 4)
                    text = ptr8(int(text) + 27)
            work[1] += 1

        if not limit:
            return 0
        work[0] -= _FRAME
        if work[1] == limit or int(frame) - int(work) == 4 * _ROOT:
            return work[1]
        frame = ptr32(int(frame) - 4 * _FRAME)
        dirty = frame[_DIRTY]


search, rival = use(TABLES, _read, _advance)

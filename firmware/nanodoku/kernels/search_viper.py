"""The search's propagation loop in viper. search_viper.py draws the memory that it works on."""

import micropython
from micropython import const

from .frames_viper import use

TYPE_CHECKING = False
if TYPE_CHECKING:
    from viper import ptr8, ptr16, ptr32

_HASH = const(0x077CB531)
_BITS = const(16)
_COLUMNS = const(80)
_KEEP = const(1104)
_STRANGERS = const(3152)
_OPEN = const(9)
_DIRTY = const(30)


@micropython.viper
def settle(words: ptr32, mask: int) -> int:
    """settle(work, top): draw every conclusion in the frame at `top`. 0 on a contradiction."""
    bits = ptr8(int(words) + _BITS)
    columns = ptr16(int(words) + _COLUMNS)
    keep = ptr32(int(words) + _KEEP)
    strangers = ptr32(int(words) + _STRANGERS)
    frame = ptr32(int(words) + 4 * mask)
    dirty = frame[_DIRTY]
    while dirty:
        while dirty:
            mask = dirty & 0 - dirty
            dirty ^= mask
            mask = mask * _HASH >> 26 & 62
            word = bits[mask]
            digit = bits[mask + 1]

            # Keep the segments that lie on some way through the band.
            mask = frame[word]
            mask &= keep[((mask >> 2 | mask >> 1 | mask) & 0o111111111) * 0x10101 >> 16 & 511]
            if not mask:
                return 0
            places = mask
            mask = (columns[(mask >> 18 | mask >> 9 | mask) & 511] >> 4) * 0x40201

            # A box that is down to one column clears it in the other bands.
            frame[word] = 0  # Out of the way until the end.
            words = ptr32(int(frame) + (digit << 2))
            if words[0] & mask:
                words[0] ^= words[0] & mask
                dirty |= 1 << digit
            if words[10] & mask:
                words[10] ^= words[10] & mask
                dirty |= 1 << 10 << digit
            if words[20] & mask:
                words[20] ^= words[20] & mask
                dirty |= 1 << 20 << digit

            # A box that is down to one cell clears it for the other digits.
            words = ptr32(int(frame) + (word - digit << 2))
            mask &= places & words[_OPEN]
            if mask:
                mask ^= mask & (mask >> 9 | mask >> 18 | mask << 9 | mask << 18)
            if mask:
                words[_OPEN] ^= mask
                flag = 1 << word - digit
                while flag & 0x1FF7FDFF:
                    if words[0] & mask:
                        words[0] ^= words[0] & mask
                        dirty |= flag
                    words = ptr32(int(words) + 4)
                    flag <<= 1
            frame[word] = places

        # A cell that is down to one digit clears it from its peers in the band.
        word = 0
        while word ^ 30:
            words = ptr32(int(frame) + (word << 2))
            singles = words[_OPEN]
            if singles:
                once = 0
                twice = 0
                digit = 9
                while digit:
                    digit -= 1
                    mask = words[digit]
                    twice |= once & mask
                    once |= mask
                if singles & once ^ singles:
                    return 0
                singles ^= twice
                while singles:
                    mask = words[digit] & singles
                    if mask:
                        singles ^= mask
                        words[digit] &= strangers[(mask & 0 - mask) * _HASH >> 27 & 31]
                        dirty |= 1 << word + digit
                    digit += 1
            word += 10
    return 1


search = use(settle)

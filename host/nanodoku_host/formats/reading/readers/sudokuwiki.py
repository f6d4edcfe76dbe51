"""SudokuWiki's boards, in a link or alone."""

import re

from .. import layouts

# Each cell's colour, and then two digits of sum for each. Like colours that touch are a cage.
KILLER = re.compile(r"(?<!\d)(?P<colours>[1-6]{70,90})(?:,|%2[Cc])(?P<sums>\d{90,})")
# S9B, and then two characters in base 36 for each cell
PACKED = re.compile(r"\b(?P<kind>[SXJKL])9B(?P<codes>[0-9a-zA-Z]{60,})")

# A cell's code is 0 for a blank, 1 to 9 for a given, and 9 more for a digit that was placed.
# Above those, it is _LAST_DIGIT and a mask of its candidates, with bit 0 for the digit 1.
_LAST_DIGIT = 18
_ALL_CANDIDATES = 0b111111111


def from_colours(match: re.Match[str]) -> str:
    colours, sums = match["colours"], match["sums"]
    if (len(colours), len(sums)) != (81, 2 * 81):
        raise ValueError("this SudokuWiki killer is damaged or cut short")
    joins = [(one, other) for one, other in layouts.edges(9) if colours[one] == colours[other]]
    totals = [int(total) for total in re.findall("..", sums)]
    return "." * 81 + layouts.with_sums_in_cells(layouts.shapes(9, joins), totals)


def from_packed(match: re.Match[str]) -> str:
    if match["kind"] != "S":
        raise ValueError("this SudokuWiki board is a variant, whose packed form is not read")
    codes = [int(code, 36) for code in re.findall("..", match["codes"])]
    if len(match["codes"]) != 2 * 81 or max(codes) > _LAST_DIGIT + _ALL_CANDIDATES:
        raise ValueError("this packed SudokuWiki board is damaged or cut short")
    return "".join(_places(code) for code in codes)


def _places(code: int) -> str:
    if code == 0:
        mask = _ALL_CANDIDATES
    elif code <= _LAST_DIGIT:
        mask = 1 << ((code - 1) % 9)
    else:
        mask = code - _LAST_DIGIT
    return "".join(str(bit + 1) if mask & (1 << bit) else "." for bit in range(9))

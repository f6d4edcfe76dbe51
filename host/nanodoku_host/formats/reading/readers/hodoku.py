"""HoDoKu's library lines, and Susser's, which are the same without a step's fields around them.

    :0100:1:+872.....35…:455 169:117::

A + stands before each placed digit. Each struck candidate is its digit, row and column.
"""

import re

LINE = re.compile(
    r"""(?<![0-9.+])
        (?= [0-9.]* (?: \+[1-9] | : ) )       # Any other puzzle is as we would write it.
        (?P<cells> (?:\+?[1-9]|[.0]){40,} )
        (?![\w+.])
        (?P<struck>
            : (?=\s* \w{1,4} \b (?!\.))       # A colon and a short word: no rating, no solution
            (?: [^:\#,;"'|]                   # up to the end of the field,
              | [,;] (?=\s*\d{3}\b)           # which a comma is not if a candidate follows
            )*
        )?
    """,
    re.VERBOSE,
)
_CANDIDATE = re.compile("[1-9]{3}")


def respell(match: re.Match[str]) -> str:
    cells, field = match["cells"].replace("+", ""), match["struck"] or ""
    struck = re.findall(r"[^\s,;:]+", field)
    is_hodoku = match.string.lstrip().startswith(":")
    has_strikes = bool(struck) if is_hodoku else any(map(_CANDIDATE.fullmatch, struck))
    if len(cells) != 81 or not has_strikes:
        return cells + field
    for word in struck:
        if not _CANDIDATE.fullmatch(word):
            raise ValueError(f"the struck candidate {word[:20]!r} is not a digit, row and column")
    if len(struck) == 1 and not is_hodoku and "+" not in match["cells"]:
        raise ValueError(f":{struck[0]} may be a number or a struck candidate: repeat the latter")

    places = []
    for cell, given in enumerate(cells):
        row, column = divmod(cell, 9)
        for digit in "123456789":
            is_left = given in (digit, ".", "0") and f"{digit}{row + 1}{column + 1}" not in struck
            places.append(digit if is_left else ".")
    return "".join(places)

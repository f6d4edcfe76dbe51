"""SumoCue's jigsaws: for each cell, = and its digit, then J and its region."""

import re

from .. import layouts

JIGSAW = re.compile(r"SumoCueV\d(?P<cells>[=+\w]*)")


def respell(match: re.Match[str]) -> str:
    if not re.fullmatch(r"(?:=\dJ\d){81}", match["cells"]):
        raise ValueError("of SumoCue's text, only a jigsaw is read: 81 cells such as =5J0")
    digits, regions = match["cells"][1::4], match["cells"][3::4]
    return digits.replace("0", ".") + layouts.spelled(layouts.jigsaw(regions))

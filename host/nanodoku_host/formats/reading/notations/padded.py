"""A large grid's row in which every cell is two characters wide: 03 13 .. 10, or 3 13 -- 10."""

import re

_CELL = r"(?:\d\d?|\.\.|--|__)"
ROW = re.compile(rf"^[\s|]*{_CELL}(?:[\s|,;]+{_CELL}){{9,15}}[\s|]*$")


def without_padding(row: re.Match[str]) -> str:
    return re.sub(r"\b0(\d)|([-._])\2", r"\1\2", row[0])

"""Pencil marks as forums show them: *146 #126 -12345 35-8 c58 u5.

Signs and letters point out a step's cells, and u a placed digit. No candidate is struck.
"""

import re

_SIGNS = r"""[-+*\#@^%&$~'"()a-km-np-zA-HJ-NP-Z]{0,3}"""  # An l or an o may be a mistyped digit.
MARKED_ROW = re.compile(
    rf"""^[\s|]*
         (?: {_SIGNS} [1-9]+ (?:[-+*\#()][1-9]+){{0,3}} {_SIGNS}    # One cell
             (?:[\s|]+|$)
         ){{9}}$
    """,
    re.VERBOSE,
)


def without_signs(row: re.Match[str]) -> str:
    has_marks = re.search(r"[\du*#]\d", row[0])
    is_whole_puzzle = [len(word) for word in row[0].split()] == [9] * 9  # With - or * for blanks
    return re.sub(r"[^1-9|\s]", "", row[0]) if has_marks and not is_whole_puzzle else row[0]

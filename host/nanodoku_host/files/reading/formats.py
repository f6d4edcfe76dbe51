"""The formats that players exchange. Each reader spells its match as plain cells, or raises."""

import re
from collections.abc import Callable

from .cells import CELL


def _hodoku(match: re.Match[str]) -> str:
    """A + stands before each placed digit. Each struck candidate is its digit, row and column."""
    cells, struck = match["cells"].replace("+", ""), re.findall(r"[^\s,;:]+", match["struck"])
    is_hodoku = match.string.lstrip().startswith(":")
    strikes = is_hodoku and struck or re.search(r"\b[1-9]{3}\b", match["struck"])
    if len(cells) != 81 or not strikes:
        return cells + match["struck"]
    if wrong := [word for word in struck if not re.fullmatch("[1-9]{3}", word)]:
        raise ValueError(f"the struck candidate {wrong[0][:20]!r} is not a digit, row and column")
    if not (struck[1:] or "+" in match[0] or is_hodoku):
        raise ValueError(f":{struck[0]} may be a number or a struck candidate: repeat the latter")
    return "".join(
        digit if cell in f"{digit}.0" and f"{digit}{at // 9 + 1}{at % 9 + 1}" not in struck else "."
        for at, cell in enumerate(cells)
        for digit in "123456789"
    )


def _sudokuwiki(match: re.Match[str]) -> str:
    """Each cell in base 36: 0 a blank, 1 to 9 a given, 9 more if placed, or 18 plus a mask."""
    codes = [int(code, 36) for code in re.findall("..", match["codes"])]
    if match["kind"] != "S":
        raise ValueError("this SudokuWiki board is a variant, such as Sudoku X, with other rules")
    if len(match["codes"]) != 162 or max(codes) > 18 + 511:
        raise ValueError("this packed SudokuWiki board is damaged or cut short")
    masks = [code - 18 if code > 18 else 1 << (code - 1) % 9 if code else 511 for code in codes]
    return "".join(str(bit + 1) if mask >> bit & 1 else "." for mask in masks for bit in range(9))


def _solo(match: re.Match[str]) -> str:
    """A letter is a run of blanks, from a for one, and _ parts two givens."""
    if not re.fullmatch(r"3x3(?:[arm]d?\d?|d[a-z])*:[a-z1-9_]+", match[0]):
        raise ValueError("this Solo id is not the givens of a plain 3x3 game")
    return re.sub("[a-z]", lambda run: "." * (ord(run[0]) - 96), match["cells"]).replace("_", "")


HODOKU = (  # Susser's lines are the same, without a step's fields around them.
    r"(?<![0-9.+])(?P<cells>(?:\+?[1-9]|[.0]){40,})(?![\w+.])"
    r"(?P<struck>:(?=\s*\w{1,4}\b(?!\.))(?:[^:#,;\"'|]|[,;](?=\s*\d{3}\b))*|)"
)
SUDOKUWIKI = r"\b(?P<kind>[SXJKL])9B(?P<codes>[0-9a-zA-Z]{60,})"
SOLO = rf"\b\d(?:x\d|j)[a-z\d]{{0,9}}[:#](?!{CELL}{{40}})(?P<cells>[\w,]{{15,}})"
SIGNS = r"[-+*#@^%&$~'\"()a-km-np-zA-HJ-NP-Z]{0,3}"  # An l or an o may be a mistyped digit.
MARKS = rf"(?:{SIGNS}[1-9]+(?:[-+*#()][1-9]+){{0,3}}{SIGNS}(?:[\s|]+|$)){{9}}"
FORUM = rf"^(?=.*[\du*#]\d)(?!(?:\S{{9}}\s*){{9}}$)[\s|]*{MARKS}$"
NINE = rf"(?!\d+\W\d+\W20\d\d|[-_*]{{9}})[\s|]*(?:{CELL}[\s|,;]{{0,5}}){{8}}{CELL}(?:\s?\|)?"
REMARK = rf"(?:(?<=\s\S)|\s|(?=\s[-<(←]))\s+(?![\s|]|{CELL}+\s)(?=.*[^\W\dxX]{{2}})"

FORMATS: dict[str, Callable[[re.Match[str]], str]] = {
    HODOKU: _hodoku,
    SUDOKUWIKI: _sudokuwiki,
    SOLO: _solo,
    # Signs and letters point out a step's cells, and u a placed digit. No candidate is struck.
    FORUM: lambda pencil_marks: re.sub(r"[^1-9|\s]", "", pencil_marks[0]),
    rf"^({NINE}){REMARK}(?:\D*\d){{0,8}}\D*$": lambda row_with_a_remark: row_with_a_remark[1],
    r"^(?=.*:)[1-9:]{9}\s*$": lambda colon_blanks: colon_blanks[0].replace(":", "_"),
}

"""Whole puzzles in a line, among names, hashes and ratings."""

import functools
import math
import re
from collections.abc import Sequence
from dataclasses import replace

from .. import claims, names
from ..cells import (
    BLANK_MARKS,
    CELL,
    PLAIN,
    SMALLEST,
    TOO_LARGE,
    from_line,
    highest_digit,
    is_cells,
    is_rounded,
)
from ..document import Document, Line
from ..items import Claim, Entry, Found, Item, described
from ..solutions import joined
from . import cutting, titles

LONG = 40  # A word of so many cells is meant for a puzzle, whatever its length.
_SMALL_LINES = (4 * 4, 5 * 5, 6 * 6)
_LARGE_LINES = (10 * 10, 11 * 11, 12 * 12, 16 * 16, TOO_LARGE * TOO_LARGE)

_WORD = re.compile(
    rf"""(?: (?<![\d.,]) (?:(?:\d\d?|\.),){{99,255}} )?    # Numbers, as we write them: 12,.,7,
         (?: \d,\d+[eE]\+\d+                               # 4,0000097E+80
           | (?: \+\w+= | {cutting.IN_A_WORD} )+           # The = of +jigsaw= ends no word.
         )
    """,
    re.VERBOSE,
)
_NUMBER = re.compile(  # As a spreadsheet shows one, if it has kept all the digits
    r"""(?<![\d.])
        (?P<digits> \d{16,81} (?=[.,]00?\b)                                           # 752384….0
                  | \d{1,3} (?P<mark>[,.'’\s]) (?:\d{3}(?P=mark)){4,25} \d{3}         # 752,384,…
        )
        (?:[.,]00?)? (?!\.?\d|\.\.)
    """,
    re.VERBOSE,
)
_PLAIN_LINE = re.compile(  # The spellings of long lists, which are kept quick
    rf"""{PLAIN.pattern}
       | [0-9a-f]{{12}} [ ] {PLAIN.pattern} [ ]{{2}} \d\d?\.\d    # Sudoku Exchange, with a rating
    """,
    re.VERBOSE,
)
_RULES_APART = re.compile(r"(?<![^\s,;])\+ ?[A-Za-z][\w+=.-]*")  # PUZZLE +x
_HASH = re.compile(r"\w{40}|\w{64}|\w{128}")
_HARMLESS = re.compile(rf"(?:\w|{CELL}){{40,}}|\b\d{{3}}\b")  # Hashes, and HoDoKu's eliminations


def is_plain(document: Document) -> object:
    return _PLAIN_LINE.fullmatch(document.line.text)


def read_plain(document: Document) -> list[Item]:
    line = document.take()
    *name, cells = line.text.partition("  ")[0].split()
    return [described(from_line(cells, line.where), "".join(name), ())]


def recognises(document: Document) -> object:
    """Sixteen cells and nothing else may be a row of a 16 by 16, so the lines around decide."""
    words = cutting.TOKEN.findall(document.line.unwrapped)
    return [len(word) for word in words] != [16] and _found_in(document.line)


def read(document: Document) -> list[Item]:
    return items_in(document.take())


def items_in(line: Line) -> list[Item]:
    return [*_found_in(line)] or titles.items_in(line)


@functools.lru_cache(maxsize=1)
def _found_in(line: Line) -> list[Found]:
    body, comment = line.parts
    if cutting.is_rule(body):
        return []
    # Spaces are blanks only here. A row of candidates may be as long, but has only nine words.
    if re.fullmatch("[1-9 ]{81}", body) and "  " in body and len(body.split()) > 10:
        return [from_line(body, line.where)]
    return _in_words(whole_numbers(body), comment, line.where) or _spread_out(line)


def whole_numbers(text: str) -> str:
    """The text, with each number that has a grid's count of digits as those digits alone."""

    def plain(number: re.Match[str]) -> str:
        digits = re.sub(r"\D", "", number["digits"])
        return digits if len(digits) in (4 * 4, 6 * 6, 8 * 8, 9 * 9) else number[0]

    return _NUMBER.sub(plain, text)


def _spread_out(line: Line) -> list[Found]:
    """A whole puzzle with separators between its cells, and perhaps its solution after it."""
    text, comment = cutting.row_text(line)
    cells = cutting.cells_of(text)
    if not (cutting.resemble_cells(cells) or cutting.are_lettered(cells)):
        cells = "".join(cutting.TOKEN.findall(text))  # It may be a puzzle with stray spaces in it.
        if len(cells) < LONG or not is_cells(cells):
            return []
    if cutting.is_one_row(cells) or cutting.is_rule(text) or cutting.EDGE.search(text):
        return []
    name, said = names.in_comment(comment), claims.in_text(comment, line.where)
    return [described(one, name, said) for one in _whole_or_halves(cells, line.where)]


def _in_words(body: str, comment: str, where: str) -> list[Found]:
    apart = [text for text in _RULES_APART.findall(body) if _are_rules(text)]
    said = [Claim(where, titles.in_lower_case(text).rstrip(".")) for text in apart]
    body = _RULES_APART.sub(lambda text: "" if _are_rules(text[0]) else text[0], body)
    words = _puzzle_words(body)
    if not words:
        return []
    before, after = body[: words[0].start()], body[words[-1].end() :]
    grids = {word[0] for word in words}
    rest = _WORD.sub(lambda word: "" if word[0] in grids else word[0], body)
    if link := re.search(r"\S*\w\.\w+/\S*$", before):
        address = rest[link.start() :].split()[0]
        said += claims.in_link(address, where)
        rest = rest.replace(address, " ")
    said += claims.in_text(rest, where) + claims.in_text(comment, where)
    name = _name(before, after, comment)
    found = joined(
        described(one, name, said) for word in words for one in from_word(word[0], where)
    )
    if names.OUR_VERDICT.fullmatch(after.strip()) and isinstance(found[0], Entry):
        found[0] = replace(found[0], is_judged=True)
    return [*found, *titles.unread(_HARMLESS.sub("", rest), where)]


def _are_rules(text: str) -> bool:
    return " " not in text or claims.meaning(text).names_rules


def _puzzle_words(body: str) -> list[re.Match[str]]:
    words = [word for word in _WORD.finditer(body) if len(word[0]) > SMALLEST]
    long = [word for word in words if is_long(word[0])]
    most_cells = max((len(word[0].partition("+")[0]) for word in long), default=0)
    if most_cells > 64 and any(not _HASH.fullmatch(word[0]) for word in long):
        # Alone, a hash of digits would be a damaged puzzle, or an 8 by 8.
        return [word for word in long if not _HASH.fullmatch(word[0])]
    if most_cells >= LONG or sum(len(word[0]) == 16 for word in words) > 3:
        return long  # Here, 16 digits are some other number, or a row of a 16 by 16.
    grids = [word for word in words if is_puzzle(word[0])]
    return grids if long or any(map(_is_no_other_number, grids)) else []


def _is_no_other_number(word: re.Match[str]) -> bool:
    """After other text, a small grid must have givens that keep the rule for rows."""
    size = math.isqrt(len(word[0]))
    rows = [re.findall("[1-9]", row) for row in re.findall(f".{{{size}}}", word[0])]
    return word.start() == 0 or (any(rows) and all(len(row) == len(set(row)) for row in rows))


def has_a_puzzle(text: str) -> bool:
    return any(map(is_puzzle, _WORD.findall(text)))


def is_puzzle(word: str) -> bool:
    """Whether a word is meant for a whole grid or two joined, rightly written or not."""
    count = len(word) if len(word) in _SMALL_LINES else len(word) / 2
    if count in _SMALL_LINES and re.fullmatch(f"{CELL}+", word) and re.search("[0-9.]", word):
        return highest_digit(word) ** 2 <= count or is_long(word)
    return is_long(word)


def is_long(word: str) -> bool:
    """Whether a word can be nothing but a whole grid."""
    if PLAIN.fullmatch(word):
        return True
    labels = len(set(word))
    if _has_rules(word) or (word.isalpha() and labels >= SMALLEST and len(word) == labels**2):
        return True
    if len(word) < LONG:
        return is_rounded(word)
    if "," in word:
        numbers = word.split(",")
        return len(numbers) in _LARGE_LINES and any(len(number) == 2 for number in numbers)
    has_digits = bool(re.search("[0-9.]", word))
    if 80 <= len(word) <= 82 and word.isascii():  # With any mark for its blanks
        return has_digits or is_cells(word)
    if len(word) >= 90 and re.fullmatch(f"(?=.*[A-Pa-p])[0-9A-Za-z{BLANK_MARKS}]+", word):
        # It has letters for digits. If it is of no grid's length, it must show its blanks.
        is_sized = len(word) in _LARGE_LINES or len(word) / 2 in _LARGE_LINES
        if labels <= TOO_LARGE + 2 and (is_sized or not word.isalnum()):
            return True
    return has_digits and is_cells(word)


def _has_rules(word: str) -> bool:
    cells, _, rules = word.partition("+")
    if len(cells) < 10 or not rules[:1].isalpha():
        return False
    return is_cells(cells) or bool(re.fullmatch("[0-9A-Pa-p.]+", cells) and len(cells) > 81)


def from_word(word: str, where: str) -> list[Found]:
    """One grid, or two if a solution or a region map follows the puzzle with nothing between."""
    if _has_rules(word):
        cells, plus, rules = word.rstrip(".").partition("+")  # It may end a sentence.
        grid = from_word(cells, where)[0]
        if isinstance(grid, Entry):
            grid = replace(grid, puzzle=grid.puzzle + titles.in_lower_case(plus + rules))
        return [grid]
    if "," in word and not is_rounded(word):
        return [from_line(word.split(","), where)]
    return _whole_or_halves(word, where)


def _whole_or_halves(cells: Sequence[str], where: str) -> list[Found]:
    half = len(cells) // 2
    if 2 * math.isqrt(half) ** 2 == len(cells):
        pair = joined([from_line(cells[:half], where), from_line(cells[half:], where)])
        if len(pair) == 1 and isinstance(pair[0], Entry) and _is_in_step(pair[0]):
            return pair
    return [from_line(cells, where)]


def _is_in_step(entry: Entry) -> bool:
    """A cell lost in one half and gained in the other would leave few givens in the solution."""
    pairs = zip(entry.cells, entry.solution or entry.cells, strict=True)
    is_kept = [given == digit for given, digit in pairs if given != "."]
    return sum(is_kept) * 4 >= len(is_kept) * 3


def _name(before: str, after: str, comment: str) -> str | None:
    """Words before the puzzle come first, then a comment, then a number before, then text after."""
    leading = None if "=" in before else names.tidy(before)  # A link or a variable is no name.
    if leading and re.search(r"[^\W\d]", leading):
        return leading
    trailing = names.tidy(after)
    if comment or names.VERDICT.match(trailing or ""):
        trailing = None
    return names.in_comment(comment) or leading or trailing

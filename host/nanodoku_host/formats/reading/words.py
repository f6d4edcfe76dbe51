"""Puzzles that stand unbroken in a line, among names, hashes and ratings."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from nanodoku import rules

from . import names
from .cells import from_line, is_rounded
from .items import Entry, Found, Problem, joined, named, with_rules
from .symbols import BLANK_MARKS, CELL, CLASSIC, SMALLEST, TOO_LARGE, highest_digit, is_cells

_VARIANTS = "|".join(variant[0] for variant in rules.VARIANTS)
RULES = re.compile(rf"\+(?i:{_VARIANTS})\b")  # Where the rules start in a puzzle's text
_RULES_APART = re.compile(rf"(?<![^\s,;])\+ ?(?i:{_VARIANTS})\b[\w+=.-]*")  # PUZZLE +x

_IN_A_WORD = r"""[^\s,;:|!/\\"'`“”‘’()\[\]{}<>=&\#]"""
TOKEN = re.compile(rf"\d,\d+[eE]\+\d+|{_IN_A_WORD}+")  # 4,0000097E+80 is one.
_WORD = re.compile(
    rf"""(?: (?<![\d.,]) (?:(?:\d\d?|\.),){{99,255}} )?    # Numbers, as we write them: 12,.,7,
         (?: \d,\d+[eE]\+\d+
           | (?: \+\w+= | {_IN_A_WORD} )+                  # The = of +jigsaw= ends no word.
         )
    """,
    re.VERBOSE,
)
_LETTERED = re.compile(f"[0-9A-Za-z{BLANK_MARKS}]+")
_HASH = re.compile(r"\w{40}|\w{64}|\w{128}")
_HARMLESS = re.compile(rf"(?:\w|{CELL}){{40,}}|\b\d{{3}}\b")  # Hashes, and HoDoKu's eliminations

LONG = 40  # A word of so many cells is meant for a puzzle, whatever its length.
_SMALL_LINES = (4 * 4, 5 * 5, 6 * 6)
_LARGE_LINES = (10 * 10, 11 * 11, 12 * 12, 16 * 16, TOO_LARGE * TOO_LARGE)


def puzzles_in(body: str, comment: str, where: str) -> list[Found]:
    rules_apart = in_lower_case("".join(_RULES_APART.findall(body)).replace(" ", ""))
    body = _RULES_APART.sub("", body)
    words = _puzzle_words(body)
    if not words:
        return []
    before, after = body[: words[0].start()], body[words[-1].end() :]
    name = _name(before, after, comment)
    found = [named(grid, name) for word in words for grid in from_word(word[0], where)]
    grids = {word[0] for word in words}
    rest = _WORD.sub(lambda word: "" if word[0] in grids else word[0], body)
    found = joined(found)
    if isinstance(found[0], Entry):
        found[0] = with_rules(found[0], rules_apart.rstrip("."))
    return found + unread(_HARMLESS.sub("", rest), where)


def _puzzle_words(body: str) -> list[re.Match[str]]:
    words = list(_WORD.finditer(body))
    long = [word for word in words if is_long(word[0])]
    most_cells = max((len(word[0].partition("+")[0]) for word in long), default=0)
    if most_cells > 64 and any(not _HASH.fullmatch(word[0]) for word in long):
        # Alone, a hash of digits would be a damaged puzzle, or an 8 by 8.
        return [word for word in long if not _HASH.fullmatch(word[0])]
    if most_cells >= LONG:
        return long  # Beside it, 16 digits are some other number.
    if sum(len(word[0]) == 16 for word in words) > 3:
        return long  # These are the rows of a 16 by 16.
    grids = [word for word in words if is_puzzle(word[0])]
    return grids if long or any(map(_is_no_other_number, grids)) else []


def _is_no_other_number(word: re.Match[str]) -> bool:
    """After other text, a small grid must have givens that keep the rule for rows."""
    if word.start() == 0:
        return True
    size = math.isqrt(len(word[0]))
    rows = [re.findall("[1-9]", row) for row in re.findall(f".{{{size}}}", word[0])]
    return any(rows) and all(len(row) == len(set(row)) for row in rows)


def is_puzzle(word: str) -> bool:
    """Whether a word is meant for a whole grid, rightly written or not."""
    return is_long(word) or _is_small(word)


def is_long(word: str) -> bool:
    """Whether a word can be nothing but a whole grid."""
    if _has_rules(word) or _is_lettered_map(word):
        return True
    if len(word) < LONG:
        return is_rounded(word)
    if "," in word:
        numbers = word.split(",")
        return len(numbers) in _LARGE_LINES and any(len(number) == 2 for number in numbers)
    has_digits = bool(re.search("[0-9.]", word))
    if 80 <= len(word) <= 82 and word.isascii():  # With any mark for its blanks
        return has_digits or is_cells(word)
    return _is_large(word) or (has_digits and is_cells(word))


def _is_lettered_map(word: str) -> bool:
    size = len(set(word))
    return word.isalpha() and size >= SMALLEST and len(word) == size * size


def _is_large(word: str) -> bool:
    """A grid with letters for digits, or two joined. One of another length must show its blanks."""
    if len(word) < 90 or not _LETTERED.fullmatch(word) or not re.search("[A-Pa-p]", word):
        return False
    is_sized = len(word) in _LARGE_LINES or len(word) / 2 in _LARGE_LINES
    return len(set(word)) <= TOO_LARGE + 2 and (is_sized or not word.isalnum())


def _has_rules(word: str) -> bool:
    cells, plus, rest = word.partition("+")
    if not plus or len(cells) < 10 or not rest[:1].isalpha():
        return False
    return bool(RULES.match(plus + rest)) or is_cells(cells)


def _is_small(word: str) -> bool:
    """A small grid, or two joined. A line of dashes is neither."""
    count = len(word) if len(word) in _SMALL_LINES else len(word) / 2
    if count not in _SMALL_LINES or not re.fullmatch(f"{CELL}+", word):
        return False
    return highest_digit(word) ** 2 <= count and bool(re.search("[0-9.]", word))


def from_word(word: str, where: str) -> list[Found]:
    """One grid, or two if a solution or a region map follows the puzzle with nothing between."""
    if _has_rules(word):
        cells, _, text = word.partition("+")
        text = in_lower_case("+" + text).rstrip(".")  # It may end a sentence.
        grid = from_word(cells, where)[0]
        return [with_rules(grid, text) if isinstance(grid, Entry) else grid]
    if "," in word and not is_rounded(word):
        return [from_line(word.split(","), where)]
    return whole_or_halves(word, where)


def whole_or_halves(cells: Sequence[str], where: str) -> list[Found]:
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


def has_a_puzzle(text: str) -> bool:
    return any(map(is_puzzle, _WORD.findall(text)))


def in_lower_case(text: str) -> str:
    """The rules' words, but not their labels."""
    return RULES.sub(lambda word: word[0].lower(), text)


def _name(before: str, after: str, comment: str) -> str | None:
    """Words before the puzzle come first, then a comment, then a number before, then text after."""
    leading = None if "=" in before else names.tidy(before)  # A link or a variable is no name.
    if leading and re.search(r"[^\W\d]", leading):
        return leading
    trailing = names.tidy(after)
    if comment or names.VERDICT.match(trailing or ""):
        trailing = None
    return names.in_comment(comment) or leading or trailing


_CELLS_AND_SLIPS = re.compile(f"{CELL}{{3,}}(?:.{CELL}{{2,}})*")
_PUNCTUATION = re.compile(rf"(?!{CELL})\W")
_SPACES_FOR_BLANKS = re.compile("[1-9 ]{70,}")


def unread(text: str, where: str) -> list[Found]:
    """A Problem if text that was not taken for a puzzle looks like one.

    It does if it has 60 cells in runs of nine or more, and 15 of them are digits.
    """
    if len(text) < 60:
        return []
    for sign, count in Counter(re.sub(r"[\d\s]", "", text)).most_common(2):
        if count >= 24:  # It may be the blank.
            text = text.replace(sign, ".")
    runs = _CELLS_AND_SLIPS.findall(_PUNCTUATION.sub("", text))
    in_long_runs = "".join(run for run in runs if len(run) >= CLASSIC)
    for cells in (in_long_runs, *_SPACES_FOR_BLANKS.findall(text)):
        if len(cells) >= 60 and len(re.findall("[1-9]", cells)) >= 15:
            return [Problem(where, "this looks like a puzzle, but other text is mixed into it")]
    return []

"""Puzzles as people type and paste them: as one line, or row by row."""

from ...grid import SYMBOLS, const

SIZES = (4, 6, 8, 9, 10, 12, 16)  # Of the grids that have boxes
_CLASSIC_CELLS = ".0123456789"
_BLANKS = "_x#·•–—"
_FRAMES = " |+=,:!"

# What a line of so many cells is meant to be, though it may have a slip
SMALLEST_PUZZLE = 16
_PUZZLE_FROM = const(20)
_ROW_FROM = const(5)
_SURELY_PUZZLE_FROM = const(41)  # Fewer may be some rows that ran together.


def kind_of(line: str, rows: "Rows") -> str:
    """A line that is no command is a "rule", a "puzzle", a "row", a "spoilt" one, "junk" or ""."""
    size = rows.size
    found = cells(line, size)
    known = _count_cells(found, size)
    mostly_cells = 2 * known > len(found)
    if rows.begun():
        is_puzzle = mostly_cells and len(found) >= min(_SURELY_PUZZLE_FROM, size * size)
        is_row = mostly_cells or len(found) >= size - 2
    else:
        is_puzzle = (mostly_cells and len(found) >= _PUZZLE_FROM) or _is_small_puzzle(found)
        is_row = mostly_cells and (known >= _ROW_FROM or known == len(found) == 4)

    if _is_rule(line, size):
        return "rule"
    if is_puzzle or _split_rules(line)[1]:
        return "puzzle"
    if is_row:
        return "row"
    if mostly_cells or len(found) >= _PUZZLE_FROM:
        return "spoilt"
    return "junk" if found else ""


def is_puzzle_to_play(text: str) -> bool:
    """Whether `play` is followed by a puzzle, and not by the options for a new one."""
    if "=" in text.split("+")[0]:
        return False
    found, rules = _split_rules(text)
    known = _count_cells(found)
    if rules:
        return 2 * known > len(found)
    return known >= _SURELY_PUZZLE_FROM or _is_small_puzzle(found)


def cells(line: str, size: int = 9) -> str:
    """A line without its spaces and frames, and with a dot for each blank."""
    kept = "".join(["." if char in _BLANKS else char for char in line if not _is_frame(char)])
    bare = _undashed(kept)  # Dashes and stars are frames, or else the blanks.
    if len(bare) in (size, size * size) or "." in bare or "0" in bare:
        return bare
    return kept.replace("-", ".").replace("*", ".")


def _is_frame(char: str) -> bool:
    return char in _FRAMES or "─" <= char <= "╿"  # Those are Unicode's box drawings.


def _undashed(line: str) -> str:
    return line.replace("-", "").replace("*", "")


def _is_rule(line: str, size: int = 9) -> bool:
    """Whether this is a line between bands, such as `.-----+-----.`."""
    undashed = _undashed(line)
    corners = cells(undashed, size)
    return undashed != line and len(corners) < max(size, 6) and not corners.strip(".'`")


def _symbols_for(size: int) -> str:
    """What may stand in a cell, once the line is in lower case."""
    return "0" + SYMBOLS[: size + 1].lower()


def _count_cells(text: str, size: int = 9) -> int:
    symbols = _symbols_for(max(size, 9))
    return len([char for char in text if char in symbols])


def _split_rules(line: str) -> "tuple[str, str]":
    """A puzzle's cells, and what follows them, such as "+x". Any other + is part of a frame."""
    plus = line.find("+")
    if plus > 0 and line[plus + 1 : plus + 2].isalpha():
        found = cells(line[:plus].lower())
        if len(found) >= SMALLEST_PUZZLE:
            return found, line[plus:].replace(" ", "")
    return cells(line.lower()), ""


def _is_small_puzzle(found: str) -> bool:
    """Whether these are the cells of a 4 by 4 or a 6 by 6, and not some rows or a seed."""
    return any(not _fault(found, size * size, size) for size in (4, 6))


def puzzle_on(line: str) -> str:
    """The text that the library takes, from a line that is meant to be a whole puzzle."""
    found, rules = _split_rules(line)
    if "0" in found and "." in found and len(found) == 16 * 16:
        raise ValueError("the puzzle has both 0 and dots; write its digits as 1-9 and A-G")
    if not rules:
        size = min(SIZES, key=lambda size: abs(size * size - len(found)))
        if size < 12 and size * size != len(found):  # Most likely a classic one with a slip
            size = 9
        why = _fault(found, size * size, size)
        if why:
            raise ValueError("the puzzle " + why)
    return found.upper() + rules


def _fault(found: str, wanted: int, size: int) -> str:
    """Why these are not the wanted number of cells for a grid of this size, if they are not."""
    symbols = _symbols_for(size)
    for char in found:
        if char in _CLASSIC_CELLS and char not in symbols:
            return "has a %s, which is too high for a %d by %d" % (char, size, size)
        if char not in symbols:
            return "has '%s', which is neither a digit nor a blank" % char
    if len(found) != wanted:
        return "has %d cells, not %d" % (len(found), wanted)
    return ""


class Rows:
    """The rows so far.

    After a bad row a person types it again, but a paste goes on to the next. Then the bad row
    keeps its place, as None, or the rest of the paste would start the next puzzle.
    """

    def __init__(self, size: int = 9) -> None:
        self.size = size
        self.rows: list[str | None] = []
        self._bad_row = ""  # The latest row, if it was bad
        self._dash_lines: list[int] = []  # Where a line had just dashes: a rule, or an empty row
        self._blanks_are_dashes = False
        self._was_typed = False  # Whether the latest row came after a pause

    def begun(self) -> bool:
        return bool(self.rows or self._bad_row or self.size != 9)

    def lose_row(self) -> None:
        """Keep the place of a line that could not be read at all."""
        if self.rows:
            self.rows.append(None)

    def rule(self, line: str, typed: bool) -> "str | None":
        """As `add`, for a rule, which is an empty row if it looks like the others' blanks."""
        if line.replace(" ", "") not in (self.size * "-", self.size * "*"):
            return None
        if self._blanks_are_dashes:
            return self.add(line, typed)
        if len(self._dash_lines) == self.size - 1:
            self._dash_lines.pop(0)
        self._dash_lines.append(len(self.rows))
        return None

    def add(self, line: str, typed: bool) -> "str | None":
        """Take a row, which is `typed` if it came after a pause. Give the puzzle once whole."""
        size, rows = self.size, self.rows
        row = cells(line, size)
        if self._bad_row and not (self._was_typed and typed) and not self._mends_bad_row(row):
            run_together = (len(self._bad_row) + size // 2) // size
            rows += [None] * max(1, run_together)
        if None in rows and (typed or len(rows) >= size):
            self._finish()
        self._bad_row, self._was_typed = "", typed

        why = _fault(row, size, size)
        if why:
            self._bad_row = row
            if not rows and len(row) in SIZES and len(row) != size:
                why += "; for a %d by %d, first type rows %d" % (len(row), len(row), len(row))
            raise ValueError("row %d %s" % (len(rows) + 1, why))
        if row != cells(_undashed(line), size):
            self._blanks_are_dashes = True
        while self._blanks_are_dashes and self._dash_lines:
            print("The line of blanks above counts as an empty row.")
            rows.insert(self._dash_lines.pop(), size * ".")
        rows.append(row)
        return self._finish() if len(rows) >= size else None

    def _finish(self) -> "str | None":
        good = [row for row in self.rows if row]
        whole = len(good) == len(self.rows) == self.size
        self.rows.clear()
        self._dash_lines, self._blanks_are_dashes = [], False
        if whole:
            return "".join(good)
        print("The puzzle is dropped. Paste it again.")
        return None

    def _mends_bad_row(self, row: str) -> bool:
        """No other row of a puzzle has the same digit in the same column."""
        bad = self._bad_row
        if len(bad + row) == self.size:  # The row was split, and this is its other part.
            return True
        same = _common_start(list(bad), list(row))
        same += _common_start(list(reversed(bad)), list(reversed(row)))
        return len(same) >= min(len(bad), self.size) - 2 and bool(same.strip(".0"))


def _common_start(first: "list[str]", second: "list[str]") -> str:
    same = ""
    for one, other in zip(first, second):
        if one != other:
            break
        same += one
    return same

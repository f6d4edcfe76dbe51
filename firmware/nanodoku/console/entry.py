"""Puzzles as people type and paste them: as one line, or row by row."""

from .commands import since, ticks

CELLS = ".0123456789"
_PAUSE = 1000000  # Microseconds. A pasted line comes sooner, and a typed row later.


def cells(line: str) -> str:
    """A line without its spaces and frames, and with a dot for each blank."""
    kept = "".join(
        "." if c in "_x#·•–—" else c for c in line if c not in " |+=,:!" and not "─" <= c <= "╿"
    )
    bare = _undashed(kept)  # These two are frames, or else the blanks.
    if len(bare) in (9, 81) or "." in bare or "0" in bare:
        return bare
    return kept.replace("-", ".").replace("*", ".")


def is_rule(line: str) -> bool:
    bare = cells(_undashed(line))
    return _undashed(line) != line and len(bare) < 9 and not bare.strip(".'`")


def _undashed(line: str) -> str:
    return line.replace("-", "").replace("*", "")


def fault(text: str, size: int) -> str:
    """Why these are not so many cells, if they are not."""
    for c in text:
        if c not in CELLS:
            return "has '%s', which is neither a digit nor a blank" % c
    return "has %d cells, not %d" % (len(text), size) if len(text) != size else ""


class Rows:
    """The rows so far.

    After a bad row a person types it again, but a paste goes on to the next. Then the bad row
    keeps its place, as None, or the rest of the paste would start the next puzzle.
    """

    def __init__(self) -> None:
        self.rows: list[str | None] = []
        self.bad = ""  # The latest row, if it was bad
        self.dashes: list[int] = []  # Where there were nine dashes: a rule, or an empty row
        self.dashed = self.typed = False  # Blanks are dashes; the latest row came after a pause
        self.time = ticks()

    def rule(self, line: str) -> "str | None":
        """As `add`, for a rule, which is an empty row if it looks like the others' blanks."""
        if line.replace(" ", "") not in (9 * "-", 9 * "*"):
            return None
        if self.dashed:
            return self.add(line)
        self.dashes = self.dashes[-7:] + [len(self.rows)]
        return None

    def add(self, line: str) -> "str | None":
        """Take a row, and give the puzzle if that completes it."""
        row, rows, typed = cells(line), self.rows, since(self.time) > _PAUSE
        if self.bad and not (self.typed and typed or _alike(self.bad, row)):
            rows += [None] * max(1, (len(self.bad) + 4) // 9)  # Rows may have run together.
        if None in rows and (typed or len(rows) > 8):
            self._finish()
        self.bad, self.typed, self.time = "", typed, ticks()
        why = fault(row, 9)
        if why:
            self.bad = row
            raise ValueError("row %d %s" % (len(rows) + 1, why))
        self.dashed = self.dashed or row != cells(_undashed(line))
        while self.dashed and self.dashes:
            print("The line of nine blanks above counts as an empty row.")
            rows.insert(self.dashes.pop(), 9 * ".")
        rows.append(row)
        return self._finish() if len(rows) > 8 else None

    def _finish(self) -> "str | None":
        good = [row for row in self.rows if row]
        whole = len(good) == len(self.rows) == 9
        self.rows.clear()
        self.dashes, self.dashed = [], False
        if whole:
            return "".join(good)
        print("The puzzle is dropped. Paste it again.")
        return None


def _alike(bad: str, row: str) -> bool:
    """Whether a row mends a bad one. No other row of a puzzle has a digit in the same column."""
    same = ""
    for pairs in zip(bad, row), zip(reversed(bad), reversed(row)):
        for one, other in pairs:
            if one != other:
                break
            same += one
    split = len(bad + row) == 9  # Or whether it is the other part of it
    return split or len(same) >= min(len(bad), 9) - 2 and bool(same.strip(".0"))

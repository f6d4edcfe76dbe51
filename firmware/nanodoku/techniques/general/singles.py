"""Singles: the sheet lists each word as it comes down to one choice, so none is searched for."""

from .. import as_they_stand, placing
from .sheet import SETTLED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Findings, Move, Technique
    from .position import Position
    from .sheet import Sheet


def last_cell(position: "Position", row: "Technique") -> "Findings":
    sheet = position.pencil
    for unit in range(len(position.rules.units)):
        if sheet.empty[unit] == 1:
            for digit in range(1, sheet.size + 1):
                word = sheet.places(unit, digit)
                if sheet.words[word] and sheet.is_open(word):
                    yield _entering(sheet, row, word)


def hidden_single(position: "Position", row: "Technique") -> "Findings":
    sheet, kinds = position.pencil, position.rules.kinds
    if any(kind in kinds for kind in row.arguments):
        for word in _waiting(sheet):
            if word >= sheet.cell_count and kinds[sheet.unit_of(word)] in row.arguments:
                yield _entering(sheet, row, word)


def naked_single(position: "Position", row: "Technique") -> "Findings":
    sheet = position.pencil
    for word in _waiting(sheet):
        if word < sheet.cell_count:
            yield _entering(sheet, row, word)


def _waiting(sheet: "Sheet") -> "list[int]":
    """The singles that are still to be entered, in the sheet's order."""
    words = sheet.words
    sheet.singles = [word for word in sheet.singles if words[word] and not words[word] & SETTLED]
    sheet.singles.sort()
    return sheet.singles


def _entering(sheet: "Sheet", row: "Technique", word: int) -> "Move":
    placed = sheet.choices(word)
    units = () if word < sheet.cell_count else (sheet.unit_of(word),)
    return placing(row, placed, units, placed, as_they_stand(sheet.words, (word,)))

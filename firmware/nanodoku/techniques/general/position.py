"""A grid of any other kind on its way to being solved. It offers what a ClassicPosition does."""

from array import array
from collections import namedtuple

from ...grid import const
from ...parts import spare
from .. import SETTLED
from . import NUMBER_OF_BIT, marks, members
from .table import rows_for as rows_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...rules import Rules
    from .. import Candidate, Move
    from .sums import Sums

# Groups of one kind that do not overlap: those from `start` up to `stop`.
Layer = namedtuple("Layer", "number kind start stop")

# The tenths from which the table has every hidden single, every single, and every use of a sum
_HIDDEN_SINGLES = const(15)
_ALL_SINGLES = const(20)
_ALL_SUMS = const(24)
_FILLS_IN_A_STEP = const(12)
_PIECE = const(256)  # Words


class GeneralPosition:
    """
    sheet, groups, homes  as kernels/marks.py has them. The groups are the units, then the cages
    layers                each Layer of units. The cages make one more in `homes`
    sums                  the tables that sums.py has made so far
    """

    deep = False

    def __init__(self, rules: "Rules", cells: bytearray, masks: "Sequence[int] | None") -> None:
        """`cells` are characters. `masks` limit the candidates, but for those that are 0."""
        self.rules = rules
        self.size = size = rules.size
        self.cell_count = size * size
        self.word_count = size * (size + len(rules.units))
        # The largest block comes first. To make it of zeros would take twice the heap.
        words = range(self.word_count)
        try:
            self.sheet = array("I", words)
        except MemoryError:
            spare.clear()
            self.sheet = array("I", words)
        self.ladder = rows_for(rules)
        self.sums: dict[object, Sums] = {}
        self._singles: list[int] = []  # The words that have come down to one choice or none

        self.layers = _layers(rules)
        cages = [(cage.cells * size)[:size] for cage in rules.cages]
        self.groups = groups = b"".join(rules.units + cages)
        unit_count, group_count = len(rules.units), len(rules.units) + len(cages)

        layer_count = len(self.layers) + (1 if cages else 0)
        self._stride = 2 * layer_count  # In `homes`, from cell to cell
        self.homes = homes = bytearray(marks.FIRST_HOME + self._stride * self.cell_count)
        homes[: marks.FIRST_HOME] = bytes((size, layer_count))
        for number, _, start, stop in self.layers:
            marks.list_homes(homes, groups, number, start, stop, True)
        if cages:
            marks.list_homes(homes, groups, len(self.layers), unit_count, group_count, False)

        for cell in range(self.cell_count):
            self.sheet[cell] = masks[cell] if masks else 0
        self._empty_count = marks.lay_out(self.sheet, homes, groups, unit_count, group_count, cells)

    def cells_of(self, group: int) -> bytes:
        units = self.rules.units
        return units[group] if group < len(units) else self.rules.cages[group - len(units)].cells

    def groups_of(self, cell: int) -> "list[int]":
        """In the order of the layers."""
        first = marks.FIRST_HOME + self._stride * cell
        groups = [self.homes[home] for home in range(first, first + self._stride, 2)]
        return [group for group in groups if group != marks.NONE]

    def places(self, unit: int, digit: int) -> int:
        """The word of a digit's places in a unit."""
        return self.size * (self.size + unit) + digit - 1

    def unit_of(self, word: int) -> int:
        return word // self.size - self.size

    def words_of(self, cell: int, digit: int) -> "list[int]":
        """The questions that this candidate would answer: its cell's, and one in each unit."""
        units = [group for group in self.groups_of(cell) if group < len(self.rules.units)]
        return [cell] + [self.places(unit, digit) for unit in units]

    def candidates(self, word: int, bits: int) -> "list[Candidate]":
        """What these bits of a word stand for."""
        if word < self.cell_count:
            return [(word, digit) for digit in members(bits)]
        cells, digit = self.rules.units[self.unit_of(word)], word % self.size + 1
        return [(cells[place - 1], digit) for place in members(bits)]

    def choices(self, word: int) -> "list[Candidate]":
        return self.candidates(word, self.sheet[word])

    def answer(self, word: int) -> "Candidate":
        """The one choice of a single."""
        number = NUMBER_OF_BIT[self.sheet[word]]
        if word < self.cell_count:
            return word, number
        index = word - self.cell_count  # size * unit + digit - 1
        digit = index % self.size + 1
        return self.groups[index - digit + number], digit

    def others_with(self, group: int, digit: int, spared: "Sequence[int]") -> "list[Candidate]":
        """The digit's candidates in a group, but for those in the spared cells."""
        cells = [cell for cell in self.cells_of(group) if (self.sheet[cell] >> digit) & 1]
        return [(cell, digit) for cell in cells if cell not in spared]

    def strike(self, cell: int, digits: int) -> None:
        marks.strike(self.sheet, self.homes, self._singles, cell, digits)

    def _place(self, cell: int, digit: int) -> None:
        marks.place(self.sheet, self.homes, self.groups, self._singles, cell, digit)

    def play(self, move: "Move") -> None:
        for cell, digit in move.eliminations:
            self.strike(cell, 1 << digit)
        for cell, digit in move.placements:
            self._place(cell, digit)
        self._empty_count -= len(move.placements)
        self._singles.clear()

    def fill(self, tenths: int) -> int:
        """Do a step's worth of what is within this rating. It cannot tell that none is left."""
        if tenths < _HIDDEN_SINGLES:
            return 0
        start = 0 if tenths >= _ALL_SINGLES else self.cell_count
        for _ in range(_FILLS_IN_A_STEP):
            word = marks.single(self.sheet, start, self.word_count)
            if word >= 0:
                self._place(*self.answer(word))
                self._empty_count -= 1
            elif tenths < _ALL_SUMS or not any(sums.narrow(self) for sums in self.sums.values()):
                break
        return 0

    def finished(self) -> bool:
        return not self._empty_count

    # For probes

    def assume(self, cell: int, digit: int) -> int:
        """Enter a candidate. Returns a word that this leaves empty, or -1."""
        known = len(self._singles)
        self._place(cell, digit)
        if self.rules.cages:
            next_cells_home = marks.FIRST_HOME + self._stride * (cell + 1)
            self._keep_to_sum(self.homes[next_cells_home - 2])  # The cages are the last layer.
        for word in self._singles[known:]:
            if not self.sheet[word]:
                return word
        return -1

    def _keep_to_sum(self, group: int) -> None:
        """The last cell of a cage is a single too."""
        if group == marks.NONE:
            return
        cells, total = self.rules.cages[group - len(self.rules.units)]
        if not total:
            return
        sheet, last = self.sheet, None
        for cell in cells:
            if sheet[cell] & SETTLED:
                total -= NUMBER_OF_BIT[sheet[cell] ^ SETTLED]
            elif last is None:
                last = cell
            else:
                return
        if last is not None:
            wanted = 1 << total if 0 < total <= self.size else 0
            self.strike(last, ~wanted)

    def next_single(self) -> "Candidate | None":
        """The one that has waited longest."""
        while self._singles:
            word = self._singles.pop(0)
            if not self.sheet[word] & SETTLED:
                return self.answer(word)
        return None

    def save(self) -> None:
        """Copy the sheet in pieces, as a small heap may have no block for a second one."""
        starts = range(0, self.word_count, _PIECE)
        self._saved = [(start, self.sheet[start : start + _PIECE]) for start in starts]

    def restore(self) -> None:
        """Take back all that was assumed since `save`."""
        for start, piece in self._saved:
            self.sheet[start : start + len(piece)] = piece
        self._singles.clear()


def _layers(rules: "Rules") -> "list[Layer]":
    """Rows, columns and regions make one each. Other units start a new one where they overlap."""
    size, kinds = rules.size, rules.kinds
    starts = [0, size, 2 * size]
    taken: set[int] = set()  # The cells of the last layer
    for unit in range(3 * size, len(kinds)):
        if kinds[unit] != kinds[unit - 1] or not taken or not taken.isdisjoint(rules.units[unit]):
            starts.append(unit)
            taken.clear()
        taken.update(rules.units[unit])
    stops = starts[1:] + [len(kinds)]
    return [Layer(n, kinds[start], start, stops[n]) for n, start in enumerate(starts)]

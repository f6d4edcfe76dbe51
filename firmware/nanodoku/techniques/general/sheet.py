"""The pencil sheet of a grid of any kind: an array of words, each the choices left for a question.

    word                  question                          bit n, from 1 to the size
    cell                  which digit goes in the cell?     digit n
    places(unit, digit)   where in the unit is the digit?   the unit's nth cell

A word that is answered holds its answer and SETTLED. So a word of one bit is a single that is still
to be entered, and a word of 0 is a contradiction.
"""

from array import array
from collections import namedtuple

from ...grid import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...rules import Rules

    Candidate = tuple[int, int]  # A cell and a digit

SETTLED = const(1)
NONE = const(255)  # In place of a unit or a cage, for a cell that has none

# Units of one kind that do not overlap, such as all the rows. For each cell, `unit_of` has its
# unit among them or NONE, and `number` says which cell of that unit it is, from 1.
Layer = namedtuple("Layer", ("units", "unit_of", "number"))


_NUMBER_OF_BIT = {1 << number: number for number in range(1, 17)}


def members(word: int) -> "list[int]":
    """The numbers of a word's bits, but for SETTLED."""
    found = []
    word &= ~SETTLED
    while word:
        lowest = word & -word
        found.append(_NUMBER_OF_BIT[lowest])
        word ^= lowest
    return found


def count_bits(word: int) -> int:
    count = 0
    while word:
        word &= word - 1
        count += 1
    return count


def shared_group(cells: "Sequence[int]", group_of: bytearray) -> int:
    """The group that all these cells are in, or NONE."""
    group = group_of[cells[0]] if cells else NONE
    for cell in cells:
        if group_of[cell] != group:
            return NONE
    return group


class Sheet:
    """
    words    as drawn above
    singles  the words that have come down to one choice or none. Some may be settled by now
    empty    how many empty cells each group has. The groups are the units, and then the cages
    cage_of  for each cell, its cage's number among the groups, or NONE
    """

    def __init__(self, rules: "Rules") -> None:
        self.rules = rules
        self.size = rules.size
        self.cell_count = rules.size * rules.size
        self.groups = rules.groups()
        self.layers = _layers(rules)
        self.cage_of = bytearray(bytes((NONE,)) * self.cell_count)
        for group in range(len(rules.units), len(self.groups)):
            for cell in self.groups[group]:
                self.cage_of[cell] = group
        word_count = self.cell_count + len(rules.units) * rules.size
        self.words = array("I", range(word_count))  # `load` sets them all.
        self.singles: list[int] = []
        self.empty = bytearray(len(self.groups))

    def load(self, digits: "Sequence[int]", masks: "Sequence[int] | None") -> None:
        """Start from these digits. A mask other than 0 limits the candidates of its cell."""
        words = self.words
        every_digit = (2 << self.size) - 2
        for cell, digit in enumerate(digits):
            if digit:
                words[cell] = SETTLED | 1 << digit
            else:
                words[cell] = masks[cell] if masks and masks[cell] else every_digit
        for group, cells in enumerate(self.groups):
            taken = 0
            for cell in cells:
                taken |= 1 << digits[cell]
            for cell in cells:
                if not digits[cell]:
                    words[cell] &= ~taken
                    self.empty[group] += 1
        for unit in range(len(self.rules.units)):
            self._load_places(unit)
        self.singles = [word for word, choices in enumerate(words) if not choices & (choices - 1)]

    def _load_places(self, unit: int) -> None:
        words = self.words
        first = self.places(unit, 1)
        for word in range(first, first + self.size):
            words[word] = 0
        place = 2
        for cell in self.groups[unit]:
            entry = place | words[cell] & SETTLED
            digits = words[cell] & ~SETTLED
            while digits:  # As `members`, but with no call and no list
                lowest = digits & -digits
                words[first + _NUMBER_OF_BIT[lowest] - 1] |= entry
                digits ^= lowest
            place <<= 1

    def copy_from(self, other: "Sheet") -> None:
        """Take the state of another sheet of the same rules, but not its list of singles."""
        self.words[:] = other.words
        self.empty[:] = other.empty
        self.singles = []

    def places(self, unit: int, digit: int) -> int:
        return self.cell_count + unit * self.size + digit - 1

    def unit_of(self, word: int) -> int:
        """The unit that a word of places is about."""
        return (word - self.cell_count) // self.size

    def is_open(self, word: int) -> bool:
        return not self.words[word] & SETTLED

    def is_candidate(self, cell: int, digit: int) -> bool:
        return self.words[cell] & (SETTLED | 1 << digit) == 1 << digit

    def candidates(self, word: int, bits: int) -> "list[Candidate]":
        """What these bits of a word stand for."""
        if word < self.cell_count:
            return [(word, digit) for digit in members(bits)]
        cells = self.groups[self.unit_of(word)]
        digit = (word - self.cell_count) % self.size + 1
        return [(cells[number - 1], digit) for number in members(bits)]

    def choices(self, word: int) -> "list[Candidate]":
        return self.candidates(word, self.words[word])

    def others_with(self, group: int, digit: int, spared: "list[int]") -> "list[Candidate]":
        """The digit's candidates in a group, but for those in the spared cells."""
        cells = [cell for cell in self.groups[group] if self.words[cell] >> digit & 1]
        return [(cell, digit) for cell in cells if cell not in spared]

    def struck_from(self, cell: int) -> "list[int]":
        """The digits that an empty cell has lost, though none of its peers holds them."""
        explained = self.words[cell]
        for peer in self.rules.peers(cell):
            if not self.is_open(peer):
                explained |= self.words[peer]
        return [digit for digit in range(1, self.size + 1) if not explained >> digit & 1]

    def strike(self, cell: int, digit: int) -> None:
        words = self.words
        if not words[cell] >> digit & 1:
            return
        left = words[cell] = words[cell] ^ (1 << digit)
        if not left & (left - 1):
            self.singles.append(cell)
        in_first_unit = self.places(0, digit)
        for _, unit_of, number in self.layers:
            if unit_of[cell] != NONE:
                word = in_first_unit + unit_of[cell] * self.size
                left = words[word] = words[word] ^ (1 << number[cell])
                if not left & (left - 1):
                    self.singles.append(word)

    def place(self, cell: int, digit: int) -> None:
        """Enter a candidate, and strike all that it rules out."""
        words = self.words
        others = members(words[cell] ^ (1 << digit))
        words[cell] |= SETTLED
        groups = [layer.unit_of[cell] for layer in self.layers if layer.unit_of[cell] != NONE]
        for unit in groups:
            words[self.places(unit, digit)] |= SETTLED
        if self.cage_of[cell] != NONE:
            groups.append(self.cage_of[cell])
        for other in others:
            self.strike(cell, other)
        bit = 1 << digit
        for group in groups:
            self.empty[group] -= 1
            for peer in self.groups[group]:
                if words[peer] & bit and peer != cell:
                    self.strike(peer, digit)

    def words_of(self, cell: int, digit: int) -> "list[int]":
        """The questions that this candidate would answer: its cell's, and one in each unit."""
        units = [layer.unit_of[cell] for layer in self.layers]
        return [cell] + [self.places(unit, digit) for unit in units if unit != NONE]


def _layers(rules: "Rules") -> "list[Layer]":
    cell_count = rules.size * rules.size
    layers: list[Layer] = []
    for unit, cells in enumerate(rules.units):
        same_kind = unit > 0 and rules.kinds[unit] == rules.kinds[unit - 1]
        if not same_kind or any(layers[-1].number[cell] for cell in cells):
            layers.append(Layer([], bytearray(bytes((NONE,)) * cell_count), bytearray(cell_count)))
        units, unit_of, numbers = layers[-1]
        units.append(unit)
        for number, cell in enumerate(cells, 1):
            unit_of[cell] = unit
            numbers[cell] = number
    return layers

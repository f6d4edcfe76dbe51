"""What a player has written in a grid, and the moves that can be undone and redone.

A position has three layers, each with a number for every cell: its digit, its marks, and the marks
that were struck there, which hints take as settled. A filled cell has no marks of either kind.

A move is one or more changes. A change flips some bits of one cell in one layer, so making it
again is both undo and redo. Saves hold changes, which is why their layout is fixed:

    bits 0 to 7     the cell
    bits 8 and 9    the layer
    bit 10          set in the first change of a move
    bits 11 to 27   the bits to flip

A snapshot is a whole position, as the changes that lead to it from the givens.
"""

from array import array

from ..grid import UNITS, cell_name, const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..hints import Step
    from ..rules import Rules

    Pages = list[array[int]]
    Layers = tuple[bytearray, array[int], array[int]]

_CELL = const(0xFF)
_LAYER_SHIFT = const(8)
_LAYER = const(3)
_STARTS_MOVE = const(1 << 10)
_BITS_SHIFT = const(11)

_DIGITS = const(0)
_MARKS = const(1)
_STRUCK = const(2)

_MOVES_KEPT = const(100)
# The changes in a page of whole moves. A small heap has no block for them all, and an array for
# each move would leave it in pieces.
_PAGE = const(64)


class Position:
    """The calls that write add to one move, until `end_move`. Only they may change the layers."""

    def __init__(self, givens: "bytes | bytearray", rules: "Rules | None") -> None:
        """`givens` has a digit or 0 for each cell. `rules` is None for a classic grid."""
        self.givens = givens
        self.rules = rules
        self.size = rules.size if rules else 9
        self.all_digits = (2 << self.size) - 2  # As a mask
        self.digits = bytearray(givens)
        self.marks = array("i", bytes(4 * len(givens)))
        self.struck = self.marks[:]
        self._layers = (self.digits, self.marks, self.struck)
        self.checkpoints: list[array[int]] = []  # Snapshots, with the latest last
        self._move: list[int] = []  # The changes of the move that has not ended yet
        self._pages: list[array[int]] = []  # The moves that are in effect
        self._done = 0  # How many those are
        self._undone: list[array[int]] = []  # A move each, with the next to redo first

    def enter(self, cell: int, digit: int) -> None:
        """Fill a cell, and clear that mark from its peers. 0 erases the digit and the marks."""
        self._check(cell, digit, 0)
        marks, move = self.marks, self._move
        if digit or marks[cell]:
            self.pencil(cell, 0, 0)
        self._write(_DIGITS, cell, digit)
        if digit:
            bit = 1 << digit
            for peer in self.peers(cell):
                if marks[peer] & bit:
                    move.append(bit << _BITS_SHIFT | _MARKS << _LAYER_SHIFT | peer)
                    marks[peer] ^= bit

    def mark(self, cell: int, digit: int) -> None:
        """Toggle a mark. Taking one away strikes it, and putting it back undoes that."""
        self._check(cell, digit, 1)
        bit = 1 << digit
        marks = self.marks[cell]
        if marks & bit:
            self.pencil(cell, marks ^ bit, self.struck[cell] | bit)
        else:
            self.pencil(cell, marks | bit, self.struck[cell] & ~bit)

    def strike(self, cell: int, digit: int) -> None:
        """Strike a digit, whether or not it is marked."""
        self._check(cell, digit, 1)
        bit = 1 << digit
        self.pencil(cell, self.marks[cell] & ~bit, self.struck[cell] | bit)

    def fill_marks(self) -> None:
        """Mark every digit that no peer holds. A cell whose marks change forgets its strikes."""
        marks, struck, move = self.marks, self.struck, self._move
        cell = 0
        for free in self.free_digits():
            flipped = marks[cell] ^ free
            if flipped:
                move.append(flipped << _BITS_SHIFT | _MARKS << _LAYER_SHIFT | cell)
                marks[cell] = free
                if struck[cell]:
                    self._write(_STRUCK, cell, 0)
            cell += 1

    def pencil(self, cell: int, marks: int, struck: int) -> None:
        """Set both masks of a cell."""
        flipped = marks ^ self.marks[cell]
        if flipped:
            self._move.append(flipped << _BITS_SHIFT | _MARKS << _LAYER_SHIFT | cell)
            self.marks[cell] = marks
        flipped = struck ^ self.struck[cell]
        if flipped:
            self._move.append(flipped << _BITS_SHIFT | _STRUCK << _LAYER_SHIFT | cell)
            self.struck[cell] = struck

    def go_to(self, snapshot: "Iterable[int]") -> None:
        """With no changes, that is back to the givens."""
        for change in self.snapshot():
            self._write(change >> _LAYER_SHIFT & _LAYER, change & _CELL, 0)
        for change in snapshot:
            self.replay(change)

    def follow(self, step: "Step") -> None:
        """Write what a hint's step says. What the player has done meanwhile is left out."""
        for part in (step,) + step.then:
            for cell, digit in part.eliminations:
                if not self.digits[cell]:
                    self.strike(cell, digit)
                elif self.digits[cell] == digit:
                    self.enter(cell, 0)
        if step.technique == "missing mark" and not self.digits[step.cells[0]]:
            self.enter(step.cells[0], 0)  # To put back what was struck could name the digit.
        for cell, digit in step.placements:
            self.enter(cell, digit)

    def end_move(self) -> None:
        """Log what was written as one move, in place of any undone ones. No change is no move."""
        if not self._move:
            return
        self._move[0] |= _STARTS_MOVE
        pages, done = _with_move(self._pages, array("i", self._move)), self._done + 1
        if done > _MOVES_KEPT:
            pages, done = _without_first_move(pages), _MOVES_KEPT
        self._pages, self._done, self._undone = pages, done, []
        self._move.clear()

    def cancel_move(self) -> None:
        """Take back what was written since the last move ended."""
        while self._move:
            _flip(self._layers, self._move.pop())

    def forget_moves(self) -> None:
        """Start from the position as it stands, with nothing to undo."""
        self._move, self._pages, self._done, self._undone = [], [], 0, []

    def undo(self) -> bool:
        if not self._done:
            return False
        pages, last = self._pages[:-1], self._pages[-1]
        start = len(last) - 1
        while not last[start] & _STARTS_MOVE:
            start -= 1
        if start:
            pages.append(last[:start])
        move = last[start:]
        self._repeat(move, pages, self._done - 1, [move] + self._undone)
        return True

    def redo(self) -> bool:
        if not self._undone:
            return False
        move = self._undone[0]
        self._repeat(move, _with_move(self._pages, move), self._done + 1, self._undone[1:])
        return True

    def snapshot(self, layers: "Layers | None" = None) -> "array[int]":
        changes = array("i")
        for layer, values in enumerate(layers or self._layers):
            for cell, value in enumerate(values):
                if value and not self.givens[cell]:
                    changes.append(value << _BITS_SHIFT | layer << _LAYER_SHIFT | cell)
        return changes

    def history(self) -> "tuple[array[int], list[array[int]], int]":
        """A snapshot from before the oldest move, the moves, and how many of them are undone."""
        layers = (self.digits[:], self.marks[:], self.struck[:])
        for page in self._pages:
            for change in page:
                _flip(layers, change)
        return self.snapshot(layers), self._pages + self._undone, len(self._undone)

    def replay(self, change: int) -> None:
        """Make a change that comes from a save, where it may be nonsense."""
        if change & _STARTS_MOVE:
            self.end_move()
        layer, cell = change >> _LAYER_SHIFT & _LAYER, change & _CELL
        if layer > _STRUCK or cell >= len(self.givens) or self.givens[cell]:
            raise ValueError("no such change")
        value = self._layers[layer][cell] ^ change >> _BITS_SHIFT
        if value > self.size if layer == _DIGITS else value & ~self.all_digits:
            raise ValueError("no such change")
        self._write(layer, cell, value)

    def peers(self, cell: int) -> bytes:
        """The cells that share a unit or a cage with this one. Some come twice, and so does it."""
        if self.rules:
            wanted = bytes((cell,))  # MicroPython looks for bytes in bytes, but not for an int.
            return b"".join([cells for cells in self.rules.groups() if wanted in cells])
        row, column, box = cell - cell % 9, 9 * (9 + cell % 9), 9 * (18 + _BOX_OF[cell])
        return UNITS[row : row + 9] + UNITS[column : column + 9] + UNITS[box : box + 9]

    def clashes(self, suspects: "Iterable[int]") -> "list[int]":
        """Each of these filled cells that shares its digit with a peer, and that peer."""
        digits, found = self.digits, []
        for cell in suspects:
            for peer in self.peers(cell):
                if digits[peer] == digits[cell] and peer != cell:
                    found += [cell, peer]
        return found

    def free_digits(self) -> "list[int]":
        """For each empty cell, a mask of the digits that no peer holds. A filled cell has 0."""
        size, digits, rules = self.size, self.digits, self.rules
        region_of = rules.regions if rules else _BOX_OF
        rows = [self.all_digits] * size
        columns, regions = rows[:], rows[:]
        for cell in range(size * size):
            if digits[cell]:
                others = ~(1 << digits[cell])
                rows[cell // size] &= others
                columns[cell % size] &= others
                regions[region_of[cell]] &= others
        free = [0] * (size * size)
        for cell in range(size * size):
            if not digits[cell]:
                free[cell] = rows[cell // size] & columns[cell % size] & regions[region_of[cell]]
        if rules:
            for group in rules.groups()[3 * size :]:  # Diagonals, windows and cages
                held = 0
                for cell in group:
                    held |= 1 << digits[cell]
                for cell in group:
                    free[cell] &= ~held
        return free

    def _repeat(self, move: "array[int]", pages: "Pages", done: int, undone: "Pages") -> None:
        """Undo or redo, wholly or not at all. The rest is the log as it will then be."""
        try:
            for change in move:
                self._move.append(change)
                _flip(self._layers, change)
        except BaseException:
            self.cancel_move()
            raise
        self._move.clear()
        self._pages, self._done, self._undone = pages, done, undone

    def _check(self, cell: int, digit: int, lowest_digit: int) -> None:
        """Marks start at 1 and need an empty cell. An entry may be 0, and may replace another."""
        givens = self.givens
        if not isinstance(cell, int) or not 0 <= cell < len(givens):
            raise out_of_range(cell, 0, len(givens) - 1)
        if givens[cell] or (lowest_digit and self.digits[cell]):
            state = "a given" if givens[cell] else "filled"
            raise ValueError("%s is %s" % (cell_name(cell, self.size), state))
        if not isinstance(digit, int) or not lowest_digit <= digit <= self.size:
            raise out_of_range(digit, lowest_digit, self.size)

    def _write(self, layer: int, cell: int, value: int) -> None:
        """The calls that write marks do the same by themselves, since a call is slow on a board."""
        values = self._layers[layer]
        flipped = values[cell] ^ value
        if flipped:
            self._move.append(flipped << _BITS_SHIFT | layer << _LAYER_SHIFT | cell)
            values[cell] = value


_BOX_OF = bytes([cell // 27 * 3 + cell % 9 // 3 for cell in range(81)])


def _with_move(pages: "Pages", move: "array[int]") -> "Pages":
    if pages and len(pages[-1]) + len(move) <= _PAGE:
        return pages[:-1] + [pages[-1] + move]
    return pages + [move]


def _without_first_move(pages: "Pages") -> "Pages":
    first = pages[0]
    for at in range(1, len(first)):
        if first[at] & _STARTS_MOVE:
            return [first[at:]] + pages[1:]
    return pages[1:]


def _flip(layers: "Layers", change: int) -> None:
    layers[change >> _LAYER_SHIFT & _LAYER][change & _CELL] ^= change >> _BITS_SHIFT


def out_of_range(number: object, lowest: int, highest: int) -> ValueError:
    return ValueError("%r is not a number from %d to %d" % (number, lowest, highest))

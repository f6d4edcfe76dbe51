"""The text of a puzzle of any size and variant, and its rules as data: docs/grids.md.

    CELLS[+x][+windoku][+jigsaw=LABELS][+killer=LABELS-SUM-SUM-...]

size    the number of digits, and of cells in a row
region  a box, or in a jigsaw the shape that takes its place
unit    cells that hold every digit once: a row, a column, a region, a diagonal or a window
cage    cells of a killer that all differ, and add up to its total; a total of 0 is no sum
"""

from collections import namedtuple

from .grid import SYMBOLS, cell_name, tidied

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from .grid import Puzzle, Written

    Text = str | bytes | bytearray

Cage = namedtuple("Cage", ("cells", "total"))

# word   in a puzzle's text
# title  in a menu or a booklet
# sizes  those that it can have
# rule   what it adds to a booklet's instructions, which have just spoken of the digits
# units  the Units that it adds, or None
Variant = namedtuple("Variant", ("word", "title", "sizes", "rule", "units"))

# listed  a function from the size to each unit's cells, as rising bytes
# kind    what one is called
# name    of one of them, from its {number} or its first {cell}
# sign    marks their cells in plain text, and says that pictures shade them. "" does neither
Units = namedtuple("Units", ("listed", "kind", "name", "sign"))

LABELS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

# For each size that has boxes, a box's rows and columns.
BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 10: (2, 5), 12: (3, 4), 16: (4, 4)}


def _blocks(size: int, corners: "Iterable[int]", rows: int, columns: int) -> "list[bytes]":
    """The cells of rectangles, from their top left corners. Loops spare a Pico's stack."""
    blocks = []
    for corner in corners:
        cells = b""
        for start in range(corner, corner + rows * size, size):
            cells += bytes(range(start, start + columns))
        blocks.append(cells)
    return blocks


def _diagonals(size: int) -> "list[bytes]":
    falling = range(0, size * size, size + 1)
    rising = range(size - 1, size * size - 1, size - 1)
    return [bytes(falling), bytes(rising)]


def _windows(size: int) -> "list[bytes]":
    return _blocks(size, [row * size + column for row in (1, 5) for column in (1, 5)], 3, 3)


# In the order of a puzzle's text. A variant that is made of units needs nothing but its row.
VARIANTS = [
    Variant(
        word="x",
        title="X",
        sizes=range(4, 17),
        rule="Each of the two marked diagonals holds them all too.",
        units=Units(_diagonals, kind="diagonal", name="the diagonal from {cell}", sign="*"),
    ),
    Variant(
        word="windoku",
        title="windoku",
        sizes=range(9, 10),
        rule="Each shaded window holds them all too.",
        units=Units(_windows, kind="window", name="window {number}", sign="#"),
    ),
    Variant(word="jigsaw", title="jigsaw", sizes=range(4, 13), rule="", units=None),
    Variant(
        word="killer",
        title="killer",
        sizes=range(4, 10),
        rule="A dotted cage adds up to its small number, and repeats no digit.",
        units=None,
    ),
]


class Rules:
    """All of a puzzle but its digits. Never change one: puzzles share them.

    size     4 to 16
    variant  such as "x+jigsaw", or "" for none
    variants the row of VARIANTS for each of those words
    box      a box's (rows, columns), or None in a jigsaw
    units    each unit's cells, rising: rows, columns, regions, then those of each variant
    kinds    for each unit, "row", "column", "box", "region", or a variant's kind
    regions  for each cell, the number of its box or region, from 0
    cages    each Cage, in the order of their first cells
    text     what follows the cells in the puzzle's text
    symbols  what a sentence calls each digit. A program that shows others sets them on a copy
    """

    symbols: "Sequence[str]" = SYMBOLS

    def __init__(
        self,
        size: int,
        variant: "str | None" = None,
        shapes: "Iterable[bytes]" = (),
        cages: "Iterable[Cage]" = (),
    ) -> None:
        """`shapes` are the cells of each region of a jigsaw."""
        words = variant_words(size, variant)
        self.size = size
        self.variant = "+".join(words)
        self.variants = [row for row in VARIANTS if row.word in words]
        cell_count = size * size
        # MicroPython's `sorted` is slow on what is in order already.
        by_first_cell = {cage.cells[0]: cage for cage in cages}
        self.cages = [by_first_cell[cell] for cell in range(cell_count) if cell in by_first_cell]
        self.units: list[bytes] = []
        self.kinds: list[str] = []

        self._add("row", [bytes(range(row * size, (row + 1) * size)) for row in range(size)])
        self._add("column", [bytes(range(column, cell_count, size)) for column in range(size)])
        self.box = None if "jigsaw" in words else BOXES[size]
        shapes = _blocks(size, _corners(size), *self.box) if self.box else sorted(shapes)
        self._add("box" if self.box else "region", shapes)
        for row in self.variants:
            if row.units:
                self._add(row.units.kind, row.units.listed(size))

        self.regions = bytearray(cell_count)
        for region, cells in enumerate(shapes):
            for cell in cells:
                self.regions[cell] = region
        self.text = "".join(["+" + self._spell(word, shapes) for word in words])

    def _add(self, kind: str, units: "list[bytes]") -> None:
        self.units += units
        self.kinds += [kind] * len(units)

    def _spell(self, word: str, shapes: "list[bytes]") -> str:
        if word == "jigsaw":
            return "jigsaw=" + _labelled(self.size, shapes)
        if word == "killer":
            labels = _labelled(self.size, [cage.cells for cage in self.cages])
            return "killer=" + "-".join([labels] + [str(cage.total) for cage in self.cages])
        return word

    def write(self, digits: "Iterable[int]") -> str:
        """The whole text of the puzzle that has these digits, with 0 for a blank."""
        return spell(digits) + self.text

    def groups(self) -> "list[bytes]":
        """The cells of each unit, and then of each cage: all the groups that repeat no digit."""
        return self.units + [cage.cells for cage in self.cages]

    def peers(self, cell: int) -> bytes:
        """The other cells that share a unit or a cage with this one, rising."""
        found: set[int] = set()
        wanted = bytes((cell,))  # MicroPython looks for bytes in bytes, but not for an int.
        for cells in self.groups():
            if wanted in cells:
                found.update(cells)
        found.remove(cell)
        return bytes(sorted(found))

    def shaded(self) -> "set[int]":
        """The cells that a picture shades: those of the variants' units that have a sign."""
        marked = [row.units for row in self.variants if row.units and row.units.sign]
        return {cell for units in marked for unit in units.listed(self.size) for cell in unit}

    def cage_numbers(self) -> bytearray:
        """For each cell, its cage's number from 1, or 0: the areas for `grid.walls`."""
        numbers = bytearray(self.size * self.size)
        for number, cage in enumerate(self.cages, 1):
            for cell in cage.cells:
                numbers[cell] = number
        return numbers

    def cell_name(self, cell: int) -> str:
        return cell_name(cell, self.size)

    def unit_name(self, unit: int) -> str:
        """Such as "row 3" or "the region at r1c4". Cages are numbered on after the units."""
        first_cell = self.cell_name(self.groups()[unit][0])
        kind = self.kinds[unit] if unit < len(self.kinds) else "cage"
        if kind in ("region", "cage"):
            return "the %s at %s" % (kind, first_cell)
        number = unit - self.kinds.index(kind) + 1
        for row in self.variants:
            if row.units and row.units.kind == kind:
                return str(row.units.name).format(cell=first_cell, number=number)
        return "%s %d" % (kind, number)


def variant_words(size: int, variant: "str | None") -> "list[str]":
    """A variant's words, in order. Raises ValueError if there is no such kind of grid."""
    if not isinstance(size, int) or not 4 <= size <= 16:
        raise ValueError("there is no size %r: grids go from 4 by 4 to 16 by 16" % (size,))
    if variant is not None and not isinstance(variant, str):
        raise ValueError("a variant is text, such as x+jigsaw")
    asked = variant.split("+") if variant else []
    known = [row.word for row in VARIANTS]
    for word in asked:
        if word not in known:
            raise ValueError("there is no variant %r: there are %s" % (word, ", ".join(known)))
        if asked.count(word) > 1:
            raise ValueError("%s is given twice" % word)
    for row in VARIANTS:
        if row.word in asked and size not in row.sizes:
            limit = "only" if len(row.sizes) == 1 else "at most"
            raise ValueError("a %s has size %d %s, not %d" % (row.word, row.sizes[-1], limit, size))
    if size not in BOXES and "jigsaw" not in asked:
        raise ValueError(
            "a %d by %d grid has no boxes: the sizes are 4, 6, 8, 9, 10, 12 and 16,"
            " and for a jigsaw any from 4 to 12" % (size, size)
        )
    return [word for word in known if word in asked]


def read(puzzle: "Written") -> "tuple[bytearray, Rules]":
    """Each cell's digit, with 0 for a blank, and the rules. Raises ValueError with the cause."""
    cells, rules = split(tidied(puzzle))
    size = rules.size
    symbols = SYMBOLS[: size + 1]
    digits = bytearray(len(cells))
    for cell, code in enumerate(cells.upper().replace(b"0", b".")):
        digit = symbols.find(chr(code))
        if digit < 0:
            allowed = "1-%d" % size if size <= 9 else "1-9, A-" + symbols[size]
            raise ValueError("%s is not %s, 0 or ." % (rules.cell_name(cell), allowed))
        digits[cell] = digit
    return digits, rules


def spell(digits: "Iterable[int]") -> str:
    """The cells alone, as text."""
    return "".join([SYMBOLS[digit] for digit in digits])


def canonical(puzzle: "Written") -> str:
    """The one spelling that the library gives this puzzle."""
    digits, rules = read(puzzle)
    return rules.write(digits)


# The last rules that were read, since the next call mostly wants the same again: the number of
# cells, the text after them, and the Rules. One tuple, so that a thread sees all or none of it.
_last: "tuple[int, bytes, Rules] | None" = None


def split(puzzle: "Puzzle") -> "tuple[bytes, Rules]":
    """The characters of the cells, not yet checked, and the rules."""
    global _last
    if isinstance(puzzle, str):
        text = puzzle.encode()
    elif isinstance(puzzle, (bytes, bytearray)):
        text = bytes(puzzle)
    else:
        raise ValueError("a puzzle is text, or for a classic one 81 masks")
    end = text.find(b"+")
    if end < 0:
        end = len(text)
    parts = text[end:]
    last = _last
    if last is None or last[0] != end or last[1] != parts:
        if text and max(text) > 127:
            raise ValueError("a puzzle's text is plain ASCII, and this has another character")
        last = _last = (end, parts, _read_rules(end, parts.decode()))
    return text[:end], last[2]


def _read_rules(cell_count: int, parts: str) -> Rules:
    size = round(cell_count**0.5)
    if size * size != cell_count or size < 2:
        raise ValueError(
            "a puzzle has 81 cells, not %d; other sizes have 16, 36, 64, 100, 144 or 256"
            % cell_count
        )
    pairs = [part.split("=", 1) for part in parts.split("+")[1:]]
    variant = "+".join([pair[0] or "(nothing)" for pair in pairs])
    variant_words(size, variant)
    shapes = []
    cages = []
    for pair in pairs:
        word = pair[0]
        value = pair[1] if len(pair) == 2 else ""
        if word == "jigsaw":
            shapes = _read_regions(size, value)
        elif word == "killer":
            cages = _read_cages(size, value)
        elif len(pair) == 2:
            raise ValueError("+%s takes no =" % word)
    return Rules(size, variant, shapes, cages)


def _read_regions(size: int, labels: str) -> "list[bytes]":
    if "." in labels:
        labelled = cell_name(labels.index("."), size)
        raise ValueError("%s is in no region of the jigsaw" % labelled)
    shapes = _read_labels(size, "jigsaw", labels)
    for cells in shapes:
        if len(cells) != size:
            where = "region %s, at %s," % (labels[cells[0]], cell_name(cells[0], size))
            raise ValueError("%s has %d cells, not %d" % (where, len(cells), size))
    return shapes


def _read_cages(size: int, text: str) -> "list[Cage]":
    sums = text.split("-")
    labels = sums.pop(0)
    shapes = _read_labels(size, "killer", labels)
    if len(sums) > len(shapes):
        raise ValueError("the killer has %d sums for %d cages" % (len(sums), len(shapes)))
    cages = []
    last_rank = -1
    for number, cells in enumerate(shapes):
        label = labels[cells[0]]
        problem = None
        if LABELS.index(label) < last_rank:  # Its sum could be in either of two places.
            problem = "is out of order: labels go a-z, A-Z, 0-9 as the cages first appear"
        elif number >= len(sums) or not sums[number]:
            problem = "has no sum: there are %d cages, and 0 stands for none" % len(shapes)
        elif not sums[number].isdigit() or len(sums[number]) > 6:
            problem = "has a sum that is not a whole number of up to 6 digits"
        if problem:
            raise ValueError("cage %s, at %s, %s" % (label, cell_name(cells[0], size), problem))
        last_rank = LABELS.index(label)
        cages.append(Cage(cells, int(sums[number])))
    return cages


def _read_labels(size: int, word: str, labels: str) -> "list[bytes]":
    """The cells that have each label, in the order of their first cells."""
    if len(labels) != size * size:
        raise ValueError(
            "+%s= needs a label for each of %d cells, and has %d" % (word, size * size, len(labels))
        )
    shapes: dict[str, bytearray] = {}
    in_order = []  # MicroPython's dicts keep none.
    for cell, label in enumerate(labels):
        if label in shapes:
            shapes[label].append(cell)
        elif label in LABELS:
            shapes[label] = bytearray((cell,))
            in_order.append(label)
        elif label != ".":
            where = cell_name(cell, size)
            raise ValueError("the %s's label for %s is not a-z, A-Z or 0-9" % (word, where))
    return [bytes(shapes[label]) for label in in_order]


def _labelled(size: int, shapes: "Sequence[bytes]") -> str:
    """A label for each cell, naming its shape, or a dot for none."""
    if len(shapes) > len(LABELS):
        raise ValueError("a killer has at most %d cages, not %d" % (len(LABELS), len(shapes)))
    labels = ["."] * (size * size)
    for label, cells in zip(LABELS, shapes):
        for cell in cells:
            labels[cell] = label
    return "".join(labels)


def _corners(size: int) -> "list[int]":
    """The first cell of each box."""
    rows, columns = BOXES[size]
    return [top * size + left for top in range(0, size, rows) for left in range(0, size, columns)]

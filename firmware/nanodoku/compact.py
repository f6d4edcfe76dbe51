"""A whole Sudoku solver, in 81 masks of 16 bits. It needs no other file.

Copy it to a board as main.py to see it solve a puzzle, or import it and call `solve` with yours.

cell       0 to 80, row by row
unit       a row, a column or a box
candidate  a digit that is still possible in a cell
mask       a cell's candidates: bit d is set while digit d is possible, so 0b110 is "1 or 2"
open       a cell with several candidates. `mask & (mask - 1)` is all of them but the lowest

It has three ideas, and each builds on the last: `reduce`, `probe` and `guess`.
"""

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    Masks = array[int]
    Reduce = Callable[[Masks, bytes, int], bool]

BUILT_IN = ".5.3....9..81..........6.1.4.3..9.7.8.....5..6.5..4.2......7.3...12......2.9....4"

DIGITS = range(1, 10)
ANY = 0b1111111110  # The mask of all nine digits
EVERY_CELL = -1


def units_of(cell: int) -> "tuple[int, int, int]":
    """Rows are units 0 to 8, columns 9 to 17, and boxes 18 to 26."""
    row, column = divmod(cell, 9)
    return row, 9 + column, 18 + row // 3 * 3 + column // 3


_CORNERS, _IN_A_BOX = (0, 3, 6, 27, 30, 33, 54, 57, 60), (0, 1, 2, 9, 10, 11, 18, 19, 20)
UNITS = bytes(  # Nine cells for each
    [9 * row + column for row in range(9) for column in range(9)]
    + [9 * row + column for column in range(9) for row in range(9)]
    + [corner + step for corner in _CORNERS for step in _IN_A_BOX]
)


def reduce(masks: "Masks", units: bytes, changed: int) -> bool:
    """Draw all that follows at once from a change in one cell. False on a contradiction."""
    todo = set(range(27) if changed == EVERY_CELL else units_of(changed))
    while todo:
        unit = todo.pop()
        cells = units[9 * unit : 9 * unit + 9]
        once = twice = 0  # The digits with at least one place in the unit, and with at least two
        decided = 0  # Those that have a cell to themselves
        for cell in cells:
            mask = masks[cell]
            twice |= once & mask
            once |= mask
            if not mask & (mask - 1):
                if not mask or mask & decided:
                    return False  # A cell has no digit, or two cells have the same.
                decided |= mask
        if once != ANY:
            return False  # A digit has no place.
        for cell in cells:
            mask = masks[cell]
            if mask & (mask - 1):
                only_here = mask & ~twice
                if only_here & (only_here - 1):
                    return False  # Two digits need this cell.
                masks[cell] = only_here or (mask & ~decided)
                if masks[cell] != mask:
                    todo.update(units_of(cell))
    return True


def probe(masks: "Masks", reduce: "Reduce", pause: "Callable[[], None]" = lambda: None) -> bool:
    """Reduce, then strike each candidate that fails on trial. False on a contradiction."""
    if not reduce(masks, UNITS, EVERY_CELL):
        return False
    trial, cell_count = masks[:], len(masks)
    cell = calm = 0  # `calm` counts the cells since the last strike.
    while calm < cell_count:
        mask = untried = masks[cell]
        while untried and mask & (mask - 1):
            bit = untried & -untried  # The lowest
            trial[:] = masks
            trial[cell] = bit
            if not reduce(trial, UNITS, cell):
                masks[cell] ^= bit
                if not reduce(masks, UNITS, cell):
                    return False
                mask, calm = masks[cell], 0
            untried = (untried ^ bit) & mask
        cell, calm = (cell + 1) % cell_count, calm + 1
        pause()
    return True


def guess(masks: "Masks") -> "Iterator[Masks]":
    """Every solution. Where probing stalls, try each digit of the open cell that has fewest."""
    stack = [masks]  # A board's own stack is too small to recurse on.
    while stack:
        masks = stack.pop()
        if not probe(masks, reduce):
            continue
        open_cells = [cell for cell in range(81) if masks[cell] & (masks[cell] - 1)]
        if not open_cells:
            yield masks
            continue
        cell = min(open_cells, key=lambda cell: len(digits(masks[cell])))
        for digit in digits(masks[cell]):
            stack.append(masks[:])
            stack[-1][cell] = 1 << int(digit)


def parse(puzzle: str) -> "Masks":
    """From 81 characters, with . or 0 for a blank. Spaces and line ends do not count."""
    cells = "".join(puzzle.split())
    if len(cells) != 81 or cells.strip(".0123456789"):
        raise ValueError("a puzzle is 81 digits, with . or 0 for a blank")
    return array("H", [ANY if cell in ".0" else 1 << int(cell) for cell in cells])


def digits(mask: int) -> str:
    """A mask's candidates, such as "158"."""
    return "".join([str(digit) for digit in DIGITS if mask & (1 << digit)])


def solve(puzzle: str) -> "str | None":
    """The 81 digits of the first solution found, or None if there is none."""
    for masks in guess(parse(puzzle)):
        return "".join(map(digits, masks))
    return None


def show(puzzle: str) -> None:
    """Print each cell's candidates."""
    masks = parse(puzzle)
    print("=" * 36)
    for start in range(0, 81, 9):
        print("".join([digits(mask) + " " for mask in masks[start : start + 9]]))
    print("=" * 36)


if __name__ == "__main__":
    show(BUILT_IN)
    solution = solve(BUILT_IN)
    print("SOLVED" if solution else "UNSOLVABLE")
    if solution:
        show(solution)

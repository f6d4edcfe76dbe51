"""Naked and hidden singles on 81 masks, in plain Python: the twin of the tuned ones."""

from ...grid import ANY, units_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array


def reduce(masks: "array[int]", units: bytes, cell: int) -> bool:
    """Enter every single. False on a contradiction.

    Only this cell has changed since the masks were last reduced; or if it is -1, any may have.
    """
    todo = set(range(27)) if cell < 0 else set(units_of(cell))
    while todo:
        start = 9 * todo.pop()
        cells = units[start : start + 9]
        decided = 0  # The digits that have a cell to themselves
        once = twice = 0  # Those with one place or more, and with two or more
        for cell in cells:
            mask = masks[cell]
            if not mask & (mask - 1):
                if not mask or mask & decided:
                    return False
                decided |= mask
            twice |= once & mask
            once |= mask
        if once != ANY:
            return False
        for cell in cells:
            mask = masks[cell]
            if mask & (mask - 1):
                hidden = mask & ~twice
                if hidden & (hidden - 1):
                    return False
                masks[cell] = hidden or (mask & ~decided)
                if masks[cell] != mask:
                    todo.update(units_of(cell))
    return True

"""Naked and hidden singles on 81 masks, in plain Python: the twin of reduce_viper."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array


def reduce(source: "array[int]", masks: "array[int]", units: bytes, cell: int, keep: int) -> bool:
    """Copy source to masks, narrow a cell to `keep`, and reduce. False on a contradiction.

    Source must be reduced already, unless cell is -1: that narrows nothing and checks every unit.
    """
    masks[:] = source
    todo = set(range(27)) if cell < 0 else set(_units_of(cell))
    if cell >= 0:
        masks[cell] &= keep
    while todo:
        start = 9 * todo.pop()
        cells = units[start : start + 9]
        decided = once = twice = 0
        for cell in cells:
            mask = masks[cell]
            if not mask & mask - 1:
                if not mask or mask & decided:
                    return False
                decided |= mask
            twice |= once & mask
            once |= mask
        if once != 0x3FE:
            return False
        for cell in cells:
            mask = masks[cell]
            if mask & mask - 1:
                hidden = mask & ~twice
                if hidden & hidden - 1:
                    return False
                masks[cell] = hidden or mask & ~decided
                if masks[cell] != mask:
                    todo.update(_units_of(cell))
    return True


def _units_of(cell: int) -> "tuple[int, int, int]":
    return cell // 9, 9 + cell % 9, 18 + cell // 27 * 3 + cell % 9 // 3

"""Derived sums: what a killer's search adds once it has proved hard.

An area of whole units adds up to a multiple of 45. Take away the cages that lie mostly in it, and
often only a few cells are left: some inside it that are added, and some outside taken away.
"""

from .. import kernels
from ..grid import const
from ..rules import Cage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Iterator, Sequence

    from ..jobs import Work
    from ..kernels import sums as kernel
    from ..kernels.groups import plain as groups
    from ..kernels.layout import Layout
else:
    kernel, groups = kernels.load("sums"), kernels.load("groups")

_MOST_TERMS = const(8)  # Longer sums cost time, and save no guesses.
_MOST_REGIONS = const(4)
_MOST_SUMS = const(200)
_WEIGHT = const(300)  # A sum counts as so many failures of its cells, over its length squared.


class Sums:
    """The cages and the derived sums of one search."""

    def __init__(self, layout: "Layout") -> None:
        self._layout = layout
        self.busy = True  # Until `settle` finds nothing more to strike

    def derive(self, weights: "array[int]") -> "Work[None]":
        """Find them, and add to the weights of their cells, so that guesses start among them."""
        layout = self._layout
        cages = [cage for cage in layout.rules.cages if cage.total]
        sums = [kernel.new_sum(total, cells) for cells, total in cages]
        caged = b"".join([cage.cells for cage in cages])
        rest = bytes([cell for cell in range(layout.cell_count) if bytes((cell,)) not in caged])
        cover = cages + [Cage(rest, 0)]  # With no sum, it is never taken away.
        unit_total = layout.size * (layout.size + 1) // 2
        written = bytearray(1 + layout.cell_count)
        for area in _areas(layout):
            is_inside = bytearray(layout.cell_count)
            for unit in area:
                for cell in layout.cells(unit):
                    is_inside[cell] = True
            count = kernel.derive(written, is_inside, cover, unit_total * len(area))
            if 0 < count <= _MOST_TERMS and bytes(written[: 1 + count]) not in sums:
                sums.append(bytes(written[: 1 + count]))
            yield None
        # The shortest first, in one order on every runtime: MicroPython's sort is not stable.
        lengths = range(2, 2 + max(_MOST_TERMS, layout.size))
        sums = [one for length in lengths for one in sums if len(one) == length]
        del sums[_MOST_SUMS:]
        for cells in map(kernel.cells_of, sums):
            for cell in cells:
                weights[cell] += _WEIGHT // len(cells) ** 2
            yield None
        self._table = kernel.Table(sums, layout)
        self._none_stale = bytes(len(self._table.stale))
        self._none_dirty = bytes(len(layout.all_dirty))
        yield None

    def settle(
        self, grid: "array[int]", dirty: bytearray, layout: "Layout", changed: int
    ) -> "Sequence[int]":
        """One round of the search's own `settle`, with the sums. All would be too long a step."""
        table = self._table
        if changed >= 0:  # All else is settled, whatever a dead end has left in the flags.
            table.known[:] = grid
            table.known[changed] = 0
            table.stale[:], dirty[:] = self._none_stale, self._none_dirty
        failed = groups.reduce(changed, dirty, grid, layout)
        if failed:
            return layout.cells(failed)
        failed = kernel.tighten(grid, dirty, table)
        if failed:
            return table.cells(failed)
        self.busy = grid != table.known or groups.cross(dirty, grid, layout)
        return b""


def _areas(layout: "Layout") -> "Iterator[tuple[int, ...]]":
    """Each run of rows or of columns, and each few units of another layer."""
    layer_of = layout.layer_of
    unfinished: list[tuple[int, ...]] = [(unit,) for unit in range(1, layout.last_unit + 1)]
    while unfinished:
        area = unfinished.pop()
        yield area
        last = area[-1]
        is_line = last <= 2 * layout.size
        if is_line or len(area) < _MOST_REGIONS:
            later = range(last + 1, layout.last_unit + 1)
            for unit in later[:1] if is_line else later:
                if layer_of[unit] == layer_of[last]:
                    unfinished.append(area + (unit,))

"""Room on a small board, which cannot hold all the code at once beside a colour buffer.

These modules are imported inside the functions that use them, so they come back when next wanted.
One that is in use stays alive until that use ends. None of them holds native code or a work area.
"""

# mypy: disable-error-code="attr-defined"

import gc
import sys

from ..grid import const

_GARBAGE_SHARE = const(32)  # One part in so many of the heap
_ENOUGH = const(18_000)  # Free bytes, for the next module and for a hint's work

_SPARE = (
    "nanodoku.app.choosing",
    "nanodoku.app.finish",
    "nanodoku.app.home",
    "nanodoku.app.letters",
    "nanodoku.app.making",
    "nanodoku.app.menu",
    "nanodoku.making.",
    "nanodoku.techniques.big_wings",
    "nanodoku.techniques.bug",
    "nanodoku.techniques.chains",
    "nanodoku.techniques.exclusion",
    "nanodoku.techniques.forcing",
    "nanodoku.techniques.links",
    "nanodoku.techniques.long_links",
    "nanodoku.techniques.loops",
    "nanodoku.techniques.probes",
    "nanodoku.techniques.wings",
    "nanodoku.words.",
)


class Heap:
    """Code that is loaded among much garbage is strewn about, and leaves no large block free.

    So `tidy` keeps the garbage down between steps, and `with heap:` does so within a step, which
    is slow, and only for one that loads much code.
    """

    def __init__(self) -> None:
        self._most_garbage = (gc.mem_alloc() + gc.mem_free()) // _GARBAGE_SHARE
        self._used = self._modules = 0  # After the last collection

    def __enter__(self) -> None:
        self.make_room()
        self._threshold = gc.threshold()
        gc.threshold(self._most_garbage)

    def __exit__(self, *error: object) -> None:
        gc.threshold(self._threshold)

    def tidy(self) -> None:
        if len(sys.modules) != self._modules or gc.mem_alloc() > self._used + self._most_garbage:
            self.make_room()

    def make_room(self) -> None:
        """Collect the garbage, and if the heap is still short, forget the spare modules."""
        gc.collect()
        if gc.mem_free() < _ENOUGH and _forget_spares():
            gc.collect()
        self._used, self._modules = gc.mem_alloc(), len(sys.modules)


def _forget_spares() -> bool:
    spares = [name for name in sys.modules for spare in _SPARE if name.startswith(spare)]
    for name in sorted(spares, reverse=True):  # A package's modules before the package
        package, _, module = name.rpartition(".")
        del sys.modules[name]
        delattr(sys.modules[package], module)
    return bool(spares)

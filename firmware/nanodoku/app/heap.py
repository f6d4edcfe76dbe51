"""Room on a small board, which cannot hold all the code at once beside a colour buffer.

These modules are imported inside the functions that use them, so they come back when next wanted.
One that is in use stays alive until that use ends. None of them holds native code or a work area.
"""

import gc
import sys

from ..grid import const

_ENOUGH = const(24_000)  # Free bytes, for the next module and for a hint's work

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


def make_room() -> None:
    """If the heap is short, forget the spare modules."""
    gc.collect()
    if gc.mem_free() >= _ENOUGH:  # type: ignore[attr-defined]
        return
    for name in sorted(sys.modules, reverse=True):  # A package's modules before the package
        if any(name.startswith(spare) for spare in _SPARE):
            package, _, module = name.rpartition(".")
            del sys.modules[name]
            delattr(sys.modules[package], module)
    gc.collect()

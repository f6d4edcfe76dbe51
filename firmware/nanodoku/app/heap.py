"""Room on a small board, which cannot hold all the code at once beside a colour buffer.

When the heap is short, the app forgets modules. They are imported inside the functions that use
them, so they come back when next wanted, and one that is in use stays alive until that use ends.
Kernels are never forgotten, since an ESP32 cannot free their machine code.
"""

# mypy: disable-error-code="attr-defined"

import gc
import sys

from ..grid import const

_GARBAGE_SHARE = const(32)  # Garbage may take one part in so many of the heap.
_ENOUGH = const(18_000)  # Free bytes, for one more module and for a hint's work
ROOM_FOR_PICTURE = const(42_000)
ROOM_FOR_LADDER = const(60_000)
# And at the start:
_ENOUGH_FOR_DEEP_HINTS = const(102_000)
_ENOUGH_FOR_ALL_KERNELS = const(125_000)

# Each name here stands for the modules and packages whose names start so.
_SPARE = """
app.choosing app.finish app.home app.letters app.making app.menu game.storage making. words.
techniques.big_wings techniques.bug techniques.chains techniques.exclusion techniques.forcing
techniques.links techniques.long_links techniques.loops techniques.probes techniques.wings
"""
# The two large parts, which can take turns
PICTURE = """
app.hinting app.keys app.layout app.note app.pad app.playing app.view
drawing.board drawing.cages drawing.digits drawing.frames drawing.geometry drawing.marks
"""
LADDER = "game.advice game.degrees hints ladder rating sentences techniques words"


class Heap:
    """Code that is loaded among much garbage is strewn about, and leaves no large block free.

    So `tidy` keeps the garbage down between steps, and `with heap:` does so within a step, which
    is slow, and only for one that loads much code.
    """

    def __init__(self) -> None:
        gc.collect()
        self.has_room_for_deep_hints = gc.mem_free() >= _ENOUGH_FOR_DEEP_HINTS
        self._most_garbage = (gc.mem_alloc() + gc.mem_free()) // _GARBAGE_SHARE
        self._used = self._modules = 0  # After the last collection
        self._clearings = 0

    def __enter__(self) -> None:
        self.make_room()
        self._threshold = gc.threshold()
        gc.threshold(self._most_garbage)

    def __exit__(self, *error: object) -> None:
        gc.threshold(self._threshold)

    def tidy(self) -> None:
        if len(sys.modules) != self._modules or gc.mem_alloc() > self._used + self._most_garbage:
            self.make_room()

    def make_room(self, wanted: int = _ENOUGH) -> None:
        gc.collect()
        if gc.mem_free() < wanted:
            forget(_SPARE)
        self._used, self._modules = gc.mem_alloc(), len(sys.modules)

    def clear(self) -> None:
        """After a MemoryError, forget all that can be loaded again.

        What failed is most often MicroPython's table of names, which grows by one large block when
        it is full. So ask about a new name now, while there is room for that block.
        """
        forget(PICTURE + LADDER + _SPARE)
        self.make_room()
        self._clearings += 1
        try:
            hasattr(sys, "clearing %d" % self._clearings)
        except MemoryError:
            pass  # The caller's second try will say so.

    def has_room(self, wanted: int) -> bool:
        self.make_room(wanted)
        return bool(gc.mem_free() >= wanted)


def is_loaded(module: str) -> bool:
    return "nanodoku." + module in sys.modules


def forget(modules: str) -> None:
    starts = ["nanodoku." + start for start in modules.split()]
    names = {name for name in sys.modules for start in starts if name.startswith(start)}
    for name in sorted(names, reverse=True):  # A package's modules before the package
        package, _, module = name.rpartition(".")
        del sys.modules[name]
        delattr(sys.modules[package], module)
    if names:
        gc.collect()


def load_kernels(classic: bool, deep: bool) -> None:
    """An ESP32's heap grows over the RAM that machine code needs, so there the kernels go first.

    Beside a large buffer there is room for only those of classic grids, or those of the others.
    """
    if sys.platform != "esp32":
        return
    from ..kernels import load

    has_room_for_all = gc.mem_free() >= _ENOUGH_FOR_ALL_KERNELS
    load("dice")
    if not classic or has_room_for_all:
        load("groups")
    if classic or has_room_for_all:
        load("bands", ("viper",))
        load("scans")
        load("patterns")
        if deep:
            load("chains")

"""The one owner of code in memory: it loads modules late, releases them, and guards both.

A board cannot hold the whole library at once, so the code is divided into the parts of room.py.
A module reaches another part through a stand-in, which holds nothing of it:

    if TYPE_CHECKING:
        from . import storage  # For mypy and import-linter
    else:
        storage = late("game.storage")

A load that finds the heap short first releases the parts that the work in hand has not used.
To release is only to let go: code that is still running, or whose objects are held, lives on.
"""

# mypy: disable-error-code="attr-defined"

import gc
import sys

from ..grid import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .room import PARTS as PARTS
    from .room import PUBLIC as PUBLIC
    from .room import fits as fits
    from .room import learn_names as learn_names
    from .room import part_of as part_of
    from .room import pin as pin
    from .room import release as release
    from .room import rest as rest
    from .room import start as start

PACKAGE = "nanodoku."
LEAF = ("",)  # With this `__import__` gives the module itself, and not its top package.
_GARBAGE = const(4_000)  # The most that may pile up during a load, when the heap is short
# A program that loads only these has nothing to release, and so is spared room.py and its table.
_SOLVING = ("solver", "deduction", "grid", "bands", "singles", "searching", "rules")

IS_BOARD = sys.implementation.name != "cpython"

# An ESP32 copies machine code to RAM outside the heap, and frees that only at a reset.
KEEPS_MACHINE_CODE = sys.platform == "esp32"

# These two grow only under the lock, since the cores of a Pico have no other between them.
modules: "dict[str, Any]" = {}  # Those that have been asked for and are still loaded, by name
_asked: "dict[str, int]" = {}  # For each name, the number of the last piece of work that used it
_work = 0
held: "list[str]" = []  # The parts that a front is using
on_shortage: "list[Callable[[], None]]" = []  # Each lets go of the caches of a module that stays.
spare: "list[bytes]" = []  # A large block that a front keeps for whoever finds no other
crowded_out: "list[str]" = []  # The kernels whose machine code would leave too little heap


# Guarding
#
# A second caller may be `nanodoku.idle`, a timer's callback, another thread or the other core.
# A lock refuses it:
#
#     with claim(lock):
#         ...  # Never yield here: MicroPython does not close a generator that is dropped.
#
# The runtime takes and frees a lock in one step each, so Ctrl-C cannot leave it held.

_new_lock: "Callable[[], Any]"

try:
    import _thread
except ImportError:

    class _Lock:
        """For a port without threads. Ctrl-C and callbacks wait for a branch, and here is none."""

        held = False

        def locked(self) -> bool:
            return self.held

        def __enter__(self) -> None:
            self.held = True

        def __exit__(self, kind: object, error: object, traceback: object) -> None:
            self.held = False

    def thread_id() -> int:
        return 0

    _new_lock = _Lock
else:
    thread_id = _thread.get_ident
    _new_lock = _thread.allocate_lock
    if not IS_BOARD:

        class _PatientLock(_thread.RLock):  # type: ignore[misc]
            """Under CPython another thread waits its turn, and only the holder is refused."""

            def locked(self) -> bool:
                return self._is_owned()  # type: ignore[no-any-return]

        _new_lock = _PatientLock

loading = _new_lock()  # Held for a late import, as MicroPython lets others see half of a module
stepping = _new_lock()  # Held for one step of a hint, a rating or a generation


def claim(lock: "Any") -> "Any":
    """The lock, for a `with`. To wait for it would hang a caller that has interrupted its holder.

    If two cores find it free at the same moment, the `with` makes one of them wait for the other.
    """
    if lock.locked():
        raise RuntimeError("nanodoku is busy with another call")
    return lock


# Loading


class late:
    """Stands in for a module. Keep nothing that it gives, and do not use it during an import."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> "Any":
        return getattr(load(self._name), attribute)


def load(name: str, importer: "Callable[[str], Any] | None" = None) -> "Any":
    """A module of the library, such as "game.storage". A kernel has its own `importer`."""
    module = modules.get(name)
    if module is None:
        threshold = None
        with claim(loading):
            if name in _SOLVING and PACKAGE + "parts.room" not in sys.modules:
                free()  # What loads among garbage is strewn about, and leaves no large block.
            elif _room().prepare(name):
                threshold = gc.threshold()
                gc.threshold(_GARBAGE)
            try:
                if importer:
                    module = importer(name)
                else:
                    module = __import__(PACKAGE + name, None, None, LEAF)
            finally:
                if threshold is not None:
                    gc.threshold(threshold)
            _asked[name], modules[name] = _work, module
    _asked[name] = _work
    return module


def free() -> int:
    """Collect the garbage, and give the bytes that are then free."""
    if not IS_BOARD:
        return sys.maxsize
    gc.collect()
    unused: int = gc.mem_free()
    if KEEPS_MACHINE_CODE:  # Of the blocks that the heap can grow into, it counts only the largest.
        esp32 = __import__("esp32")
        regions = esp32.idf_heap_info(esp32.HEAP_DATA)
        unused += sum([region[1] for region in regions]) - max([region[2] for region in regions])
    return unused


def begin(*parts: str) -> None:
    """Begin a new piece of work. All that was used so far may be released, but for these parts."""
    global _work
    held[:] = parts
    _work += 1


def forwarder(name: str, function: str) -> "Callable[..., Any]":
    """A public call that holds nothing of its module. If it finds no room, it tries with more."""

    def call(*given: "Any", **by_name: "Any") -> "Any":
        global _work
        _work += 1
        try:
            return getattr(load(name), function)(*given, **by_name)
        except MemoryError:
            pass  # The exception goes first, with whatever it holds.
        _room().release()
        return getattr(load(name), function)(*given, **by_name)

    return call


def asked_now() -> "list[str]":
    """The modules that the work in hand has used."""
    return [name for name in _asked if _asked[name] == _work]


def __getattr__(name: str) -> "Any":
    """`release`, `fits` and the other names of room.py."""
    if name.startswith("_"):  # As CPython's imports and tools ask for
        raise AttributeError(name)
    return _room() if name == "room" else getattr(_room(), name)


def _room() -> "Any":
    return __import__("nanodoku.parts.room", None, None, LEAF)

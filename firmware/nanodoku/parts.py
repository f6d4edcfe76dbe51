"""The one owner of code in memory: it loads modules late, releases them, and guards both.

A board cannot hold the whole library at once, so the code is divided into the parts of `PARTS`.
A module reaches another part through a stand-in, which holds nothing of it:

    if TYPE_CHECKING:
        from . import storage  # For mypy and import-linter
    else:
        storage = late("game.storage")

A load that finds the heap short first releases the parts that the work in hand has not used.
To release is only to let go: code that is still running, or whose objects are held, lives on.
"""

import gc
import sys

from .grid import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    Row = tuple[Any, ...]

# Each part's folders and modules; every part that it imports at the top, directly or not; and the
# bytes that it takes. A module is in the first part that lists it or its folder, or else it stays.
PARTS = (
    ("words", ("techniques.words",), ("ladder",), 8_000),
    ("deep", ("techniques.deep", "kernels.chains"), ("classic", "ladder"), 30_000),
    ("classic", ("techniques.classic", "kernels.scans", "kernels.patterns"), ("ladder",), 24_000),
    ("general", ("techniques.general", "kernels.marks", "kernels.cages"), ("ladder",), 24_000),
    ("ladder", ("techniques", "ladder", "hints", "rating"), (), 12_000),
    (None, ("making.kinds",), (), 0),
    ("making other", ("making.other",), ("making", "groups"), 10_000),
    ("making", ("making.", "console.options", "kernels.dice"), (), 10_000),
    ("sums", ("searching.derived", "kernels.sums"), ("groups",), 8_000),
    ("groups", ("searching", "kernels.groups", "kernels.layout"), (), 14_000),
    ("picture", ("drawing.picture", "app.play"), (), 30_000),
    ("letters", ("drawing.letters",), (), 7_000),
    ("menus", ("app.menus",), (), 10_000),
    ("dialogue", ("console.people",), (), 16_000),
)
_NAME = const(0)
_PLACES = const(1)
_NEEDS = const(2)
_BYTES = const(3)

_PACKAGE = "nanodoku."
_LEAF = ("",)  # With this `__import__` gives the module itself, and not its top package.
_SHORT = const(40_000)  # With fewer bytes free, a part may find no room to load and to work.
_EARLY = const(40_000)  # An ESP32's heap does not grow while it holds no more than this.

IS_BOARD = sys.implementation.name != "cpython"

# An ESP32 copies machine code to RAM outside the heap, and frees that only at a reset.
KEEPS_MACHINE_CODE = sys.platform == "esp32"

_used: "dict[str, Any]" = {}  # The modules that the work in hand has asked for, by name
_held: "Sequence[str]" = ()  # The parts that a front has asked to keep
_free_at_start = 0  # Or 0 until `start`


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
                return self._is_owned()  # type: ignore[attr-defined, no-any-return]

        _new_lock = _PatientLock

_loading = _new_lock()  # Held for a late import, as MicroPython lets others see half of a module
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
        return getattr(_used.get(self._name) or load(self._name), attribute)


def load(name: str, importer: "Callable[[str], Any] | None" = None) -> "Any":
    """A module of the library, such as "game.storage". A kernel has its own `importer`."""
    module = _used.get(name)
    if module is None:
        module = sys.modules.get(_PACKAGE + name)
        if module is None or _loading.locked() or not IS_BOARD:  # It may be half loaded.
            with claim(_loading):
                _make_room(name)
                module = (
                    importer(name) if importer else __import__(_PACKAGE + name, None, None, _LEAF)
                )
        _used[name] = module
    return module


def free() -> int:
    """Collect the garbage, and give the bytes that are then free."""
    if not IS_BOARD:
        return sys.maxsize
    gc.collect()
    return gc.mem_free()  # type: ignore[attr-defined, no-any-return]


def _make_room(newcomer: str) -> None:
    """This always collects: a module loaded among garbage is strewn over the heap."""
    if free() < _SHORT:
        in_use = [part_of(_PACKAGE + name) for name in _used]
        kept = _with_needs(in_use + [part_of(_PACKAGE + newcomer)] + list(_held))
        for row in PARTS:
            if row[_NAME] and row[_NAME] not in kept:
                _drop(row)
        gc.collect()
    if KEEPS_MACHINE_CODE and gc.mem_alloc() > _EARLY:  # type: ignore[attr-defined]
        _load_kernels()


def _load_kernels() -> None:
    """An ESP32's heap grows over the RAM that machine code needs, so the kernels must go first."""
    __import__(_PACKAGE + "kernels", None, None, _LEAF).load_all()


# Releasing


def start() -> None:
    """For the console and the app, before they do anything else."""
    global _free_at_start
    if KEEPS_MACHINE_CODE:
        with claim(_loading):
            _load_kernels()
    _free_at_start = free()


def begin(*held: str) -> None:
    """Begin a new piece of work. All that was used so far may be released, but for these parts."""
    global _held
    _held = held
    _used.clear()


def call(name: str, function: str, given: "Sequence[Any]", by_name: "dict[str, Any]") -> "Any":
    """A public call, as a new piece of work. If it finds no room, it tries again with more."""
    _used.clear()
    try:
        return getattr(load(name), function)(*given, **by_name)
    except MemoryError:
        pass  # The exception goes first, with whatever it holds.
    release()
    return getattr(load(name), function)(*given, **by_name)


def release(*parts: str) -> None:
    """Let go of these parts and of those that need them, or else of all. It needs no free heap."""
    if IS_BOARD:
        with claim(_loading):
            for row in PARTS:
                if row[_NAME] and (not parts or _is_bound_to(row, parts)):
                    _drop(row)
            gc.collect()


def fits(*parts: str, extra: int = 0) -> bool:
    """Whether these parts and so many more bytes would fit at once, with all other parts gone."""
    wanted = _with_needs(parts)
    return sum([row[_BYTES] for row in PARTS if row[_NAME] in wanted]) + extra <= _free_at_start


def part_of(module: str) -> "str | None":
    """The part of a module, by its whole name, or None if it stays."""
    if not module.startswith(_PACKAGE):
        return None
    if KEEPS_MACHINE_CODE and module.startswith("kernels", len(_PACKAGE)):
        return None
    for part, places, _, _ in PARTS:
        for place in places:
            if module.startswith(place, len(_PACKAGE)):
                return part
    return None


def _with_needs(parts: "Sequence[str | None]") -> "set[str | None]":
    whole = set(parts)
    for part, _, needs, _ in PARTS:
        if part in parts:
            whole.update(needs)
    return whole


# From here on nothing allocates, so that a release works in a full heap. That rules out slices,
# comprehensions and copies. MicroPython lets a loop delete from its own dict.


def _is_bound_to(row: "Row", parts: "Sequence[str]") -> bool:
    """Whether this row's part is one of these, or needs one."""
    for part in parts:
        if part == row[_NAME] or part in row[_NEEDS]:
            return True
    return False


def _drop(row: "Row") -> None:
    for place in row[_PLACES]:
        for name in sys.modules:
            if name.startswith(place, len(_PACKAGE)) and part_of(name) == row[_NAME]:
                module = sys.modules.pop(name)
                _remove(module, _used)
                # A folder that goes is left whole, as its own code may still be running.
                if name.find(".", len(_PACKAGE) + len(place)) < 0:
                    _remove_from_package(module, name)


def _remove_from_package(module: object, name: str) -> None:
    for package in sys.modules:
        if name.startswith(package):
            _remove(module, sys.modules[package].__dict__)


def _remove(module: object, names: "dict[str, Any]") -> None:
    for name in names:
        if names[name] is module:
            del names[name]

"""The table of parts, and what follows from it: making room, releasing, and an ESP32's kernels.

`parts` hands out the public names of this module, which a program that only solves never loads.
"""

# mypy: disable-error-code="attr-defined"

import gc
import sys

from ..grid import const
from . import (
    IS_BOARD,
    KEEPS_MACHINE_CODE,
    LEAF,
    PACKAGE,
    asked_now,
    claim,
    crowded_out,
    free,
    held,
    load,
    loading,
    modules,
    on_shortage,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Row = tuple[Any, ...]

# A row has a part's name; its folders and modules; every part that it imports at the top, directly
# or not; and the bytes that it takes on a chip. A module is in the first part that lists it or its
# folder, or else it stays.
_KERNELS: "tuple[Row, ...]" = (  # The most wanted first. Their bytes are those of machine code.
    ("bands", (), (), 7_000),  # `solve` holds it for speed, so only `_drop_search` lets it go.
    ("dice", ("kernels.dice",), (), 1_500),
    ("layout", ("kernels.layout",), (), 2_000),
    ("groups", ("kernels.groups",), ("layout",), 5_000),
    ("scans", ("kernels.scans",), (), 6_500),
    ("marks", ("kernels.marks",), (), 7_000),
    ("cages", ("kernels.cages",), (), 4_000),
    ("patterns", ("kernels.patterns",), ("scans",), 4_000),
    ("chains", ("kernels.chains",), ("scans",), 12_000),
    ("singles", ("kernels.singles",), ("deduction",), 1_500),
    ("sums", ("kernels.sums",), ("layout",), 6_500),
)
PARTS: "tuple[Row, ...]" = _KERNELS + (
    ("words", ("techniques.words",), ("ladder",), 6_000),
    (
        "deep",
        ("techniques.deep.",),
        ("links", "classic", "ladder", "scans", "patterns", "chains"),
        15_000,
    ),
    ("links", ("techniques.classic.links",), ("classic", "ladder", "scans", "patterns"), 2_000),
    ("classic", ("techniques.classic", "techniques.deep"), ("ladder", "scans"), 13_000),
    ("cage sums", ("techniques.general.sums",), ("general", "ladder", "marks", "cages"), 5_000),
    ("general", ("techniques.general",), ("ladder", "marks"), 10_000),
    ("ladder", ("techniques", "ladder", "hints", "rating"), (), 9_000),
    (None, ("making.kinds",), (), 0),
    (
        "making other",
        ("making.other",),
        ("making", "search", "rules", "dice", "layout", "groups"),
        9_000,
    ),
    ("making", ("making.", "console.options"), ("dice",), 7_000),
    (
        "hard killers",
        ("searching.derived",),
        ("search", "rules", "layout", "groups", "sums"),
        11_000,  # With its tables
    ),
    ("search", ("searching",), ("rules", "layout", "groups"), 3_000),
    ("picture", ("drawing.picture", "app.play"), (), 28_000),
    ("menus", ("app.menus", "app.packs", "drawing.menus"), ("waiting",), 12_000),
    ("waiting", ("app.waiting",), (), 3_000),
    ("names", ("app.names", "console.names"), (), 0),  # The build makes these.
    ("dialogue", ("console.people",), ("text", "rules"), 16_000),
    ("game", ("game", "app.sitting"), (), 12_000),
    ("deduction", ("deduction", "compact"), (), 3_000),
    ("text", ("text",), (), 3_500),
    ("rules", ("rules",), (), 8_000),
)
_NAME = const(0)
_PLACES = const(1)
_NEEDS = const(2)
_BYTES = const(3)

# A program may import these parts by name, and so hold them. Only a front can know that none does.
PUBLIC = ("game", "deduction", "text", "rules")

_WORK = const(12_000)  # Bytes that loaded code needs besides, for its data and in large blocks
_LARGEST_JOB = ("making other", "cage sums", "waiting")
_ALWAYS_TUNED = const(4)  # Without the first kernels, any game would be too slow.
_EARLY = const(40_000)  # An ESP32's heap does not grow while it holds no more than this.

_pinned: "Sequence[str]" = PUBLIC  # Those that are never released
_room: "int | None" = None  # The bytes that there are for parts, once `start` has run


def start(resident: int = 0, pinned: "Sequence[str]" = PUBLIC) -> None:
    """For a front, before all else. It has yet to load so many bytes that will stay."""
    pin(pinned)
    with claim(loading):
        _start(resident)


def pin(parts: "Sequence[str]") -> None:
    """These, and no others, are never released, since their objects live on."""
    global _pinned
    _pinned = parts


def _start(resident: int) -> None:
    """An ESP32's heap grows over the RAM that machine code needs, so there the kernels go first.

    Each must leave room for the largest job.
    """
    global _room
    if KEEPS_MACHINE_CODE and _room is None:
        needed = resident + _bytes_of(_with_needs(_LARGEST_JOB)) + _WORK
        for rank, (kernel, _, _, code) in enumerate(_KERNELS):
            if rank >= _ALWAYS_TUNED and (crowded_out or free() - code < needed):
                crowded_out.append(kernel)
            else:
                _imported("kernels").load(kernel)
    _room = free() - resident - (0 if KEEPS_MACHINE_CODE else _KERNELS[0][_BYTES])  # That stays.


def learn_names(front: str) -> None:
    """Load the names of all the modules that "app" or "console" may use, if the heap is small.

    MicroPython keeps every name for good. Names that came with each first load would be left all
    over the heap when the code is released, and their table would find no block to grow into.
    """
    if IS_BOARD and not fits(*[row[_NAME] for row in PARTS if row[_NAME]]):
        try:
            load(front + ".names")
        except ImportError:  # Only a build has them.
            return
        release("names")


def rest() -> None:
    """Between keys or requests: collect, and if the heap is short release what is not in use."""
    if IS_BOARD:
        with claim(loading):
            _make_room(set())


def release(*parts: str) -> None:
    """Let go of these parts and of those that need them, or else of all. It needs no free heap."""
    if IS_BOARD:
        with claim(loading):
            for row in PARTS:
                if row[_NAME] and (not parts or _is_bound_to(row, parts)):
                    _drop(row)
            if not parts:
                _let_caches_go()
            gc.collect()


def fits(*parts: str, extra: int = 0) -> bool:
    """Whether these parts and so many more bytes would fit at once, with all other parts gone."""
    return _bytes_of(_with_needs(parts)) + _WORK + extra <= (_room or free())


def prepare(name: str) -> bool:
    """For `load`: make room for a module, and load its kernels. Is the heap short?"""
    wanted = _with_needs([part_of(PACKAGE + name)])
    is_short = IS_BOARD and PACKAGE + name not in sys.modules and _make_room(wanted)
    # A Pico's stack has room for some 30 calls, and an import takes that of four. So the kernels
    # load from here, and not from within the imports that need them.
    for row in _KERNELS:
        if row[_NAME] in wanted:
            _imported("kernels").load(row[_NAME])
    return is_short


def _make_room(wanted: "set[str | None]") -> bool:
    """Collect, and release what is not in use if these parts need the room. Is the heap short?"""
    spare = free() - _bytes_of(wanted) - _WORK
    if spare < 0:
        kept = wanted | _with_needs([part_of(PACKAGE + name) for name in asked_now()] + held)
        for row in PARTS:
            if row[_NAME] and row[_NAME] not in kept:
                _drop(row)
        if "making" not in kept or "making other" in kept:  # A classic generator needs them.
            _let_caches_go()
        if _room is None and not KEEPS_MACHINE_CODE and "classic" in kept and "making" not in kept:
            _drop_search()
        gc.collect()
    if KEEPS_MACHINE_CODE and _room is None and any(wanted):  # A program with no front
        if gc.mem_alloc() > _EARLY:
            _start(0)
    return spare < _WORK


def part_of(module: str) -> "str | None":
    """The part of a module, by its whole name, or None if it stays."""
    if not module.startswith(PACKAGE):
        return None
    for part, places, _, _ in PARTS:
        for place in places:
            if module.startswith(place, len(PACKAGE)):
                return part  # type: ignore[no-any-return]
    return None


def _bytes_of(parts: "set[str | None]") -> int:
    """An ESP32's machine code is not in the heap, and a plain form takes a third as much."""
    total = 0
    for row in PARTS:
        if row[_NAME] in parts:
            if not KEEPS_MACHINE_CODE or row not in _KERNELS:
                total += row[_BYTES]
            elif row[_NAME] in crowded_out:
                total += row[_BYTES] // 3
    return total


def _with_needs(parts: "Sequence[str | None]") -> "set[str | None]":
    whole = set(parts)
    for part, _, needs, _ in PARTS:
        if part in parts:
            whole.update(needs)
    return whole


def _imported(name: str) -> "Any":
    return __import__(PACKAGE + name, None, None, LEAF)


# From here on nothing allocates, so that a release works in a full heap. That rules out slices,
# comprehensions and copies. MicroPython lets a loop delete from its own dict.


def _is_bound_to(row: "Row", parts: "Sequence[str]") -> bool:
    """Whether this row's part is one of these, or needs one."""
    for part in parts:
        if part == row[_NAME] or part in row[_NEEDS]:
            return True
    return False


def _let_caches_go() -> None:
    for let_go in on_shortage:
        let_go()


def _drop_search() -> None:
    """A program with no front has no picture to give way to a hint, so the classic search does."""
    if "bands" not in modules:
        return
    sys.modules[PACKAGE + "solver"].forget_kernel()
    on_shortage.clear()  # Its caches go with it.
    for name in sys.modules:
        if name.startswith("kernels.bands", len(PACKAGE)):
            module = sys.modules.pop(name)
            _remove(module, modules)
            _remove_from_package(module, name)


def _drop(row: "Row") -> None:
    if row[_NAME] in _pinned:
        return
    if KEEPS_MACHINE_CODE and row in _KERNELS and row[_NAME] not in crowded_out:
        return
    for place in row[_PLACES]:
        for name in sys.modules:
            if name.startswith(place, len(PACKAGE)) and part_of(name) == row[_NAME]:
                module = sys.modules.pop(name)
                _remove(module, modules)
                # A folder that goes is left whole, as its own code may still be running.
                if name.find(".", len(PACKAGE) + len(place)) < 0:
                    _remove_from_package(module, name)


def _remove_from_package(module: object, name: str) -> None:
    for package in sys.modules:
        if name.startswith(package):
            _remove(module, sys.modules[package].__dict__)


def _remove(module: object, names: "dict[str, Any]") -> None:
    for name in names:
        if names[name] is module:
            del names[name]

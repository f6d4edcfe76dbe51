"""The one chooser of kernels.

Each job has a folder. Its plain.py says what the job is, and runs anywhere. Its viper.py, and for
some jobs thumb.py, give the same answers faster.

Several MicroPython releases miscompile viper, so each tuned module tests itself as it is imported.
A test cannot survive a crash: `nanodoku deploy` looks for those, and lists them in trial.py.
A user may list more in barred.py.
"""

import gc
import sys

import nanodoku

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

KERNELS = ("thumb", "viper", "plain")  # The fastest first
_MODULE = "nanodoku.kernels.%s.%s"

_barred: "dict[str, str]" = {}  # The kernels that must not be tried, each with the reason
_chosen: "dict[str, Any]" = {}  # Each job's module


def load(job: str, tuned: "tuple[str, ...]" = ("viper",), least_heap: int = 0) -> "Any":
    """The first of the job's tuned modules that works here, or else its plain one.

    With fewer than `least_heap` bytes free, the tuned ones are not worth their room.
    """
    if job in _chosen:
        return _chosen[job]
    if not _chosen:  # The bars are read once, so that all jobs follow the same.
        _read_bars()
    has_room = make_room() >= least_heap
    for kernel in tuned:
        why = _barred.get(kernel)
        if not why and not has_room:
            why = "too little heap for " + job
        if not why:
            try:
                module = __import__(_MODULE % (job, kernel), None, None, (kernel,))
                break
            except (ImportError, SyntaxError):  # Not built, or no such emitter.
                why = "not available here"
            except Exception as error:  # Miscompiled code can raise anything.
                why = "%s: %s in %s" % (type(error).__name__, error, job)
        if (kernel, why) not in nanodoku.passed_over:
            nanodoku.passed_over.append((kernel, why))
    else:
        module = __import__(_MODULE % (job, "plain"), None, None, ("plain",))
    _chosen[job] = module
    return module


def make_room() -> int:
    """Collect a board's garbage before a first import, and give the bytes then free.

    A module that is loaded among garbage is strewn over the heap, and leaves no large block free.
    """
    if not hasattr(gc, "mem_free"):  # CPython
        return sys.maxsize
    gc.collect()
    return gc.mem_free()  # type: ignore[no-any-return]


def expect(value: object) -> None:
    """A self-test's assertion, which the build does not strip."""
    if not value:
        raise RuntimeError("a failed self-test")


def _read_bars() -> None:
    try:
        from .trial import barred as by_deploy  # type: ignore[import-untyped]

        _barred.update(by_deploy)
    except ImportError:
        pass
    try:
        from .barred import barred as by_user  # type: ignore[import-untyped]

        _barred.update(by_user)
    except ImportError:
        pass
    preferred = nanodoku.prefer or KERNELS[0]
    if preferred not in KERNELS:
        raise ValueError("nanodoku.prefer is thumb, viper, plain or None")
    for kernel in KERNELS[: KERNELS.index(preferred)]:
        _barred[kernel] = "not preferred"

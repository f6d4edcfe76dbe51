"""The one chooser of kernels. A job has a plain module, and tuned twins with the same answers.

Several MicroPython releases miscompile viper, so each tuned module tests itself as it is imported.
A test cannot survive a crash: `nanodoku deploy` looks for those, and lists them in barred.py.
"""

import sys

import nanodoku

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

KERNELS = ("thumb", "viper", "plain")
_first = KERNELS.index(nanodoku.prefer or "thumb")  # Read once, so that all jobs follow it.
_barred: "dict[str, str]" = {}
try:
    from .barred import barred as _barred  # type: ignore[import-untyped, no-redef]
except ImportError:
    pass


def load(job: str, best: int = 1) -> "Any":
    """The job's fastest module that works here. Its twins start at KERNELS[best]."""
    for rank in range(best, 2):
        kernel = KERNELS[rank]
        name = "%s.%s_%s" % (__name__, job, kernel)
        why = "a lower one is preferred" if rank < _first else _barred.get(kernel)
        try:
            if not why:
                return __import__(name, None, None, ("",))
        except (ImportError, SyntaxError):  # Not built, or no such emitter.
            why = "not available here"
        except Exception as error:  # Miscompiled code can raise anything.
            why = "%s: %s in %s" % (type(error).__name__, error, job)
        sys.modules.pop(name, None)
        if (kernel, why) not in nanodoku.passed_over:
            nanodoku.passed_over.append((kernel, why))
    return __import__("%s.%s" % (__name__, job), None, None, ("",))


def expect(right: object) -> None:
    if not right:
        raise RuntimeError("a failed self-test")

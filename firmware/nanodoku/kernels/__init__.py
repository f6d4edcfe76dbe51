"""The one chooser of kernels. A job has a plain module, and tuned twins with the same answers.

Several MicroPython releases miscompile viper, so each viper module tests itself as it is imported.
A test cannot survive a crash: `nanodoku deploy` looks for those, and lists them in barred.py.
"""

import nanodoku

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

KERNELS = ("thumb", "viper", "plain")
try:
    from .barred import barred  # type: ignore[import-untyped]
except ImportError:
    barred = {}
# `prefer` is read once, so that all jobs follow it.
barred.update(dict.fromkeys(KERNELS[: KERNELS.index(nanodoku.prefer or "thumb")], "not preferred"))


def load(job: str, start: int = 1) -> "Any":
    """The job's fastest module that works here. Its twins start at KERNELS[start]."""
    for kernel in KERNELS[start:2]:
        why = barred.get(kernel)
        try:
            if not why:
                return __import__("%s.%s.%s" % (__name__, job, kernel), None, None, ("",))
        except (ImportError, SyntaxError):  # Not built, or no such emitter.
            why = "not available here"
        except Exception as error:  # Miscompiled code can raise anything.
            why = "%s: %s in %s" % (type(error).__name__, error, job)
        if (kernel, why) not in nanodoku.passed_over:
            nanodoku.passed_over.append((kernel, why))
    return __import__("%s.%s.plain" % (__name__, job), None, None, ("",))


def expect(value: object) -> None:
    if not value:
        raise RuntimeError("a failed self-test")

"""The inner loops, and their one chooser.

A kernel has up to three forms, which give the same answers. The two searches and `deduce` have a
file for each. Any other is one file in viper, and its plain form is the same text without the
decorators: see dialect.py.

Several MicroPython releases miscompile viper, so each kernel tests itself as it is imported.
A test cannot survive a crash: `nanodoku deploy` looks for those, and lists them in trial.py.
A user may list more in barred.py.
"""

import sys

import nanodoku

from .. import parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

KERNELS = ("thumb", "viper", "plain")  # The fastest first

# The jobs that have a folder with a file for each form, and their tuned forms
_FOLDERS = {"bands": ("thumb", "viper"), "singles": ("thumb", "viper"), "groups": ("viper",)}

_barred: "dict[str, str] | None" = None  # The forms that must not be tried, each with the reason


def load(job: str) -> "Any":
    """A job's module, in the fastest form that works here. Call it at the top of a module."""
    # The imports are all made from here, since a Pico's stack has room for only 30 calls or so.
    names = [(form, _module_of(job, form)) for form in _FOLDERS.get(job, ("viper",)) + ("plain",)]
    for _, name in names:
        if name in sys.modules:
            return sys.modules[name]
    for form, name in names[:-1]:
        why = bars().get(form)
        if not why and job in parts.crowded_out:
            why = "too little RAM for " + job
            _warn(form, why)
        if not why:
            try:
                return __import__(name, None, None, (form,))
            except Exception as error:  # Miscompiled code can raise anything.
                why = _excuse(error, job, form)
        if (form, why) not in nanodoku.passed_over:
            nanodoku.passed_over.append((form, why))
    try:
        module = __import__(names[-1][1], None, None, ("plain",))
    except ImportError:  # Only a build has a file for the plain form of one source.
        if job in _FOLDERS:
            raise
        module = type(job, (), _executed(job))  # type: ignore[assignment]
    if job not in _FOLDERS:  # So that `from ..kernels.scans import ...` finds this form
        sys.modules[names[0][1]] = module
    return module


def expect(value: object) -> None:
    """A self-test's assertion, which the build does not strip."""
    if not value:
        raise RuntimeError("a failed self-test")


def plain_form(source: str) -> str:
    """The text of a kernel of one source, as ordinary Python."""
    return source.replace("@micropython.viper", "")


def _module_of(job: str, form: str) -> str:
    if job in _FOLDERS:
        return "%s.%s.%s" % (__name__, job, form)
    return "%s.%s%s" % (__name__, job, "_plain" if form == "plain" else "")


def _excuse(error: Exception, job: str, form: str) -> str:
    """Why a tuned form does not run. A want of heap or stack is not its fault, and is raised."""
    if isinstance(error, (ImportError, SyntaxError)):  # Not built, or no such emitter
        return "not available here"
    if "recursion" in str(error):
        raise error
    if isinstance(error, MemoryError) and not parts.KEEPS_MACHINE_CODE:
        raise error
    why = "%s: %s in %s" % (type(error).__name__, error, job)
    _warn(form, why)
    return why


def _warn(form: str, why: str) -> None:
    if (form, why) not in nanodoku.passed_over:
        print("nanodoku: a slower kernel stands in for %s: %s" % (form, why))


def _executed(name: str) -> "dict[str, Any]":
    """The names that a file of this folder defines. It may lie beside a build's archive."""
    names = {"__name__": "nanodoku.kernels." + name, "__package__": "nanodoku.kernels"}
    with open("%skernels/%s.py" % (nanodoku.__file__.rpartition("__init__")[0], name)) as file:
        exec(plain_form(file.read()), names)
    return names


def bars() -> "dict[str, str]":
    """They are read once, so that all jobs follow the same."""
    global _barred
    if _barred is None:
        preferred = nanodoku.prefer or KERNELS[0]
        if preferred not in KERNELS:
            raise ValueError("nanodoku.prefer is thumb, viper, plain or None")
        barred = {}
        for name in ("trial", "barred"):
            try:
                barred.update(_executed(name).get("barred", ()))
            except OSError:  # There is no such file.
                pass
        for form in KERNELS[: KERNELS.index(preferred)]:
            barred[form] = "not preferred"
        _barred = barred
    return _barred

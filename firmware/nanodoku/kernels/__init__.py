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
# Those of one source
_FILES = ("scans", "patterns", "chains", "marks", "cages", "sums", "dice", "packing")

_barred: "dict[str, str] | None" = None  # The forms that must not be tried, each with the reason


def load(job: str) -> "Any":
    """A job's module, in the fastest form that works here. Call it at the top of a module."""
    name = "kernels." + job
    if job not in _FOLDERS:
        return parts.loaded(name) or _tuned("viper", name) or _undecorated(job)
    for form in KERNELS:
        if parts.loaded(name + "." + form):
            return parts.loaded(name + "." + form)
    for form in _FOLDERS[job]:
        module = _tuned(form, name + "." + form)
        if module:
            return module
    return parts.imported(name + ".plain")


def load_all() -> None:
    for job in tuple(_FOLDERS) + _FILES:
        load(job)


def expect(value: object) -> None:
    """A self-test's assertion, which the build does not strip."""
    if not value:
        raise RuntimeError("a failed self-test")


def plain_form(source: str) -> str:
    """The text of a kernel of one source, as ordinary Python."""
    return source.replace("@micropython.viper", "")


def _tuned(form: str, name: str) -> "Any":
    """A tuned module, or else None, with the reason in `passed_over`."""
    why = bars().get(form)
    if not why:
        parts.free()
        try:
            return parts.imported(name)
        except (ImportError, SyntaxError):  # Not built, or no such emitter.
            why = "not available here"
        except Exception as error:  # Miscompiled code can raise anything.
            if isinstance(error, MemoryError) and not parts.KEEPS_MACHINE_CODE:
                raise  # The heap is short, which a release may mend.
            why = "%s: %s in %s" % (type(error).__name__, error, name.split(".")[1])
            print("nanodoku: a slower kernel stands in for %s, after %s" % (form, why))
    if (form, why) not in nanodoku.passed_over:
        nanodoku.passed_over.append((form, why))
    return None


def _undecorated(job: str) -> "Any":
    """The plain form of a kernel of one source, under the kernel's own name."""
    name = "kernels." + job
    try:
        module = parts.imported(name + "_plain")  # The build makes this.
    except ImportError:
        module = type(job, (), _executed(job))
    sys.modules["nanodoku." + name] = module
    return module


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

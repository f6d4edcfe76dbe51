"""Steps in English. A gadget that only highlights cells need not load this."""

from .grid import const
from .kernels import make_room
from .kernels.guard import claim, loading
from .techniques import TOP, Technique, make_way, row_named
from .words import cell_name, cell_names, digit_name, digit_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .techniques import Step

_MANY_STEPS = const(4)
_PROBE = Technique(0, "probe", None, None, "probes", "probe")  # It is on no ladder.


def sentence(step: "Step") -> str:
    """What a step says. If it runs on to a digit, that is all its steps."""
    texts = []
    for text in each_sentence(step):
        texts.append(text)
        if len(step.then) > _MANY_STEPS:  # Strewn among garbage, they would leave no block for all.
            make_room()
    return " ".join(texts)


def each_sentence(step: "Step") -> "Iterator[str]":
    """The step's own sentence, and then that of each step in `then`."""
    yield _own_sentence(step)
    for later in step.then:
        yield _own_sentence(later)


def _own_sentence(step: "Step") -> str:
    with claim(loading):
        row = _row(step)
        words = _words(row.family if row else "notices")
    if not row:
        return str(words.notice(step))
    if step.pattern:
        reason = getattr(words, row.sentence)(step)
    else:
        reason = "the pattern is left out here, for lack of memory"
    title = row.name[0].upper() + row.name[1:]
    return "%s: %s, so %s." % (title, reason, _conclusion(step))


def _row(step: "Step") -> "Technique | None":
    if step.technique == "probe":
        return _PROBE
    if step.rules:
        from .techniques.general.table import named

        return named(step.technique)
    if step.rating and round(10 * step.rating) > TOP:
        from .techniques.table import LADDER

        return row_named(LADDER, step.technique)
    from .techniques.first_rows import FIRST_ROWS

    return row_named(FIRST_ROWS, step.technique)


def _words(family: str) -> "Any":
    """Import a family's module of words/."""
    make_way(family)
    words: Any
    if family == "singles":
        from .words import singles as words
    elif family == "intersections":
        from .words import intersections as words
    elif family == "subsets":
        from .words import subsets as words
    elif family == "links":
        from .words import links as words
    elif family == "wings":
        from .words import wings as words
    elif family == "loops":
        from .words import loops as words
    elif family == "long_links":
        from .words import long_links as words
    elif family == "big_wings":
        from .words import big_wings as words
    elif family == "bug":
        from .words import bug as words
    elif family == "exclusion":
        from .words import exclusion as words
    elif family == "chains":
        from .words import chains as words
    elif family == "cages":
        from .words import cages as words
    elif family == "probes":
        from .words import probes as words
    elif family == "notices":
        from .words import notices as words
    else:
        raise ValueError("sentences._words does not import the family %r" % family)
    return words


def _conclusion(step: "Step") -> str:
    """Such as "r2c3 is 1", or "strike 2 and 7 from r1c4; 5 from r1c4 and r1c6"."""
    if not step.eliminations:
        cell, digit = step.placements[0]
        return "%s is %s" % (cell_name(step, cell), digit_name(step, digit))
    digits_by_losers: dict[str, list[int]] = {}
    for digit in sorted({digit for _, digit in step.eliminations}):
        losers = cell_names(step, sorted(cell for cell, lost in step.eliminations if lost == digit))
        digits_by_losers.setdefault(losers, []).append(digit)
    strikes = sorted((digits, losers) for losers, digits in digits_by_losers.items())
    phrases = ["%s from %s" % (digit_names(step, digits), losers) for digits, losers in strikes]
    return "strike " + "; ".join(phrases)

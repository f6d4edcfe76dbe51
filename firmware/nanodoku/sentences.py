"""Steps in English. A gadget that only highlights cells need not load this."""

from . import parts
from .grid import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from . import ladder
    from .techniques import Step, Technique, words
else:
    ladder = parts.late("ladder")
    words = parts.late("techniques.words")

_MANY_STEPS = const(4)


def sentence(step: "Step") -> str:
    """What a step says. If it runs on to a digit, that is all its steps."""
    texts = []
    for text in each_sentence(step):
        texts.append(text)
        if len(step.then) > _MANY_STEPS:  # Strewn among garbage, they would leave no block for all.
            parts.free()
    return " ".join(texts)


def each_sentence(step: "Step") -> "Iterator[str]":
    """The step's own sentence, and then that of each step in `then`."""
    for each in (step,) + tuple(step.then):
        yield words.sentence(each, _row(each))


def _row(step: "Step") -> "Technique | None":
    """None for a step that is on no ladder."""
    if step.rules or step.rating:
        for row in ladder.rows_for(step.rules, deep=(step.rating or 0) >= 5):
            if row.name == step.technique:
                return row
    return None

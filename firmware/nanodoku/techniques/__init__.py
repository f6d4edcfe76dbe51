"""The techniques that people use: a table of rows for each ladder, and a file for each family.

    classic/   the classic grid's, below 5.0
    deep/      the classic grid's, from 5.0 up
    general/   those of every other grid
    words/     the sentences of them all

A finder is called as `find(position, row)`, and gives its findings. A quick one returns a tuple
with its Move, or an empty one. A slow one is a generator, which yields None to pause every few
milliseconds, and is not resumed after it has yielded a Move.
"""

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

    Candidate = tuple[int, int]  # A cell and a digit
    Candidates = Sequence[Candidate]
    Findings = Iterable["Move | None"]
    Premises = Sequence[tuple[int, int]]

TOP = 49  # The highest rating without `deep`, in tenths
SETTLED = 1  # On either kind of sheet, the bit of a word that is answered

Technique = namedtuple("Technique", "tenths name finder sentence among size")

# technique  a row's name
# pattern, units, placements, eliminations, links    as in a Step
# premises   what it takes for granted: each a word of the sheet, and the bits outside which that
#            word has no choice. They tell a hint which earlier strikes the move needs.
Move = namedtuple("Move", "tenths technique pattern units placements eliminations links premises")

# A move as users get it: docs/rating.md
Step = namedtuple(
    "Step",
    "status technique rating cells digits units pattern placements eliminations then links rules",
)


def row(
    tenths: int,
    name: str,
    finder: "Callable[[Any, Technique], Findings] | str | None",
    sentence: str,
    among: object = None,
    size: int = 0,
) -> Technique:
    """A row of a ladder. Rows are tried from the top, up to the first finder above the ceiling.

    tenths    its rating in tenths. Some finders add to it, as for the length of a chain
    finder    the function; or its name within this package, so that it loads only when the
              ladder gets so far; or None if the nearest finder above finds this technique too
    sentence  the name of its function within words/
    among     where the finder is to look
    size      how many cells, digits or links the pattern has
    """
    if isinstance(finder, str):  # On a board, to cut a name in two takes as long as a finder.
        module, function = ("techniques." + finder).rsplit(".", 1)
        return Technique(tenths, name, (module, function), sentence, among, size)
    return Technique(tenths, name, finder, sentence, among, size)


def placing(
    row: Technique,
    pattern: "Candidates",
    units: "Sequence[int]",
    placements: "Candidates",
    premises: "Premises",
) -> Move:
    """A move that places a digit. Its rating and its name are always the row's."""
    return Move(row.tenths, row.name, pattern, units, placements, (), (), premises)


def striking(
    tenths: int,
    technique: "str | None",
    pattern: "Candidates",
    units: "Sequence[int]",
    eliminations: "Candidates",
    premises: "Premises",
) -> Move:
    """A move that strikes. Its rating and name may be those of a variant of the finder's row."""
    return Move(tenths, technique, pattern, units, (), eliminations, (), premises)


def as_they_stand(sheet: "Sequence[int]", words: "Sequence[int]") -> "list[tuple[int, int]]":
    """The premises that these words have no choices but their present ones."""
    return [(word, sheet[word]) for word in words]

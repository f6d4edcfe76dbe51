"""The techniques that people use: a file for each family, and a row of table.py for each.

A finder is called as `find(position, row)`, and gives its findings. A quick one returns a tuple
with its Move, or an empty one. A slow one is a generator, which yields None to pause every few
milliseconds, and is not resumed after it has yielded a Move. classic.py says what a position is.
"""

from collections import namedtuple

from ..kernels import make_room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from ..kernels.sheet import Candidates, Sheet

    Findings = Iterable["Move | None"]
    Premises = Sequence[tuple[int, int]]

TOP = 49  # The highest rating without `deep`, in tenths

# tenths     its rating in tenths; some finders add to it, as for the length of a chain
# finder     None if the finder of a row above finds this technique too
# arguments  whatever the finder needs to know
# family     the module of words/ that has its sentence
# sentence   the name of that function
Technique = namedtuple("Technique", "tenths name finder arguments family sentence")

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

_newcomers: list[object] = []


def make_way(newcomer: object) -> None:
    """Before a late import, collect the garbage, so that the module is not strewn among it.

    It does so once for each newcomer, which is any key. `ladder.easiest` calls it for the finders.
    """
    if newcomer not in _newcomers:
        _newcomers.append(newcomer)
        make_room()


def row_named(rows: "Sequence[Technique]", name: "str | None") -> "Technique | None":
    for row in rows:
        if row.name == name:
            return row
    return None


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


def as_they_stand(sheet: "Sheet", words: "Sequence[int]") -> "list[tuple[int, int]]":
    """The premises that these words have no choices but their present ones."""
    return [(word, sheet[word]) for word in words]

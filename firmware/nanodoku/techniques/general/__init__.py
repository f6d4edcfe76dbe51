"""The ladder for every grid but the classic one. kernels/marks.py draws the sheet that it reads.

Nothing here asks which variant a puzzle is. The finders work on whatever units and cages its rules
list, and give the same Moves as the classic finders, so that hints and sentences serve both.
"""

from ...kernels import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...kernels import marks as marks
else:
    marks = load("marks")

NUMBER_OF_BIT = {1 << number: number for number in range(1, 17)}


def members(word: int) -> "list[int]":
    """The numbers of a word's bits, but for SETTLED."""
    found = []
    word &= ~marks.SETTLED
    while word:
        lowest = word & -word
        found.append(NUMBER_OF_BIT[lowest])
        word ^= lowest
    return found

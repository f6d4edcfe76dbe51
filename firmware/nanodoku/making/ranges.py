"""A goal that is a range of ratings."""

from ..grid import const
from ..techniques import TOP
from ..techniques.table import LADDER
from .goals import Goal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# In tenths
_FIRST_VARYING = const(40)  # From here on, a technique's rating varies with its size.
_LONGEST_CHAIN = const(97)


def goal_of(level: "str | None", ratings: "Any") -> Goal:
    """Those of the ratings that are of this level. Raises ValueError if no puzzle has any."""
    try:
        lowest, highest = (round(10.0 * rating) for rating in ratings)
    except (TypeError, ValueError, OverflowError):
        raise ValueError("the ratings are two numbers, the lowest and the highest")
    if lowest > highest:
        raise ValueError("the lowest rating comes first")
    goal = Goal(level)
    narrow(goal, lowest, highest)
    if not _has_technique(goal.lowest, goal.highest):
        raise ValueError("no technique has such a rating" + (" at that level" if level else ""))
    return goal


def narrow(goal: Goal, lowest: int, highest: int) -> None:
    goal.lowest, goal.highest = max(goal.lowest, lowest), min(goal.highest, highest)
    goal.is_deep = goal.highest > TOP


def _has_technique(lowest: int, highest: int) -> bool:
    if highest >= _FIRST_VARYING:
        return lowest <= min(highest, _LONGEST_CHAIN)
    return any(lowest <= row.tenths <= highest for row in LADDER)

"""Grids and verdicts as plain text, the same on the console and on the host."""

from .grid import name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_VERDICTS = {
    "multiple": "more than one solution",
    "unsolvable": "no solution",
    "gave_up": "gave up",
    "not_solved": "not solved by deduction",
}


def framed(cells: "Sequence[str]") -> str:
    """81 characters as nine rows."""
    rows = [" %s %s %s | %s %s %s | %s %s %s" % tuple(cells[at : at + 9]) for at in range(0, 81, 9)]
    return "\n-------+-------+-------\n".join("\n".join(rows[at : at + 3]) for at in (0, 3, 6))


def ruled(cells: "Sequence[str]") -> str:
    """The candidates of 81 cells, laid out as the Arduino sketch does."""
    rows = ["".join((cell or "X") + " " for cell in cells[at : at + 9]) for at in range(0, 81, 9)]
    return "\n".join([36 * "="] + rows + [36 * "="])


def verdict(reply: "dict[str, Any]") -> str:
    """What a reply of the protocol comes to."""
    status, count, level = reply["status"], reply.get("solutions"), reply.get("level")
    if count is not None:
        more = " or more" if reply.get("at_limit") else ""
        return "%d solution%s%s" % (count, "s" * (count != 1), more)
    if level and reply["rating"]:
        return "%s, rated %.1f (%s)" % (level, reply["rating"], reply["technique"])
    if level:
        return "%s, rated 5.0 or more" % level
    if reply.get("clash"):
        return "no solution: the givens in %s and %s clash" % tuple(map(name, reply["clash"]))
    return _VERDICTS.get(status) or str(status)


def milliseconds(us: float) -> str:
    return "%.*f ms" % (1 + (us < 10000) + (us < 100), us / 1000)

"""Grids and verdicts as plain text, the same on the console and on the host."""

from .grid import name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_OUTCOMES = {
    "multiple": "more than one solution",
    "unsolvable": "no solution",
    "gave_up": "gave up",
    "not_solved": "not solved by deduction",
}


def framed(cells: "Sequence[str]") -> str:
    """81 characters, or 81 strings of one width in each column, as nine rows."""
    rows = [" %s %s %s | %s %s %s | %s %s %s" % tuple(cells[at : at + 9]) for at in range(0, 81, 9)]
    rule = "\n%s-\n" % "".join("+" if c == "|" else "-" for c in rows[0])
    return rule.join("\n".join(rows[at : at + 3]) for at in (0, 3, 6))


def ruled(cells: "Sequence[str]") -> str:
    """The candidates of 81 cells, laid out as the Arduino sketch does."""
    rows = ["".join((cell or "X") + " " for cell in cells[at : at + 9]) for at in range(0, 81, 9)]
    return "\n".join([36 * "="] + rows + [36 * "="])


def outcome(status: str, clash: "Sequence[int] | None" = None) -> str:
    if clash:
        return "no solution: the givens in %s and %s clash" % tuple(map(name, clash))
    return _OUTCOMES.get(status, status)


def counted(solutions: "int | None", at_limit: object) -> str:
    if solutions is None:
        return outcome("gave_up")
    return "%d solution%s%s" % (solutions, "s" * (solutions != 1), " or more" * bool(at_limit))


def rated(level: str, rating: "float | None", technique: "str | None", at_least: object = 0) -> str:
    if at_least or not rating:
        return "%s, rated %.1f or more" % (level, rating or 5)
    return "%s, rated %.1f (%s)" % (level, rating, technique)


def verdict(reply: "dict[str, Any]") -> str:
    """What a reply of the protocol comes to, for a caller that does not know its command."""
    if reply.get("solutions") is not None:
        return counted(reply["solutions"], reply.get("at_limit"))
    if reply.get("level"):
        return rated(reply["level"], reply["rating"], reply.get("technique"), reply.get("at_least"))
    return outcome(reply["status"], reply.get("clash"))


def milliseconds(us: float) -> str:
    return "%.*f ms" % (1 + (us < 10000) + (us < 100), us / 1000)

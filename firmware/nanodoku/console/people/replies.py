"""Replies as a person reads them.

Each function takes a reply and its command's arguments. It prints any grids, and returns the last
line, after which comes the time.
"""

import nanodoku

from ...grid import SYMBOLS, is_classic
from ...parts import late
from ...text import counted, framed, framed_lines, milliseconds, outcome, rated, ruled, size_of
from ..arguments import Progress, is_packed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ... import rules
    from ..commands import Reply
else:
    rules = late("rules")


def plain(reply: "Reply", arguments: "list[str]") -> str:
    return "\n".join(["%s: %s" % (key, reply[key]) for key in sorted(reply) if key != "us"])


def greeting(reply: "Reply", arguments: "list[str]") -> str:
    for kernel, why in reply["passed_over"]:
        print("Passed over the %s kernel: %s." % (kernel, why))
    return "nanodoku %(version)s, %(kernel)s kernel. Type help." % reply


def status(reply: "Reply", arguments: "list[str]") -> str:
    if "budget" in reply:
        return "gave up after %(budget)d guesses; to go on, add a larger budget=N" % reply
    size = 9 if is_packed(arguments[0]) else size_of(arguments[0])
    return outcome(reply["status"], reply.get("clash"), size)


def solution(reply: "Reply", arguments: "list[str]") -> str:
    its_rules = _rules_of(arguments[0])
    if reply["solution"]:
        print(framed(reply["solution"], its_rules))
    if reply["other"]:
        print("or\n" + framed(reply["other"], its_rules))
    return status(reply, arguments)


def deduction(reply: "Reply", arguments: "list[str]") -> str:
    print(reply["status"].upper().replace("_", " "))
    if reply["status"] != "unsolvable":
        print_ruled(reply["candidates"])
    return outcome(reply["status"])


def solutions(reply: "Reply", arguments: "list[str]") -> str:
    if reply["status"] == "gave_up":
        return status(reply, arguments)
    return counted(reply["solutions"], reply.get("at_limit"))


def rating(reply: "Reply", arguments: "list[str]") -> str:
    if reply["status"] != "solved":
        return status(reply, arguments)
    said = rated(reply["level"], reply["rating"], reply["technique"], reply["at_least"])
    if reply["rating"] or reply["technique"]:
        return said
    return said + "; type rate deep for the number"


def step(reply: "Reply", arguments: "list[str]") -> str:
    """The candidates that a hint argues from, and a line for each of its sentences."""
    if reply.get("clash"):
        return status(reply, arguments)
    progress = Progress(*arguments)
    is_argued = reply["placements"] or reply["eliminations"]
    if is_argued and reply["technique"] != "wrong entry" and not progress.as_notes:
        masks = nanodoku.pencil_marks(progress.puzzle, progress.entries, progress.marks)
        print_pencilled(progress.filled(), masks, _rules_of(arguments[0]))
    return str(reply["sentence"]).replace(". ", ".\n")


def new_puzzle(reply: "Reply", arguments: "list[str]") -> str:
    if reply["status"] != "solved":
        return str(reply["reason"])
    puzzle = reply["puzzle"]
    if "candidates" in reply:
        print_pencilled(puzzle, reply["candidates"], None)
    else:
        print(framed(puzzle))
    return "%s\n%s" % (puzzle, origin(reply))


# How each command's reply is shown. Any other's is `plain`: each key with its value.
_SHOWN = {
    "solve": solution,
    "deduce": deduction,
    "count": solutions,
    "rate": rating,
    "hint": step,
    "explain": status,
    "generate": new_puzzle,
    "hello": greeting,
}


def show(verb: str, reply: "Reply", arguments: "list[str]") -> None:
    said = _SHOWN.get(verb, plain)(reply, arguments)
    print("%s  [%s]" % (said, milliseconds(reply["us"])) if "us" in reply else said)


def origin(reply: "Reply") -> str:
    """The seed and the rating of a new puzzle."""
    return "seed %s, %s" % (reply["seed"], rating(reply, [reply["puzzle"]]))


def print_pencilled(digits: str, masks: "Sequence[int]", its_rules: "rules.Rules | None") -> None:
    """A grid whose empty cells show their masks in brackets."""

    def text_of(cell: int) -> str:
        if masks[cell] and digits[cell] == ".":
            return "(%s)" % _symbols_in(masks[cell])
        return digits[cell]

    for line in framed_lines(text_of, its_rules):
        print(line)


def print_ruled(masks: "Sequence[int]") -> None:
    print(ruled([_symbols_in(mask) for mask in masks]))


def _symbols_in(mask: int) -> str:
    return "".join([SYMBOLS[digit] for digit in range(1, len(SYMBOLS)) if mask & (1 << digit)])


def _rules_of(puzzle: str) -> "rules.Rules | None":
    return None if is_packed(puzzle) or is_classic(puzzle) else rules.split(puzzle)[1]

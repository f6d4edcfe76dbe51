"""Replies as a person reads them.

Each function takes a reply and its command's arguments. It prints any grids, and returns the last
line, after which the dialogue puts the time.
"""

import nanodoku

from ..grid import is_classic
from ..text import counted, framed, framed_lines, outcome, rated, ruled, size_of
from .arguments import Progress, is_packed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..rules import Rules
    from .commands import Reply

SYMBOLS = ".123456789ABCDEFG"  # By digit


def plain(reply: "Reply", arguments: "list[str]") -> str:
    return "\n".join(["%s: %s" % (key, reply[key]) for key in sorted(reply) if key != "us"])


def greeting(reply: "Reply", arguments: "list[str]") -> str:
    for kernel, why in reply["passed_over"]:
        print("Passed over the %s kernel: %s." % (kernel, why))
    return "nanodoku %(version)s, %(kernel)s kernel. Type help." % reply


def status(reply: "Reply", arguments: "list[str]") -> str:
    size = 9 if is_packed(arguments[0]) else size_of(arguments[0])
    return outcome(reply["status"], reply.get("clash"), size)


def solution(reply: "Reply", arguments: "list[str]") -> str:
    rules = _rules_of(arguments[0])
    if reply["solution"]:
        print(framed(reply["solution"], rules))
    if reply["other"]:
        print("or\n" + framed(reply["other"], rules))
    return status(reply, arguments)


def deduction(reply: "Reply", arguments: "list[str]") -> str:
    print(reply["status"].upper().replace("_", " "))
    if reply["status"] != "unsolvable":
        print(ruled([symbols_in(mask) for mask in reply["candidates"]]))
    return outcome(reply["status"])


def solutions(reply: "Reply", arguments: "list[str]") -> str:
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


def origin(reply: "Reply") -> str:
    """The seed and the rating of a new puzzle."""
    return "seed %s, %s" % (reply["seed"], rating(reply, [reply["puzzle"]]))


def print_pencilled(digits: str, masks: "Sequence[int]", rules: "Rules | None") -> None:
    """A grid whose empty cells show their masks in brackets."""

    def text_of(cell: int) -> str:
        if masks[cell] and digits[cell] == ".":
            return "(%s)" % symbols_in(masks[cell])
        return digits[cell]

    for line in framed_lines(text_of, rules):
        print(line)


def symbols_in(mask: int) -> str:
    symbols, digit = "", 1
    while mask >> digit:
        if mask & 1 << digit:
            symbols += SYMBOLS[digit]
        digit += 1
    return symbols


def _rules_of(puzzle: str) -> "Rules | None":
    if is_packed(puzzle) or is_classic(puzzle):
        return None
    from ..rules import split

    return split(puzzle)[1]

"""What `help` says. It is loaded only then."""

from ...grid import LEVELS
from ...rules import VARIANTS
from ..commands import COMMANDS

# What only people can type: each command's usage and summary
_FOR_PEOPLE = {
    "play": ("[PUZZLE]", "play a game; play easy makes a new one"),
    "rows": ("SIZE", "take a puzzle of another size, row by row"),
    "help": ("[COMMAND]", "say more about a command"),
}

# What `help COMMAND` adds. A command need have no page.
_PAGES = {
    "solve": (
        "Otherwise it shows two solutions, or names the givens that clash.",
        "It gives up after so many guesses in a row as its budget allows.",
    ),
    "deduce": ("It shows the candidates that are left.",),
    "count": ("It stops at LIMIT, or else at 1000. The budget is as for solve.",),
    "rate": ("With deep, a diabolical puzzle gets a number too.",),
    "hint": (
        "ENTRIES is the grid again, with the digits that you filled in. MARKS is for programs.",
        "With deep, a hard step is argued in full.",
        "In a game, hint follows your moves: hint 1 says only where to look,",
        "hint 2 adds the technique, and apply takes the step.",
    ),
    "explain": ("With deep, the hard steps are argued in full.",),
    "generate": (
        "A level: %s." % ", ".join(LEVELS),
        "A size, from 4x4 to 16x16.",
        "A variant: %s, or several as in x+jigsaw." % ", ".join([row.word for row in VARIANTS]),
        "A symmetry: rotate180, rotate90, mirror, flip or diagonal.",
        "A seed: a number, or text as in seed=2027-01-01.",
        "technique=x-wing is its hardest step, and with practice it starts at that step.",
        "Also: ratings=2.6-3.4, min_clues=30, budget=50.",
        "generate like, or like=PUZZLE, shuffles a puzzle.",
    ),
    "play": (
        "It takes all that generate takes, as in play 6x6 easy.",
        "Then r1c1=1 enters a digit, and r1c1=0 erases it.",
        "mark r1c1 12 toggles marks, and marks fills them all in.",
        "Also: show, undo, redo, check, hint, apply.",
    ),
    "rows": (
        "Digits past 9 are A to G.",
        "A variant goes on one line, with its rules after the cells, as in ...+x.",
    ),
    "hello": ("It also says why a faster kernel does not run.",),
    "help": ("Try help play.",),
}


def page(topic: str = "") -> str:
    if not topic:
        lines = ["Paste a puzzle, as one line or nine rows, with . or 0 for a blank. Or type:"]
        lines += ["  %-39s %s" % _entry(name) for name in sorted(COMMANDS) + sorted(_FOR_PEOPLE)]
        lines.append("Without PUZZLE, a command takes the latest one. Ctrl-C gives the REPL.")
        return "\n".join(lines)
    if topic not in COMMANDS and topic not in _FOR_PEOPLE:
        raise ValueError("there is no such command; type help")
    return "\n  ".join(("%s: %s." % _entry(topic),) + _PAGES.get(topic, ()))


def _entry(name: str) -> "tuple[str, str]":
    """A command as it is typed, and its summary."""
    if name in _FOR_PEOPLE:
        usage, summary = _FOR_PEOPLE[name]
    else:
        command = COMMANDS[name]
        usage, summary = command.usage, command.summary
        if command.takes_puzzle:
            usage = usage.replace("PUZZLE", "[PUZZLE]", 1)
    return (name + " " + usage).strip(), summary

"""What `help` says. It is loaded only then."""

# A command as it is typed, its line in the list, and what `help COMMAND` adds.
_PAGES = """\
solve [PUZZLE]|solve, and prove the solution unique|\
Otherwise it shows two solutions, or names the givens that clash.
deduce [PUZZLE]|solve by deduction alone|It shows the candidates that are left.
count [PUZZLE] [LIMIT]|count the solutions|It stops at LIMIT, or else at 1000.
rate [PUZZLE] [deep]|say how hard it is|With deep, a diabolical puzzle gets a number too.
hint [PUZZLE [ENTRIES]] [deep]|give the next step|\
ENTRIES is 81 characters with the digits that you filled in. With deep, a hard step is argued in
 full. In a game, hint follows your moves: hint 1 says only where to look, hint 2 adds the
 technique, and apply takes the step.
explain [PUZZLE] [deep]|give every step|With deep, the hard steps are argued in full.
generate [LEVEL] [SYMMETRY] [SEED]|make a puzzle|\
LEVEL is beginner, easy, medium, hard or diabolical. SYMMETRY is rotate180, rotate90, mirror, flip
 or diagonal. SEED is a number, or text as in seed=2027-01-01. It also takes ratings=2.6-3.4,
 min_clues=30 and budget=50. generate like, or like=PUZZLE, shuffles a puzzle.
play [PUZZLE]|play a game; play easy makes a new one|\
It takes all that generate takes. Then: r1c1=1 enters a digit, and r1c1=0 erases it.
 mark r1c1 12 toggles marks, and marks fills them all in. Also: show, undo, redo, check, hint.
hello|show the version and the kernel|It also says why a faster kernel does not run.
help [COMMAND]|say more about a command|Try help play."""
_IN_A_GAME = ("mark", "marks", "show", "undo", "redo", "check", "apply")


def page(topic: str = "") -> str:
    rows = [row.split("|") for row in _PAGES.replace("\n ", " ").split("\n")]
    if not topic:
        return "\n".join(
            ["Paste a puzzle, as one line or nine rows, with . or 0 for a blank. Or type:"]
            + ["  %-35s %s" % (usage, summary) for usage, summary, _ in rows]
            + ["Without PUZZLE, a command takes the latest one. Ctrl-C gives the REPL."]
        )
    for usage, summary, more in rows:
        if usage.split()[0] == ("play" if topic in _IN_A_GAME else topic):
            return "%s: %s.\n  %s" % (usage, summary, more.replace(". ", ".\n  "))
    raise ValueError("there is no such command; type help")

"""The console's side for people: docs/console.md."""

from .commands import COMMANDS, execute
from .grid import digits, parse
from .text import framed, milliseconds, ruled, verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .commands import Reply

BUILT_IN = ".5.3....9..81..........6.1.4.3..9.7.8.....5..6.5..4.2......7.3...12......2.9....4"

_HELP = """Paste a puzzle, as one line or nine rows, with . or 0 for a blank. Or type:
  solve [PUZZLE]           solve, and prove the solution unique
  deduce [PUZZLE]          solve by deduction alone
  count [PUZZLE] [LIMIT]   count the solutions
  rate [PUZZLE]            say how hard it is
  hint [PUZZLE [ENTRIES]]  give the next step
  explain [PUZZLE]         give every step
  generate [LEVEL] [SYMMETRY] [SEED] [ratings=2.6-3.4] [min_clues=30]
  generate like[=PUZZLE]   shuffle a puzzle
Without PUZZLE, a command takes the latest one. Ctrl-C gives the REPL."""


class Dialogue:
    def __init__(self) -> None:
        self.puzzle = BUILT_IN
        self.rows: list[str] = []

    def greet(self) -> None:
        """Solve the built-in puzzle, and print it as the Arduino sketch does."""
        print(ruled([digits(mask) for mask in parse(BUILT_IN)]))
        _show_deduction(execute(["deduce", BUILT_IN], print))
        self.hear("hello")

    def hear(self, line: "str | None") -> None:
        """Act on one line, or on None for a line that was too long, and prompt for the next."""
        try:
            if line is None:
                self.rows = []
                raise ValueError("that line is too long")
            self._act(line)
        except ValueError as error:
            print("error: %s" % error)
        print("row %d> " % (len(self.rows) + 1) if self.rows else "sudoku> ", end="")

    def _act(self, line: str) -> None:
        words = line.lower().split()
        cells = "".join(c for c in line if c not in " |+-=*,").replace("_", ".")
        known = sum(c in ".0123456789" for c in cells)
        if not cells:
            if not words and len(self.rows) % 3:  # Between bands, an empty line is just layout.
                self.rows = []
            return
        if 6 < known <= len(cells) < 12 and words[0] not in COMMANDS:
            self._add_row(cells, known)
            return
        self.rows = []
        if words[0] == "help":
            print(_HELP)
        elif words[0] in COMMANDS:
            self._run(words)
        elif 2 * known > len(cells):
            parse(cells)
            self._run(["solve", cells])
        else:
            raise ValueError("unknown command; type help")

    def _add_row(self, cells: str, known: int) -> None:
        # A bad row keeps its place, or the rest of a paste would start the next puzzle.
        good = known == len(cells) == 9
        self.rows.append(cells if good else "")
        number, puzzle = len(self.rows), "".join(self.rows)
        if number == 9:
            self.rows = []
        if not good:
            raise ValueError("row %d is not 9 cells; an empty line starts afresh" % number)
        if len(puzzle) == 81:
            self._run(["solve", puzzle])

    def _run(self, words: "list[str]") -> None:
        takes_puzzle = COMMANDS[words[0]][1]
        if takes_puzzle and (len(words) == 1 or words[0] == "count" and len(words[1]) < 10):
            words.insert(1, self.puzzle)
        words = ["like=" + self.puzzle if word == "like" else word for word in words]
        reply = execute(words, lambda step: print(step["sentence"]))
        if "error" in reply:
            raise ValueError(reply["error"])
        self.puzzle = words[1] if takes_puzzle else reply.get("puzzle", self.puzzle)
        _show(reply)


def _show(reply: "Reply") -> None:
    if "version" in reply:
        print("nanodoku %(version)s, %(kernel)s kernel. Type help." % reply)
        return
    said = reply.get("sentence") or reply.get("reason") or verdict(reply)
    if "candidates" in reply:
        _show_deduction(reply)
    elif "seed" in reply:
        print(framed(reply["puzzle"]))
        said = "%s\nseed %d, %s" % (reply["puzzle"], reply["seed"], said)
    elif reply.get("solution"):
        print(framed(reply["solution"]))
        if reply["other"]:
            print("or\n" + framed(reply["other"]))
    print("%s  [%s]" % (said, milliseconds(reply["us"])))


def _show_deduction(reply: "Reply") -> None:
    print(reply["status"].upper().replace("_", " "))
    if reply["status"] != "unsolvable":
        print(ruled([digits(mask) for mask in reply["candidates"]]))

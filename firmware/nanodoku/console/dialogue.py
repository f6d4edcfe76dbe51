"""The console's side for people: docs/console.md."""

from ..grid import digits, parse
from ..text import counted, framed, milliseconds, outcome, rated, ruled
from .commands import COMMANDS, execute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .commands import Reply

BUILT_IN = ".5.3....9..81..........6.1.4.3..9.7.8.....5..6.5..4.2......7.3...12......2.9....4"

_CELLS = ".0123456789"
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
        self.empty_lines = 0

    def greet(self) -> None:
        """Solve the built-in puzzle, and print it as the Arduino sketch does."""
        print(ruled([digits(mask) for mask in parse(BUILT_IN)]))
        _deduction(execute(["deduce", BUILT_IN], print))
        self.hear(b"hello")

    def hear(self, line: "bytes | None") -> None:
        """Act on one line, or on None for a line that was too long, and prompt for the next."""
        try:
            if line is None:
                self.rows = []
                raise ValueError("that line is too long")
            self._act(line.decode().lower())
        except UnicodeError:
            print("error: that is not text")
        except ValueError as error:
            print("error: %s" % error)
        print("row %d> " % (len(self.rows) + 1) if self.rows else "sudoku> ", end="")

    def _act(self, line: str) -> None:
        words, cells = line.split(), _cells(line)
        known = sum(c in _CELLS for c in cells)
        self.empty_lines = 0 if words else self.empty_lines + 1
        if self.empty_lines > 1:  # One is just layout.
            self._drop_rows()
        if not cells or "--" in line and not cells.strip(".'`"):  # Or a rule
            return
        if words[0] in COMMANDS or 2 * known <= len(cells):
            self._drop_rows()
            if words[0] == "help":
                print(_HELP)
            elif words[0] in COMMANDS:
                self._run(words)
            else:
                raise ValueError("unknown command; type help")
        elif len(cells) < 20 and (self.rows or known > 4):
            self._add_row(cells if known == len(cells) == 9 else "")
        else:
            self._drop_rows()
            self._run(["solve", cells])

    def _drop_rows(self) -> None:
        if self.rows:
            print("The unfinished puzzle is dropped.")
        self.rows = []

    def _add_row(self, row: str) -> None:
        # A bad row keeps its place, or the rest of a paste would start the next puzzle.
        self.rows.append(row)
        number, puzzle = len(self.rows), "".join(self.rows)
        if number == 9:
            self.rows = []
        if not row:
            raise ValueError("row %d is not 9 cells; two empty lines start afresh" % number)
        if len(puzzle) == 81:
            self._run(["solve", puzzle])

    def _run(self, words: "list[str]") -> None:
        _, takes_puzzle, most = COMMANDS[words[0]]
        if takes_puzzle and (len(words) == 1 or words[0] == "count" and len(words[1]) < 20):
            words.insert(1, self.puzzle)
        elif takes_puzzle:
            words[1:] = (
                [_cells("".join(words[1:]))] if most == 1 else [_cells(w) for w in words[1:]]
            )
        words = ["like=" + self.puzzle if word == "like" else word for word in words]
        reply = execute(words, lambda step: print(step["sentence"]))
        if "error" in reply:
            raise ValueError(reply["error"])
        self.puzzle = words[1] if takes_puzzle else reply.get("puzzle", self.puzzle)
        said = _SHOW[words[0]](reply)
        print(said + ("  [%s]" % milliseconds(reply["us"]) if "us" in reply else ""))


def _cells(line: str) -> str:
    """A line without its spaces and frames, and with a dot for each blank."""
    line = line.replace("_", ".").replace("·", ".")
    return "".join(c for c in line if c not in " |+-=*,:!" and not "─" <= c <= "╿")


def _hello(reply: "Reply") -> str:
    for kernel, why in reply["passed_over"]:
        print("Passed over the %s kernel: %s." % (kernel, why))
    return "nanodoku %(version)s, %(kernel)s kernel. Type help." % reply


def _outcome(reply: "Reply") -> str:
    return outcome(reply["status"], reply.get("clash"))


def _solution(reply: "Reply") -> str:
    if reply["solution"]:
        print("\nor\n".join(framed(reply[key]) for key in ("solution", "other") if reply[key]))
    return _outcome(reply)


def _deduction(reply: "Reply") -> str:
    print(reply["status"].upper().replace("_", " "))
    if reply["status"] != "unsolvable":
        print(ruled([digits(mask) for mask in reply["candidates"]]))
    return outcome(reply["status"])


def _rating(reply: "Reply") -> str:
    if reply["status"] != "solved":
        return _outcome(reply)
    return rated(reply["level"], reply["rating"], reply["technique"])


def _made(reply: "Reply") -> str:
    if reply["status"] != "solved":
        return str(reply["reason"])
    print(framed(reply["puzzle"]))
    return "%(puzzle)s\nseed %(seed)s, " % reply + _rating(reply)


# For each command, what prints its reply's grids and gives its last line.
_SHOW: "dict[str, Callable[[Reply], str]]" = {
    "hello": _hello,
    "solve": _solution,
    "deduce": _deduction,
    "count": lambda reply: counted(reply["solutions"], reply.get("at_limit")),
    "rate": _rating,
    "hint": lambda reply: _outcome(reply) if reply.get("clash") else reply["sentence"],
    "explain": _outcome,
    "generate": _made,
}

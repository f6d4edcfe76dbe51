"""The console's side for people: docs/console.md."""

from ..grid import digits, parse
from ..text import counted, framed, milliseconds, outcome, rated, ruled
from .commands import COMMANDS, excuse, execute
from .entry import CELLS, Rows, cells, fault, is_rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..game import Game
    from .commands import Reply

BUILT_IN = ".5.3....9..81..........6.1.4.3..9.7.8.....5..6.5..4.2......7.3...12......2.9....4"

_GAME_WORDS = ("mark", "marks", "show", "undo", "redo", "check", "apply")


class Dialogue:
    def __init__(self) -> None:
        self.puzzle = BUILT_IN  # The latest. Empty if that could not be read, or made.
        self.entry = Rows()
        self.game: Game | None = None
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
                self.puzzle = ""
                self.entry.rows += [None] * bool(self.entry.rows)
                raise ValueError("that line is too long")
            self._act(_text(line))
        except (ValueError, ImportError, MemoryError) as error:
            print("error: " + excuse(error))
        rows = self.entry.rows
        print("row %d> " % (len(rows) + 1) if rows or self.entry.bad else "sudoku> ", end="")

    def _act(self, typed: str) -> None:
        line = typed.lower()
        words, found = line.split(), cells(line)
        self.empty_lines = 0 if words else self.empty_lines + 1
        if self.empty_lines > 1:  # One is just layout.
            self._drop_rows()
        verb, known = "".join(words[:1]), sum(c in CELLS for c in found)
        begun, mostly = self.entry.rows or self.entry.bad, 2 * known > len(found)
        if is_rule(line):
            self._take(self.entry.rule(line))
        elif verb == "help":
            from .manual import page

            print(page("".join(words[1:])))
        elif verb in _GAME_WORDS or verb[:1] == "r" and verb[1:2].isdigit() or self._ours(words):
            self._move(words)
        elif verb in COMMANDS or verb == "play":
            self._drop_rows()
            # Only a seed keeps its case.
            words = [a[:5] + b[5:] if a[:5] == "seed=" else a for a, b in zip(words, typed.split())]
            (self._play if verb == "play" else self._run)(words)
        elif len(found) >= 20 and mostly and not (begun and len(found) < 41):
            self._drop_rows()
            self._run(["solve", line])
        elif mostly and (begun or known > 4) or begun and len(found) > 6:
            self.puzzle = ""
            self._take(self.entry.add(line))
        elif found:
            if mostly or len(found) >= 20:  # It may have been meant for a puzzle.
                self.puzzle = ""
            raise ValueError("unknown command; type help")

    def _take(self, puzzle: "str | None") -> None:
        if puzzle:
            self._run(["solve", puzzle])

    def _drop_rows(self) -> None:
        if self.entry.rows:
            print("The unfinished puzzle is dropped.")
        self.entry = Rows()

    def _latest(self) -> str:
        if not self.puzzle:
            raise ValueError("there is no puzzle, since the last one failed; enter it again")
        return self.puzzle

    def _run(self, words: "list[str]") -> None:
        reply = self._execute(words)
        said = _SHOW[words[0]](reply)
        print(said + ("  [%s]" % milliseconds(reply["us"]) if "us" in reply else ""))

    def _execute(self, words: "list[str]") -> "Reply":
        """The reply to a command, whose puzzle becomes the latest."""
        verb, deep = words[0], words[1:][-1:] == ["deep"]
        _, takes_puzzle, most = COMMANDS[verb]
        arguments = words[1 : len(words) - deep]
        if verb == "generate":
            arguments = ["like=" + self._latest() if w == "like" else w for w in arguments]
            self.puzzle = ""
        elif takes_puzzle and (not arguments or verb == "count" and len(arguments[0]) < 20):
            arguments.insert(0, self._latest())
        elif takes_puzzle:
            self.puzzle = ""
            arguments = [cells(w) for w in (["".join(arguments)] if most == 1 else arguments)]
            why = fault(arguments[0], 81)
            if why and len(arguments[0]) != 162:  # Or a packed grid
                raise ValueError("the puzzle " + why)
        reply = execute([verb] + arguments + ["deep"] * deep, lambda step: print(step["sentence"]))
        if "error" in reply:
            raise ValueError(reply["error"])
        self.puzzle = arguments[0] if takes_puzzle else reply.get("puzzle", self.puzzle)
        return reply

    def _play(self, words: "list[str]") -> None:
        from ..game import Game
        from .playing import HELP

        rest = "".join(words[1:])
        if rest and sum(c in CELLS for c in cells(rest)) > 40 and "=" not in rest:
            self._execute(["solve", rest])
        elif rest:
            made = self._execute(["generate"] + words[1:])
            if not self.puzzle:
                raise ValueError(made["reason"])
            print("seed %(seed)s, " % made + _rating(made))
        if rest or not self._ours(["hint"]):
            self.game = Game(self._latest())
        self._move(["show"])
        print(HELP)

    def _ours(self, words: "list[str]") -> bool:
        """Whether this asks for a hint in the game, and not on another puzzle."""
        wanted = words[:1] == ["hint"] and len("".join(words)) < 20
        game = self.game
        return wanted and game is not None and game.puzzle == self.puzzle.replace("0", ".")

    def _move(self, words: "list[str]") -> None:
        if not self.game:
            raise ValueError("there is no game; type play")
        from .playing import act

        self._drop_rows()
        self.puzzle = self.game.puzzle
        act(self.game, words)


def _text(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeError:  # Such a line may still be a row, and must keep its place.
        return bytes(byte if byte < 128 else 63 for byte in line).decode()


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
    said = rated(reply["level"], reply["rating"], reply["technique"], reply.get("at_least"))
    return said if reply["rating"] else said + "; type rate deep for the number"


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

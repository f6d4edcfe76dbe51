"""The console's side for people: docs/console.md."""

from ..grid import const, parse
from ..text import milliseconds, ruled
from . import entry, replies
from .arguments import is_packed, position_word, puzzle_in
from .commands import COMMANDS, FAILURES, excuse, execute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..game import Game
    from .commands import Command, Reply

BUILT_IN = ".5.3....9..81..........6.1.4.3..9.7.8.....5..6.5..4.2......7.3...12......2.9....4"

GAME_WORDS = ("mark", "marks", "show", "undo", "redo", "check", "apply")

# What a line of so many cells is meant to be, though it may have a slip
_ROW_FROM = const(5)
_SMALL_PUZZLE_FROM = const(16)
_PUZZLE_FROM = const(20)
_SURELY_PUZZLE_FROM = const(41)  # Fewer may be some rows that ran together.


class Dialogue:
    def __init__(self) -> None:
        self._puzzle = BUILT_IN  # The latest. Empty if that could not be read, or made.
        self._entry = entry.Rows()
        self._game: Game | None = None
        self._empty_lines = 0

    def greet(self) -> None:
        """Solve the built-in puzzle, and print it as the Arduino sketch does."""
        print(ruled([replies.symbols_in(mask) for mask in parse(BUILT_IN)]))
        replies.deduction(execute(["deduce", BUILT_IN], print), [BUILT_IN])
        self.hear(b"hello")

    def hear(self, line: "bytes | None") -> None:
        """Act on one line, or on None for a line that was too long, and prompt for the next."""
        try:
            if line is None:
                self._puzzle = ""
                self._entry.lose_row()
                raise ValueError("that line is too long")
            self._act(_decoded(line))
        except FAILURES as error:
            print("error: " + excuse(error))
        if self._entry.begun():
            print("row %d> " % (len(self._entry.rows) + 1), end="")
        else:
            print("sudoku> ", end="")

    def _act(self, line: str) -> None:
        words = [_folded(word) for word in line.split()]
        if not words:
            self._empty_lines += 1
            if self._empty_lines > 1:  # One is just layout.
                self._drop_rows()
            return
        self._empty_lines = 0
        verb = words[0]
        if verb == "help":
            from .manual import page

            print(page("".join(words[1:])))
        elif self._is_for_game(words):
            self._move(words)
        elif verb == "play":
            self._drop_rows()
            self._play(words[1:])
        elif verb == "rows":
            self._expect_rows("".join(words[1:]))
        elif verb in COMMANDS:
            self._drop_rows()
            self._run(verb, words[1:])
        else:
            self._take_cells(" ".join(words))

    def _take_cells(self, line: str) -> None:
        """A line that is no command: a rule, a whole puzzle, a row, or junk."""
        rows = self._entry
        found = entry.cells(line, rows.size)
        known = entry.count_cells(found, rows.size)
        mostly_cells = 2 * known > len(found)
        if rows.begun():
            is_puzzle = mostly_cells and len(found) >= min(_SURELY_PUZZLE_FROM, rows.size**2)
            is_row = mostly_cells or len(found) >= rows.size - 2
        else:
            is_puzzle = (mostly_cells and len(found) >= _PUZZLE_FROM) or entry.is_small_puzzle(
                found
            )
            is_row = mostly_cells and (known >= _ROW_FROM or known == len(found) == 4)

        if entry.is_rule(line, rows.size):
            self._solve_rows(rows.rule(line))
        elif is_puzzle or entry.split_rules(line)[1]:
            self._drop_rows()
            self._run("solve", [line])
        elif is_row:
            self._puzzle = ""
            self._solve_rows(rows.add(line))
        elif found:
            if mostly_cells or len(found) >= _PUZZLE_FROM:  # It may have been meant for a puzzle.
                self._puzzle = ""
            raise ValueError("unknown command; type help")

    def _expect_rows(self, size: str) -> None:
        if not size.isdigit() or int(size) not in entry.SIZES:
            raise ValueError("rows takes a size: " + ", ".join(map(str, entry.SIZES)))
        self._drop_rows()
        self._entry = entry.Rows(int(size))

    def _solve_rows(self, puzzle: "str | None") -> None:
        if puzzle:
            self._drop_rows()
            self._run("solve", [puzzle])

    def _drop_rows(self) -> None:
        if self._entry.rows:
            print("The unfinished puzzle is dropped.")
        self._entry = entry.Rows()

    def _latest(self) -> str:
        if not self._puzzle:
            raise ValueError("there is no puzzle, since the last one failed; enter it again")
        return self._puzzle

    def _run(self, verb: str, words: "list[str]") -> None:
        reply, arguments = self._execute(verb, words)
        said = COMMANDS[verb].show(reply, arguments)
        print("%s  [%s]" % (said, milliseconds(reply["us"])) if "us" in reply else said)

    def _execute(self, verb: str, words: "list[str]") -> "tuple[Reply, list[str]]":
        """A command's reply, and the arguments that it got. Its puzzle becomes the latest."""
        command = COMMANDS[verb]
        deep = ["deep"] if command.takes_deep and words[-1:] == ["deep"] else []
        arguments = words[: len(words) - len(deep)]
        if command.takes_puzzle:
            arguments = self._with_puzzle(command, arguments)
        elif verb == "generate":
            arguments = ["like=" + self._latest() if word == "like" else word for word in arguments]
            self._puzzle = ""
        reply = execute([verb] + arguments + deep, _print_part)
        if "error" in reply:
            raise ValueError(reply["error"])
        if command.takes_puzzle:
            self._puzzle = arguments[0]
        elif "puzzle" in reply and "candidates" in reply:
            self._puzzle = position_word(reply["puzzle"], reply["candidates"])
        elif "puzzle" in reply:
            self._puzzle = reply["puzzle"]
        return reply, arguments

    def _with_puzzle(self, command: "Command", words: "list[str]") -> "list[str]":
        """The arguments, starting with the puzzle that was typed, or else with the latest."""
        if len(words) > command.most or len(words) == command.most == 1:  # It may have spaces.
            words = ["".join(words)]
        elif not words or len(words[0]) < _SMALL_PUZZLE_FROM:
            return [self._latest()] + words
        self._puzzle = ""
        arguments = [words[0] if is_packed(words[0]) else entry.puzzle_on(words[0])]
        for word in words[1:]:
            may_be_entries = len(word) >= _SMALL_PUZZLE_FROM and "=" not in word
            arguments.append(entry.cells(word) if may_be_entries else word)
        return arguments

    def _play(self, words: "list[str]") -> None:
        from ..game import Game
        from .playing import HELP

        if _is_puzzle("".join(words)):
            self._execute("solve", words)
        elif words:
            reply, _ = self._execute("generate", words)
            if reply["status"] != "solved":
                raise ValueError(reply["reason"])
            print(replies.origin(reply))
        if words or not self._game_has_latest():
            self._game = Game(puzzle_in(self._latest()))
        self._move(["show"])
        print(HELP)

    def _is_for_game(self, words: "list[str]") -> bool:
        verb = words[0]
        if verb == "hint":
            names_puzzle = len("".join(words[1:])) >= _SMALL_PUZZLE_FROM
            return self._game_has_latest() and not names_puzzle
        starts_with_cell = verb[0] == "r" and verb[1:2].isdigit()
        return starts_with_cell or verb in GAME_WORDS

    def _game_has_latest(self) -> bool:
        if not self._game:
            return False
        return (
            self._puzzle == self._game.puzzle or self._puzzle.replace("0", ".") == self._game.puzzle
        )

    def _move(self, words: "list[str]") -> None:
        if not self._game:
            raise ValueError("there is no game; type play")
        from .playing import act

        self._drop_rows()
        self._puzzle = self._game.puzzle
        act(self._game, words)


def _decoded(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeError:  # Such a line may still be a row, and must keep its place.
        return "".join([chr(byte) if byte < 128 else "?" for byte in line])


def _folded(word: str) -> str:
    """In lower case, but for a seed and for the labels of regions and cages."""
    lower = word.lower()
    if "=" in word and (lower.startswith("seed=") or "+" in word):
        value_at = word.index("=")
        return word[:value_at].lower() + word[value_at:]
    return lower


def _is_puzzle(text: str) -> bool:
    """Whether `play` is followed by a puzzle, and not by the options for a new one."""
    if "=" in text.split("+")[0]:
        return False
    found, rules = entry.split_rules(text)
    known = entry.count_cells(found)
    if rules:
        return 2 * known > len(found)
    return known >= _SURELY_PUZZLE_FROM or entry.is_small_puzzle(found)


def _print_part(part: "Reply") -> None:
    print(part.get("sentence") or replies.plain(part, []))

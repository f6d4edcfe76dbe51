"""Says what each typed line is for, and hands it on."""

from ...grid import const, parse
from ...parts import late
from ..commands import COMMANDS, FAILURES, excuse, execute, since, ticks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ... import compact
    from ..session import Session
    from . import asking, entry, manual, playing, replies
else:
    compact = late("compact")
    asking, entry = late("console.people.asking"), late("console.people.entry")
    manual, playing = late("console.people.manual"), late("console.people.playing")
    replies = late("console.people.replies")

_GAME_WORDS = ("mark", "marks", "show", "undo", "redo", "check", "apply")
_PAUSE_US = const(1000000)  # A pasted line comes sooner, and a typed row later.


def greet(session: "Session") -> None:
    """Solve the built-in puzzle, and print it as the Arduino sketch does."""
    puzzle = session.puzzle = compact.BUILT_IN
    replies.print_ruled(parse(puzzle))
    reply = execute(["deduce", puzzle], print)
    replies.deduction(reply, [puzzle])
    hear(session, b"hello")


def hear(session: "Session", line: "bytes | None") -> None:
    """Act on one line, or on None for a line that was too long, and prompt for the next."""
    try:
        if line is None:
            session.puzzle = ""
            if session.rows:
                session.rows.lose_row()
            raise ValueError("that line is too long")
        words = [_folded(word) for word in _decoded(line).split()]
        session.empty_lines = 0 if words else session.empty_lines + 1
        if words:
            _act(session, words)
        elif session.empty_lines > 1:  # One is just layout.
            session.drop_rows()
    except FAILURES as error:
        print("error: " + excuse(error))
    if session.rows and session.rows.begun():
        print("row %d> " % (len(session.rows.rows) + 1), end="")
    else:
        print("sudoku> ", end="")
    session.prompted = ticks()


def _act(session: "Session", words: "list[str]") -> None:
    verb, rest = words[0], "".join(words[1:])
    is_move = verb in _GAME_WORDS or (verb[0] == "r" and verb[1:2].isdigit())
    is_hint_in_game = verb == "hint" and len(rest) < entry.SMALLEST_PUZZLE
    if verb == "help":
        print(manual.page("play" if rest in _GAME_WORDS else rest))
    elif is_move or (is_hint_in_game and session.game_has_latest()):
        playing.act(session, words)
    elif verb == "play":
        session.drop_rows()
        playing.start(session, words[1:])
    elif verb == "rows":
        if not rest.isdigit() or int(rest) not in entry.SIZES:
            raise ValueError("rows takes a size: " + ", ".join(map(str, entry.SIZES)))
        session.drop_rows()
        session.rows = entry.Rows(int(rest))
    elif verb in COMMANDS:
        asking.run(session, verb, words[1:])
    else:
        _take_cells(session, " ".join(words))


def _take_cells(session: "Session", line: str) -> None:
    rows = session.rows or entry.Rows()
    kind = entry.kind_of(line, rows)
    if kind in ("row", "spoilt"):  # No command may now fall back on the puzzle before.
        session.puzzle = ""
    if kind in ("spoilt", "junk"):
        raise ValueError("unknown command; type help")
    if kind in ("rule", "row"):
        session.rows = rows
        typed = since(session.prompted) > _PAUSE_US
        puzzle = rows.rule(line, typed) if kind == "rule" else rows.add(line, typed)
        if puzzle:
            asking.run(session, "solve", [puzzle])
    elif kind == "puzzle":
        asking.run(session, "solve", [line])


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

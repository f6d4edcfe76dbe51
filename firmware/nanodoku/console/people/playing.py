"""A game at the console. It is loaded only when someone plays."""

from ...grid import SYMBOLS, cell_name
from ...parts import late, release
from ..arguments import puzzle_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...game import Game, degrees
    from ...game.advice import GameHint
    from ..session import Session
    from . import asking, entry, replies
else:
    degrees = late("game.degrees")
    asking, entry = late("console.people.asking"), late("console.people.entry")
    replies = late("console.people.replies")

_HELP = "r1c1=1 enters a digit. Also: mark r1c1 12, marks, undo, redo, check, hint. See help play."


def start(session: "Session", words: "list[str]") -> None:
    """`play`, with a puzzle, with the options for a new one, or with nothing for the latest."""
    if entry.is_puzzle_to_play("".join(words)):
        asking.ask(session, "solve", words)
    elif words:
        reply, _ = asking.ask(session, "generate", words)
        if reply["status"] != "solved":
            raise ValueError(reply["reason"])
        print(replies.origin(reply))
    if words or not session.game_has_latest():
        session.with_room(session.start_game, puzzle_in(session.latest()))
    act(session, ["show"])
    print(_HELP)


def act(session: "Session", words: "list[str]") -> None:
    """Do what a line of the player's says, and print what comes of it."""
    session.with_room(session.resume_game)
    session.drop_rows()
    if words[0] in ("hint", "apply"):
        _hint(session, "".join(words[1:]), words[0] == "apply")
    elif words == ["check"]:
        game = session.resume_game()
        print("Wrong: %s." % (_names(game, game.mistakes()) or "nothing so far"))
    else:
        _move(session.resume_game(), words[0], words[1:])
        session.with_room(_show, session)


def _move(game: "Game", verb: str, arguments: "list[str]") -> None:
    if verb == "mark":
        _mark(game, arguments)
    elif verb[1].isdigit():
        _enter(game, verb + "".join(arguments))
    elif arguments:
        raise ValueError("%s takes no arguments" % verb)
    elif verb == "marks":
        game.fill_marks()
    elif (verb == "undo" and not game.undo()) or (verb == "redo" and not game.redo()):
        raise ValueError("there is nothing to " + verb)


def _show(session: "Session") -> None:
    """The grid, with any marks in brackets."""
    game = session.resume_game()
    replies.print_pencilled(game.digits, game.marks, game.rules)
    conflicts = game.conflicts()
    if conflicts:
        print("Conflicts: %s." % _names(game, conflicts))
    elif game.solved:
        print("Solved!")


def _hint(session: "Session", options: str, apply: bool) -> None:
    degree = options.replace("deep", "") or "3"
    if degree not in ("1", "2", "3"):
        raise ValueError("in a game: hint [1|2|3] [deep], or apply [deep]")
    digits = session.resume_game().digits
    job = session.with_room(_finished_hint, session, "deep" in options)
    step = job.result
    candidates = degree == "3" and not apply and session.with_room(job.candidates)
    if candidates:
        session.with_room(replies.print_pencilled, digits, candidates, step.rules)
    print(session.with_room(degrees.sentence, step, int(degree)))
    if apply:
        session.with_room(session.resume_game).apply(step)
        session.with_room(_show, session)
    elif candidates and not step.placements:
        print("Type apply to strike that, and later hints will build on it.")


def _finished_hint(session: "Session", deep: bool) -> "GameHint":
    """A small board has no room for a Game while it looks for the step."""
    job = session.resume_game().hint_job(deep)
    session.put_game_away()
    release("game", "search")
    job.finish()
    return job


def _enter(game: "Game", move: str) -> None:
    parts = move.split("=")
    cell = _cell(game, parts[0])
    if len(parts) != 2:
        raise ValueError("a move is r1c1=1, or r1c1=0 to erase")
    game.enter(cell, 0 if parts[1] in ("", ".", "0") else _digit(game, parts[1]))


def _mark(game: "Game", words: "list[str]") -> None:
    if len(words) < 2:
        raise ValueError("give a cell and its marks, as in mark r1c1 12")
    cell = _cell(game, words[0])
    digits = {_digit(game, symbol) for symbol in "".join(words[1:])}
    for digit in sorted(digits):
        game.mark(cell, digit)


def _cell(game: "Game", name: str) -> int:
    size = game.size
    numbers = name[1:].split("c")
    if name.startswith("r") and len(numbers) == 2 and all(part.isdigit() for part in numbers):
        row, column = int(numbers[0]), int(numbers[1])
        if 1 <= row <= size and 1 <= column <= size:
            return (row - 1) * size + column - 1
    raise ValueError("the cells are r1c1 to r%dc%d" % (size, size))


def _digit(game: "Game", symbol: str) -> int:
    symbols = SYMBOLS[1 : game.size + 1]
    if len(symbol) != 1 or symbol.upper() not in symbols:
        raise ValueError("the digits are " + symbols)
    return symbols.index(symbol.upper()) + 1


def _names(game: "Game", cells: "list[int]") -> str:
    return ", ".join([cell_name(cell, game.size) for cell in cells])

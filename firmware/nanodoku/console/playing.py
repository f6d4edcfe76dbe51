"""A game at the console. It is loaded only when someone plays."""

from ..game import Game
from ..grid import digits, name
from ..text import framed

HELP = "r1c1=1 enters a digit. Also: mark r1c1 12, marks, undo, redo, check, hint. See help play."


def act(game: Game, words: "list[str]") -> None:
    """Do what a line of the player's says, and print what comes of it."""
    verb, rest = words[0], "".join(words[1:])
    if verb in ("hint", "apply"):
        from ..game.degrees import sentence

        degree = rest.replace("deep", "") or "3"
        if degree not in ("1", "2", "3"):
            raise ValueError("in a game: hint [1|2|3] [deep], or apply [deep]")
        step = game.hint("deep" in rest)
        print(sentence(step, int(degree)))
        if verb == "hint":
            return
        game.apply(step)
    elif verb == "mark":
        cell, marks = _cell(rest), rest[4:]
        if not marks or marks.strip("123456789"):
            raise ValueError("marks are digits from 1 to 9, as in mark r1c1 12")
        for digit in sorted(set(marks)):
            game.mark(cell, int(digit))
    elif verb not in ("marks", "undo", "redo", "check", "show"):
        cell, digit = _cell(verb + rest), (verb + rest)[4:]
        if digit[:1] != "=" or len(digit) > 2 or digit[1:] not in ".0123456789":
            raise ValueError("a move is r1c1=1, or r1c1=0 to erase")
        game.enter(cell, int(digit.strip("=.") or 0))
    elif rest:
        raise ValueError("%s takes no arguments" % verb)
    elif verb == "check":
        print("Wrong: %s." % (_names(game.mistakes()) or "nothing so far"))
        return
    elif verb == "marks":
        game.fill_marks()
    elif verb != "show" and not getattr(game, verb)():
        raise ValueError("there is nothing to " + verb)
    show(game)


def show(game: Game) -> None:
    """The grid, with any marks in brackets."""
    cells = ["(%s)" % digits(mask) if mask else c for c, mask in zip(game.digits, game.marks)]
    widths = [max(len(cells[cell]) for cell in range(column, 81, 9)) for column in range(9)]
    print(framed([cells[at] + " " * (widths[at % 9] - len(cells[at])) for at in range(81)]))
    conflicts = game.conflicts()
    if conflicts:
        print("Conflicts: %s." % _names(conflicts))
    elif game.solved:
        print("Solved!")


def _cell(text: str) -> int:
    for cell in range(81):
        if text[:4] == name(cell):
            return cell
    raise ValueError("the cells are r1c1 to r9c9")


def _names(cells: "list[int]") -> str:
    return ", ".join(map(name, cells))

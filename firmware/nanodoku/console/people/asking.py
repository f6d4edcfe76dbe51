"""Runs a command for a person, who may leave its puzzle out or write it loosely."""

from ...parts import late
from ..arguments import is_packed, position_word
from ..commands import COMMANDS, execute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..commands import Command, Reply
    from ..session import Session
    from . import entry, replies
else:
    entry, replies = late("console.people.entry"), late("console.people.replies")


def run(session: "Session", verb: str, words: "list[str]") -> None:
    """Print the reply, and its time."""
    session.drop_rows()
    reply, arguments = ask(session, verb, words)
    session.with_room(replies.show, verb, reply, arguments)


def ask(session: "Session", verb: str, words: "list[str]") -> "tuple[Reply, list[str]]":
    """A command's reply, and the arguments that it got. Its puzzle becomes the latest."""
    session.put_game_away()
    command = COMMANDS[verb]
    arguments, _ = command.split(words)
    named = words[len(arguments) :]
    if command.takes_puzzle:
        arguments = _with_puzzle(session, command, arguments)
    elif verb == "generate":
        arguments = ["like=" + session.latest() if word == "like" else word for word in arguments]
        session.puzzle = ""
    reply = execute([verb] + arguments + named, _print_part)
    session.begin()
    if "error" in reply:
        raise ValueError(reply["error"])
    if command.takes_puzzle:
        session.puzzle = arguments[0]
    elif "puzzle" in reply and "candidates" in reply:
        session.puzzle = position_word(reply["puzzle"], reply["candidates"])
    elif "puzzle" in reply:
        session.puzzle = reply["puzzle"]
    return reply, arguments


def _with_puzzle(session: "Session", command: "Command", words: "list[str]") -> "list[str]":
    """The arguments, starting with the puzzle that was typed, or else with the latest."""
    if len(words) > command.most or len(words) == command.most == 1:  # It may have spaces.
        words = ["".join(words)]
    elif not words or len(words[0]) < entry.SMALLEST_PUZZLE:
        return [session.latest()] + words
    session.puzzle = ""
    arguments = [words[0] if is_packed(words[0]) else entry.puzzle_on(words[0])]
    for word in words[1:]:
        may_be_entries = len(word) >= entry.SMALLEST_PUZZLE and "=" not in word
        arguments.append(entry.cells(word) if may_be_entries else word)
    return arguments


def _print_part(part: "Reply") -> None:
    print(part.get("sentence") or replies.plain(part, []))

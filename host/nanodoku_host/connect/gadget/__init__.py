"""The host's side of a simulated gadget: it gets the display's pictures, and gives the keys.

firmware/standins runs on the board in place of the drivers. It sends lines of JSON, each after a
MARK. screen.py has those about the picture, and these are the rest:

    {"button": "a", "label": "X"}     the gadget has this button; or has not, if the label is null
    {"reset": true}                   start again
    {"resting": true}                 is there a key?

The last waits for an answer, in the same form. That has `hurry`, and perhaps `press` (a button or
a point), `held`, `skip` (milliseconds) or `stop`. What is typed follows, for the program to read.
"""

import json
import re
import select
import subprocess
from collections.abc import Iterator

from PIL import Image

from nanodoku_host.connect import program
from nanodoku_host.connect.gadget.screen import Screen
from nanodoku_host.errors import BoardError
from nanodoku_host.install import boards, build

Key = str | tuple[int, int]  # One of the names below, a character to type, or a point to touch

# With what is typed where a gadget has no such button
BUTTONS = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "left": "\x1b[D",
    "right": "\x1b[C",
    "a": "a",
    "b": "b",
}
HOLD, RELEASE = "hold-", "release"  # Before a button's name, it stays down until the other.
WAIT, RESET = "wait", "reset"  # Half a minute passes; the power is cut and comes back
SETTLE, STOP = "settle", "stop"  # A second passes, for e-paper to catch up; the program ends
_SKIPS = {WAIT: 30_000, SETTLE: 1_000}

MARK = b"\2"

_STAND_INS = boards.DATA / "firmware" / "standins"
_APP, _MACHINE, _ALL_OF_MACHINE = "nanodoku.app", "machine", "machine.*"
_IMPORT = re.compile(
    r"""
    ^ \s* (?: from \s+ ([\w.]+) \s+ )?    # from drivers.epaper
    import \s+ ([^#\n]*)                  # import os, ssd1306 as oled
    """,
    re.VERBOSE | re.MULTILINE,
)


class Player:
    """`picture` is the latest, and `buttons` has the label of each that the gadget has."""

    scripted = False  # If so, the board's sleeps take no real time.

    def __init__(self) -> None:
        self.picture: Image.Image | None = None
        self.buttons: dict[str, str] = {}

    def play(self, board: program.Board) -> int:
        """Run the program until it ends or is stopped, and give its exit status."""
        return play(board, self)

    def see(self, picture: Image.Image) -> None:
        self.picture = picture

    def hear(self, text: bytes) -> None:
        program.echo(text)

    def next_key(self, resting: bool) -> Key | None:
        """A program is resting when it has read its inputs and gone to sleep."""
        raise NotImplementedError

    def has_patience(self, silent_seconds: int) -> bool:
        """Whether to wait on for a program that neither draws, sleeps nor reads its inputs."""
        raise NotImplementedError


def drivers_for(files: build.Tree) -> list[str]:
    """What these files import, and do not bring along, of the hardware and the app."""
    sources = b"\n".join(text for name, text in files.items() if name.endswith(".py"))
    imported = set()
    for package, names in _IMPORT.findall(sources.decode(errors="replace")):
        imported.add(package)
        imported |= {f"{package}.{name}".lstrip(".") for name in re.findall(r"[\w.*]+", names)}
    offered = {_APP, _ALL_OF_MACHINE, *map(_module, _stand_ins())}
    return sorted(imported & offered - set(map(_module, files)))


def has_display(drivers: list[str]) -> bool:
    return bool(set(drivers) - {_MACHINE, _ALL_OF_MACHINE})


def stand_ins(drivers: list[str], chip: str = "") -> tuple[build.Tree, str]:
    """The modules for the board, and the line that starts them. They have this chip's pins."""
    prelude = f"import simulation; simulation.start({chip!r}, {has_display(drivers)})"
    if _ALL_OF_MACHINE in drivers:
        prelude += "; import machine; machine.load_the_rest()"
    if _APP in drivers:
        prelude += "; import simulation.tap"
    return _stand_ins(), prelude


def _stand_ins() -> build.Tree:
    paths = sorted(_STAND_INS.rglob("*.py"))
    return {path.relative_to(_STAND_INS).as_posix(): path.read_bytes() for path in paths}


def _module(path: str) -> str:
    return path.removeprefix("lib/").removesuffix(".py").removesuffix(".mpy").replace("/", ".")


def play(board: program.Board, player: Player) -> int:
    while (status := switch_on(board, player)) is None:
        pass
    return status


def switch_on(board: program.Board, player: Player) -> int | None:
    """The exit status, or None for a reset."""
    screen = Screen(player.see)
    player.buttons = {}
    with program.powered(board) as process:
        assert process.stdin
        try:
            for piece in _pieces(board, process, player):
                if piece.startswith(program.END):
                    return piece[1]
                if not piece.startswith(MARK):
                    player.hear(piece)
                    continue
                message = json.loads(piece.removeprefix(MARK))
                if "reset" in message:
                    return None
                if "button" in message:
                    labels = player.buttons | {message["button"]: message["label"]}
                    player.buttons = {name: label for name, label in labels.items() if label}
                elif "resting" in message:
                    screen.flush()
                    # Before the first picture, a sleep is a driver's, as it starts its display.
                    key = player.next_key(message["resting"] and screen.has_shown)
                    if key == RESET:
                        return None
                    process.stdin.write(_answer(key, player))
                else:
                    screen.take(message)
            return board.status(process)
        finally:
            screen.flush()


def _pieces(
    board: program.Board, process: subprocess.Popen[bytes], player: Player
) -> Iterator[bytes]:
    """The board's output, cut into whole messages, exit statuses and the text between them."""
    assert process.stdout
    whole = re.compile(
        rb"""
          \x02 \{ [^\n]* \n    # A message
        | \x04 .               # The emulated Pico's exit status
        | [^\x02\x04]+         # Text that the program prints
        | \x02 (?= [^{] )      # A MARK that is only text
        """,
        re.VERBOSE | re.DOTALL,
    )
    heard = b""
    while True:
        silent_seconds = 0
        while not select.select([process.stdout], [], [], 1)[0]:
            silent_seconds += 1
            if not player.has_patience(silent_seconds):
                raise BoardError(f"{board.program} neither sleeps nor reads its buttons")
        more = process.stdout.read(1 << 16)
        if not more:
            return
        heard += more
        while piece := whole.match(heard):
            heard = heard[piece.end() :]
            if piece[0] != MARK:
                yield piece[0]


def _answer(key: Key | None, player: Player) -> bytes:
    answer: dict[str, object] = {"hurry": player.scripted}
    typed = ""
    if isinstance(key, tuple):
        answer |= {"press": key, "held": False}
    elif key in _SKIPS:
        answer["skip"] = _SKIPS[key]
    elif key == STOP:
        answer["stop"] = True
    elif key == RELEASE:
        answer["held"] = False
    elif key:
        name = key.removeprefix(HOLD)
        if name in player.buttons:
            answer |= {"press": name, "held": name != key}
        else:
            typed = BUTTONS.get(name, name)
    return MARK + f"{json.dumps(answer)}\n{typed}".encode()

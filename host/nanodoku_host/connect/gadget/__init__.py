"""The host's side of a simulated gadget: it gets the display's pictures, and gives the keys.

standins/ runs on the board in place of the drivers. It sends lines of JSON, each after a MARK:

    {"at": 640, "bytes": "..."}                          a part of the frame buffer, in base64
    {"size": [128, 64], "bits": 1, "palette": [...]}     show the buffer
    {"resting": true, "buttons": 6}                      is there a key?

The last waits for an answer, in the same form. That has `hurry`, and perhaps `button`, `touch`,
`skip` (milliseconds) or `stop`. What is typed follows the answer, for the program itself to read.
"""

import base64
import json
import re
import select
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Protocol

from PIL import Image

from nanodoku_host.connect import program
from nanodoku_host.errors import BoardError
from nanodoku_host.install import build

Key = str | tuple[int, int]  # One of the names below, a character to type, or a point to touch

# In the order in which a program makes their pins, with what is typed where it has no such pin
BUTTONS = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "left": "\x1b[D",
    "right": "\x1b[C",
    "a": "a",
    "b": "b",
}
WAIT, RESET = "wait", "reset"  # Half a minute passes; the power is cut and comes back
SETTLE, STOP = "settle", "stop"  # A second passes, for e-paper to catch up; the program ends
_SKIPS = {WAIT: 30_000, SETTLE: 1_000}

DISPLAYS = ("ssd1306", "drivers.ili93xx.ili9341", "drivers.epaper.pico_epaper_29")
_OTHER_DRIVERS = ("touch.xpt2046",)

MARK = b"\2"


class Player(Protocol):
    scripted: bool  # If so, the board's sleeps take no real time.

    def see(self, picture: Image.Image) -> None: ...
    def hear(self, text: bytes) -> None: ...
    def next_key(self, resting: bool) -> Key | None:
        """A program is resting when it has read its inputs and gone to sleep."""

    def has_patience(self, silent_seconds: int) -> bool:
        """Whether to wait on for a program that neither draws, sleeps nor reads its inputs."""


def drivers_for(files: build.Tree) -> list[str]:
    """The drivers that these files import but do not bring along. None, without a display."""
    sources = b"\n".join(text for name, text in files.items() if name.endswith(".py"))
    imported = set(re.findall(rb"^\s*(?:from|import)\s+([\w.]+)", sources, re.MULTILINE))
    brought = {name.removesuffix(".py").removesuffix(".mpy").replace("/", ".") for name in files}
    lacking = [
        driver
        for driver in DISPLAYS + _OTHER_DRIVERS
        if driver.encode() in imported and driver not in brought
    ]
    return lacking if set(lacking) & set(DISPLAYS) else []


def stand_ins(drivers: list[str]) -> tuple[build.Tree, str]:
    """The modules for the board, and the line that puts them in those drivers' place."""
    paths = sorted(Path(__file__).with_name("standins").glob("*.py"))
    modules = {f"standins/{path.name}": path.read_bytes() for path in paths}
    return modules, f"import standins; standins.replace({drivers!r})"


def play(board: program.Board, player: Player) -> int:
    """Run the program until it ends or the player stops it, and give its exit status."""
    while True:
        with program.powered(board) as process:
            status = _serve(board, process, player)
        if status is not None:
            return status


def _serve(board: program.Board, process: subprocess.Popen[bytes], player: Player) -> int | None:
    """The exit status, or None for a reset."""
    assert process.stdin
    pixels = bytearray()
    for piece in _pieces(board, process, player):
        if piece.startswith(program.END):
            return piece[1]
        if not piece.startswith(MARK):
            player.hear(piece)
            continue
        message = json.loads(piece.removeprefix(MARK))
        if "bytes" in message:
            part = base64.b64decode(message["bytes"])
            pixels[message["at"] : message["at"] + len(part)] = part
        elif "palette" in message:
            player.see(_picture(bytes(pixels), message))
        elif (key := player.next_key(message["resting"])) == RESET:
            return None
        else:
            process.stdin.write(_answer(key, message["buttons"], player.scripted))
    return board.status(process)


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


def _picture(pixels: bytes, shown: dict[str, Any]) -> Image.Image:
    width, height = shown["size"]
    picture = Image.frombytes("P", (width, height), pixels, "raw", f"P;{shown['bits']}")
    picture.putpalette(shown["palette"])
    return picture


def _answer(key: Key | None, buttons: int, hurry: bool) -> bytes:
    answer: dict[str, object] = {"hurry": hurry}
    wired, typed = list(BUTTONS)[:buttons], ""
    if isinstance(key, tuple):
        answer["touch"] = key
    elif key in wired:
        answer["button"] = wired.index(key)
    elif key in _SKIPS:
        answer["skip"] = _SKIPS[key]
    elif key == STOP:
        answer["stop"] = True
    elif key:
        typed = BUTTONS.get(key, key)
    return MARK + f"{json.dumps(answer)}\n{typed}".encode()

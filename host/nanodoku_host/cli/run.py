"""nanodoku run"""

import contextlib
import sys
from pathlib import Path

import click

from nanodoku_host.cli import kept
from nanodoku_host.connect import gadget, ports, simulated
from nanodoku_host.connect.gadget.script import Script, read_keys
from nanodoku_host.connect.program import Board, Emulated, Virtual
from nanodoku_host.display import pixels
from nanodoku_host.errors import InputError
from nanodoku_host.formats.output import drafted, refuse_overwriting
from nanodoku_host.install.build import Tree

_BOARDS: dict[str, type[Board]] = {ports.VIRTUAL: Virtual, ports.EMULATED: Emulated}
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_NOTEPADS_MARK = b"\xef\xbb\xbf"  # MicroPython stumbles on it.


@click.command()
@click.argument("program", type=_FILE)
@click.argument("others", nargs=-1, type=_FILE, metavar="[FILE]...")
@click.option("--port", type=click.Choice(list(_BOARDS)), default=ports.VIRTUAL, show_default=True)
@click.option(
    "--keys",
    metavar="KEY,...",
    help="Play these and end: up, down, left, right, a, b, a character to type, X:Y to touch, "
    "wait (half a minute) or reset (a power cut).",
)
@click.option("--screenshot", metavar="FILE.png", help="Save the display's last picture.")
@click.option(
    "--files",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Keep the board's files here between runs.",
)
def run(
    program: Path,
    others: tuple[Path, ...],
    port: str,
    keys: str | None,
    screenshot: str | None,
    folder: Path | None,
) -> int:
    """Run your own MicroPython program on a simulated board that has the library.

    Each FILE, such as a module or data, is put beside it. The program has this terminal, and the
    exit status is its own. If it imports the display driver of one of the examples, its screen is
    drawn here, and the arrow keys, Enter and Esc are its buttons.

    \b
    nanodoku run firmware/examples/handheld.py --files saves
    nanodoku run firmware/examples/touch_screen.py --keys a,a,a --screenshot game.png
    nanodoku run gadget.py driver.py --port emulated-pico
    """
    if screenshot:
        refuse_overwriting([str(path) for path in (program, *others)], [screenshot])
        if not screenshot.lower().endswith(".png"):
            raise InputError(f"{screenshot}: a screenshot's name ends in .png")
    script = Script(read_keys(keys or ""))
    named = _read(program, others)
    files = (kept.load(folder) if folder else {}) | named
    drivers = gadget.drivers_for(named)
    if not drivers and (keys is not None or screenshot):
        raise InputError(
            f"{program} has no display for --keys or --screenshot. "
            f"There are stand-ins for {', '.join(gadget.DISPLAYS)}"
        )
    modules, prelude = gadget.stand_ins(drivers) if drivers else ({}, "")

    with simulated.filesystem({}) as scratch, contextlib.ExitStack() as at_the_end:
        board = _BOARDS[port](scratch, program.name, files, modules, prelude)
        if folder:
            at_the_end.callback(lambda: kept.update(folder, files, board.files()))
        if not drivers:
            return board.run()
        if keys is None and sys.stdin.isatty() and sys.stdout.isatty():
            from nanodoku_host.display.gadget import Window  # Slow to import

            window = Window()
            status, picture = window.play(board), window.picture
        else:
            status, picture = gadget.play(board, script), script.picture

    if picture and screenshot:
        with drafted(screenshot, binary=True) as file:
            picture.save(file, "PNG")
    elif picture:
        pixels.print_picture(picture)
    elif screenshot and not status:
        raise InputError(f"{program} showed no picture to save")
    return status


def _read(program: Path, others: tuple[Path, ...]) -> Tree:
    files: Tree = {}
    for path in program, *others:
        try:
            content = path.read_bytes()
        except OSError as error:
            raise InputError(f"{path}: cannot read it: {error.strerror}") from None
        if path.suffix == ".py" or path is program:
            content = content.removeprefix(_NOTEPADS_MARK)
        if files.setdefault(path.name, content) != content:
            raise InputError(f"{path}: another of the files is called {path.name} too")
    return files

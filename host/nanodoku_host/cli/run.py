"""nanodoku run"""

import contextlib
import sys
from pathlib import Path

import click

from nanodoku_host.cli import kept, packs
from nanodoku_host.cli.deploy import gadget_option
from nanodoku_host.connect import gadget, ports, simulated
from nanodoku_host.connect.gadget import browser, pixels
from nanodoku_host.connect.gadget.script import Script, read_keys
from nanodoku_host.connect.program import Board, Emulated, Virtual
from nanodoku_host.errors import InputError
from nanodoku_host.formats import kinds
from nanodoku_host.formats.output import drafted, refuse_overwriting
from nanodoku_host.install import boards as catalogue
from nanodoku_host.install.build import Tree
from nanodoku_host.install.gadgets import Gadget

_BOARDS: dict[str, type[Board]] = {ports.VIRTUAL: Virtual, ports.EMULATED: Emulated}
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_NOTEPADS_MARK = b"\xef\xbb\xbf"  # MicroPython stumbles on it.


@click.command(cls=packs.Command)
@click.argument("paths", nargs=-1, type=_FILE, metavar="[PROGRAM [FILE]...]")
@gadget_option("ready_made")
@click.option("--port", type=click.Choice(list(_BOARDS)), default=ports.VIRTUAL, show_default=True)
@click.option(
    "--board",
    type=click.Choice(list(catalogue.known())),
    help="Have only this board's pins. Default: the gadget's, the emulated Pico's, or else any.",
)
@click.option("--web", is_flag=True, help="Show the screen in the browser, and print its address.")
@click.option("--terminal", is_flag=True, help="Show the screen in this terminal.")
@click.option(
    "--keys",
    metavar="KEY,...",
    help="Play these and end: up, down, left, right, a, b, hold-a and the like, a character to "
    "type, X:Y to touch, wait (half a minute) or reset (a power cut).",
)
@click.option("--screenshot", metavar="FILE.png", help="Save the display's last picture.")
@click.option(
    "--files",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Keep the board's files here between runs.",
)
@packs.options
def run(
    paths: tuple[Path, ...],
    port: str,
    board: str | None,
    web: bool,
    terminal: bool,
    keys: str | None,
    screenshot: str | None,
    folder: Path | None,
    puzzles: tuple[str, ...],
    variant: str | None,
    ready_made: Gadget | None,
) -> int:
    """Run a ready-made gadget, or your own MicroPython program, on a simulated board.

    Each FILE, such as a module or data, is put beside the program. The program has this terminal,
    and the exit status is its own. If it has a display, that opens in the browser, or over SSH in
    this terminal. The arrow keys, Enter and Esc are its buttons.

    \b
    nanodoku run --gadget tufty2040 --files saves
    nanodoku run firmware/examples/touch_screen.py --keys a,a,a --screenshot game.png
    nanodoku run gadget.py driver.py --port emulated-pico
    """
    if not paths and not ready_made:
        raise InputError("name a PROGRAM, or give --gadget NAME")
    if web + terminal + (keys is not None) > 1:
        raise InputError("give only one of --web, --terminal and --keys")
    if screenshot:
        refuse_overwriting([*map(str, paths), *puzzles], [screenshot])
        kinds.refuse_other_kind(screenshot, kinds.PNG)
    named = {"main.py": ready_made.program} if ready_made and not paths else _read(paths)
    program = next(iter(named))
    drivers = gadget.drivers_for(named)
    has_display = gadget.has_display(drivers)
    if not has_display and (keys is not None or screenshot or web):
        raise InputError(
            f"{program} has no display to show: it imports neither nanodoku.app nor a driver that "
            "has a stand-in"
        )
    player = _player(keys, web, terminal, ready_made.title if ready_made else program)
    files = (kept.load(folder) if folder else {}) | named | packs.made_of(puzzles, variant)[0]
    board = board or (
        ready_made.board if ready_made else "pico" if port == ports.EMULATED else "generic"
    )
    # With no display to show, the emulated Pico has a `machine` of its own.
    is_bare = not drivers or (port == ports.EMULATED and not has_display)
    stand_ins = ({}, "") if is_bare else gadget.stand_ins(drivers, catalogue.named(board).chip)

    with simulated.filesystem({}) as scratch, contextlib.ExitStack() as at_the_end:
        simulation = _BOARDS[port](scratch, program, files, *stand_ins)
        if folder:
            at_the_end.callback(lambda: kept.update(folder, files, simulation.files()))
        if not has_display:
            return simulation.run()
        status = player.play(simulation)

    picture = player.picture
    if picture and screenshot:
        with drafted(screenshot, binary=True) as file:
            picture.save(file, "PNG")
    elif picture and not isinstance(player, browser.Browser):
        pixels.print_picture(picture)
    elif screenshot and not status:
        raise InputError(f"{program} showed no picture to save")
    return status


def _player(keys: str | None, web: bool, terminal: bool, title: str) -> gadget.Player:
    """With nobody at a terminal, the program runs until it rests."""
    has_person = keys is None and sys.stdin.isatty() and sys.stdout.isatty()
    if web or (has_person and not terminal and browser.has_desktop()):
        return browser.Browser(title)
    if has_person:
        from nanodoku_host.connect.gadget.terminal import Terminal  # Slow to import

        return Terminal()
    return Script(read_keys(keys or ""))


def _read(paths: tuple[Path, ...]) -> Tree:
    """The first is the program."""
    files: Tree = {}
    for path in paths:
        try:
            content = path.read_bytes()
        except OSError as error:
            raise InputError(f"{path}: cannot read it: {error.strerror}") from None
        if path.suffix == ".py" or not files:
            content = content.removeprefix(_NOTEPADS_MARK)
        if files.setdefault(path.name, content) != content:
            raise InputError(f"{path}: another of the files is called {path.name} too")
    return files

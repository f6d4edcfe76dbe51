"""nanodoku deploy"""

import ast
import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from nanodoku_host.cli import packs
from nanodoku_host.connect import ports
from nanodoku_host.errors import BoardError, InputError
from nanodoku_host.install import boards as catalogue
from nanodoku_host.install import gadgets, scan
from nanodoku_host.install.deploy import Load
from nanodoku_host.install.deploy import deploy as deploy_at

_CONSOLE = Load()

gadget_option = functools.partial(
    click.option,
    "--gadget",
    type=click.Choice(list(gadgets.KNOWN)),
    metavar="NAME",
    callback=lambda context, option, name: gadgets.KNOWN.get(name),
    help=f"The game for a ready-made gadget: {', '.join(gadgets.KNOWN)}.",
)


def load_options(command: Callable[..., int]) -> Callable[..., int]:
    """The options that choose the board's packs, and its main.py in place of the console."""
    library = click.option(
        "--library", is_flag=True, help="Install only the library, and leave main.py alone."
    )
    program = click.option(
        "--program", type=Path, metavar="FILE", help="Make this file the board's main.py."
    )
    return gadget_option()(library(program(packs.options(command))))


@click.command(cls=packs.Command)
@click.option(
    "--port", help="A device, a pyserial URL or emulated-pico. Default: the attached Pico."
)
@click.option(
    "--board",
    type=click.Choice(list(catalogue.known())),
    help="The build to copy. Default: the one that suits what the board reports.",
)
@load_options
def deploy(port: str | None, board: str | None, **wishes: Any) -> int:
    """Copy nanodoku to a board that has MicroPython, and test it.

    The board then starts nanodoku's console, or the gadget or program that you name. A main.py of
    your own is kept as main.py.bak. --puzzles by itself leaves main.py alone. If a deploy is
    interrupted, run it again.

    \b
    nanodoku deploy
    nanodoku deploy --gadget cheap-yellow-display --port /dev/ttyUSB0
    nanodoku deploy --program handheld.py
    nanodoku deploy --puzzles monday.txt killers.csv
    """
    load, status = chosen_load(**wishes)
    port = port or scan.only_board()
    if not port:
        raise BoardError(
            "found no board that runs MicroPython. Name one with --port, or install MicroPython "
            f"with: nanodoku flash{scan.doubts()}"
        )
    deploy_to(port, board, load)
    return status


def chosen_load(
    gadget: gadgets.Gadget | None,
    library: bool,
    program: Path | None,
    puzzles: tuple[str, ...],
    variant: str | None,
) -> tuple[Load, int]:
    """With the exit status that the puzzles earn. A program beside a gadget gets its drivers."""
    if library and (program or gadget):
        other = "--program" if program else "--gadget"
        raise InputError(f"--library leaves main.py alone, and {other} replaces it. Give one.")
    main = None if library or puzzles else _CONSOLE.main
    if program:
        main = _read_program(program)
    elif gadget:
        main = gadget.program
    files, status = packs.made_of(puzzles, variant)
    return Load(main, gadget, files), status


def _read_program(path: Path) -> bytes:
    try:
        source = path.read_bytes().decode("utf-8-sig")  # MicroPython stumbles over Notepad's mark.
        ast.parse(source)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except ValueError as error:
        raise InputError(f"{path} is not a Python program saved as UTF-8") from error
    except SyntaxError as error:
        raise InputError(f"{path}:{error.lineno or 1}: {error.msg}") from error
    return source.encode()


def deploy_to(port: str, board: str | None = None, load: Load = _CONSOLE) -> None:
    if port in (ports.VIRTUAL, ports.CPYTHON):
        raise InputError(f"--port {port} needs no deploy: it always runs the current firmware")
    with ports.powered(port, files={}) as device:
        deploy_at(ports.reach(port, device), catalogue.named(board) if board else None, load)

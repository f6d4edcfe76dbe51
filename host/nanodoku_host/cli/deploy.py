"""nanodoku deploy"""

import ast
from collections.abc import Callable
from pathlib import Path

import click

from nanodoku_host.connect import ports
from nanodoku_host.errors import BoardError, InputError
from nanodoku_host.install import boards as catalogue
from nanodoku_host.install import build, scan
from nanodoku_host.install.deploy import deploy as deploy_at

_CONSOLE = build.MAIN.read_bytes()


def main_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that choose the board's main.py, which is otherwise the console."""
    library = click.option(
        "--library", is_flag=True, help="Install only the library, and leave main.py alone."
    )
    program = click.option(
        "--program", type=Path, metavar="FILE", help="Make this file the board's main.py."
    )
    return library(program(command))


@click.command()
@click.option(
    "--port", help="A device, a pyserial URL or emulated-pico. Default: the attached Pico."
)
@click.option(
    "--board",
    type=click.Choice(list(catalogue.known())),
    help="The build to copy. Default: the one that suits what the board reports.",
)
@main_options
def deploy(port: str | None, board: str | None, library: bool, program: Path | None) -> None:
    """Copy nanodoku to a board that has MicroPython, and test it.

    The board then starts nanodoku's console, and a main.py of your own is kept as main.py.bak.
    For a gadget, give --program or --library. If a deploy is interrupted, run it again.

    \b
    nanodoku deploy
    nanodoku deploy --port /dev/ttyUSB0
    nanodoku deploy --program handheld.py
    """
    main = chosen_main(library, program)
    port = port or scan.only_board()
    if not port:
        raise BoardError(
            "found no board that runs MicroPython. Name one with --port, or install MicroPython "
            f"with: nanodoku flash{scan.doubts()}"
        )
    deploy_to(port, board, main)


def chosen_main(library: bool, program: Path | None) -> bytes | None:
    """The content for the board's main.py, or None to leave it alone."""
    if library and program:
        raise InputError("--library leaves main.py alone, and --program replaces it. Give one.")
    if library:
        return None
    return _read_program(program) if program else _CONSOLE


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


def deploy_to(port: str, board: str | None = None, main: bytes | None = _CONSOLE) -> None:
    if port in (ports.VIRTUAL, ports.CPYTHON):
        raise InputError(f"--port {port} needs no deploy: it always runs the current firmware")
    with ports.powered(port, files={}) as device:
        deploy_at(ports.reach(port, device), catalogue.named(board) if board else None, main)

"""nanodoku run"""

from pathlib import Path

import click

from nanodoku_host.connect import ports
from nanodoku_host.connect.program import on_emulated, on_virtual
from nanodoku_host.errors import InputError

_BOARDS = {ports.VIRTUAL: on_virtual, ports.EMULATED: on_emulated}
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("program", type=_FILE)
@click.argument("others", nargs=-1, type=_FILE, metavar="[FILE]...")
@click.option("--port", type=click.Choice(list(_BOARDS)), default=ports.VIRTUAL, show_default=True)
def run(program: Path, others: tuple[Path, ...], port: str) -> int:
    """Run your own MicroPython program on a simulated board that has the library.

    Each FILE, such as a module or data, is put beside it. The program has this terminal, and the
    exit status is its own. What it writes to files is not kept.

    \b
    nanodoku run firmware/examples/daily.py
    nanodoku run gadget.py driver.py --port emulated-pico
    """
    files: dict[str, bytes] = {}
    for path in program, *others:
        try:
            content = path.read_bytes()
        except OSError as error:
            raise InputError(f"{path}: cannot read it: {error.strerror}") from None
        if path.suffix == ".py" or path is program:  # MicroPython stumbles on Notepad's mark.
            content = content.removeprefix(b"\xef\xbb\xbf")
        if files.setdefault(path.name, content) != content:
            raise InputError(f"{path}: another of the files is called {path.name} too")
    return _BOARDS[port](program.name, files)

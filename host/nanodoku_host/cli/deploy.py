"""nanodoku deploy"""

import click

from nanodoku_host.connect import ports
from nanodoku_host.errors import BoardError, InputError
from nanodoku_host.install import boards as catalogue
from nanodoku_host.install import scan
from nanodoku_host.install.deploy import deploy as deploy_at


@click.command()
@click.option(
    "--port", help="A device, a pyserial URL or emulated-pico. Default: the attached Pico."
)
@click.option(
    "--board",
    type=click.Choice(list(catalogue.known())),
    help="The build to copy. Default: the one that suits what the board reports.",
)
def deploy(port: str | None, board: str | None) -> None:
    """Copy nanodoku to a board that has MicroPython, and test it.

    A main.py of your own is kept as main.py.bak. If a deploy is interrupted, run it again.

    \b
    nanodoku deploy
    nanodoku deploy --port /dev/ttyUSB0
    """
    port = port or scan.only_board()
    if not port:
        raise BoardError(
            "found no board that runs MicroPython. Name one with --port, or install MicroPython "
            f"with: nanodoku flash{scan.doubts()}"
        )
    deploy_to(port, board)


def deploy_to(port: str, board: str | None = None) -> None:
    if port in (ports.VIRTUAL, ports.CPYTHON):
        raise InputError(f"--port {port} needs no deploy: it always runs the current firmware")
    with ports.powered(port, files={}) as device:
        deploy_at(ports.reach(port, device), catalogue.named(board) if board else None)

"""nanodoku flash"""

from pathlib import Path

import click

from nanodoku_host.cli.deploy import deploy_to
from nanodoku_host.connect import ports
from nanodoku_host.errors import InputError
from nanodoku_host.install import boards as catalogue
from nanodoku_host.install import images
from nanodoku_host.install.flash import flash as flash_board
from nanodoku_host.terminal import out, printable

_FLASHABLE = [name for name, board in catalogue.known().items() if board.image]


@click.command()
@click.option("--board", type=click.Choice(_FLASHABLE), required=True, help="What board it is.")
@click.option("--port", help="Its serial port. A Pico needs none.")
@click.option("--image", type=Path, metavar="FILE", help="Install this, not the stock image.")
@click.option("--drive", type=Path, metavar="FOLDER", help="Where a Pico's UF2 drive is mounted.")
@click.option("--yes", is_flag=True, help="Erase without asking.")
@click.option("--dry-run", is_flag=True, help="Only print the steps.")
@click.option("--download", is_flag=True, help="Only fetch the stock image into the cache.")
def flash(
    board: str,
    port: str | None,
    image: Path | None,
    drive: Path | None,
    yes: bool,
    dry_run: bool,
    download: bool,
) -> None:
    """Install MicroPython on a board, and then nanodoku.

    For a new Pico, hold BOOTSEL while you plug it in. An ESP32 loses all its files.

    \b
    nanodoku flash --board pico
    nanodoku flash --board esp32 --port /dev/ttyUSB0
    """

    def confirm(question: str) -> None:
        try:
            agreed = yes or click.confirm(printable(question), err=True)
        except click.Abort:
            agreed = False
        if not agreed:
            raise InputError("nothing was written. Answer y, or give --yes.")

    if port in ports.SIMULATED:
        raise InputError(f"--port {port} is simulated, and has nothing to flash")
    if not download:
        if port := flash_board(catalogue.named(board), port, image, drive, dry_run, confirm):
            deploy_to(port)
    elif port or image or drive or dry_run:
        raise InputError("--download goes with --board alone")
    else:
        out.print(printable(str(images.fetch(catalogue.named(board)))))

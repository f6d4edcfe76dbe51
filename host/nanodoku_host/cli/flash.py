"""nanodoku flash"""

from pathlib import Path

import click

from nanodoku_host.cli.deploy import chosen_main, deploy_to, main_options
from nanodoku_host.connect import ports
from nanodoku_host.errors import InputError
from nanodoku_host.install import boards as catalogue
from nanodoku_host.install import flash as flashing
from nanodoku_host.install import images
from nanodoku_host.terminal import out, printable

_FLASHABLE = [name for name, board in catalogue.known().items() if board.image]


@click.command()
@click.option("--board", type=click.Choice(_FLASHABLE), required=True, help="What board it is.")
@click.option("--port", help="Its serial port. A Pico needs none.")
@click.option("--image", type=Path, metavar="FILE", help="Install this, not the stock image.")
@click.option("--drive", type=Path, metavar="FOLDER", help="Where a Pico's UF2 drive is mounted.")
@click.option("--yes", is_flag=True, help="Answer yes to every question.")
@click.option("--no-backup", is_flag=True, help="Do not save the board's files, which may be lost.")
@click.option("--dry-run", is_flag=True, help="Only print the steps.")
@click.option("--download", is_flag=True, help="Only fetch the stock image into the cache.")
@main_options
def flash(
    board: str,
    port: str | None,
    image: Path | None,
    drive: Path | None,
    yes: bool,
    no_backup: bool,
    dry_run: bool,
    download: bool,
    library: bool,
    program: Path | None,
) -> None:
    """Install MicroPython on a board, and then nanodoku.

    For a new Pico, hold BOOTSEL while you plug it in. If the board runs MicroPython already,
    its files are saved on this computer first, and put back afterwards.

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
    target = catalogue.named(board)
    if download:
        if port or image or drive or dry_run or library or program:
            raise InputError("--download goes with --board alone")
        out.print(printable(str(images.fetch(target))))
        return
    main = chosen_main(library, program)
    flashing.check(target, image, drive)
    if dry_run:
        for step in flashing.steps(target, port, image, drive, keep_files=not no_backup):
            out.print(printable(step))
        return
    port = flashing.flash(target, port, image, drive, not no_backup, confirm)
    deploy_to(port, main=main)

"""nanodoku flash"""

from pathlib import Path
from typing import Any

import click

from nanodoku_host.cli import packs
from nanodoku_host.cli.deploy import chosen_load, deploy_to, load_options
from nanodoku_host.connect import ports
from nanodoku_host.errors import InputError
from nanodoku_host.install import boards as catalogue
from nanodoku_host.install import drivers, images, scan
from nanodoku_host.install import flash as flashing
from nanodoku_host.terminal import out, printable

_FLASHABLE = [name for name, board in catalogue.known().items() if board.image]


@click.command(cls=packs.Command)
@click.option(
    "--board", type=click.Choice(_FLASHABLE), help="What board it is. Default: the gadget's."
)
@click.option("--port", help="Its serial port. A Pico needs none.")
@click.option("--image", type=Path, metavar="FILE", help="Install this, not the stock image.")
@click.option("--drive", type=Path, metavar="FOLDER", help="Where a Pico's UF2 drive is mounted.")
@click.option("--yes", is_flag=True, help="Answer yes to every question.")
@click.option("--no-backup", is_flag=True, help="Do not save the board's files, which may be lost.")
@click.option("--dry-run", is_flag=True, help="Only print the steps.")
@click.option("--download", is_flag=True, help="Only fetch the stock image into the cache.")
@load_options
def flash(
    board: str | None,
    port: str | None,
    image: Path | None,
    drive: Path | None,
    yes: bool,
    no_backup: bool,
    dry_run: bool,
    download: bool,
    **wishes: Any,
) -> int:
    """Install MicroPython on a board, and then nanodoku.

    For a new Pico, hold BOOTSEL while you plug it in. If the board runs MicroPython already,
    its files are saved on this computer first, and put back afterwards. A maker's own
    MicroPython, such as Pimoroni's, is replaced only by an --image.

    \b
    nanodoku flash --board pico
    nanodoku flash --board esp32 --port /dev/ttyUSB0
    nanodoku flash --gadget waveshare-lcd-1.3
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
    gadget = wishes["gadget"]
    if not board and not gadget:
        raise InputError(f"give --gadget, or --board with one of: {', '.join(_FLASHABLE)}")
    target = catalogue.named(board or gadget.board)
    if gadget:
        gadget.refuse_other_chip(target.chip, f"--board {board}")
    if download:
        if port or image or drive or dry_run or any(wishes.values()):
            raise InputError("--download goes with --board alone")
        out.print(printable(str(images.fetch(target))))
        return 0
    load, status = chosen_load(**wishes)
    flashing.check(target, image, drive)
    keeps_build = gadget and gadget.build and not image
    if dry_run:
        steps = flashing.steps(target, port, image, drive, keep_files=not no_backup)
        if keeps_build:
            steps = [f"keep {gadget.build.maker}'s own MicroPython", steps[-1]]
        out.print("\n".join(map(printable, steps)) + (f" --gadget {gadget.name}" if gadget else ""))
        return status
    if not keeps_build:
        port = flashing.flash(target, port, image, drive, not no_backup, confirm)
    elif drive or not (port := port or scan.only_board()):
        raise InputError(drivers.how_to_get(gadget))
    deploy_to(port, load=load)
    return status

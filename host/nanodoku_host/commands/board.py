"""The commands that set boards up and look at them."""

from pathlib import Path

import click

from nanodoku_host import boards as catalogue
from nanodoku_host import images, ports, scan
from nanodoku_host.deploy import deploy as deploy_to
from nanodoku_host.errors import BoardError, InputError
from nanodoku_host.flash import flash as flash_board
from nanodoku_host.monitor import monitor as open_monitor
from nanodoku_host.terminal import out, printable, say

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

    if not download:
        flash_board(catalogue.named(board), port, image, drive, dry_run, confirm)
    elif port or image or drive or dry_run:
        raise InputError("--download goes with --board alone")
    else:
        out.print(printable(str(images.fetch(catalogue.named(board)))))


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


@click.command()
@click.option("--port", "named", multiple=True, help="Ask this port, whatever is behind it.")
def boards(named: tuple[str, ...]) -> None:
    """List the attached boards and what each runs.

    It interrupts no program, and writes to a port that may be some other device only if you
    name that port.

    \b
    nanodoku boards
    nanodoku boards --port /dev/ttyUSB0
    """
    found = dict.fromkeys(named, True) or {port.device: port.certain for port in scan.attached()}
    for port, may_write in found.items():
        text = _runs(port) if may_write else "may be a board. To ask it, name it with --port"
        out.print(printable(f"{port:{max(map(len, found))}}  {text}"))
    if not found:
        say(
            f"No board found. These need no hardware: --port {' and --port '.join(ports.SIMULATED)}"
        )


def _runs(port: str) -> str:
    try:
        with ports.powered(port) as device, ports.link(port, device) as link:
            if link.look():
                about = "nanodoku {version}, {kernel} kernel, MicroPython {micropython}, {machine}"
                return about.format_map(link.hello)
            if link.at_repl:
                return "MicroPython, at the REPL"
            return "no answer: another program, or no MicroPython"
    except BoardError as error:
        return str(error).replace("\n", " ")


@click.command()
@click.option("--port", help="A device, a pyserial URL, virtual or emulated-pico.")
def monitor(port: str | None) -> None:
    """Open a terminal on a board's console.

    Type help there, or paste a puzzle. Ctrl-C gives the REPL, and Ctrl-] or Ctrl-X leaves.

    \b
    nanodoku monitor --port virtual
    """
    open_monitor(port or ports.automatic())

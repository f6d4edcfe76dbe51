"""nanodoku monitor"""

import click

from nanodoku_host.connect import ports
from nanodoku_host.connect.monitor import monitor as open_monitor


@click.command()
@click.option("--port", help="A device, a pyserial URL, virtual, emulated-pico or cpython.")
def monitor(port: str | None) -> None:
    """Open a terminal on a board's console.

    Type help there, or paste a puzzle. Ctrl-C gives the REPL, and Ctrl-] or Ctrl-X leaves.

    \b
    nanodoku monitor --port virtual
    """
    open_monitor(port or ports.automatic())

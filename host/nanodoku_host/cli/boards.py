"""nanodoku boards"""

import click

from nanodoku_host.connect import ports
from nanodoku_host.errors import BoardError
from nanodoku_host.install import scan
from nanodoku_host.terminal import out, printable, say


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
        say(f"No board found. These ports need no hardware: {', '.join(ports.SIMULATED)}")


def _runs(port: str) -> str:
    try:
        with ports.powered(port) as device, ports.link(port, device) as link:
            if link.look():
                about = "nanodoku {version}, {kernel} kernel, {python} {micropython}, {machine}"
                python = "CPython" if port == ports.CPYTHON else "MicroPython"
                reasons = [f"Not {name}: {why}" for name, why in link.hello.get("passed_over", ())]
                return ". ".join([about.format(python=python, **link.hello), *reasons])
            if link.channel.at_repl:
                return "MicroPython, at the REPL"
            return "no answer: another program, or no MicroPython"
    except BoardError as error:
        return str(error).replace("\n", " ")

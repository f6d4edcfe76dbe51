"""nanodoku boards"""

import click

from nanodoku_host.connect import ports
from nanodoku_host.errors import BoardError
from nanodoku_host.install import scan
from nanodoku_host.link.link import Reply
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
    attached = [] if named else scan.attached()
    doubtful = {port.device for port in attached if not port.certain}
    names = list(named) or [port.device for port in attached]
    if not names:
        say(f"No board found. These ports need no hardware: {', '.join(ports.SIMULATED)}")
    width = max(map(len, names), default=0)
    for port in names:
        text = "may be a board. To ask it, name it with --port" if port in doubtful else _runs(port)
        out.print(printable(f"{port:{width}}  {text}"))


def _runs(port: str) -> str:
    try:
        with ports.powered(port) as device, ports.link(port, device) as link:
            if link.look():
                return _described(link.hello, "CPython" if port == ports.CPYTHON else "MicroPython")
            if link.channel.at_repl:
                return "MicroPython, at the REPL"
            return "no answer: another program, or no MicroPython"
    except BoardError as error:
        return str(error).replace("\n", " ")


def _described(hello: Reply, python: str) -> str:
    about = "nanodoku {version}, {kernel} kernel, {python} {micropython}, {machine}"
    try:
        reasons = [f"Not {kernel}: {why}" for kernel, why in hello["passed_over"]]
        return ". ".join([about.format(python=python, **hello), *reasons])
    except KeyError:
        return "another release of nanodoku. To match this tool: nanodoku deploy"

"""A gadget's drivers on a board: those built into its MicroPython, and those that mip fetches."""

import posixpath
import tempfile
from pathlib import Path

from nanodoku_host.errors import BoardError
from nanodoku_host.install import boards, build, disk, gadgets
from nanodoku_host.link.port import Port
from nanodoku_host.terminal import say

ROOM = 50_000  # Bytes for one, as source and compiled. The largest source has 38,851.
# A driver arrives here and is then moved, so that half of one is never taken for the user's own.
_DRAFTS = "lib/nanodoku/drivers.new"

# This runs on the board.
_BUILT_IN = """
import sys
sys.path[:] = ['.frozen']

def has(module):
    try:
        return __import__(module)
    except ImportError:
        return None

print([module for module in {modules!r} if has(module)])
"""


def makers_builds(port: Port, resume: bool = False) -> list[gadgets.Build]:
    """Those whose module the board's MicroPython has. None for a stock one."""
    modules = disk.ask(port, _BUILT_IN.format(modules=list(gadgets.BUILDS)), resume)
    return [gadgets.BUILDS[module] for module in modules]


def how_to_get(gadget: gadgets.Gadget) -> str:
    assert gadget.build
    return (
        f"The {gadget.title} needs {gadget.build.maker}'s own MicroPython. Get its .uf2 file from "
        f"{gadget.build.releases} and run: nanodoku flash --gadget {gadget.name} --image FILE"
    )


def lacking(gadget: gadgets.Gadget, found: disk.Listing) -> dict[str, str]:
    """The address of each file that the board lacks, by its name. One that it has stays."""
    addresses = {}
    for address in gadget.drivers:
        name = posixpath.basename(address.partition("@")[0])
        places = [folder + form for folder in ("", "lib/") for form in (name, _as_mpy(name))]
        if kept := next((path for path in places if path in found.files), None):
            say(f"Keeping the board's {kept}")
        else:
            addresses[name] = address
    return addresses


def install(port: Port, board: boards.Board, addresses: dict[str, str]) -> None:
    """Compiled, if it can be. An ESP32 that compiles a driver leaves no room for machine code."""
    if not addresses:
        return
    say(f"Installing with mip: {', '.join(addresses)}")
    mip = ["mip", "install", "--target", _DRAFTS, *addresses.values()]
    try:
        disk.mpremote(port, [mip], resume=True)
    except BoardError as error:
        raise BoardError(f"{error}\nThe drivers come from the web. Check the network.") from error
    names = list(addresses)
    if build.has_compiler() and board.march:
        names = [_compile(port, board.march, name) for name in names]
    moves = [f"os.rename('{_DRAFTS}/{name}', 'lib/{name}')" for name in names]
    clearing = f"for name in os.listdir('{_DRAFTS}'): os.remove('{_DRAFTS}/' + name)"
    disk.change(port, [*moves, clearing, f"os.rmdir('{_DRAFTS}')"], resume=True)


def _compile(port: Port, march: str, name: str) -> str:
    with tempfile.TemporaryDirectory(prefix="nanodoku-") as folder:
        source = Path(folder, name)
        disk.mpremote(port, [["cp", f":{_DRAFTS}/{name}", str(source)]], resume=True)
        code = build.compiled(name, source.read_bytes(), march)
    disk.put(port, {f"{_DRAFTS}/{_as_mpy(name)}": code}, resume=True)
    return _as_mpy(name)


def _as_mpy(name: str) -> str:
    return name.removesuffix(".py") + ".mpy"

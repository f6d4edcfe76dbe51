"""A gadget's drivers on a board: those built into its MicroPython, and those that mip fetches."""

import posixpath

from nanodoku_host.errors import BoardError
from nanodoku_host.install import disk, gadgets
from nanodoku_host.link.port import Port
from nanodoku_host.terminal import say

ROOM = 40_000  # Bytes for one. The largest has 38,851.
_SECONDS = 900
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


def makers_builds(port: Port) -> list[gadgets.Build]:
    """Those whose module the board's MicroPython has. None for a stock one."""
    modules = disk.ask(port, _BUILT_IN.format(modules=list(gadgets.BUILDS)))
    return [gadgets.BUILDS[module] for module in modules]


def how_to_get(gadget: gadgets.Gadget) -> str:
    assert gadget.build
    return (
        f"The {gadget.title} needs {gadget.build.maker}'s own MicroPython. Get its .uf2 file from "
        f"{gadget.build.releases} and run: nanodoku flash --gadget {gadget.name} --image FILE"
    )


def lacking(gadget: gadgets.Gadget, found: disk.Listing) -> dict[str, str]:
    """The address of each file that the board lacks, by its path there. One that it has stays."""
    addresses = {}
    for address in gadget.drivers:
        name = posixpath.basename(address.partition("@")[0])
        forms = name, name.removesuffix(".py") + ".mpy"
        places = [folder + form for folder in ("", "lib/") for form in forms]
        if kept := next((path for path in places if path in found.files), None):
            say(f"Keeping the board's {kept}")
        else:
            addresses[f"lib/{name}"] = address
    return addresses


def install(port: Port, addresses: dict[str, str]) -> None:
    if not addresses:
        return
    say(f"Installing with mip: {', '.join(addresses)}")
    mip = ["mip", "install", "--target", _DRAFTS, *addresses.values()]
    try:
        disk.mpremote(port, [mip], resume=True, timeout=_SECONDS)
    except BoardError as error:
        raise BoardError(f"{error}\nThe drivers come from the web. Check the network.") from error
    drafts = {f"{_DRAFTS}/{posixpath.basename(path)}": path for path in addresses}
    moves = [f"os.rename({draft!r}, {path!r})" for draft, path in drafts.items()]
    disk.change(port, [*moves, f"os.rmdir({_DRAFTS!r})"], resume=True)

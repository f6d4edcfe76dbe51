"""What the stand-ins share. The folder above runs on a simulated board, in place of hardware.

The host's side, and the messages between the two, are in nanodoku_host/connect/gadget.
"""

import sys

from . import clock, host


def start(chip: str, is_watched: bool) -> None:
    """From now on `time` is the stand-in. `is_watched` if the host takes pictures and has keys."""
    host.chip, host.is_watched = chip, is_watched
    sys.modules["time"] = sys.modules["utime"] = clock

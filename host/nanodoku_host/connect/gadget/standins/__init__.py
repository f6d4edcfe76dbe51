"""Stand-ins for a gadget's hardware. This folder is MicroPython, and runs on a simulated board."""

import sys

from . import clock, drivers, machine


def replace(names: "list[str]") -> None:
    """From now on an import of `time`, `machine` or one of these drivers gets the stand-in."""
    sys.modules["time"] = clock
    sys.modules["machine"] = machine
    for name in names:
        while name:  # The driver, and each package that it lies in
            sys.modules[name] = drivers
            name = name.rpartition(".")[0]

"""A board's port, and the two ways in: our link, and mpremote. They take turns."""

from collections.abc import Callable
from typing import NamedTuple

from nanodoku_host.link import tools
from nanodoku_host.link.link import Link


class Port(NamedTuple):
    name: str
    locate: Callable[[], str]  # Gives the device's present name
    patience: float | None = None

    def link(self) -> Link:
        return Link(self.name, self.locate, self.patience)

    def mpremote(self, *arguments: str, timeout: float) -> str:
        return tools.mpremote(self.locate(), *arguments, timeout=timeout, name=self.name)

"""A touch panel, whose every touch is one tap."""

from ...grid import const
from . import Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LIFT_MS = const(50)  # A panel loses a finger for shorter times than this.
_JITTER = const(60)  # In a raw panel's units, of which it has 2,000 or 4,000 across


class Touch(Source):
    """A panel as micropython-touch has them: while `poll()` is true, `col` and `row` say where.

    Or a function, which gives x and y or None. With `calibrate` they may be in any units, and
    the app finds out how they lie on the screen.
    """

    def __init__(self, panel: "Any", calibrate: bool = False) -> None:
        self.panel, self.calibrate = panel, calibrate
        self._lifted_ms = _LIFT_MS  # How long the panel has been seen with no finger on it
        self._seen_empty_at: int | None = None

    def read(self, now: int) -> "tuple[int, int] | None":
        try:
            point = self._point()
            if point and self._lifted_ms >= _LIFT_MS and not self._is_steady(point):
                return None
        except OSError:  # How those drivers refuse a noisy reading
            return None
        if point:
            is_new = self._lifted_ms >= _LIFT_MS
            self._lifted_ms, self._seen_empty_at = 0, None
            return (point[0], point[1]) if is_new else None
        if self._seen_empty_at is not None and self._lifted_ms < _LIFT_MS:
            # Between two readings that lie far apart, the finger may have been there all along.
            self._lifted_ms += min(now - self._seen_empty_at, _LIFT_MS // 3)
        self._seen_empty_at = now
        return None

    def _point(self) -> "Any":
        panel = self.panel
        if not hasattr(panel, "poll"):
            return panel()
        return (panel.col, panel.row) if panel.poll() else None

    def _is_steady(self, point: "Any") -> bool:
        """A raw reading that is taken as the finger lands is often far off."""
        again = self._point() if self.calibrate else point
        return bool(again) and abs(again[0] - point[0]) + abs(again[1] - point[1]) <= _JITTER

    def name(self, key: str) -> str:
        return "touch"

    def help(self) -> str:
        return "Touch a cell, and then a digit or a tool. A menu's title goes back."

    def may_interrupt(self, display: object) -> bool:
        """On the display's own SPI bus, a reading would end up among the pixels."""
        mine, its = _spi_buses(self.panel), _spi_buses(display)
        if mine and its:
            return not any(bus in its for bus in mine)
        return not mine and not its  # Or else one of the two may have hidden it.


def _spi_buses(driver: object) -> "list[object]":
    parts = getattr(driver, "__dict__", {}).values()
    return [part for part in parts if hasattr(part, "write_readinto")]

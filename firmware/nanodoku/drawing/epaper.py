"""The care of e-paper. Partial refreshes alone ruin a panel, and so does staying powered."""

import time

from ..grid import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .surface import Surface

_SETTLE_MS = const(300)  # Keys that come closer together share one refresh.
_SLEEP_MS = const(30_000)  # Not sooner, since waking takes a full refresh.
_LONGEST_REFRESH_MS = const(4_500)
_POLL_MS = const(20)
_MOST_PARTIALS = const(5)  # In a row. More of them damage a panel.


class EPaper:
    """A driver may lack `ready`, `set_full`, `set_partial`, `sleep` or `init`.

    Any call may leave it busy, so a step makes just one.
    """

    def __init__(self, driver: "Any", screen: "Surface") -> None:
        self._driver, self._screen = driver, screen
        self._is_ready = getattr(driver, "ready", lambda: True)
        self._has_modes = hasattr(driver, "set_full") and hasattr(driver, "set_partial")
        self._can_sleep = hasattr(driver, "sleep") and hasattr(driver, "init")
        self._start()

    def step(self, since_key: int) -> None:
        screen = self._screen
        if not screen.is_unshown:
            if since_key >= _SLEEP_MS and not self.is_asleep and self._is_ready():
                self._sleep()
        elif self.is_asleep:
            self._start()
            screen.during(self._driver.init)
        elif since_key >= _SETTLE_MS and self._is_ready():
            self._refresh()

    def close(self) -> None:
        """Under asyncio a refresh may never end, as its task has stopped with the rest."""
        if self._can_sleep and not self.is_asleep:
            for _ in range(_LONGEST_REFRESH_MS // _POLL_MS):
                if self._is_ready():
                    break
                time.sleep_ms(_POLL_MS)  # type: ignore[attr-defined]
            self._sleep()

    def _start(self) -> None:
        """What the glass shows is unknown to the panel, so the next refresh is full."""
        self.is_asleep = False
        self._is_partial: bool | None = None  # The driver's mode, once we have set it
        self._partials = _MOST_PARTIALS

    def _refresh(self) -> None:
        driver, screen, is_partial = self._driver, self._screen, self._partials < _MOST_PARTIALS
        if self._has_modes and is_partial != self._is_partial:
            screen.during(driver.set_partial if is_partial else driver.set_full)
            self._is_partial = is_partial
            self._partials += 1  # Some drivers refresh as they change to partial.
        else:
            screen.during(driver.show)
            screen.is_unshown = False
            self._partials = self._partials + 1 if is_partial else 0

    def _sleep(self) -> None:
        if self._can_sleep:
            self._screen.during(self._driver.sleep)
            self.is_asleep = True

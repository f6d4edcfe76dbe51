"""A rotary encoder with its switch, which is enough for the whole game."""

from . import Source
from .buttons import Button

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_QUARTERS = (3, 2, 0, 1)  # The two pins' levels, as bits, through one cycle of a turn


class Encoder(Source):
    """`steps` is how often the two pins change from one click to the next: 4, 2 or 1."""

    def __init__(
        self, clock: "Any", data: "Any", switch: "Any", pressed: int = 0, steps: int = 4
    ) -> None:
        self._clock, self._data, self.steps = clock, data, steps
        self.switch = Button("a", "", switch, pressed)
        self.switch.held_key = "b"
        self._is_held = False  # For long enough to be B, and not yet turned
        self._quarter = self._read_quarter()
        self.turned = self._told = 0  # In steps. The handler writes one, and `read` the other.
        self._is_polled = not hasattr(clock, "irq")
        if not self._is_polled:  # A quick turn is over between two polls.
            for pin in clock, data:
                pin.irq(self._follow, pin.IRQ_RISING | pin.IRQ_FALLING)

    def _read_quarter(self) -> int:
        return _QUARTERS.index(self._data.value() * 2 + self._clock.value())

    def _follow(self, pin: object) -> None:
        """A contact that bounces steps to and fro, which comes to nothing."""
        quarter = self._read_quarter()
        change = (quarter - self._quarter) % 4
        self._quarter = quarter
        if change == 2:  # A step was missed. Most likely the turn has gone on.
            self.turned += 2 if self.turned >= self._told else -2
        elif change:
            self.turned += 1 if change == 1 else -1

    def read(self, now: int) -> "str | None":
        if self._is_polled:
            self._follow(None)
        key = self.switch.read(now)
        if key == "b":  # It waits until the knob is let go, since a turn may yet come.
            self._is_held, key = True, None
        elif self._is_held and not self.switch.is_down:
            self._is_held, key = False, "b"
        ahead = self.turned - self._told
        if key or abs(ahead) < self.steps:
            return key
        self._told += self.steps if ahead > 0 else -self.steps
        if self.switch.is_down:
            self.switch.is_spent, self._is_held = True, False
            return "down" if ahead > 0 else "up"
        return "next" if ahead > 0 else "previous"

    def name(self, key: str) -> str:
        return {"a": "press", "b": "hold"}.get(key, "turn")

    def help(self) -> str:
        return (
            "Turn the knob to move, and press and turn to go by rows. "
            "Press to choose, or pick a digit. For the tools, or to go back, hold and let go."
        )

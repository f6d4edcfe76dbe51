"""Buttons, on a pin each or in a matrix. A long press stands in for one that a gadget lacks."""

from ...grid import const
from . import ARROWS, SHORTEST_PRESS_MS, Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_BOUNCE_MS = const(15)
_HOLD_MS = const(350)
_REPEAT_MS = const(110)
_HELD_REPEAT_MS = const(250)  # Slower, so that a long press can be let go after one step

# For each key that the game needs, the buttons that may give it when held, the best first.
_STAND_INS = (
    ("a", "b right left down up"),
    ("b", "a left right up down"),
    ("up", "2 down left right"),
    ("down", "8 up right left"),
    ("left", "4 right up down"),
    ("right", "6 left down up"),
)
_KEYPAD = ("1 2 3 up", "4 5 6 down", "7 8 9 left", "b 0 a right")


class Button:
    """It believes a change at once, and then ignores the pin while the contact bounces.

    With a `held_key`, its own key comes as it is let go.
    """

    def __init__(self, key: str, label: str, pin: "Any", pressed: int) -> None:
        self.key, self.label, self.held_key = key, label, ""
        self.is_down = self.is_repeating = False
        self.is_spent = False  # This press has given its key.
        self.pin, self.pressed = pin, pressed
        self._read_at = self._settled_at = self._due_at = 0
        self._has_closed = False  # Since it was last read
        if hasattr(pin, "irq"):
            pin.irq(self._notice, pin.IRQ_RISING if pressed else pin.IRQ_FALLING)

    def _notice(self, pin: object) -> None:
        self._has_closed = True

    def read(self, now: int) -> "str | None":
        is_down: bool = self.pin.value() == self.pressed
        has_closed, self._has_closed = self._has_closed, False
        # In less time than a press takes, that edge was noise on the wire.
        was_unwatched = now - self._read_at >= SHORTEST_PRESS_MS
        was_settled = self._read_at >= self._settled_at
        self._read_at, self.is_repeating = now, False
        if now < self._settled_at:
            return None
        if is_down != self.is_down:
            return self._change(is_down, now)
        if is_down:
            return self._hold(now)
        if has_closed and was_unwatched and was_settled:  # A whole press came and went.
            self._settled_at = now + _BOUNCE_MS
            return self.key
        return None

    def _change(self, is_down: bool, now: int) -> "str | None":
        self.is_down = is_down
        self._settled_at, self._due_at = now + _BOUNCE_MS, now + _HOLD_MS
        if is_down:
            self.is_spent = not self.held_key
            return self.key if self.is_spent else None
        return None if self.is_spent else self.key

    def _hold(self, now: int) -> "str | None":
        key = self.held_key or self.key
        if now < self._due_at or (self.is_spent and key not in ARROWS):
            return None
        self.is_repeating, self.is_spent = self.is_spent, True
        self._due_at = now + (_HELD_REPEAT_MS if self.held_key else _REPEAT_MS)
        return key


class Buttons(Source):
    """Each is None, or has `value()`, which is `pressed` while it is down. Arrows repeat.

    `labels` are what is printed beside those that there are, in the same order: "A B X Y".
    """

    def __init__(
        self,
        up: "Any" = None,
        down: "Any" = None,
        left: "Any" = None,
        right: "Any" = None,
        a: "Any" = None,
        b: "Any" = None,
        pressed: int = 0,
        labels: str = "",
    ) -> None:
        keys = ("up", "down", "left", "right", "a", "b")
        pins = [pair for pair in zip(keys, (up, down, left, right, a, b)) if pair[1] is not None]
        self._fit(pins, pressed, labels)

    def _fit(self, pins: "list[tuple[str, Any]]", pressed: int, labels: str) -> None:
        names = labels.split() or [key if key in ARROWS else key.upper() for key, _ in pins]
        if len(names) != len(pins):
            raise ValueError("there are %d buttons, and %d labels" % (len(pins), len(names)))
        self.buttons = [Button(key, name, pin, pressed) for (key, pin), name in zip(pins, names)]
        by_key = {button.key: button for button in self.buttons}
        for key, stand_ins in _STAND_INS:
            free = [by_key[one] for one in stand_ins.split() if one in by_key]
            free = [button for button in free if not button.held_key]
            if free and key not in by_key:
                free[0].held_key = key

    def read(self, now: int) -> "str | None":
        for button in self.buttons:
            key = button.read(now)
            if key:
                self.is_repeating = button.is_repeating
                return key
        return None

    def name(self, key: str) -> str:
        for button in self.buttons:
            if key == button.key:
                return button.label
            if key == button.held_key:
                return "hold " + button.label
        return ""

    def help(self) -> str:
        names = [(self.name(arrow), arrow) for arrow in ("up", "down", "left", "right")]
        moves = ["%s: %s" % (arrow, name) for name, arrow in names if name and name != arrow]
        lines = ["Type the digits."] if self.name("1") else []
        if moves:
            lines.append("To move %s." % ", ".join(moves))
        elif self.name("up"):
            lines.append("The arrows move.")
        if self.name("a"):
            lines.append("To choose, or pick a digit: %s." % self.name("a"))
        if self.name("b"):
            lines.append("For the tools, or to go back: %s." % self.name("b"))
        return " ".join(lines)


class Matrix(Buttons):
    """A keypad whose keys each join a row's pin to a column's. `keys` has a text for each row."""

    def __init__(
        self, rows: "Sequence[Any]", columns: "Sequence[Any]", keys: "Sequence[str] | None" = None
    ) -> None:
        table = [line.split() for line in keys or _KEYPAD]
        if len(table) != len(rows) or min(map(len, table)) < len(columns):
            raise ValueError("keys must name each of the %d by %d" % (len(rows), len(columns)))
        for row in rows:  # Open drain, so that two keys at once make no short circuit
            row.init(row.OPEN_DRAIN, value=1)
        for column in columns:
            column.init(column.IN, column.PULL_UP)
        pins = []
        for row, line in zip(rows, table):
            pins += [(key, _Crossing(row, column)) for column, key in zip(columns, line)]
        printed = {"a": "#", "b": "*", "up": "A", "down": "B", "left": "C", "right": "D"}
        self._fit(pins, 0, "" if keys else " ".join([printed.get(key, key) for key, _ in pins]))


class _Crossing:
    def __init__(self, row: "Any", column: "Any") -> None:
        self._row, self._column = row, column

    def value(self) -> int:
        self._row.value(0)
        level: int = self._column.value()
        self._row.value(1)
        return level

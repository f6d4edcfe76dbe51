"""The settings and the best times, and their file. docs/handheld.md gives its format."""

import json
from collections import namedtuple

from ..files import exists, replace_file
from ..grid import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_FORMAT = const(1)

Kind = namedtuple("Kind", "size variant level")  # Of puzzle. A plain one's variant is "".

SETTINGS = (  # Each one's name, its values with the default first, and whether it needs colour
    ("Timer", ("shown", "hidden"), False),
    ("Warn", ("conflicts", "mistakes", "never"), False),
    ("Marks", ("by hand", "filled in"), False),
    ("Input", ("cell first", "digit first"), False),
    ("Shading", ("off", "on"), True),
    ("Theme", ("light", "dark"), True),
)


class Records:
    """
    kind   of the last new game
    best   seconds, by `name_of` a kind
    date   year, month and day of the last puzzle of the day, or empty
    touch  the panel's x and y at each of the three crosses of a calibration, or empty
    """

    def __init__(self, path: str) -> None:
        self.path = path
        self.settings = {name: values[0] for name, values, _ in SETTINGS}
        self.kind = Kind(9, "", "easy")
        self.best: dict[str, int] = {}
        self.date: Sequence[int] = ()
        self.touch: Sequence[int] = ()

    def load(self) -> bool:
        """Read the file if there is one. If it is damaged, take nothing and give False."""
        if not exists(self.path):
            return True
        try:
            with open(self.path) as file:
                stored = json.load(file)
            kind, best = Kind(*stored["kind"]), stored["best"]
            settings = {
                name: stored["settings"].get(name, old) for name, old in self.settings.items()
            }
            date, touch = stored.get("date", []), stored.get("touch", [])
            is_sound = (
                stored["format"] == _FORMAT
                and [type(part) for part in kind] == [int, str, str]
                and all(isinstance(number, int) for number in list(best.values()) + date + touch)
                and all(settings[name] in values for name, values, _ in SETTINGS)
                and len(date) in (0, 3)
                and len(touch) in (0, 6)
            )
        except (AttributeError, KeyError, OSError, TypeError, ValueError):
            return False
        if is_sound:
            self.settings, self.kind, self.best = settings, kind, best
            self.date, self.touch = date, touch
        return bool(is_sound)

    def write(self) -> None:
        stored = {
            "format": _FORMAT,
            "settings": self.settings,
            "kind": list(self.kind),
            "best": self.best,
            "date": list(self.date),
            "touch": list(self.touch),
        }
        replace_file(self.path, [json.dumps(stored).encode()])


def name_of(kind: Kind) -> str:
    return "%d %s %s" % (kind.size, kind.variant or "plain", kind.level)


def clock(seconds: int) -> str:
    minutes = seconds // 60
    if minutes < 60:
        return "%d:%02d" % (minutes, seconds % 60)
    return "%d:%02d:%02d" % (minutes // 60, minutes % 60, seconds % 60)


def on_screen(
    touch: "Sequence[int]", raw: "tuple[int, int]", width: int, height: int
) -> "tuple[int, int]":
    """Where a raw touch is, however the panel is turned, mirrored or scaled.

    The crosses stand an eighth in from the top left, the top right and the bottom left corner.
    """
    left_x, left_y, right_x, right_y, bottom_x, bottom_y = touch
    across_x, across_y = right_x - left_x, right_y - left_y
    down_x, down_y = bottom_x - left_x, bottom_y - left_y
    x, y = raw[0] - left_x, raw[1] - left_y
    area = (across_x * down_y - across_y * down_x) or 1
    across = (x * down_y - y * down_x) / area  # From 0 at the first cross to 1 at the second
    down = (across_x * y - across_y * x) / area
    return round(width * (1 + 6 * across) / 8), round(height * (1 + 6 * down) / 8)

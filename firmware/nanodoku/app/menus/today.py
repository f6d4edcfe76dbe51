"""Today's puzzle, the same on every gadget. Where no clock is set, the player gives the date."""

import time

from ...grid import const
from ..records import Kind
from . import Menu, choice, command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import App
    from . import Row

_FIRST_YEAR = const(2025)  # A clock that nobody has set starts in 2000 or 2021.
_YEARS = const(40)  # To choose from
_FIRST_DATE = (2027, 1, 1)
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
_DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_WEEK = (  # As in examples/daily.py
    ("Mon", "beginner"),
    ("Tue", "easy"),
    ("Wed", "medium"),
    ("Thu", "medium"),
    ("Fri", "hard"),
    ("Sat", "hard"),
    ("Sun", "diabolical"),
)
_FIRST_WEEKDAY = const(2)  # Of the first year


class Today(Menu):
    def __init__(self, app: "App") -> None:
        super().__init__(app, "Today")
        today = time.localtime()[:3]
        is_known = today[0] >= _FIRST_YEAR
        year, month, day = today if is_known else app.records.date or _FIRST_DATE
        self._set(year, month, day)
        if is_known:
            self._play()

    def rows(self) -> "list[Row]":
        year, month, day = self._date
        return [
            command("Play", self._play, value=self._weekday()[0]),
            choice("Day", str(day), lambda step: self._set(year, month, day + step, wraps=True)),
            choice(
                "Month", _MONTHS.split()[month - 1], lambda step: self._set(year, month + step, day)
            ),
            choice("Year", str(year), lambda step: self._set(year + step, month, day)),
        ]

    def _set(self, year: int, month: int, day: int, wraps: bool = False) -> None:
        """Each part goes round, so that A alone reaches every date."""
        year, month = _FIRST_YEAR + (year - _FIRST_YEAR) % _YEARS, (month - 1) % 12 + 1
        days = _days_in(year, month)
        self._date = [year, month, (day - 1) % days + 1 if wraps else max(1, min(day, days))]

    def _weekday(self) -> "tuple[str, str]":
        """Its name and its level."""
        year, month, day = self._date
        years = year - _FIRST_YEAR
        days = 365 * years + years // 4 + day - 1
        days += sum(_days_in(year, earlier) for earlier in range(1, month))
        return _WEEK[(_FIRST_WEEKDAY + days) % 7]

    def _play(self) -> None:
        app, date = self.app, "%d-%02d-%02d" % tuple(self._date)
        if app.records.date != self._date:
            app.keeper.keep(app.records)
            app.records.date = self._date
        old = app.saved(app.today_path)
        if old and old.date == date:
            app.play(old)
        else:
            kind = Kind(9, "", self._weekday()[1])
            self.replace_game(app.today_path, app.open, "Making", kind, app.today_path, date)


def _days_in(year: int, month: int) -> int:
    return _DAYS[month - 1] + (month == 2 and year % 4 == 0)

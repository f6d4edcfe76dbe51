"""What lasts from one typed line to the next. The code in people/ may be released in between."""

from ..compact import BUILT_IN
from .commands import ticks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..game import Game


class Session:
    def __init__(self) -> None:
        self.puzzle = BUILT_IN  # The latest. Empty if that could not be read, or made.
        self.rows: Any = None  # The Rows of a puzzle that is being entered
        self.game: Game | None = None
        self.empty_lines = 0  # In a row
        self.prompted = ticks()

    def latest(self) -> str:
        if not self.puzzle:
            raise ValueError("there is no puzzle, since the last one failed; enter it again")
        return self.puzzle

    def game_has_latest(self) -> bool:
        return bool(self.game and self.game.puzzle in (self.puzzle, self.puzzle.replace("0", ".")))

    def drop_rows(self) -> None:
        if self.rows and self.rows.rows:
            print("The unfinished puzzle is dropped.")
        self.rows = None

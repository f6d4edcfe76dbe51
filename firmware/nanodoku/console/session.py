"""What lasts from one typed line to the next. The code in people/ may be released in between."""

from ..parts import late
from .commands import ticks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .. import game as games
else:
    games = late("game")


class Session:
    def __init__(self) -> None:
        self.puzzle = ""  # The latest. Empty if that could not be read, or made.
        self.rows: Any = None  # The Rows of a puzzle that is being entered
        self.empty_lines = 0  # In a row
        self.prompted = ticks()
        self._game: games.Game | bytes | None = None
        self._game_puzzle = ""

    def latest(self) -> str:
        if not self.puzzle:
            raise ValueError("there is no puzzle, since the last one failed; enter it again")
        return self.puzzle

    def drop_rows(self) -> None:
        if self.rows and self.rows.rows:
            print("The unfinished puzzle is dropped.")
        self.rows = None

    def start_game(self, puzzle: "Any") -> None:
        self._game = game = games.Game(puzzle)
        self._game_puzzle = game.puzzle

    def game_has_latest(self) -> bool:
        return bool(self._game) and self._game_puzzle in (
            self.puzzle,
            self.puzzle.replace("0", "."),
        )

    def resume_game(self) -> "games.Game":
        """The game, whose puzzle becomes the latest."""
        if not self._game:
            raise ValueError("there is no game; type play")
        if isinstance(self._game, bytes):
            self._game = games.Game.load(self._game)
        self.puzzle = self._game_puzzle
        return self._game

    def put_game_away(self) -> None:
        """Keep it as a save while other work is done, since a Game holds its code in memory."""
        if self._game and not isinstance(self._game, bytes):
            self._game = self._game.save()

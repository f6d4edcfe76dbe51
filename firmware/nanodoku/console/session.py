"""What lasts from one typed line to the next. The code in people/ may be released in between."""

from .. import parts
from .commands import make_all_room, ticks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .. import game as games
else:
    games = parts.late("game")


class Session:
    def __init__(self) -> None:
        self.puzzle = ""  # The latest. Empty if that could not be read, or made.
        self.rows: Any = None  # The Rows of a puzzle that is being entered
        self.empty_lines = 0  # In a row
        self.prompted = ticks()
        self._game: Any = None  # A Game, or its save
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
        self._game = games.Game(puzzle)
        self._game_puzzle = self._game.puzzle
        self.begin()

    def game_has_latest(self) -> bool:
        spellings = self.puzzle, self.puzzle.replace("0", ".")
        return bool(self._game) and self._game_puzzle in spellings

    def resume_game(self) -> "games.Game":
        """The game, whose puzzle becomes the latest."""
        if not self._game:
            raise ValueError("there is no game; type play")
        if isinstance(self._game, bytes):
            self._game = games.Game.load(self._game)
            self.begin()
        self.puzzle = self._game_puzzle
        return self._game  # type: ignore[no-any-return]

    def put_game_away(self) -> None:
        """Keep it as a save while other work is done, since a Game holds its code in memory."""
        if self._is_game_out():
            self.begin()
            self._game = self._game.save()
            self.begin()

    def begin(self) -> None:
        """Start on a line, or on its next stage. The code of those before may now be released."""
        parts.begin(*(("game", "rules") if self._is_game_out() else ()))

    def with_room(self, stage: "Callable[..., Any]", *arguments: "Any") -> "Any":
        """Run a stage that is safe to repeat. If the heap runs out, release all and try again."""
        self.begin()
        try:
            return stage(*arguments)
        except MemoryError:
            pass  # The exception goes first, with whatever it holds.
        self.put_game_away()
        make_all_room()
        return stage(*arguments)

    def _is_game_out(self) -> bool:
        return bool(self._game) and not isinstance(self._game, bytes)

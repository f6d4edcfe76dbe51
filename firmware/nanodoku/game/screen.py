"""A game of any kind on any framebuf: docs/displays.md."""

from ..drawing import pixels_needed
from ..drawing.colours import mono
from ..drawing.surface import Area, Surface
from ..parts import late

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from framebuf import FrameBuffer

    from ..drawing.picture import board as boards
    from . import Game
else:
    boards = late("drawing.picture.board")


def draw(
    display: "FrameBuffer",
    size: int,
    game: "Game",
    cursor: "int | None" = None,
    lit: "Sequence[int]" = (),
    left: int = 0,
    top: int = 0,
    ink: int = 1,
    paper: int = 0,
) -> None:
    """Draw in a square of `size` pixels, which the caller has cleared to `paper`."""
    needed = pixels_needed(game.size, game.rules.variant if game.rules else "")
    if size < needed:
        raise ValueError("the grid needs %d pixels" % needed)
    board = boards.Board(Surface(display, mono(ink, paper)), game.puzzle, game.rules)
    board.place(Area(left, top, size, size))
    board.geometry.left, board.geometry.top = left, top  # In the corner, and not the middle
    board.show(game.digits, game.marks, game.conflicts())
    board.point(cursor)
    board.light(lit)
    board.paint()

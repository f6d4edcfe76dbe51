"""A game of any kind on any framebuf: docs/displays.md."""

from ..drawing import pixels_needed
from ..parts import late

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from framebuf import FrameBuffer

    from ..drawing import colours, surface
    from ..drawing.picture import board as boards
    from . import Game
else:  # CPython has no framebuf, and must be able to import this.
    colours, surface = late("drawing.colours"), late("drawing.surface")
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
    board = boards.Board(
        surface.Surface(display, colours.mono(ink, paper)), game.puzzle, game.rules
    )
    board.place(surface.Area(left, top, size, size))
    board.geometry.left, board.geometry.top = left, top  # In the corner, and not the middle
    board.show(game.position.digits, game.position.marks, game.conflicts())
    board.point(cursor)
    board.light(lit)
    board.paint()

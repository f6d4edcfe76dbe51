"""A game of any kind on any framebuf: docs/handheld.md."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from framebuf import FrameBuffer

    from . import Game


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
    from ..drawing.board import Board
    from ..drawing.colours import Surface, mono

    board = Board(Surface(display, mono(ink, paper)), size, game.puzzle, game.rules)
    board.geometry.place(left, top)
    board.show(game.digits, game.marks, game.conflicts())
    board.point(cursor)
    board.light(lit)
    board.paint()

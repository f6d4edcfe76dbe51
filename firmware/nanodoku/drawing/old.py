"""The colours of a picture, as a display's framebuf takes them, and shapes stamped in one."""

from collections import namedtuple

from framebuf import MONO_HLSB, RGB565, FrameBuffer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

Colours = namedtuple(
    "Colours", "paper ink line entry mark shade cursor lit pattern strike place cage mono"
)

_RGB = (  # In the order of the fields
    (255, 253, 247),  # paper
    (24, 32, 56),  # ink: text, givens and the walls of boxes
    (184, 192, 204),  # line: between cells
    (24, 96, 216),  # entry: the player's digits, titles and what is selected
    (80, 92, 116),  # mark: pencil marks and quiet text
    (224, 230, 240),  # shade: diagonals, windows and the faces of buttons
    (160, 208, 255),  # cursor
    (255, 240, 168),  # lit: where a hint says to look, and the highlighted digit
    (255, 184, 32),  # pattern: the candidates that a hint argues from
    (224, 40, 48),  # strike: those that it strikes, and conflicts
    (16, 152, 80),  # place: the digit that it places
    (152, 64, 168),  # cage: outlines and sums
)


def mono(ink: int = 1, paper: int = 0) -> Colours:
    """Two colours. What a colour would tell is then told by frames, dots and inversion."""
    return Colours(
        paper=paper,
        ink=ink,
        line=ink,
        entry=ink,
        mark=ink,
        shade=paper,
        cursor=ink,
        lit=paper,
        pattern=ink,
        strike=ink,
        place=ink,
        cage=ink,
        mono=True,
    )


MONO = mono()


def mixed(rgb: "Callable[[int, int, int], int]") -> Colours:
    """For a display whose pixels hold colours. `rgb` makes one from three parts of 0 to 255."""
    values = [rgb(red, green, blue) for red, green, blue in _RGB]
    return _in_colour(values)


def in_lut(lut: bytearray, rgb: "Callable[[int, int, int], int]") -> Colours:
    """For a 4-bit display, whose pixels are places in `lut`: two bytes each, the low one first."""
    for place, (red, green, blue) in enumerate(_RGB):
        lut[2 * place : 2 * place + 2] = rgb(red, green, blue).to_bytes(2, "little")
    return _in_colour(list(range(len(_RGB))))


def _in_colour(values: "list[int]") -> Colours:
    is_mono = False
    return Colours(*(values + [is_mono]))


def blank(width: int, height: int) -> FrameBuffer:
    """A new shape, with no pixel set."""
    return FrameBuffer(bytearray((width + 7) // 8 * height), width, height, MONO_HLSB)


class Surface:
    """A display of any format, and its colours. A hot loop can do for itself what `stamp` does."""

    def __init__(self, display: FrameBuffer, colours: Colours) -> None:
        self.display, self.colours = display, colours
        self.palettes: dict[int, FrameBuffer] = {}
        for colour in colours[: len(_RGB)]:
            palette = FrameBuffer(bytearray(4), 2, 1, RGB565)
            palette.pixel(0, 0, colour ^ 1)  # Any other value, for `blit` to leave out
            palette.pixel(1, 0, colour)
            self.palettes[colour] = palette

    def stamp(self, shape: FrameBuffer, x: int, y: int, colour: int) -> None:
        """Put the set pixels of a shape there, and leave the others alone."""
        self.display.blit(shape, x, y, colour ^ 1, self.palettes[colour])

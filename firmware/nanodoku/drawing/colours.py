"""The colours of a picture, as a display takes them: docs/displays.md."""

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Mix = Callable[[int, int, int], int]  # From red, green and blue, each 0 to 255

Inks = namedtuple("Inks", "paper ink line entry mark shade cursor lit pattern strike place near")

_THEMES = (  # Light, then dark. The manual promises to take just 12 places of a palette.
    (0xFFFDF7, 0x10141E),  # paper
    (0x182038, 0xE4E8F0),  # ink: text, givens and the walls of boxes
    (0xB8C0CC, 0x485064),  # line: between cells
    (0x1860D8, 0x70B4FF),  # entry: the player's digits, titles and what is selected
    (0x505C74, 0xA8B4C8),  # mark: pencil marks and quiet text
    (0xDCDEE6, 0x303646),  # shade: diagonals, windows and the faces of buttons
    (0x98CCFF, 0x1C4C8C),  # cursor
    (0xFFF0A8, 0x544610),  # lit: where a hint says to look, and the highlighted digit
    (0xFFB820, 0xA86800),  # pattern: the candidates that a hint argues from
    (0xD01C28, 0xFF8078),  # strike: those that it strikes, and conflicts
    (0x087840, 0x50D090),  # place: the digit that it places, and cages
    (0xDEEEFF, 0x142844),  # near: the cursor's row, column and box
)


class Colours:
    """`inks` has a pixel's value for each use. `value_of(place, red, green, blue)` makes those."""

    is_mono = False

    def __init__(self, value_of: "Callable[[int, int, int, int], int]") -> None:
        self._value_of = value_of
        self.choose(dark=False)

    def choose(self, dark: bool) -> None:
        self.is_dark = dark
        values = [self._value_of(place, *self._rgb(place)) for place in range(len(_THEMES))]
        self.inks = Inks(*values)

    def palette(self) -> "dict[int, tuple[int, ...]]":
        """The red, green and blue of each value that is in use."""
        return {value: self._rgb(place) for place, value in enumerate(self.inks)}

    def _rgb(self, place: int) -> "tuple[int, ...]":
        return tuple(_THEMES[place][self.is_dark].to_bytes(3, "big"))


class _Mono(Colours):
    is_mono = True

    def palette(self) -> "dict[int, tuple[int, ...]]":
        return {self.inks.paper: (0, 0, 0), self.inks.ink: (255, 255, 255)}


def mono(ink: int = 1, paper: int = 0) -> Colours:
    """Two colours. What a colour would tell is then told by frames, dots and inversion."""
    grounds = _PLACES.paper, _PLACES.shade, _PLACES.lit, _PLACES.near
    return _Mono(lambda place, *rgb: paper if place in grounds else ink)


def mixed(rgb: "Mix") -> Colours:
    """For a display whose pixels hold colours."""
    return Colours(lambda place, red, green, blue: rgb(red, green, blue))


def in_palette(set_colour: "Callable[[int, int, int, int], object]") -> Colours:
    """For pixels that are places in a palette, set by `set_colour(place, red, green, blue)`."""

    def value_of(place: int, red: int, green: int, blue: int) -> int:
        set_colour(place, red, green, blue)
        return place

    return Colours(value_of)


def in_lut(lut: bytearray, rgb: "Mix") -> Colours:
    """For a palette that is a table of two bytes a colour, the low one first."""

    def set_colour(place: int, red: int, green: int, blue: int) -> None:
        lut[2 * place : 2 * place + 2] = rgb(red, green, blue).to_bytes(2, "little")

    return in_palette(set_colour)


def rgb565(red: int, green: int, blue: int) -> int:
    """With its bytes swapped: a framebuf stores the low one first, and displays want the high."""
    high, low = divmod((red >> 3) << 11 | (green >> 2) << 5 | blue >> 3, 256)
    return low << 8 | high


_PLACES = Inks(*range(len(_THEMES)))
MONO = mono()

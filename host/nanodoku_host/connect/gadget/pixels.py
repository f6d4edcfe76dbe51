"""A display's picture in characters, each of which has two colours and stands for a few pixels."""

import functools
import itertools
import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image
from rich.text import Text

from nanodoku_host.terminal import out


class Grain(NamedTuple):
    """Pixels to a character. Bit n of an index into `characters` is pixel n, row by row."""

    across: int
    down: int
    characters: str


def _braille(pixels: int) -> str:
    dots = (0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80)  # Unicode's bit for each pixel
    return chr(0x2800 + sum(dot for pixel, dot in enumerate(dots) if pixels >> pixel & 1))


# The clearest first. Quarter blocks would make pixels twice as high as wide.
_GRAINS = (Grain(1, 2, " ▀▄█"), Grain(2, 4, " " + "".join(map(_braille, range(1, 256)))))


def characters_needed(picture: Image.Image, grain: Grain = _GRAINS[0]) -> tuple[int, int]:
    return math.ceil(picture.width / grain.across), math.ceil(picture.height / grain.down)


class Fitted:
    """A picture in at most so many characters. It is shrunk only if no grain is fine enough."""

    def __init__(self, picture: Image.Image, columns: int, rows: int) -> None:
        for grain in _GRAINS:
            wide, high = characters_needed(picture, grain)
            if wide <= columns and high <= rows:
                break
        self._grain = grain
        self._scale = min(1, max(columns, 1) / wide, max(rows, 1) / high)
        self.shrunk, self.clear = self._scale < 1, grain is _GRAINS[0]
        size = (max(1, int(self._scale * picture.width)), max(1, int(self._scale * picture.height)))
        self._picture = (picture if picture.mode == "P" else picture.quantize()).resize(size)

    def point(self, column: int, row: int) -> tuple[int, int]:
        """The display's pixel in the middle of a character."""
        x, y = (column + 0.5) * self._grain.across, (row + 0.5) * self._grain.down
        return int(x / self._scale), int(y / self._scale)

    def lines(self) -> Iterator[tuple[tuple[str, str, str], ...]]:
        """Each line's runs of characters, with their ink and their paper as #rrggbb."""
        palette = bytes(self._picture.getpalette() or ())
        columns, rows = characters_needed(self._picture, self._grain)
        width, down = columns * self._grain.across, self._grain.down
        for row in range(rows):
            strip = self._picture.crop((0, row * down, width, (row + 1) * down))
            yield _line(strip.tobytes(), self._grain, palette)


def print_picture(picture: Image.Image) -> None:
    """Print it whole: as wide as the terminal allows, or into a file at its clearest."""
    columns = out.width if out.is_terminal else picture.width
    for runs in Fitted(picture, columns, picture.height).lines():
        out.print(Text.assemble(*((text, f"{ink} on {paper}") for text, ink, paper in runs)))


@functools.lru_cache(512)
def _line(strip: bytes, grain: Grain, palette: bytes) -> tuple[tuple[str, str, str], ...]:
    width = len(strip) // grain.down
    characters = []
    for left in range(0, width, grain.across):
        rows = (strip[at : at + grain.across] for at in range(left, len(strip), width))
        characters.append(_character(b"".join(rows), grain, palette))
    runs = itertools.groupby(characters, key=lambda character: character[1:])
    return tuple(("".join(text for text, _, _ in run), ink, paper) for (ink, paper), run in runs)


@functools.lru_cache(1 << 14)
def _character(values: bytes, grain: Grain, palette: bytes) -> tuple[str, str, str]:
    """With more than two colours, its paper is the commonest, and its ink the least like that."""
    colours = [tuple(palette[at : at + 3]) for at in range(0, len(palette), 3)]
    pixels = [colours[value] for value in values]
    if len(colours) == 2:
        paper, ink = colours
    else:
        [(paper, _)] = Counter(pixels).most_common(1)
        ink = max(pixels, key=lambda pixel: math.dist(pixel, paper))
    inked = [math.dist(pixel, ink) < math.dist(pixel, paper) for pixel in pixels]
    index = sum(1 << pixel for pixel, is_ink in enumerate(inked) if is_ink)
    return grain.characters[index], f"#{bytes(ink).hex()}", f"#{bytes(paper).hex()}"

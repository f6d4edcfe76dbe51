"""The booklet's fonts, and which of a user's text they can draw."""

import unicodedata

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from nanodoku_host.errors import InputError
from nanodoku_host.terminal import printable

PLAIN, BOLD = "Helvetica", "Helvetica-Bold"
_IN_HELVETICA = set(bytes(range(32, 256)).decode("cp1252", "ignore"))
_NEED_SHAPING = ("R", "AL", "NSM")  # Unicode's classes for right-to-left and combining characters


class Font:
    """For users' own text: Helvetica, which every reader has, or a TrueType file to embed."""

    remedy = "Name one that has with --font FILE.ttf"

    def __init__(self, path: str | None) -> None:
        self.plain, self.bold, self._characters = PLAIN, BOLD, _IN_HELVETICA
        if not path:
            return
        self.plain = self.bold = f"file:{path}"
        try:
            font = TTFont(self.plain, path)
            pdfmetrics.registerFont(font)
        except Exception as error:  # A damaged file may raise anything.
            raise InputError(f"{path}: cannot use it as a TrueType font: {error}") from None
        self._characters = {chr(code) for code, glyph in font.face.charToGlyph.items() if glyph}

    def fault(self, text: str) -> str | None:
        """Why the text cannot be drawn, if it cannot."""
        text = _spelled(text)
        if any(unicodedata.bidirectional(char) in _NEED_SHAPING for char in text):
            return "right-to-left text and combining marks cannot be set"
        missing = "".join(dict.fromkeys(char for char in text if char not in self._characters))
        if missing:
            return f"the font has no {missing[:10]}. {self.remedy}"
        return None

    def drawn(self, text: str) -> str:
        return "" if self.fault(text) else _spelled(text)


def _spelled(text: str) -> str:
    """With accents joined to their letters, plain spaces, and nothing that has no shape."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    return printable("".join(char for char in text if unicodedata.category(char) != "Cf"))


class PngFont(Font):
    remedy = "An SVG picture takes any name"


class ViewersFont(Font):
    """For SVG, where the viewer finds a font for any text."""

    def fault(self, text: str) -> str | None:
        return None

    def drawn(self, text: str) -> str:
        """XML has no way to spell a lone surrogate, or a code that is no character."""
        text = _spelled(text)
        return "".join("?" if unicodedata.category(char) in ("Cs", "Cn") else char for char in text)

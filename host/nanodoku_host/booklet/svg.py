"""The calls of ReportLab's Canvas that our drawing makes, written as SVG."""

import copy
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import IO
from xml.etree.ElementTree import Element, ElementTree, SubElement

from reportlab.lib.colors import Color, black, white
from reportlab.pdfbase.pdfmetrics import stringWidth

from .font import BOLD, PLAIN

_CAPS = ("butt", "round", "square")


@dataclass
class _State:
    left: float = 0  # The origin, from the top left of the picture
    bottom: float = 0
    fill: Color = black
    stroke: Color = black
    line_width: float = 1
    cap: int = 0
    dashes: Sequence[float] = ()
    font: str = PLAIN
    points: float = 10


class SvgCanvas:
    """As on paper, y runs upwards. In SVG it runs downwards."""

    def __init__(self, stream: IO[bytes], pagesize: tuple[float, float]) -> None:
        width, height = pagesize
        self._stream = stream
        self._root = Element("svg", xmlns="http://www.w3.org/2000/svg")
        self._root.attrib |= {
            "viewBox": f"0 0 {width:.2f} {height:.2f}",
            "width": f"{width:.2f}pt",
            "height": f"{height:.2f}pt",
            "font-family": "Helvetica, Arial, sans-serif",
        }
        self._add("rect", width=width, height=height, fill=white)
        self._now = _State(bottom=height)
        self._saved: list[_State] = []

    def save(self) -> None:
        ElementTree(self._root).write(self._stream, "utf-8", xml_declaration=True)

    def saveState(self) -> None:
        self._saved.append(copy.copy(self._now))

    def restoreState(self) -> None:
        self._now = self._saved.pop()

    def translate(self, x: float, y: float) -> None:
        self._now.left, self._now.bottom = self._at(x, y)

    def setFillColor(self, colour: Color) -> None:
        self._now.fill = colour

    def setStrokeColor(self, colour: Color) -> None:
        self._now.stroke = colour

    def setLineWidth(self, width: float) -> None:
        self._now.line_width = width

    def setLineCap(self, cap: int) -> None:
        self._now.cap = cap

    def setDash(self, dashes: Sequence[float]) -> None:
        self._now.dashes = dashes

    def setFont(self, font: str, points: float) -> None:
        self._now.font, self._now.points = font, points

    def stringWidth(self, text: str, font: str = "", points: float = 0) -> float:
        return stringWidth(text, font or self._now.font, points or self._now.points)

    def drawString(self, x: float, y: float, text: str, anchor: str = "start") -> None:
        now, (x, y) = self._now, self._at(x, y)
        weight = "bold" if now.font == BOLD else "normal"
        font = {"font_size": now.points, "font_weight": weight, "text_anchor": anchor}
        self._add("text", x=x, y=y, fill=now.fill, **font).text = text

    def drawCentredString(self, x: float, y: float, text: str) -> None:
        self.drawString(x, y, text, "middle")

    def drawRightString(self, x: float, y: float, text: str) -> None:
        self.drawString(x, y, text, "end")

    def line(self, x: float, y: float, to_x: float, to_y: float) -> None:
        self.lines([(x, y, to_x, to_y)])

    def lines(self, lines: Iterable[Sequence[float]]) -> None:
        ends = [(*self._at(x, y), *self._at(to_x, to_y)) for x, y, to_x, to_y in lines]
        path = "".join("M{:.2f} {:.2f}L{:.2f} {:.2f}".format(*line) for line in ends)
        self._shape("path", stroke=1, fill=0, d=path)

    def grid(self, xs: Sequence[float], ys: Sequence[float]) -> None:
        self.lines([(x, ys[0], x, ys[-1]) for x in xs] + [(xs[0], y, xs[-1], y) for y in ys])

    def rect(
        self, x: float, y: float, width: float, height: float, stroke: int = 1, fill: int = 0
    ) -> None:
        left, top = self._at(x, y + height)
        self._shape("rect", stroke, fill, x=left, y=top, width=width, height=height)

    def circle(self, x: float, y: float, radius: float, stroke: int = 1, fill: int = 0) -> None:
        x, y = self._at(x, y)
        self._shape("circle", stroke, fill, cx=x, cy=y, r=radius)

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return self._now.left + x, self._now.bottom - y

    def _shape(self, tag: str, stroke: int, fill: int, **attributes: object) -> None:
        now = self._now
        if stroke:
            attributes |= {
                "stroke": now.stroke,
                "stroke_width": now.line_width,
                "stroke_linecap": _CAPS[now.cap],
                "stroke_dasharray": " ".join(map(_spelled, now.dashes)) or "none",
            }
        self._add(tag, fill=now.fill if fill else "none", **attributes)

    def _add(self, tag: str, **attributes: object) -> Element:
        spelled = {name.replace("_", "-"): _spelled(value) for name, value in attributes.items()}
        element = SubElement(self._root, tag, spelled)
        element.tail = "\n"
        return element


def _spelled(value: object) -> str:
    if isinstance(value, Color):
        return "#" + value.hexval().removeprefix("0x")
    return f"{value:.2f}" if isinstance(value, float) else str(value)

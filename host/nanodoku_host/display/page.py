"""Standard output as a page: drawings, and text that wraps on a terminal."""

import textwrap
from collections.abc import Iterable

from rich.text import Text

from nanodoku_host.display import frame
from nanodoku_host.terminal import out, printable

_USUAL_COLUMNS = 80
_WIDEST_TEXT = 100


def columns() -> int:
    """The room for a drawing. One that wraps is better than none, so never less than is usual."""
    return max(out.width, _USUAL_COLUMNS) if out.is_terminal else _USUAL_COLUMNS


def drawing(lines: Iterable[Text]) -> None:
    for line in lines:
        out.print(frame.in_ascii(line) if out.options.ascii_only else line)


def paragraph(text: str, label: str = "", style: str = "") -> None:
    """A pipe gets one line, for grep's sake. On a terminal the lines line up after the label."""
    lines = [printable(text)]
    if out.is_terminal:
        room = max(min(out.width, _WIDEST_TEXT) - len(label), 1)
        lines = textwrap.wrap(lines[0], room, break_on_hyphens=False)
    wrapped = ("\n" + " " * len(label)).join(lines)
    out.print(Text.assemble((label, "dim"), (wrapped, style)))

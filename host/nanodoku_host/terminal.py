"""Standard output and standard error, on which other people's text stays text."""

import contextlib

from rich.console import Console

out = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
err = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)


def printable(text: str) -> str:
    """The text with control characters spelled out, so that it cannot drive a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def say(message: str, style: str | None = None) -> None:
    """Tell the user something on standard error."""
    with contextlib.suppress(OSError):  # The terminal may have gone.
        err.print("\n".join(map(printable, message.split("\n"))), style=style)

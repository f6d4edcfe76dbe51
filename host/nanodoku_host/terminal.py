"""Standard output and standard error, on which other people's text stays text."""

import contextlib
import re

from rich.console import Console

out = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
err = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)

# Control codes, line ends, what reverses or reshapes the text after it, and what is no character.
_UNSAFE = re.compile(r"[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u206f\ud800-\udfff\ufff9-\ufffb]")


def printable(text: str) -> str:
    """The text as typed, but with whatever could drive a terminal spelled out."""
    return _UNSAFE.sub(lambda char: ascii(char[0])[1:-1], text)


def say(message: str, style: str | None = None) -> None:
    """Tell the user something on standard error."""
    with contextlib.suppress(OSError):  # The terminal may have gone.
        err.print("\n".join(map(printable, message.split("\n"))), style=style)

"""Standard output and standard error, on which other people's text stays text."""

import contextlib
import re

from rich.console import Console

out = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
err = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)

_UNSAFE = re.compile(
    r"""
      [\0-\x1f\x7f-\x9f]            # Control codes, such as escape
    | [\u2028\u2029]                # Unicode's own line ends
    | [\u202a-\u202e\u2066-\u206f]  # What reverses or reshapes the text after it
    | [\ud800-\udfff]               # Stand-ins for bytes that are no character
    | [\ufff9-\ufffb]               # What hides text in an annotation
    """,
    re.VERBOSE,
)


def printable(text: str) -> str:
    """The text as typed, but with whatever could drive a terminal spelled out."""
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def say(message: str, style: str | None = None) -> None:
    """Tell the user something on standard error."""
    with contextlib.suppress(OSError):  # The terminal may have gone.
        err.print("\n".join(map(printable, message.split("\n"))), style=style)

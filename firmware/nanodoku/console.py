"""The serial console: it reads lines in bounded memory and hands each to its side."""

import sys

from .dialogue import Dialogue
from .protocol import serve

_LONGEST = 250


def run() -> None:
    """Greet, then serve until Ctrl-C."""
    try:
        dialogue = Dialogue()
        dialogue.greet()
        _listen(dialogue)
    except KeyboardInterrupt:
        print("\nCtrl-D starts nanodoku again.")


def _listen(dialogue: Dialogue) -> None:
    read, echo = sys.stdin.buffer.readinto, sys.stdout.write  # type: ignore[attr-defined]
    one, line = bytearray(1), bytearray(_LONGEST)
    size = byte = 0
    while read(one):
        previous, byte = byte, one[0]
        if byte < 32 or byte > 126:
            if byte == 13 or byte == 10:
                if byte == 13 or previous != 13:
                    text = str(line[:size], "ascii")
                    if text[:1] == "@":
                        serve(text if size <= _LONGEST else "")
                    else:
                        print()
                        dialogue.hear(text if size <= _LONGEST else None)
                    size = 0
                continue
            if byte == 8 or byte == 127:
                if size:
                    size -= 1
                    echo("\b \b")
                continue
            byte = 32 if byte == 9 else 63  # Junk is kept and echoed as "?".
        if size < _LONGEST:
            line[size] = byte
            if line[0] != 64:
                echo(chr(byte))
        size += 1

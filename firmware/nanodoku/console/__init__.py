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
    read, echo = sys.stdin.buffer.readinto, sys.stdout.buffer.write  # type: ignore[union-attr]
    one, line = bytearray(1), bytearray(_LONGEST)
    size = byte = 0
    while read(one):
        if size == 1 and line[0] == 64 and one[0] < 58:  # A request can take a shorter loop.
            for size in range(1, _LONGEST):
                line[size] = byte = one[0]
                if byte < 14:
                    break
                read(one)
            else:
                size = _LONGEST
        previous, byte = byte, one[0]
        if byte == 13 or byte == 10 and previous != 13:
            if size and line[0] == 64:
                serve(bytes(line[:size]) if size <= _LONGEST else b"")
            else:
                print()
                dialogue.hear(bytes(line[:size]) if size <= _LONGEST else None)
            size = 0
        elif byte == 8 or byte == 127:
            if size:
                size -= 1
                echo(b"\b \b")
        elif byte != 10:
            if size < _LONGEST:
                # A tab is kept and echoed as a space, and any other control byte as "?".
                line[size] = one[0] = byte if byte > 31 else 32 if byte == 9 else 63
                if line[0] != 64:
                    echo(one)
            size += 1

"""The serial console: it reads lines in bounded memory, and hands each to its side.

protocol.py serves programs and dialogue.py people. Both run the commands of commands.py.
"""

import sys

from ..grid import const
from .dialogue import Dialogue
from .protocol import LONGEST_REQUEST, serve

_LONGEST_LINE = const(800)
_LONGEST_PASTE = const(2048)
_END_OF_PASTE_MS = const(20)

_BACKSPACE = const(8)
_TAB = const(9)
_LF = const(10)
_CR = const(13)
_SPACE = const(32)
_QUESTION_MARK = const(63)
_AT_SIGN = const(64)
_DELETE = const(127)


def run() -> None:
    """Greet, then serve until Ctrl-C."""
    try:
        dialogue = Dialogue()
        dialogue.greet()
        _Terminal(dialogue).listen()
    except KeyboardInterrupt:
        print("\nCtrl-D starts nanodoku again.")


class _Terminal:
    """A board's input has no echo and no line editing of its own."""

    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue
        self._read = sys.stdin.buffer.readinto  # type: ignore[union-attr]
        self._echo = sys.stdout.buffer.write
        self._key = bytearray(1)
        self._line = bytearray(_LONGEST_LINE)
        self._length = 0  # It goes on counting when the line is full.
        self._previous = 0
        self._poll = None
        if sys.implementation.name == "micropython":  # CPython reads ahead by itself.
            import select

            self._poll = select.poll()
            self._poll.register(sys.stdin, select.POLLIN)

    def listen(self) -> None:
        while self._read(self._key):
            byte = self._key[0]
            if byte == _AT_SIGN and not self._length:
                self._take_request()
            elif byte == _CR or byte == _LF:
                self._take(byte)
            else:
                for pasted in self._paste(byte):
                    self._take(pasted)

    def _take_request(self) -> None:
        """Read on to the next control character, far more quickly than `_take` would."""
        read, key, line = self._read, self._key, self._line
        line[0] = _AT_SIGN
        for length in range(1, _LONGEST_LINE):
            read(key)
            line[length] = byte = key[0]
            if byte < _SPACE:
                break
        self._length, self._previous = length, _AT_SIGN
        self._take(byte)

    def _paste(self, first: int) -> bytearray:
        """A key, and all that follows it without a pause.

        An ESP32 drops what it cannot hold, so nothing slow may start while a paste comes in.
        """
        pasted = bytearray((first,))
        while self._poll and len(pasted) < _LONGEST_PASTE and self._poll.poll(_END_OF_PASTE_MS):
            if not self._read(self._key):
                break
            pasted.append(self._key[0])
        return pasted

    def _take(self, byte: int) -> None:
        previous, self._previous = self._previous, byte
        if byte == _CR or byte == _LF:
            if byte == _CR or previous != _CR:
                self._end_line()
        elif byte == _BACKSPACE or byte == _DELETE:
            if self._length:
                self._length -= 1
                self._echo(b"\b \b")
        else:
            if byte < _SPACE:
                byte = _SPACE if byte == _TAB else _QUESTION_MARK
            if self._length < _LONGEST_LINE:
                self._line[self._length] = byte
                if self._line[0] != _AT_SIGN:
                    self._echo(bytes((byte,)))
            self._length += 1

    def _end_line(self) -> None:
        length, self._length = self._length, 0
        line = bytes(self._line[:length])
        if length and line[0] == _AT_SIGN:
            serve(line if length <= LONGEST_REQUEST else b"")
        else:
            print()
            self._dialogue.hear(line if length <= _LONGEST_LINE else None)

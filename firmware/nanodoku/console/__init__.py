"""The serial console: it reads lines in bounded memory, and hands each to its side.

protocol.py serves programs, and people/ serves people. Both run the commands of commands.py.
"""

import gc
import select
import sys

from .. import parts
from ..grid import const
from .protocol import LONGEST_REQUEST, Server
from .session import Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .people import dialogue
else:
    dialogue = parts.late("console.people.dialogue")

# Bytes that machine code must leave, beyond the largest job's: for the names and modules that are
# yet to stay, and for the gaps that a long sitting leaves in the heap
_RESERVE = const(18_000)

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
    """Greet, then serve until Ctrl-C. The work is called from here, to spare a small stack."""
    try:
        parts.start(_RESERVE, pinned=())
        terminal, server, session = _Terminal(), Server(), Session()
        if not parts.fits("deep", "general", "dialogue", "game"):
            _load_what_stays()
        dialogue.greet(session)
        threshold = gc.threshold() if parts.IS_BOARD else 0  # type: ignore[attr-defined]
        while True:
            if threshold:  # A second try lowers it.
                gc.threshold(threshold)  # type: ignore[attr-defined]
            try:
                is_request, line = terminal.next_line()
                if is_request:
                    session.put_game_away()
                    server.serve(line or b"")
                else:
                    session.begin()
                    dialogue.hear(session, line)
            except MemoryError:
                parts.release()
                print("error: out of memory")  # A program takes this for noise, and asks again.
    except (KeyboardInterrupt, EOFError):
        print("\nCtrl-D starts nanodoku again.")


def _load_what_stays() -> None:
    """In a small heap. What came later would lie between the parts, and cut their room up.

    A large heap is better without, since each new str is looked up among all names.
    """
    parts.learn_names("console")
    for name in ("jobs", "sentences", "files", "making.kinds"):
        parts.load(name)


class _Terminal:
    """A board's input has no echo and no line editing of its own."""

    def __init__(self) -> None:
        self._read = sys.stdin.buffer.readinto  # type: ignore[union-attr]
        self._echo = sys.stdout.buffer.write
        self._key = bytearray(1)
        self._waiting = iter(b"")  # Bytes that have been read, and not taken yet
        self._line = bytearray(_LONGEST_LINE)
        self._length = 0  # It goes on counting when the line is full.
        self._previous = 0
        # A chip's `readline` is five times as quick as a loop. A file's would not stop at a CR.
        self._is_file = hasattr(sys.stdin, "fileno")
        self._poll = None
        if parts.IS_BOARD:  # CPython reads ahead by itself.
            self._poll = select.poll()
            self._poll.register(sys.stdin, select.POLLIN)

    def next_line(self) -> "tuple[bool, bytes | None]":
        """Whether it is a request, and the line, or None if that is too long.

        A request comes without its @, and with an LF at its end.
        """
        while True:
            for byte in self._waiting:
                if self._take(byte):
                    return self._finished_line()
            if not self._read(self._key):
                raise EOFError
            byte = self._key[0]
            is_request = (self._line[0] if self._length else byte) == _AT_SIGN
            if is_request and not self._length and not self._is_file:
                self._previous = _CR  # It may end so, and then an LF may follow.
                return True, _rest_of_request()
            is_paste = not (is_request or byte == _CR or byte == _LF)
            self._waiting = iter(self._paste(byte) if is_paste else self._key)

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

    def _take(self, byte: int) -> bool:
        """Edit the line, and say whether this byte ends it."""
        previous, self._previous = self._previous, byte
        if byte == _CR or byte == _LF:
            return byte == _CR or previous != _CR
        if byte == _BACKSPACE or byte == _DELETE:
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
        return False

    def _finished_line(self) -> "tuple[bool, bytes | None]":
        length, self._length = self._length, 0
        line = bytes(self._line[:length])
        if line.startswith(b"@"):
            return True, line[1:] + b"\n" if length <= LONGEST_REQUEST else None
        print()
        return False, line if length <= _LONGEST_LINE else None


def _rest_of_request() -> "bytes | None":
    try:
        rest = line = sys.stdin.readline(LONGEST_REQUEST)
        while line[-1] != "\n":  # It is too long.
            rest, line = "", sys.stdin.readline(LONGEST_REQUEST)
    except UnicodeError:
        return None
    return rest.encode() or None

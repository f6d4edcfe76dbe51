"""Reads a saved game of format 1: a classic grid as 81 words, and then the player's actions."""

from ..grid import ANY, const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .position import Position

_UNDONE_AT = const(3)
_WORDS_AT = const(4)
_WORD_BYTES = const(3)
_ACTIONS_AT = const(_WORDS_AT + 81 * _WORD_BYTES)
_ACTION_BYTES = const(2)

# A cell's word. Its marks are bits 1 to 9.
_GIVEN = const(1)
_STRUCK_SHIFT = const(10)
_DIGIT_SHIFT = const(20)

# An action
_CELL = const(0x7F)
_CONTINUES_MOVE = const(0x80)
_ACTION_DIGIT_SHIFT = const(8)
_ACTION_DIGIT = const(0xF)
_KIND_SHIFT = const(12)

# The kinds of action
_ENTER = const(0)
_MARK = const(1)
_STRIKE = const(2)
_FILL_MARKS = const(3)


class Saved1:
    """As `storage.Saved`."""

    def __init__(self, body: bytes) -> None:
        if len(body) < _ACTIONS_AT or (len(body) - _ACTIONS_AT) % _ACTION_BYTES:
            raise ValueError("it has the wrong length")
        self.undone = body[_UNDONE_AT]
        self._words = _numbers(body[_WORDS_AT:_ACTIONS_AT], _WORD_BYTES)
        self._actions = _numbers(body[_ACTIONS_AT:], _ACTION_BYTES)
        givens = [word >> _DIGIT_SHIFT if word & _GIVEN else 0 for word in self._words]
        self.puzzle = bytes([ord("0") + digit for digit in givens])
        self.data = b""

    def replay(self, position: "Position") -> None:
        for cell, word in enumerate(self._words):
            if word >> _DIGIT_SHIFT and not word & _GIVEN:
                position.enter(cell, word >> _DIGIT_SHIFT)
        for cell, word in enumerate(self._words):  # Only now, since an entry clears peers' marks.
            if not position.digits[cell]:
                position.pencil(cell, word & ANY, word >> _STRUCK_SHIFT & ANY)
        position.forget_moves()
        for action in self._actions:
            if not action & _CONTINUES_MOVE:
                position.end_move()
            _act(action, position)
        position.end_move()


def _numbers(packed: bytes, width: int) -> "list[int]":
    starts = range(0, len(packed), width)
    return [int.from_bytes(packed[at : at + width], "little") for at in starts]


def _act(action: int, position: "Position") -> None:
    kind = action >> _KIND_SHIFT
    cell, digit = action & _CELL, action >> _ACTION_DIGIT_SHIFT & _ACTION_DIGIT
    if kind == _ENTER:
        position.enter(cell, digit)
    elif kind == _MARK:
        position.mark(cell, digit)
    elif kind == _STRIKE:
        position.strike(cell, digit)
    elif kind == _FILL_MARKS:
        position.fill_marks()
    else:
        raise ValueError("no such action")

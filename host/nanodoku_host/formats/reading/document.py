"""Lines of text, each stretch of which is handed to the reader of its format."""

import collections
import functools
import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from nanodoku_host.errors import InputError

from .cells import BLANKS, CELL, SMALLEST
from .items import Break, Item

DEEPEST = 32  # Brackets or tags
_DEEPEST_STRING = 4  # Such as a file with JSON in a string of JSON in a field of CSV

_COMMENT = re.compile(
    rf"""(?: ^ | (?<=[\s,;]) )
         (?: // | /\* | %
           | \#
             (?! \d{{1,9}} [.:)]? [\s,;] .{{0,80}} {CELL}{{30}} )   # Not #12 (hard) PUZZLE
             (?! N/A | DIV/0 | [A-Z]{{3,5}}! )                      # Nor a spreadsheet's #VALUE!
         )
       | (?<=[\d.]) \#                                              # PUZZLE#name
    """,
    re.VERBOSE,
)
_WRAPPING = re.compile(
    r"""^>[>\s]*                                        # Quoted mail
      | \[/?code] | </?(?:pre|code|br[ ]?/?)>           # A forum's tags, and a web page's
      | (?-i:\\n)                                       # A line end in a string literal
      | ^\s* r(?:ow)? \s? \d\d? \s? :                   # Row 1:
      | ^\s* (?:```+[ ]?|~~~+) [a-z][\w+-]{0,20} \s*$   # Markdown's ```text
    """,
    re.VERBOSE | re.IGNORECASE,
)
_FILLED_OUT = re.compile(r"[1-9]* ([\#:]|[^\0-\x7f]) (?:[1-9]|\1)*", re.VERBOSE)  # ##4#1###7


class Line:
    def __init__(self, where: str, text: str, is_ended: bool = True) -> None:
        self.where, self.text = where, text
        self.is_ended = is_ended  # False for a piece of a very long line

    @functools.cached_property
    def unwrapped(self) -> str:
        return _WRAPPING.sub(" ", _with_a_known_blank(self.text))

    @functools.cached_property
    def parts(self) -> tuple[str, str]:
        """Its body, and the comment after that."""
        return split_comment(self.unwrapped)

    @property
    def body(self) -> str:
        return self.parts[0]


def split_comment(text: str) -> tuple[str, str]:
    sign = _COMMENT.search(text)
    return (text[: sign.start()], text[sign.end() :]) if sign else (text, "")


def _with_a_known_blank(text: str) -> str:
    """A #, a : or a sign beyond ASCII is a blank if it alone fills out a classic row or puzzle."""
    for body in (text, text.partition("# ")[0]):
        cells = re.sub(r"[\s|,;]", "", body)
        if len(cells) in (9, 81) and (match := _FILLED_OUT.fullmatch(cells)):
            is_a_time = match[1] == ":" and cells != body.strip()  # As in "10:42 7 1 2 3"
            if not is_a_time and match[1] not in BLANKS - {"#"}:
                return body.replace(match[1], "_") + text[len(body) :]
    return text


class Format(NamedTuple):
    name: str
    recognises: Callable[["Document"], object]  # True if it starts in the document's next line
    read: Callable[["Document"], Iterable[Item]]  # Takes that line, and any more that it needs


class Document:
    def __init__(self, lines: Iterable[Line | Break], formats: Sequence[Format], depth: int = 0):
        self._source, self._formats, self._depth = iter(lines), formats, depth
        self._ahead: collections.deque[Line | Break] = collections.deque()
        self._format: Format | None = None  # Of the next line, once it is known

    def items(self) -> Iterator[Item]:
        while self.peek():
            yield from self.read_next()

    def read_next(self) -> Iterable[Item]:
        if isinstance(pause := self.peek(), Break):
            self._ahead.popleft()
            return [pause]
        return self._next_format().read(self)

    def _next_format(self) -> Format:
        self._format = self._format or next(one for one in self._formats if one.recognises(self))
        return self._format

    def peek(self, place: int = 0) -> Line | Break | None:
        while len(self._ahead) <= place:
            if (line := next(self._source, None)) is None:
                return None
            self._ahead.append(line)
        return self._ahead[place]

    @property
    def line(self) -> Line:
        """The next, for a recogniser or a reader that has just been called."""
        line = self._ahead[0]
        assert isinstance(line, Line)
        return line

    def take(self) -> Line:
        line, self._format = self.line, None
        self._ahead.popleft()
        return line

    def ahead(self, count: int) -> list[Line]:
        """The next lines that are not empty, if they come soon."""
        lines = map(self.peek, range(4 * count))
        filled = (line for line in lines if isinstance(line, Line) and line.text.strip())
        return list(itertools.islice(filled, count))

    def stretch(self) -> Iterator[Line | Break]:
        """Take the lines from here on that have one reader, and the pauses among them."""
        read = self._next_format().read
        while line := self.peek():
            if isinstance(line, Break):
                yield self._ahead.popleft()
            elif self._next_format().read is read:
                yield self.take()
            else:
                return

    def take_while(self, is_wanted: Callable[[Line], object] = bool) -> Iterator[Line]:
        """For a reader in the middle of something, which has no answer to give out in a pause."""
        while line := self.peek():
            if isinstance(line, Break):
                self._ahead.popleft()
            elif is_wanted(line):
                yield self.take()
            else:
                return

    def within(self, text: str, where: str) -> Iterator[Item]:
        """What a string or a field holds. With a line for each row, it is a small file."""
        if self._depth == _DEEPEST_STRING:
            raise InputError(f"{where}: strings are nested over {_DEEPEST_STRING} deep")
        texts = text.strip("\r\n").splitlines()
        if len(texts) < SMALLEST:
            texts = [" ".join(text.split())]
        lines = [Line(where, text) for text in texts]
        return Document(lines, self._formats, self._depth + 1).items()

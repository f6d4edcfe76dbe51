"""The list of packs, and the choice of a puzzle in one."""

import os

from ...files import exists
from ...grid import const
from ..packs import FOLDER, check_of, is_done, puzzle_lines, ticks
from . import Menu, choice, command, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .. import App
    from . import Row

_A_STEP = const(50)  # Puzzles that are read between two looks at the keys,
_A_FRAME = const(1000)  # and between two pictures
_LEAP = const(50)


class Packs(Menu):
    def __init__(self, app: "App") -> None:
        super().__init__(app, "Packs")
        files = os.listdir(FOLDER) if exists(FOLDER) else []
        self._names = sorted(file[:-4] for file in files if file.endswith(".txt"))
        if not self._names:
            app.open("Home")
            app.tell("No packs yet. Put some here with: nanodoku deploy --puzzles FILE")

    def rows(self) -> "list[Row]":
        return [command(name, self.app.open, "Pack", name) for name in self._names]


class Pack(Menu):
    """It opens at `number`, or else at the puzzle that follows the last one done."""

    def __init__(self, app: "App", name: str, number: int = 0) -> None:
        super().__init__(app, name)
        self._name, self._number = name, number
        self._count = self._done = 0
        self._is_counted = False
        self._line_number, self._line = 0, b""  # Of that puzzle, once it has been found
        self._reading: Iterator[None] = self._survey()

    def rows(self) -> "list[Row]":
        if not self._is_counted:
            return [text("Reading...", str(self._count or ""))]
        is_ticked = self._line and is_done(self._name, self._number, self._line)
        rows = [
            command("Play", self._play, value="again" if is_ticked else ""),
            choice("Puzzle", "%d/%d" % (self._number, self._count), self._turn, 1),
        ]
        if self._count > _LEAP:
            rows.append(choice("Leap by", str(_LEAP), self._turn, _LEAP))
        rows.append(text("Done", str(self._done)))
        return rows + [text(_readable(title)) for title in self._line.split(None, 1)[1:]]

    def back(self) -> None:
        self.app.open("Packs")

    def work(self) -> bool:
        try:
            for _ in self._reading:
                return True
        except OSError as error:
            self.back()
            self.app.tell("%s cannot be read (%s)." % (self._name, error))
        return False

    def _survey(self) -> "Iterator[None]":
        checks, last_done = ticks(self._name), 0
        for _, line in puzzle_lines(self._name):
            self._count += 1
            for tick in checks:  # The next, while there is one
                if tick == check_of(line):
                    self._done, last_done = self._done + 1, self._count
                break
            if self._count % _A_FRAME == 0 and self.app.screen.animates:
                self.app.redraw()
            if self._count % _A_STEP == 0:
                yield
        if not self._count:
            self.back()
            self.app.tell("%s has no puzzles." % self._name)
            return
        self._number = ((self._number or last_done + 1) - 1) % self._count + 1
        self._is_counted = True
        self.app.redraw()
        yield from self._find()

    def _find(self) -> "Iterator[None]":
        for number, found in enumerate(puzzle_lines(self._name), 1):
            if number == self._number:
                self._line_number, self._line = found
                self.app.redraw()
                return
            if number % _A_STEP == 0:
                yield

    def _turn(self, stride: int, step: int) -> None:
        self._number = (self._number + stride * step - 1) % self._count + 1
        self._line, self._reading = b"", self._find()

    def _play(self) -> None:
        while self.work():
            pass
        if self._line:
            self.replace_game(self.app.save_path, self._begin)

    def _begin(self) -> None:
        app, name, number, line = self.app, self._name, self._number, self._line
        try:
            pack = [name, number, check_of(line).decode()]
            app.begin(line.split()[0], app.save_path, pack=pack)
        except ValueError as error:
            app.open("Pack", name, number + 1)
            app.tell("Line %d of %s.txt is skipped: %s." % (self._line_number, name, error))


def _readable(title: bytes) -> str:
    try:
        return title.decode()
    except UnicodeError:
        return "(not UTF-8)"

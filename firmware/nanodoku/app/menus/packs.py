"""The list of packs, and the choice of a puzzle in one."""

import os

from ...files import exists
from ...grid import const
from ..packs import FOLDER, items
from . import Menu, choice, command, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .. import App
    from ..packs import Item
    from . import Row

_A_STEP = const(40)  # Puzzles that are read between two looks at the keys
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
        self._item: Item | None = None  # Of that number, once it has been read
        self._reading: Iterator[None] | None = self._survey()

    def rows(self) -> "list[Row]":
        if not self._count:
            return [text("Reading...")]
        item = self._item
        rows = [
            command("Play", self._play, value="again" if item and item.is_done else ""),
            choice("Puzzle", "%d/%d" % (self._number, self._count), self._turn, 1),
        ]
        if self._count > _LEAP:
            rows.append(choice("Leap by", str(_LEAP), self._turn, _LEAP))
        rows.append(text("Done", str(self._done)))
        return rows + [text(_readable(item.title))] if item and item.title else rows

    def back(self) -> None:
        self.app.open("Packs")

    def work(self) -> bool:
        if not self._reading:
            return False
        try:
            next(self._reading)
        except StopIteration:
            self._reading = None
            self.app.redraw()
        except OSError as error:
            self.back()
            self.app.tell("%s cannot be read (%s)." % (self._name, error))
        return True

    def _survey(self) -> "Iterator[None]":
        count = last_done = first_undone = 0
        for count, item in enumerate(items(self._name), 1):
            if item.is_done:
                self._done, last_done = self._done + 1, count
            else:
                first_undone = first_undone or count
            if count % _A_STEP == 0:
                yield
        if not count:
            self.back()
            self.app.tell("%s has no puzzles." % self._name)
            return
        following = last_done + 1 if last_done < count else first_undone or 1
        self._count, self._number = count, ((self._number or following) - 1) % count + 1
        self.app.redraw()
        yield from self._find()

    def _find(self) -> "Iterator[None]":
        for number, item in enumerate(items(self._name), 1):
            if number == self._number:
                self._item = item
                return
            if number % _A_STEP == 0:
                yield

    def _turn(self, stride: int, step: int) -> None:
        self._number = (self._number + stride * step - 1) % self._count + 1
        self._item, self._reading = None, self._find()

    def _play(self) -> None:
        while self._reading and self.app.scene is self:
            self.work()
        if self._item:
            self.replace_game(self.app.save_path, self._begin, self._item)

    def _begin(self, item: "Item") -> None:
        app, name, number = self.app, self._name, self._number
        try:
            app.begin(item.puzzle, app.save_path, pack=[name, number, item.check])
        except ValueError as error:
            app.open("Pack", name, number + 1)
            app.tell("Line %d of %s.txt is skipped: %s." % (item.line, name, error))


def _readable(title: bytes) -> str:
    try:
        return title.decode()
    except UnicodeError:
        return "(not UTF-8)"

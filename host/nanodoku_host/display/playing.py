"""A game that fills the terminal."""

import textwrap
from collections.abc import Callable
from functools import partial

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from nanodoku.game import Game, degrees
from nanodoku.grid import name
from nanodoku.hints import Step

_KEYS = (  # A line may break between keys, and not at a ~.
    "arrows~move   1-9~enter   0~erase   m~marks~or~digits   f~fill~in~marks   u~undo   r~redo   "
    "h~hint,~again~for~more   a~apply~it   c~check   n~new   q~quit"
)
_SMALL = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_FRAME, _GIVEN, _ENTRY, _WRONG = "ansibrightblack", "bold", "ansicyan", "ansired underline"
_LIT = "bg:ansibrightblack"
# A step's field, and the style of its candidates. Later rows win.
_ROLES = (
    ("pattern", "bg:ansiyellow ansiblack"),
    ("eliminations", "bg:ansired ansiwhite strike"),
    ("placements", "bg:ansigreen ansiblack underline"),
)


class Table:
    """The game, and all else that is on the screen. `keep` is called after each change."""

    def __init__(
        self, game: Game, keep: Callable[[Game], None], another: Callable[[], Game], deep: bool
    ) -> None:
        self.game, self.keep, self.another, self.deep = game, keep, another, deep
        self.cursor, self.marking = 40, False
        self.step: Step | None = None
        self.degree = self.page = 0
        self.message = ""

    def run(self) -> None:
        actions: dict[str, Callable[[], object]] = {
            "up": partial(self.move, -1, 0),
            "down": partial(self.move, 1, 0),
            "left": partial(self.move, 0, -1),
            "right": partial(self.move, 0, 1),
            **{str(digit): partial(self.write, digit) for digit in range(10)},
            **dict.fromkeys(("backspace", "delete", "."), partial(self.write, 0)),
            "m": lambda: setattr(self, "marking", not self.marking),
            "f": lambda: self.change(self.game.fill_marks),
            "u": lambda: self.change(self.game.undo, "There is nothing to undo."),
            "r": lambda: self.change(self.game.redo, "There is nothing to redo."),
            "h": self.hint,
            "a": lambda: self.change(lambda: self.game.apply(self.next_step())),
            "c": self.check,
            "n": lambda: self.change(lambda: setattr(self, "game", self.another())),
            " ": lambda: setattr(self, "page", self.page + 1),
            **dict.fromkeys(("q", "c-c", "c-d"), lambda: app.is_done or app.exit()),
        }

        def press(action: Callable[[], object], event: KeyPressEvent) -> None:
            try:
                action()
            except ValueError as error:
                self.say(f"{error}.")

        keys = KeyBindings()
        for key, action in actions.items():
            for spelling in {key, key.upper() if len(key) == 1 else key}:
                keys.add(spelling)(partial(press, action))
        control = FormattedTextControl(lambda: self.draw(*app.output.get_size()), show_cursor=False)
        app: Application[None] = Application(
            Layout(Window(control)), key_bindings=keys, full_screen=True
        )
        app.run()

    def say(self, message: str) -> None:
        self.message, self.page = message, 0

    def move(self, down: int, right: int) -> None:
        self.cursor = (self.cursor // 9 + down) % 9 * 9 + (self.cursor + right) % 9

    def write(self, digit: int) -> None:
        verb = self.game.mark if self.marking and digit else self.game.enter
        self.change(lambda: verb(self.cursor, digit))

    def change(self, action: Callable[[], object], refusal: str = "") -> None:
        refused = action() is False
        self.step, self.degree = None, 0
        self.say(refusal if refused else "Solved!" if self.game.solved else "")
        try:
            self.keep(self.game)
        except OSError as error:
            self.say(f"{self.message} The game could not be saved: {error.strerror}.")

    def next_step(self) -> Step:
        self.step = self.step or self.game.hint(self.deep)
        return self.step

    def hint(self) -> None:
        self.degree = min(self.degree + 1, 3)
        self.say(degrees.sentence(self.next_step(), self.degree))

    def check(self) -> None:
        self.say(f"Wrong: {', '.join(map(name, self.game.mistakes())) or 'nothing so far'}.")

    def draw(self, rows: int, columns: int) -> StyleAndTextTuples:
        grid = self.grid(columns)
        left = " ".join(f"{digit}:{self.game.remaining(digit)}" for digit in range(1, 10))
        status = f"{name(self.cursor)}   {'MARKS ' if self.marking else 'digits'}   left {left}"
        keys, words = (textwrap.wrap(text, max(columns - 1, 1)) for text in (_KEYS, self.message))
        room = max(rows - 16 - len(keys), 2)
        if len(words) > room:
            first = self.page % -(-len(words) // (room - 1)) * (room - 1)
            words = [*words[first : first + room - 1], "(Space for more)"]
        message, legend = "\n".join(words), "\n".join(keys).replace("~", " ")
        return [*grid, ("", f"{status}\n"), ("bold", f"{message}\n"), (_FRAME, legend)]

    def grid(self, columns: int) -> StyleAndTextTuples:
        step, game = self.step, self.game
        lit = degrees.cells(step, self.degree) if step and self.degree else []
        fields = _ROLES if self.degree == 3 else ()
        roles = {one: style for field, style in fields for one in getattr(step, field)}
        conflicts, cells = game.conflicts(), []
        for cell, (digit, marks) in enumerate(zip(game.digits, game.marks, strict=True)):
            if digit == ".":
                shown = [d for d in range(1, 10) if marks >> d & 1 or (cell, d) in roles]
                glyphs = [(roles.get((cell, d), ""), _SMALL[d]) for d in shown]
            else:
                style = _ENTRY if game.puzzle[cell] == "." else _GIVEN
                style += f" {_WRONG}" * (cell in conflicts)
                glyphs = [(roles.get((cell, int(digit)), style), digit)]
            cells.append(glyphs or [("", "·")])
        width = max(min(5 if max(map(len, cells)) < 5 else 10, (columns - 7) // 9), 2)

        def rule(left: str, middle: str, right: str) -> tuple[str, str]:
            return _FRAME, f"  {left}{middle.join(3 * [3 * width * '─'])}{right}\n"

        heads = ["".join(f"{c:^{width}}" for c in stack) for stack in ("123", "456", "789")]
        text: StyleAndTextTuples = [(_FRAME, f"   {' '.join(heads)}\n"), rule(*"┌┬┐")]
        for cell, glyphs in enumerate(cells):
            if len(glyphs) > width:
                glyphs[width - 1 :] = [("", "…")]
            ground = "reverse" if cell == self.cursor else _LIT if cell in lit else ""
            gap = width - len(glyphs)
            text.append((_FRAME, f"{cell // 9 + 1} " * (cell % 9 == 0) + "│" * (cell % 3 == 0)))
            padded = [("", " " * (gap // 2)), *glyphs, ("", " " * (gap - gap // 2))]
            text += [(f"{ground} {style}", glyph) for style, glyph in padded]
            if cell % 9 == 8:
                text.append((_FRAME, "│\n"))
            if cell % 27 == 26:
                text.append(rule(*("└┴┘" if cell == 80 else "├┼┤")))
        return text

"""The keys of `nanodoku play`, and the loop that fills the terminal with a game."""

import asyncio
import io
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from prompt_toolkit import ANSI, Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.output import ColorDepth
from rich.console import Console

from nanodoku.grid import SYMBOLS
from nanodoku.rules import Rules
from nanodoku_host.display import playing
from nanodoku_host.play.table import Table


class _Command(NamedTuple):
    keys: tuple[str, ...]  # A 16 by 16 may need the first for a digit, so there is another.
    words: str  # In the legend
    action: Callable[[Table], None]


_COMMANDS = (
    _Command(("0", ".", "backspace", "delete"), "erase", partial(Table.write, digit=0)),
    _Command(("m", "tab"), "marks", Table.toggle_marking),
    _Command(("f", "*"), "fill marks", Table.fill_marks),
    _Command(("u",), "undo", Table.undo),
    _Command(("r",), "redo", Table.redo),
    _Command(("h", "?"), "hint", Table.hint),
    _Command(("a", "="), "apply it", Table.apply_hint),
    _Command(("c", "!"), "check", Table.check),
    _Command(("/",), "find", Table.find),
    _Command(("k", "["), "checkpoint", Table.checkpoint),
    _Command(("j", "]"), "go back", Table.go_back),
    _Command(("x",), "restart", Table.restart),
    _Command(("v",), "solution", Table.show_solution),
    _Command(("t",), "timer", Table.toggle_timer),
    _Command(("n", "+"), "new", Table.new_game),
    _Command(("s",), "saved games", Table.list_games),
)
_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_QUIT = ("q", "c-c", "c-d")
_NAMED = {"c-h": "backspace", "c-i": "tab", "c-m": "enter", "c-j": "enter"}  # prompt_toolkit's


def run(table: Table) -> None:
    """Play until the player quits."""
    bindings = KeyBindings()

    @bindings.add("<any>")
    def press(event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key.lower()
        if app.is_done:
            return
        if key in _QUIT:
            app.exit()
            return
        was_busy = table.busy
        table.tick(is_key=True)
        _attempt(table, partial(_press, table, _NAMED.get(key, key)))
        _attempt(table, table.work)  # Most work is over at once, before the next key.
        if table.busy and not was_busy:
            app.create_background_task(finish_work())

    async def finish_work() -> None:
        while table.busy:
            await asyncio.sleep(0.001)
            _attempt(table, table.work)
        app.invalidate()

    def screen() -> ANSI:
        table.tick()
        rows, columns = app.output.get_size()
        coloured = app.color_depth != ColorDepth.DEPTH_1_BIT
        lines = playing.draw(table.view, _legend(table.rules), rows, columns, coloured)
        text = io.StringIO()
        console = Console(file=text, color_system="standard", force_terminal=True, no_color=False)
        console.print(*lines, sep="\n", end="", soft_wrap=True)
        return ANSI(text.getvalue())

    window = Window(FormattedTextControl(screen, show_cursor=False, key_bindings=bindings))
    app: Application[None] = Application(Layout(window), full_screen=True, refresh_interval=0.5)
    app.ttimeoutlen = 0.05  # How long Esc waits to be the start of an arrow key
    app.run()


def _attempt(table: Table, action: Callable[[], None]) -> None:
    try:
        action()
    except ValueError as error:
        table.say(f"{error}.")
    except OSError as error:
        table.say(f"The saved games are out of reach: {error.strerror}.")


def _press(table: Table, key: str) -> None:
    digits = _digit_keys(table.rules)
    if key in _ARROWS:
        table.move_cursor(*_ARROWS[key])
    elif key == "escape":
        table.cancel()
    elif table.view.games:  # No key may change the grid while the list hides it.
        if key == "enter":
            table.resume_chosen()
    elif table.view.shows_solution:  # Nor while the solution does.
        table.cancel()
    elif key == "enter":
        table.write_found()
    elif key == " ":
        table.turn_page()
    elif key in digits:
        table.write(digits.index(key) + 1)
    else:
        for command in _COMMANDS:
            if key in command.keys:
                command.action(table)


def _digit_keys(rules: Rules) -> list[str]:
    """The key for each digit from 1 up: its symbol, or A to G where that is 10 to 16."""
    symbols = rules.symbols if all(len(symbol) == 1 for symbol in rules.symbols) else SYMBOLS
    return [symbol.lower() for symbol in symbols[1 : rules.size + 1]]


def _legend(rules: Rules) -> list[str]:
    digits = _digit_keys(rules)
    figures = [key for key in digits if key.isdigit()]
    letters = [key for key in digits if not key.isdigit()]
    spans = [_span(keys) for keys in (figures, letters) if keys]
    entries = ["arrows move", f"{' '.join(spans)} enter"]
    if letters and rules.symbols[rules.size].isdigit():
        entries.append(f"{_span(letters)} are 10-{rules.size}")
    for command in _COMMANDS:
        key = next(key for key in command.keys if key not in digits)
        entries.append(f"{key} {command.words}")
    return [*entries, "q quit"]


def _span(keys: list[str]) -> str:
    return f"{keys[0]}-{keys[-1]}" if len(keys) > 1 else keys[0]

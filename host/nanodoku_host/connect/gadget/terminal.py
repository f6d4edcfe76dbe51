"""A simulated gadget that fills the terminal: its screen, and the keys and the mouse as inputs."""

from concurrent.futures import ThreadPoolExecutor

from PIL import Image
from prompt_toolkit import Application, layout
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth

from nanodoku_host.connect import gadget
from nanodoku_host.connect.gadget import pixels
from nanodoku_host.connect.gadget.person import Person
from nanodoku_host.connect.program import Board, echo
from nanodoku_host.terminal import printable

_HELP = "arrows   Enter: A   Esc: B   click: touch   Ctrl-R: power cut   Ctrl-C: quit"
_KEYS: dict[str, gadget.Key] = {
    "up": "up",
    "down": "down",
    "left": "left",
    "right": "right",
    "enter": "a",
    "space": "a",
    "escape": "b",
    "tab": "b",
    "backspace": "\x7f",
    "delete": "\x7f",
    "c-r": gadget.RESET,
}


class Terminal(Person):
    def __init__(self) -> None:
        super().__init__()
        self._fitted: pixels.Fitted | None = None
        self._printed = bytearray()

    def play(self, board: Board) -> int:
        """What the program prints is shown as it comes, and again once the screen is given back."""
        self._application = self._build()
        with ThreadPoolExecutor() as threads:
            playing = threads.submit(gadget.play, board, self)

            def close_once_ended(_: object) -> None:
                if playing.done():
                    self._close()

            self._application.after_render += close_once_ended
            playing.add_done_callback(lambda _: self._application.invalidate())
            try:
                self._application.run()
            finally:
                self.is_stopping = True
        echo(bytes(self._printed))
        return playing.result()

    def see(self, picture: Image.Image) -> None:
        self.picture = picture
        self._application.invalidate()

    def hear(self, text: bytes) -> None:
        self._printed += text
        self._application.invalidate()

    def _build(self) -> Application[None]:
        bindings = KeyBindings()
        bindings.add(Keys.Any)(self._type)
        for name, key in _KEYS.items():
            bindings.add(name, eager=True)(lambda _, key=key: self.press(key))
        for name in "c-c", "c-d":
            bindings.add(name)(lambda _: self._close())
        screen = layout.Window(layout.FormattedTextControl(self._screen), always_hide_cursor=True)
        application: Application[None] = Application(
            layout.Layout(screen),
            key_bindings=bindings,
            full_screen=True,
            mouse_support=True,
            color_depth=ColorDepth.DEPTH_8_BIT,
        )
        application.ttimeoutlen = 0.05  # How long Esc may yet turn out to start an arrow key
        return application

    def _close(self) -> None:
        if self._application.is_running and not self._application.is_done:
            self._application.exit()

    def _type(self, event: KeyPressEvent) -> None:
        if len(event.data) == 1 and "!" <= event.data <= "~":
            self.press(event.data)

    def _click(self, event: MouseEvent) -> None:
        if event.event_type == MouseEventType.MOUSE_DOWN and self._fitted:
            self.press(self._fitted.point(event.position.x, event.position.y))

    def _screen(self) -> StyleAndTextTuples:
        if self.picture is None:
            return [("", "Starting...\n"), ("", self._last_printed())]
        rows, columns = self._application.output.get_size()
        self._fitted = pixels.Fitted(self.picture, columns, rows - 1)
        fragments: StyleAndTextTuples = []
        for runs in self._fitted.lines():
            fragments += [(f"{ink} bg:{paper}", text, self._click) for text, ink, paper in runs]
            fragments.append(("", "\n"))
        if not self._fitted.shrunk:
            fragments.append(("", _HELP + "\n"))
        if not self._fitted.clear:
            columns, rows = pixels.characters_needed(self.picture)
            advice = f"For a clear picture, zoom out to {columns} columns by {rows + 1} rows.\n"
            fragments.append(("ansiyellow", advice))
        return [*fragments, ("", self._last_printed())]

    def _last_printed(self) -> str:
        lines = self._printed[-400:].decode(errors="replace").splitlines()
        return "\n".join(map(printable, lines[-3:]))

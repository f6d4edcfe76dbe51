"""What the app asks of a scene."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import App


class Scene:
    is_timed = False  # Whether the game's timer runs
    symbols = ""  # The capitals that are digits here. Any other comes as its small letter.

    def __init__(self, app: "App") -> None:
        self.app = app

    def press(self, key: str) -> None:
        """A button, a knob's turn, or a character from a keyboard."""

    def tap(self, x: int, y: int) -> None:
        """The screen has been touched there."""

    def work(self) -> bool:
        """Runs whenever no key waits. True if it has more to do at once."""
        return False

    def draw(self) -> None:
        """Bring the page up to date, after a key or `app.redraw()`."""

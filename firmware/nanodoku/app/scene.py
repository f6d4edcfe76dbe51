"""What the app asks of a scene."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import App


class Scene:
    is_timed = False  # Whether the game's timer runs

    def __init__(self, app: "App") -> None:
        self.app, self.canvas = app, app.canvas

    def enter(self) -> None:
        """It has been given the display, which still shows another scene."""

    def press(self, key: str) -> None:
        """The key is up, down, left, right, a or b, or a character from a keyboard."""

    def tap(self, x: int, y: int) -> None:
        """The screen has been touched there."""

    def work(self) -> bool:
        """Runs whenever no key waits. True if it has more to do at once."""
        return False

    def draw(self) -> None:
        """Bring the picture up to date, after a key or `app.redraw()`."""

"""The menu of a game under way, and the questions that guard such a game."""

from . import Menu, command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .. import App
    from . import Row


class Paused(Menu):
    def __init__(self, app: "App") -> None:
        super().__init__(app, "Paused")
        assert app.sitting
        self._sitting = app.sitting
        app.keeper.hurry()

    def rows(self) -> "list[Row]":
        app, sitting = self.app, self._sitting
        rows = [command("Continue", self.back), command("New game", app.open, "NewGame")]
        if sitting.may_checkpoint():
            rows.append(command("Checkpoint", self._play_on, sitting.game.checkpoint))
        if sitting.game.checkpoints:
            left = str(sitting.game.checkpoints)
            rows.append(command("Go back", self._play_on, sitting.game.go_back, value=left))
        answers = command("Not yet", self.back), command("Show solution", self._show_solution)
        return rows + [
            command("Restart", self._play_on, self._restart),
            command("Show solution", app.open, "Question", "Sure?", *answers),
            command("Main menu", app.open, "Home"),
        ]

    def back(self) -> None:
        self.app.open("Playing")

    def _play_on(self, move: "Callable[[], object]") -> None:
        move()
        self.back()

    def _restart(self) -> None:
        self._sitting.game.restart()
        if self.app.records.settings["Marks"] == "filled in":
            self._sitting.game.fill_marks()

    def _show_solution(self) -> None:
        game = self._sitting.game
        self._sitting.seen = True
        self.app.keeper.keep(self._sitting, at_once=True)
        self.app.open("Solution", game.puzzle, game.solution, "Playing")


class Question(Menu):
    """The first answer is the harmless one, which B gives too."""

    def __init__(self, app: "App", title: str, *answers: "Row") -> None:
        super().__init__(app, title)
        self._answers = list(answers)

    def rows(self) -> "list[Row]":
        return self._answers

    def back(self) -> None:
        self._answers[0].action(*self._answers[0].arguments)

"""Failures that end in one message and an exit status, never a traceback."""

NOT_SOLVED, BAD_INPUT, BOARD_FAILED, MISMATCH = 1, 2, 3, 4
PIPE_CLOSED = 141  # As a shell reports that signal


class Failure(Exception):
    status = BOARD_FAILED

    def __init__(self, message: str = "", status: int | None = None) -> None:
        super().__init__(message)
        self.status = status or self.status


class InputError(Failure):
    """Bad usage, or a file that cannot be read or written."""

    status = BAD_INPUT


class BoardError(Failure):
    """The board or the link to it failed."""

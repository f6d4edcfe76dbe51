"""The `nanodoku` command: the list of its commands, and how each way of failing ends."""

import errno
import importlib
import io
import os
import sys

import click

import nanodoku
from nanodoku_host import signals
from nanodoku_host.errors import BAD_INPUT, PIPE_CLOSED, Failure
from nanodoku_host.terminal import say

# Each is a function in the module of the same name.
COMMANDS = (
    "bench",
    "boards",
    "book",
    "count",
    "deploy",
    "explain",
    "flash",
    "generate",
    "hint",
    "learn",
    "monitor",
    "play",
    "rate",
    "run",
    "solve",
)
_STANDARD_OUTPUT = 1  # Its file descriptor


class _Commands(click.Group):
    """Loads only the command that is run, so that none waits for another's libraries."""

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"{__name__}.{name}"), name)
        return command


@click.group(
    cls=_Commands,
    commands=[click.Command(name) for name in COMMANDS],  # For the list, and for "Did you mean"
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(nanodoku.__version__, prog_name="nanodoku")
def cli() -> None:
    """Sudoku on a microcontroller, with every answer checked on this computer.

    \b
    nanodoku flash --board pico
    nanodoku solve puzzle.txt

    \b
    Exit status: 0 all went well, 1 a puzzle was not solved, 2 bad usage or input,
    3 the board or the link failed, 4 the board and the reference disagree.
    """


@signals.heeded()
def main(arguments: list[str] | None = None) -> int:
    """Run a command, and give its exit status."""
    _set_encoding()
    try:
        status = cli.main(arguments, "nanodoku", standalone_mode=False)
        sys.stdout.flush()
        return int(status or 0)
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except Failure as failure:
        if str(failure):
            say(str(failure), "red")
        return failure.status
    except (click.Abort, KeyboardInterrupt):
        say("Stopped.", "red")
        return signals.status()
    except SystemExit as exit:  # How click and rich end when the reader of a pipe has gone.
        return PIPE_CLOSED if exit.code else 0
    except OSError as error:  # Files and ports have their own messages, so this is the output.
        return _output_failed(error)


def _set_encoding() -> None:
    """A pipe or a file gets UTF-8, as --output does, where Windows would use its code page."""
    if not isinstance(sys.stdout, io.TextIOWrapper):
        return
    sys.stdout.reconfigure(errors="replace")
    if not sys.stdout.isatty() and "PYTHONIOENCODING" not in os.environ:
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


def _output_failed(error: OSError) -> int:
    # Python would try the output again as it exits, and print a second complaint.
    os.dup2(os.open(os.devnull, os.O_WRONLY), _STANDARD_OUTPUT)
    if sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename:
        return PIPE_CLOSED  # As Windows reports it
    say(f"cannot write {error.filename or 'the output'}: {error.strerror}", "red")
    return BAD_INPUT

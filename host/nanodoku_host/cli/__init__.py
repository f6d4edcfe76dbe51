"""The `nanodoku` command."""

import errno
import importlib
import io
import os
import pkgutil
import sys

import click

import nanodoku
from nanodoku_host.errors import BAD_INPUT, PIPE_CLOSED, Failure
from nanodoku_host.running import signals
from nanodoku_host.terminal import say


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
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


for _name in (file.name for file in pkgutil.iter_modules(__path__)):  # NAME.py holds NAME.
    if _name != "__main__":
        _command = getattr(importlib.import_module(f"{__name__}.{_name}"), _name, None)
        if isinstance(_command, click.Command):
            cli.add_command(_command)


@signals.heeded()
def main(arguments: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe or a file gets UTF-8, as --output does, where Windows would use its code page.
        settled = sys.stdout.isatty() or "PYTHONIOENCODING" in os.environ
        sys.stdout.reconfigure(encoding=None if settled else "utf-8", errors="replace")
    try:
        status = cli.main(arguments, "nanodoku", standalone_mode=False) or 0
        sys.stdout.flush()
        return int(status)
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
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or Python tries again as it exits.
        if sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename:
            return PIPE_CLOSED
        say(f"cannot write {error.filename or 'the output'}: {error.strerror}", "red")
        return BAD_INPUT

"""Runs other programs. mpremote is one, since its Python API is unstable and can block."""

import contextlib
import re
import subprocess
import sys
from typing import Any

from nanodoku_host.errors import BoardError


def python(module: str) -> list[str]:
    """The command for a module. A serial.py or the like in the user's folder must not be found."""
    safe_path = ["-P"] if sys.version_info >= (3, 11) else []
    return [sys.executable, *safe_path, "-X", "utf8", "-m", module]


def apart(module: str, **options: Any) -> subprocess.Popen[bytes]:
    """Start a module behind two pipes, where a Ctrl-C at the terminal does not reach it."""
    return subprocess.Popen(
        python(module),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        **options,
    )


def end(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError), process:  # Closing its input fails if some is unsent.
        process.kill()


def mpremote(device: str, *arguments: str, timeout: float, name: str) -> str:
    for _ in range(3):
        try:
            command = [*python("mpremote"), "connect", f"port:{device}", *arguments]
            return output(command, name, timeout)
        except BoardError as error:
            # Its one Ctrl-C is lost on a board that resets when the port opens.
            if "could not enter raw repl" not in str(error):
                raise
    raise BoardError(f"mpremote cannot reach the REPL of {name}. Reset the board and try again.")


def output(command: list[str], name: str, timeout: float, **options: Any) -> str:
    options |= {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    try:
        run = subprocess.run(command, timeout=timeout, **options)
    except subprocess.TimeoutExpired as error:
        raise BoardError(f"{name} did not finish within {timeout:g} seconds") from error
    text: str = run.stdout.decode(errors="replace").replace("\r\n", "\n")
    if run.returncode:
        last_traceback = max(text.rfind("Traceback (most recent call last)"), 0)
        complaint = text[last_traceback:].strip()
        if re.search(r"mpremote[/\\]", complaint):  # Its own traceback, not the board's
            complaint = complaint.splitlines()[-1]
        raise BoardError(f"{name} failed:\n{complaint or f'exit status {run.returncode}'}")
    return text

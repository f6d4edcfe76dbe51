"""Ports. Real, virtual and emulated boards differ only in how theirs comes to exist."""

import contextlib
import importlib.util
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from nanodoku_host.connect import interpreter, scan
from nanodoku_host.errors import BoardError
from nanodoku_host.install import boards, build, images
from nanodoku_host.link.link import Link
from nanodoku_host.terminal import say

SIMULATED = VIRTUAL, EMULATED = "virtual", "emulated-pico"
GET_EMULATOR = 'pip install "rp2040py==0.3.6" "littlefs-python>=0.18"'
# These lose no bytes, but a busy host stalls them, and the emulator is far slower than the chip.
_PATIENCE = {VIRTUAL: 20.0, EMULATED: 120.0}


def python(module: str) -> list[str]:
    """The command for a module. A serial.py or the like in the user's folder must not be found."""
    safe_path = ["-P"] if sys.version_info >= (3, 11) else []
    return [sys.executable, *safe_path, "-X", "utf8", "-m", module]


def automatic() -> str:
    """The port to use when none is named."""
    if device := scan.only_board():
        say(f"Using the board at {device}.")
        return device
    say(f"No board found. Using the virtual board: MicroPython on this computer.{scan.doubts()}")
    return VIRTUAL


def link(port: str, device: str) -> Link:
    return Link(port, device, _PATIENCE.get(port))


@contextlib.contextmanager
def powered(port: str, files: build.Tree | None = None) -> Iterator[str]:
    """The device behind a port's name. A simulated board lives as long as this context.

    It starts with the given files, or else with the current firmware.
    """
    if port not in SIMULATED:
        yield port
        return
    _need_posix(port)
    import tty

    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="nanodoku-")))
        if port == VIRTUAL:
            script = str(Path(__file__).with_name("virtual.py"))
            command = [sys.executable, "-I", "-S", script, interpreter.micropython()]
            cwd, environment = folder, _environment(folder)
            build.write(build.source_tree() if files is None else files, folder)
        else:
            if not has_emulator():
                raise BoardError(f"{port} needs two more packages: {GET_EMULATOR}")
            command = [
                *python("nanodoku_host.connect.emulator"),
                str(images.for_emulator()),
                str(folder),
            ]
            cwd, environment = None, None
            build.write(build.tree(boards.named("pico")) if files is None else files, folder)

        # The board ends when the host's end closes, so it cannot outlive even a killed host.
        board_end, host_end = os.openpty()
        stack.callback(os.close, host_end)
        tty.setraw(host_end)
        with open(board_end, "r+b", buffering=0) as cable:
            process = subprocess.Popen(
                command,
                stdin=cable,
                stdout=cable,
                cwd=cwd,
                env=environment,
                start_new_session=True,
            )
        stack.callback(_switch_off, process)
        yield os.ttyname(host_end)


def has_emulator() -> bool:
    return all(map(importlib.util.find_spec, ("rp2040py", "littlefs")))


def _need_posix(port: str) -> None:
    if os.name != "posix":
        raise BoardError(f"--port {port} needs Linux, macOS or WSL. Attach a board instead.")


def _environment(folder: Path) -> dict[str, str]:
    return os.environ | {"MICROPYPATH": f".frozen:{folder / 'lib'}", "HOME": str(folder)}


def _switch_off(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def mpremote(device: str, *arguments: str, timeout: float, name: str) -> str:
    """What mpremote prints. Its Python API is unstable and can block, so it is a subprocess."""
    command = [*python("mpremote"), "connect", f"port:{device}"]
    for _ in range(3):
        try:
            return _output([*command, *arguments], name, timeout)
        except BoardError as error:
            # Its one Ctrl-C is lost on a board that resets when the port opens.
            if "could not enter raw repl" not in str(error):
                raise
    raise BoardError(f"mpremote cannot reach the REPL of {name}. Reset the board and try again.")


def _output(command: list[str], name: str, timeout: float, folder: Path | None = None) -> str:
    try:
        run = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=timeout,
            cwd=folder,
            env=_environment(folder) if folder else None,
        )
    except subprocess.TimeoutExpired as error:
        raise BoardError(f"{name} did not finish within {timeout:g} seconds") from error
    output = run.stdout.decode(errors="replace").replace("\r\n", "\n")
    if run.returncode:
        complaint = output[max(output.rfind("Traceback (most recent call last)"), 0) :].strip()
        if re.search(r"mpremote[/\\]", complaint):  # Its own traceback, not the board's
            complaint = complaint.splitlines()[-1]
        raise BoardError(f"{name} failed:\n{complaint or f'exit status {run.returncode}'}")
    return output


def run_script(port: str, code: str, timeout: float = 600) -> str:
    """What a script prints in a fresh interpreter that can import the firmware."""
    with tempfile.TemporaryDirectory(prefix="nanodoku-") as scratch:
        script = Path(scratch, "script.py")
        script.write_text(code, "utf-8")
        if port == VIRTUAL:
            _need_posix(port)
            build.write(build.source_tree(), script.parent)
            return _output([interpreter.micropython(), script.name], port, timeout, script.parent)
        if port == EMULATED:
            library = build.tree(boards.named("pico"))
            del library["main.py"]
            with powered(port, library) as device:
                return mpremote(device, "run", str(script), timeout=timeout, name=port)
        with link(port, port) as board:
            board.interrupt()
        try:
            return mpremote(port, "run", str(script), timeout=timeout, name=port)
        finally:
            with contextlib.suppress(BoardError), link(port, port) as board:
                board.synchronise()

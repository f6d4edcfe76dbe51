"""Finding boards among other devices, and the terminal on one."""

import contextlib
import json
import os
import select
import subprocess
import sys
import termios

import pytest

from cable import cabled, command, usb_bus
from nanodoku_host.batch.pool import connect
from nanodoku_host.connect import interpreter, ports
from nanodoku_host.errors import BoardError, InputError
from nanodoku_host.link import channel
from oracle import sat_solutions
from samples import BUILT_IN

PICO, CH340, ESP32_S3, ARDUINO = (0x2E8A, 5), (0x1A86, 0x7523), (0x303A, 0x1001), (0x2341, 0x43)


@pytest.fixture
def attach(tmp_path, monkeypatch):
    """Plugs a virtual board into a made-up USB bus. Its cable notes what is written to it."""

    def attach(usb, files=None):
        cable = stack.enter_context(cabled(tmp_path / f"tty{len(bus)}", files))
        cable.written = bytearray()
        cable.to_board = lambda data: cable.written.extend(data) or data
        bus[cable] = usb
        return cable

    bus = usb_bus(monkeypatch)
    with contextlib.ExitStack() as stack:
        yield attach


def test_boards_says_what_each_runs_and_disturbs_none(attach, capsys):
    ours, blank = attach(PICO), attach(PICO, {})
    busy = attach(PICO, {"main.py": b"import time\ntime.sleep(600)"})
    doubtful, stranger = attach(CH340), attach(ARDUINO)
    for cable, prompt in (ours, b"sudoku> "), (blank, b">>> "), (doubtful, b"sudoku> "):
        cable.type(b"\r", until=prompt)
    status, text = command(capsys, "boards")
    runs = dict(line.split(maxsplit=1) for line in text.splitlines())
    assert status == 0 and list(runs) == [ours.port, blank.port, busy.port, doubtful.port]
    assert runs[ours.port].startswith("nanodoku 0.") and "REPL" in runs[blank.port]
    assert "Not thumb: not available here" in runs[ours.port]
    assert "no answer" in runs[busy.port] and "--port" in runs[doubtful.port]
    assert min(busy.written) == ord("\r") and not doubtful.written and not stranger.written
    assert "nanodoku 0." in command(capsys, "boards", "--port", doubtful.port)[1]


def test_automatic_choice_takes_only_a_port_that_is_surely_a_board(attach, capsys):
    others = [attach(CH340), attach(ESP32_S3), attach(ARDUINO)]
    assert ports.automatic() == ports.VIRTUAL
    assert others[0].port in capsys.readouterr().err
    for arguments in ["deploy"], ["flash", "--board", "esp32", "--yes"]:
        status, text = command(capsys, *arguments)
        assert status and "--port" in text and others[1].port in text

    first = attach(PICO)
    with connect([]) as pool:
        assert [board.name for board in pool.links] == [first.port]
    second = attach(PICO)
    with pytest.raises(InputError, match=f"--port: {first.port}, {second.port}"):
        ports.automatic()
    assert not any(cable.written for cable in [*others, second])


def test_without_micropython_the_firmware_runs_under_cpython(tmp_path, monkeypatch, capsys):
    def offline(*arguments, **options):
        tried.append(arguments)
        raise OSError("no network")

    tried = []
    monkeypatch.setattr("rattler.solve", offline)
    monkeypatch.setattr(interpreter, "micropython", interpreter.micropython.__wrapped__)
    monkeypatch.setattr(interpreter.cache, "folder", tmp_path.joinpath)
    monkeypatch.setenv("PATH", str(tmp_path))
    status, text = command(capsys, "solve", "--json", BUILT_IN)
    assert tried and status == 0 and "no network" in text and "under CPython" in text
    assert [json.loads(text.splitlines()[0])["solution"]] == sat_solutions(BUILT_IN)
    status, text = command(capsys, "solve", "--port", "virtual", BUILT_IN)
    assert status == 3 and "cannot install MicroPython" in text


def test_a_board_is_followed_to_its_new_name_and_not_mistaken_for_another(attach, monkeypatch):
    board, other = attach(PICO), attach(PICO)
    with connect([board.port]) as pool:
        for cable in board, other:
            cable.unplug()
        board.port, other.port = other.port, board.port
        for cable in other, board:
            cable.plug()
        assert next(pool.run([(None, "hello")]))[1]["protocol"] == 1

        monkeypatch.setattr(channel, "RETURN_WITHIN", 0.3)
        board.unplug()
        with pytest.raises(BoardError, match="went away"):
            list(pool.run([(None, "hello")]))
    assert not other.written


# As on Windows, where miniterm's console takes over sys.stdout, so that a second one crashes
ONE_CONSOLE_ONLY = """
import sys
from serial.tools import miniterm
from nanodoku_host.cli import main
make = miniterm.Console.__init__
def make_once(console):
    make(console)
    miniterm.Console.__init__ = lambda second: sys.exit("a second console")
miniterm.Console.__init__ = make_once
sys.exit(main())
"""


@contextlib.contextmanager
def monitor(port):
    """The monitor on a terminal, and a function that types there and waits for some text."""

    def converse(keys, until):
        heard = b""
        os.write(keyboard, keys)
        while until not in heard:
            assert select.select([keyboard], [], [], 60)[0], heard
            heard += os.read(keyboard, 4096)
        return heard

    keyboard, terminal = os.openpty()
    mode = termios.tcgetattr(terminal)
    arguments = [sys.executable, "-c", ONE_CONSOLE_ONLY, "monitor", "--port", port]
    with subprocess.Popen(arguments, stdin=terminal, stdout=terminal, stderr=terminal) as process:
        try:
            converse(b"", b"leaves.")
            yield process, converse
        finally:
            process.kill()
    assert termios.tcgetattr(terminal) == mode
    os.close(keyboard)
    os.close(terminal)


def test_the_monitor_reaches_the_console_and_the_repl():
    with monitor("virtual") as (process, converse):
        converse(b"\r", b"sudoku> ")
        converse(b"helx\x7fp\r", b"PUZZLE")
        converse(b"\x03", b">>> ")
        converse(b"6 * 7\r", b"42")
        converse(b"\x04", b"sudoku> ")
        converse(b"\x1d", b"")
        assert process.wait(60) == 0


def test_the_monitor_says_when_the_port_goes(tmp_path):
    with cabled(tmp_path / "port") as cable, monitor(cable.port) as (process, converse):
        converse(b"\r", b"sudoku> ")
        cable.unplug()
        converse(b"", b"went away")
        assert process.wait(60) == 3

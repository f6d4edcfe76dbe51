"""A deploy of kernels that crash, hang or lie. The virtual board runs them from source."""

import threading

import pytest

from cable import cabled, command
from nanodoku_host.install import build, trial
from nanodoku_host.link import link, wire

THUMB, VIPER = (f"lib/nanodoku/kernels/search_{kernel}.py" for kernel in ("thumb", "viper"))
CRASH = b"print('FIRED')\nimport os, time\ntime.sleep(0.1)\nos.system('kill -SEGV $PPID')\n"
HANG = b"""
import os, time
print('FIRED')
while 'reset' not in os.listdir():
    try:
        time.sleep(0.1)
    except KeyboardInterrupt:
        pass
os.system('kill -KILL $PPID')
"""
LIE = b"print('FIRED')\nsearch = lambda *arguments: (1, 0, '123456789' * 9, None)\n"


@pytest.fixture
def board(tmp_path, monkeypatch, capsys):
    """A board with the firmware, and a function that deploys it with some modules replaced."""

    def deploy(modules):
        monkeypatch.setattr(build, "tree", lambda board: build.source_tree() | modules)
        return command(capsys, "deploy", "--port", cable.port)

    def hear(data):
        cable.heard.extend(data)
        if b"FIRED" in cable.heard and not cable.fired.is_set():
            cable.fired.set()
            cable.then()
        return data

    with cabled(tmp_path / "port") as cable:
        cable.heard, cable.fired, cable.then = bytearray(), threading.Event(), lambda: None
        cable.to_host, cable.deploy = hear, deploy
        cable.type(b"\r", until=b"sudoku> ")
        yield cable


def after_a_reset(board, capsys):
    board.type(b"\x03\x02", until=b">>> ")
    board.type(b"\x04", until=b"sudoku> ")
    return command(capsys, "boards", "--port", board.port)[1]


def test_a_kernel_that_crashes_stays_barred_until_a_deploy_mends_it(board, capsys):
    def replug():  # As a chip on its own USB does when it restarts
        board.unplug()
        threading.Event().wait(0.5)
        board.plug()

    board.then = threading.Thread(target=replug).start
    status, text = board.deploy({THUMB: CRASH})
    assert board.fired.is_set() and status == 0, text
    assert "thumb kernel crashed or hung" in text and "on its viper kernel" in text
    runs = after_a_reset(board, capsys)
    assert "viper kernel" in runs and "Not thumb: crashed or hung the board at deploy" in runs

    status, text = board.deploy({})
    assert status == 0 and not (board.folder / trial.BARRED).exists(), text


def test_a_board_that_hangs_is_reset_by_its_line(board, monkeypatch, capsys):
    reset = board.folder / "reset"
    monkeypatch.setattr(link, "PATIENCE", 0.8)
    monkeypatch.setattr(wire, "pulse_reset", lambda line: reset.touch())
    status, text = board.deploy({VIPER: HANG})
    assert board.fired.is_set() and reset.exists() and status == 0, text
    assert "viper kernel crashed or hung" in text and "on its plain kernel" in text
    assert "Not viper: crashed or hung" in after_a_reset(board, capsys)


def test_the_trial_loads_every_tuned_module(board):
    tuned = [name for name in build.source_tree() if name.endswith("_viper.py")]
    marked = {name: f"print('{name}')\n".encode() + build.source_tree()[name] for name in tuned}
    status, text = board.deploy(marked)
    assert status == 0 and tuned, text
    assert [name for name in tuned if name.encode() not in board.heard] == []


def test_a_kernel_that_lies_is_barred(board):
    status, text = board.deploy({THUMB: LIE})
    assert board.fired.is_set() and status == 0, text
    assert "thumb kernel gave a wrong answer" in text and "on its viper kernel" in text


def test_a_failed_self_test_is_reported_and_needs_no_bar(board):
    status, text = board.deploy({THUMB: b"from . import expect\nexpect(False)"})
    assert status == 0 and "Not on the thumb kernel: RuntimeError: a failed self-test" in text
    assert not (board.folder / trial.BARRED).exists()


def test_a_board_that_is_lost_in_the_trial_starts_safely(board, monkeypatch, capsys):
    monkeypatch.setattr(trial, "RESET_WITHIN", 0)
    board.then = board.pull
    status, text = board.deploy({VIPER: CRASH})
    assert board.fired.is_set() and status == 3 and "Run it again" in text, text
    board.plug()
    runs = after_a_reset(board, capsys)
    assert "plain kernel" in runs and "Not viper: the deploy is unfinished" in runs

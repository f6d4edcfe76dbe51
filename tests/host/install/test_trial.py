"""A deploy of kernels that crash, hang or lie. The virtual board runs them from source."""

import threading

import pytest

from cable import cabled, command
from nanodoku_host.install import boards, build, ownership, trial
from nanodoku_host.link import link, wire

USERS_BARS = "lib/nanodoku/kernels/barred.py"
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
LIE = b"print('FIRED')\ndef __getattr__(name):\n    return lambda *arguments: 0\n"
FAIL_SELF_TEST = b"raise RuntimeError('a failed self-test')"


def modules_of(kernel):
    """Its own files, and for viper also each kernel of one source."""
    files = build.sources()
    return [
        path
        for path in files
        if path.endswith(f"/{kernel}.py")
        or (kernel == "viper" and path.replace(".py", "_plain.py") in files)
    ]


@pytest.fixture
def board(tmp_path, monkeypatch, capsys):
    """A board with the firmware. Its `deploy` stands these programs in for a kernel's modules."""

    def deploy(**programs):
        files = build.source_tree()
        for kernel, program in programs.items():
            files |= dict.fromkeys(modules_of(kernel), program)
        files[ownership.RECORD] = ownership.record(files)
        monkeypatch.setattr(build, "tree", lambda board: files)
        monkeypatch.setattr(boards.Board, "kernels", cable.kernels)
        return command(capsys, "deploy", "--port", cable.port)

    def hear(data):
        cable.heard.extend(data)
        if b"FIRED" in cable.heard and not cable.fired.is_set():
            cable.fired.set()
            cable.then()
        return data

    with cabled(tmp_path / "port") as cable:
        cable.heard, cable.fired, cable.then = bytearray(), threading.Event(), lambda: None
        cable.to_host, cable.deploy, cable.kernels = hear, deploy, ("thumb", "viper")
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
    status, text = board.deploy(thumb=CRASH)
    assert board.fired.is_set() and status == 0, text
    assert "thumb kernel crashed or hung" in text and "on its viper kernel" in text
    runs = after_a_reset(board, capsys)
    assert "viper kernel" in runs and "Not thumb: crashed or hung the board at deploy" in runs

    status, text = board.deploy()
    assert status == 0 and "crashed" not in text + after_a_reset(board, capsys), text


def test_a_board_that_hangs_is_reset_by_its_line(board, monkeypatch, capsys):
    reset, board.kernels = board.folder / "reset", ("viper",)
    monkeypatch.setattr(link, "PATIENCE", 0.8)
    monkeypatch.setattr(trial, "ROUND_WITHIN", 8)
    monkeypatch.setattr(wire, "pulse_reset", lambda line: reset.touch())
    status, text = board.deploy(viper=HANG)
    assert board.fired.is_set() and reset.exists() and status == 0, text
    assert "viper kernel crashed or hung" in text and "on its plain kernel" in text
    assert "Not viper: crashed or hung" in after_a_reset(board, capsys)


def test_the_trial_reaches_the_tuned_kernel_of_every_job(board):
    status, text = board.deploy(viper=b"print('tried', __file__)\nraise ImportError")
    assert status == 0 and modules_of("viper"), text
    assert [path for path in modules_of("viper") if path.encode() not in board.heard] == []


def test_a_kernel_that_lies_is_barred(board):
    status, text = board.deploy(thumb=LIE)
    assert board.fired.is_set() and status == 0, text
    assert "thumb kernel gave a wrong answer" in text and "on its viper kernel" in text


def test_a_failed_self_test_is_reported_and_needs_no_bar(board):
    status, text = board.deploy(thumb=FAIL_SELF_TEST)
    assert status == 0 and "Not on the thumb kernel: RuntimeError: a failed self-test" in text
    assert "barred" not in text


def test_a_board_that_is_lost_in_the_trial_starts_safely(board, monkeypatch, capsys):
    monkeypatch.setattr(trial, "RESET_WITHIN", 0)
    board.then = board.pull
    status, text = board.deploy(viper=CRASH)
    assert board.fired.is_set() and status == 3 and "Run it again" in text, text
    board.plug()
    runs = after_a_reset(board, capsys)
    assert "plain kernel" in runs and "Not viper: the deploy is unfinished" in runs


def test_a_users_own_bars_hold(board, capsys):
    bars = b'# Mine\nbarred = {"viper": "it upsets my radio"}\n'
    (board.folder / USERS_BARS).write_bytes(bars)
    status, text = board.deploy(thumb=LIE, viper=b"print('FORBIDDEN')")
    assert status == 0 and "Trying the viper" not in text and b"FORBIDDEN" not in board.heard, text
    assert (board.folder / USERS_BARS).read_bytes() == bars
    runs = after_a_reset(board, capsys)
    assert "plain kernel" in runs and "Not viper: it upsets my radio" in runs


def test_bars_that_do_not_run_are_named_and_left_alone(board):
    (board.folder / USERS_BARS).write_bytes(b"barred = {viper}")
    status, text = board.deploy()
    assert status == 3 and f"{USERS_BARS} on" in text and "Nothing on the board was changed" in text

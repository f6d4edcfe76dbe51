"""Each way to stop the tool keeps what is finished, and says so."""

import contextlib
import fcntl
import json
import os
import signal
import subprocess
import sys
import termios
import threading
import time

import pytest

from nanodoku_host import signals
from nanodoku_host.batch.pool import Pool
from oracle import reshuffled, sat_solutions
from samples import ESCARGOT

NANODOKU = [sys.executable, "-m", "nanodoku_host.cli"]
STOPS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]
BATCH = [reshuffled(ESCARGOT, seed) for seed in range(3000)]


@pytest.fixture
def start(tmp_path):
    """Start a command with the usual signal handling, which a background job does not inherit."""
    (tmp_path / "batch").write_text("\n".join(BATCH))

    def started(*words, then=lambda: None, **options):
        def prepare():
            for number in STOPS:
                signal.signal(number, signal.SIG_DFL)
            then()

        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0} | options
        process = subprocess.Popen([*NANODOKU, *words], cwd=tmp_path, preexec_fn=prepare, **options)
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    with contextlib.ExitStack() as stack:
        yield started


def wait_for_draft(folder, size):
    deadline = time.monotonic() + 120
    while not any(draft.stat().st_size >= size for draft in folder.glob("*.partial")):
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_ctrl_c_keeps_what_is_finished_and_says_where_it_stopped(start):
    process = start("solve", "batch", "--json")
    first = process.stdout.readline()
    process.send_signal(signal.SIGINT)
    out, err = process.communicate(timeout=60)
    done = [json.loads(line)["puzzle"] for line in (first + out).splitlines()]
    assert process.returncode == 130 and done == BATCH[: len(done)]
    assert f"Stopped after batch:{len(done)}," in err.decode() and b"Traceback" not in err


@pytest.mark.parametrize("number", STOPS[1:])
def test_a_signal_keeps_the_finished_part_of_a_new_file(start, tmp_path, number):
    process = start("solve", "batch", "-o", "new.txt")
    wait_for_draft(tmp_path, 1)
    process.send_signal(number)
    err = process.communicate(timeout=60)[1].decode()
    lines = (tmp_path / "new.txt").read_text().splitlines()
    assert process.returncode == 128 + number and lines[-1:] == sat_solutions(BATCH[len(lines) - 1])
    assert f"Stopped after batch:{len(lines)}," in err and "new.txt" in err
    assert sorted(os.listdir(tmp_path)) == ["batch", "new.txt"]


def test_a_signal_leaves_no_draft_of_a_booklet(start, tmp_path):
    process = start("generate", "--count=9999", "--pdf=book.pdf", "--json")
    assert process.stdout.readline()
    process.terminate()
    err = process.communicate(timeout=60)[1]
    assert process.returncode == 143 and b"Stopped" in err and os.listdir(tmp_path) == ["batch"]


def test_closing_the_terminal_keeps_what_is_finished(start, tmp_path):
    window, terminal = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    process = start(
        *("solve", "batch", "-o", "new.txt"),
        then=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        start_new_session=True,
        **streams,
    )
    os.close(terminal)
    wait_for_draft(tmp_path, 1)
    os.close(window)
    process.wait(60)
    assert sorted(os.listdir(tmp_path)) == ["batch", "new.txt"]
    assert 0 < len((tmp_path / "new.txt").read_text().splitlines()) < len(BATCH)


def test_an_ignored_signal_stays_ignored_and_a_repeat_spoils_nothing():
    usual = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        with signals.heeded():
            signal.raise_signal(signal.SIGHUP)
            written = False
            with pytest.raises(KeyboardInterrupt), signals.held():
                signal.raise_signal(signal.SIGTERM)
                written = True
            signal.raise_signal(signal.SIGTERM)
            assert written and signals.status() == 143
    finally:
        signal.signal(signal.SIGHUP, usual)


def test_a_stop_as_the_pool_takes_its_lock_leaves_the_lock_free(monkeypatch):
    enter, stops = threading.Condition.__enter__, [signal.SIGTERM]

    def interrupted(condition):
        enter(condition)
        if condition is pool._changed and threading.current_thread() is main and stops:
            signal.raise_signal(stops.pop())

    pool, main = Pool([]), threading.current_thread()
    monkeypatch.setattr(threading.Condition, "__enter__", interrupted)
    with signals.heeded(), pytest.raises(KeyboardInterrupt):
        list(pool.run([(0, None)]))
    assert not pool._changed._is_owned()


def test_a_system_without_sighup_runs_too(run, monkeypatch):
    monkeypatch.delattr(signal, "SIGHUP")
    assert run("solve", ESCARGOT)[0] == 0

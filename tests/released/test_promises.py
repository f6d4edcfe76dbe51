"""A program that follows the first release's manual keeps getting the same values."""

import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = Path(__file__).with_name("program.py")
PRINTED = Path(__file__).with_name("printed.txt").read_text().splitlines()


def printed(folder, *command):
    done = subprocess.run([sys.executable, *command], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.splitlines()


def test_under_cpython(tmp_path):
    assert printed(tmp_path, PROGRAM) == PRINTED


@pytest.mark.parametrize("board", ["virtual", "emulated"])
def test_on_a_board(request, tmp_path, board):
    port = request.getfixturevalue("emulated") if board == "emulated" else board
    assert printed(tmp_path, "-m", "nanodoku_host.cli", "run", PROGRAM, "--port", port) == PRINTED

"""A program that follows an earlier release's manual keeps getting the same values."""

import subprocess
import sys
from pathlib import Path

import pytest

from nanodoku_host.connect import interpreter, simulated
from nanodoku_host.install import boards, build
from nanodoku_host.link import tools

HERE = Path(__file__).parent
FIRST = HERE / "program.py", (HERE / "printed.txt").read_text().splitlines()
SECOND = HERE / "program_2.py", (HERE / "printed_2.txt").read_text().splitlines()
each_release = pytest.mark.parametrize(("program", "lines"), [FIRST, SECOND], ids=["1", "2"])


def printed(folder, *command):
    done = subprocess.run([sys.executable, *command], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.splitlines()


@each_release
def test_under_cpython(tmp_path, program, lines):
    assert printed(tmp_path, program) == lines


@each_release
@pytest.mark.parametrize("board", ["virtual", "emulated"])
def test_on_a_board(request, tmp_path, board, program, lines):
    port = request.getfixturevalue("emulated") if board == "emulated" else board
    assert printed(tmp_path, "-m", "nanodoku_host.cli", "run", program, "--port", port) == lines


@each_release
def test_on_a_build_that_releases_its_code_whenever_the_program_prints(program, lines):
    """A build has shorter names, and the program holds steps, jobs and games all the while."""
    releasing = b"""
from nanodoku import parts
def print(*values, print=print):
    parts.release()
    print(*values)
"""
    files = build.tree(boards.named("generic")) | {"script.py": releasing + program.read_bytes()}
    with simulated.filesystem(files) as folder:
        run = [interpreter.micropython(), "script.py"]
        assert tools.output(run, "virtual", 60, **simulated.inside(folder)).splitlines() == lines

"""`nanodoku run`, as a process with its own input and output."""

import subprocess

import pytest

from nanodoku_host.connect import ports
from nanodoku_host.link import tools
from oracle import sat_solutions
from samples import BUILT_IN

GADGET = b"""\xef\xbb\xbffrom nanodoku import solve
import driver, sys
if __name__ == "__main__":
    print(driver.NAME, open("data.txt").read(), sys.implementation.name)
    print(solve(input()).solution)
    sys.exit(int(input()))
"""


@pytest.mark.parametrize("emulating", [False, True], ids=["virtual", "pico"])
@pytest.mark.parametrize(
    ("more", "status", "ending"),
    [("7\n", 7, "7"), ("", 1, "EOFError:")],
    ids=["exit", "exception"],
)
def test_a_program_has_its_files_its_input_and_its_status(
    request, tmp_path, emulating, more, status, ending
):
    port = request.getfixturevalue("emulated") if emulating else ports.VIRTUAL
    files = {"main.py": GADGET, "driver.py": b"NAME = 'oled'", "data.txt": b"42"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    command = [*tools.python("nanodoku_host.cli"), "run", *files, "--port", port]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "timeout": 120}
    done = subprocess.run(command, input=f"{BUILT_IN}\n{more}", cwd=tmp_path, **options)
    assert "oled 42 micropython" in done.stdout and sat_solutions(BUILT_IN)[0] in done.stdout
    assert (done.returncode, done.stdout.split()[-1]) == (status, ending)
    assert more or 'main.py", line 6' in done.stdout


def test_files_that_cannot_go_on_the_board_are_named(run, tmp_path, emulated):
    (tmp_path / "a").mkdir()
    for name, size in ("p.py", 1), ("a/p.py", 2), ("big", 2 << 20):
        (tmp_path / name).write_bytes(size * b"\n")
    for other, cause in ("a/p.py", "called p.py too"), ("big", "big does not fit"), ("b", "exist"):
        status, _, said = run("run", "p.py", other, "--port", emulated)
        assert status == 2 and cause in said

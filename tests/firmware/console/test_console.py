"""The console as a person and a program meet it, over a serial port."""

import json
import random
import re
import zlib

import pytest

from nanodoku_host.connect import ports
from nanodoku_host.install import build
from oracle import sat_solutions
from samples import BUILT_IN, CLASH, EMPTY, ESCARGOT, SOLUTION, on_board
from terminal import Terminal, grids_in

ROWS = [BUILT_IN[at : at + 9] for at in range(0, 81, 9)]


def sealed(text):
    return b"%s *%08x" % (text, zlib.crc32(text))


@pytest.fixture(scope="module")
def session(port):
    with ports.powered(port) as device:
        terminal = Terminal(device)
        if port not in ports.SIMULATED:
            terminal.type("\x03\x02", ">>> ")
        terminal.greeting = terminal.type("" if port in ports.SIMULATED else "\x04")
        yield terminal
        terminal.line.close()


@pytest.fixture
def virtual():
    with ports.powered(ports.VIRTUAL) as device:
        terminal = Terminal(device)
        terminal.greeting = terminal.type("")
        yield terminal
        terminal.line.close()


def test_the_greeting_is_the_sketchs_output_byte_for_byte(virtual, puzzles):
    assert virtual.greeting.encode().startswith((puzzles / "sketch-output.txt").read_bytes())


def test_a_person_can_use_it(session):
    rule = 36 * "=" + "\r\n"
    grid = "".join(" ".join(SOLUTION[at : at + 9]) + " \r\n" for at in range(0, 81, 9))
    assert f"{rule}SOLVED\r\n{rule}{grid}{rule}" in session.greeting
    assert "generate" in session.type("help\r")
    for end in "\r", "\n", "\r\n":
        said = session.type(end.join(ROWS) + end)
        assert grids_in(said) == [SOLUTION] and re.search(r"solved  \[[\d.]+ ms\]", said)
    said = session.type("xy\b\x7f" + ESCARGOT + "\r")
    assert grids_in(said) == sat_solutions(ESCARGOT)
    assert "r1c1 and r2c1 clash" in session.type(CLASH + "\r")
    for junk in b"what\r", b"\xff\x00\x1b[A\r", 600 * b"1" + b"\r":
        assert session.type(junk).count("error: ") == 1
    assert "r1c1 is 1" in session.type(f"hint {BUILT_IN}\r")
    session.type("\x03", ">>> ")
    assert "SOLVED" in session.type("\x04")


def test_lines_that_end_on_a_usb_packet_boundary(session):
    for size in 64, 128:
        assert '"protocol": 1' in session.type(sealed(b"@7 hello".ljust(size - 11)) + b"\r", "\n")


def test_every_command_answers_a_person(virtual):
    first, second = grids_in(said := virtual.type(EMPTY + "\r"))
    assert first != second and "more than one solution" in said
    assert "5 solutions or more" in virtual.type("count 5\r")
    assert "NOT SOLVED" in virtual.type(f"deduce {ESCARGOT}\r")
    assert "diabolical, rated 5.0 or more" in virtual.type("rate\r")
    [made] = grids_in(said := virtual.type("generate easy mirror 7\r"))
    assert "seed 7, easy, rated 1." in said
    assert grids_in(virtual.type("solve\r")) == sat_solutions(made)
    assert virtual.type("explain\r").count(", so r") == made.count(".")
    [twin] = grids_in(virtual.type("generate like\r"))
    assert twin != made and twin.count(".") == made.count(".")
    assert "none of 2 attempts" in virtual.type("generate hard min_clues=78 budget=2\r")
    assert "is not 9: erase it" in virtual.type(f"hint {BUILT_IN} 9{EMPTY[1:]}\r")


@pytest.mark.parametrize(
    ("row", "rule"),
    [
        (" {} {} {} | {} {} {} | {} {} {}", "-------+-------+-------"),
        ("| {} {} {} | {} {} {} | {} {} {} |", ".-------.-------.-------."),
        ("│ {} {} {} │ {} {} {} │ {} {} {} │", "├───────┼───────┼───────┤"),
        ("{},{},{},{},{},{},{},{},{}\r", ":-------+-------+-------:"),
        ("{}{}{}{}{}{}{}{}{}", ""),
    ],
)
def test_a_framed_paste_is_read(virtual, row, rule):
    lines = [(rule + "\r") * (n % 3 == 0) + row.format(*ROWS[n]) for n in range(9)]
    said = virtual.type("\r".join(lines) + "\r", " ms]")
    assert grids_in(said.split("row 9>")[-1]) == [SOLUTION] and "error" not in said


def test_a_spoilt_paste_never_leaks_into_the_next(virtual):
    for spoilt, message in (
        ([*ROWS[:3], ROWS[3][:6], *ROWS[4:]], "row 4 is not 9 cells"),
        ([*ROWS[:2], ROWS[2][:8], "", ""], "row 3 is not 9 cells"),
        ([*ROWS[:6], "", ""], "dropped"),
    ):
        said = virtual.type("\r".join(spoilt + ROWS) + "\r", " ms]")
        assert message in said and grids_in(said) == [SOLUTION]


def test_requests_are_checked_and_replies_are_sealed(virtual):
    def ask(line):
        reply = virtual.type(line + b"\r\n", "\n").strip().encode()
        assert reply == sealed(reply[:-10])
        tag, content = reply[:-10].split(b" ", 1)
        return tag, json.loads(content)

    request = sealed(b"@41 solve " + BUILT_IN.encode())
    tag, reply = ask(request)
    assert (tag, reply["solution"]) == (b"=41", SOLUTION)
    for damaged in request.replace(b".5", b".6"), request[:-1], sealed(b"@1 " + 300 * b"x"), b"@":
        assert ask(damaged) == (b"=0", {"error": "damaged request"})
    endless = f"count {EMPTY} {SOLUTION}".encode()
    for refused in b"solve", b"solve 12", b"reboot", b"count . 0", endless, b"solve \xff":
        tag, reply = ask(sealed(b"@42 " + refused))
        assert (tag, list(reply)) == (b"=42", ["error"])


def request(terminal, words):
    reply = terminal.type(sealed(b"@8 " + words.encode()) + b"\r", "=8 {")
    while not reply.endswith("\n"):
        reply += terminal.type("", "\n")
    return json.loads(reply.encode("latin-1").split(b"=8 ")[1].strip()[:-10])


def test_the_greeting_and_hello_say_why_a_kernel_was_passed_over():
    files = build.source_tree() | {"lib/nanodoku/kernels/barred.py": b"barred = {'viper': 'sulks'}"}
    with ports.powered(ports.VIRTUAL, files) as device:
        terminal = Terminal(device)
        said = terminal.type("")
        assert "Passed over the viper kernel: sulks." in said and ", plain kernel." in said
        assert ["viper", "sulks"] in request(terminal, "hello")["passed_over"]
        terminal.line.close()


def test_clashing_givens_are_named_by_every_command_that_needs_a_solution(virtual):
    for command in "solve", "rate", "hint", "explain":
        assert request(virtual, f"{command} {CLASH}")["clash"] == [0, 9]
        assert "r1c1 and r2c1 clash" in virtual.type(f"{command} {CLASH}\r")


def test_sparse_marks_may_be_sent_as_notes(virtual):
    grid = "02" + "".join("00" if digit == "." else "g" + digit for digit in BUILT_IN[1:])
    assert request(virtual, f"hint {grid} marks")["technique"] == "missing mark"
    assert request(virtual, f"hint {grid} notes")["placements"] == [[0, 1]]
    wrong = "h7" + grid[2:]
    assert request(virtual, f"hint {wrong} notes")["eliminations"] == [[0, 7]]


def test_a_request_keeps_calling_the_users_idle_hook():
    """A watchdog that the hook feeds must not starve while the console works."""
    request = sealed(b"@1 explain " + BUILT_IN.encode())
    *_, direct, served, restored = on_board(
        ports.VIRTUAL,
        f"""
from nanodoku.console import protocol
protocol._write = len
fed = []
nanodoku.idle = feed = lambda: fed.append(1)
list(nanodoku.explain({BUILT_IN!r}))
give(len(fed))
fed.clear()
protocol.serve({request!r})
give(len(fed))
give(nanodoku.idle is feed)
""",
    )
    assert served == direct >= BUILT_IN.count(".") and restored


def fuzzed_line(rng):
    words = "solve deduce count rate hint explain hello help marks like easy flip 0 7 -1".split()
    words += ["ratings=nan-inf", "ratings=3", "ratings=", "seed=", "=", "like=", "budget=0"]
    words += [BUILT_IN, CLASH, SOLUTION, ROWS[0], 81 * "g0", 81 * "hv", 81 * "-1", 81 * "00"]
    start = rng.choice(["generate budget=1", *words[:6], "", ""])
    line = bytearray(" ".join([start, *rng.choices(words, k=rng.randrange(3))]).encode())
    for _ in range(rng.choice([0, 0, 1, 3])):
        at = rng.randrange(len(line) + 1)
        line[at : at + rng.randrange(2)] = rng.randbytes(rng.randrange(3))
    line = bytes(line).translate(None, b"\x03\x04")
    return sealed(b"@5 " + line) if rng.random() < 0.5 else line


def test_no_line_brings_the_console_down(virtual):
    rng = random.Random(1)
    for _ in range(600):
        line = fuzzed_line(rng)
        said = virtual.type(line + b"\r" + sealed(b"@99 hello") + b"\r", "=99 {")
        assert "Traceback" not in said, line

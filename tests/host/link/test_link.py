"""The link and the pool, against the virtual board behind a cable that misbehaves."""

import contextlib
import errno
import itertools
import os
import re
import select
import socket
import threading
import types
import zlib

import pytest
import serial
import serial.rfc2217

from cable import Noise, cabled, command, usb_bus
from nanodoku_host.batch.pool import connect
from nanodoku_host.errors import BoardError, InputError
from nanodoku_host.install import build
from nanodoku_host.link import channel, link, wire
from nanodoku_host.link.frames import seal
from oracle import UNITS, reshuffled
from other_grids import KILLER, SIX, SIXTEEN, SOLUTIONS
from samples import BUILT_IN, EMPTY, SOLUTION, TRAPS, random_puzzle

ESP32_BOOT = b"\xff\x00ets Jul 29 2019\r\n\r\nrst:0x1 (POWERON_RESET),boot:0x13\r\nload:0x3fff0030"

# A console whose only command, `N WORD`, answers in N parts.
PARTS = b"""
import sys
from binascii import crc32
def say(text):
    print('%s *%08x' % (text, crc32(text.encode())))
while True:
    line = ''
    while line[-1:] not in ('\\r', '\\n'):
        line += sys.stdin.read(1)
    line = line.strip()
    if line[-8:] == '%08x' % crc32(line[:-10].encode()):
        tag, *words = line[1:-10].split()
        if words == ['hello']:
            say('=%s {"protocol": PROTOCOL}' % tag)
            continue
        for part in range(int(words[0])):
            say('+%s {}' % tag)
            say('+%s {"part": %d, "word": "%s"}' % (tag, part, words[1]))
        say('=%s {"parts": %s}' % (tag, words[0]))
"""


@pytest.fixture
def cable(tmp_path):
    with cabled(tmp_path / "port") as cable:
        cable.type(b"\r", until=b"sudoku> ")
        yield cable


@pytest.fixture
def hasty(monkeypatch):
    """For tests that wait for the link to give up."""
    monkeypatch.setattr(link, "PATIENCE", 0.5)
    monkeypatch.setattr(channel, "RETURN_WITHIN", 0.3)


def jobs(count):
    for seed in range(count):
        puzzle = reshuffled(BUILT_IN, seed)
        yield puzzle, f"solve {puzzle}"


def solve_all(pool, count, after=None):
    """Check a batch by the rules. `after` maps a number of answers to what then happens."""
    for done, (job, (puzzle, reply)) in enumerate(
        zip(jobs(count), pool.run(jobs(count)), strict=True)
    ):
        solution = reply["solution"]
        assert puzzle == job[0]
        assert re.fullmatch(puzzle.replace("0", "."), solution)
        assert all({solution[cell] for cell in unit} == set("123456789") for unit in UNITS)
        if after and done in after:
            after[done]()


def test_two_thousand_puzzles_cross_a_faulty_cable(cable):
    cable.to_board, cable.to_host = Noise(1, one_in=2000), Noise(2, one_in=2000)
    with connect([cable.port]) as pool:
        solve_all(pool, 2000)
    assert cable.to_board.faults > 30 and cable.to_host.faults > 60


def test_a_cable_that_spoils_half_of_the_bundles(cable):
    cable.to_board, cable.to_host = Noise(3, one_in=800), Noise(4, one_in=800)
    with connect([cable.port]) as pool:
        solve_all(pool, 250)
    assert cable.to_board.faults > 10 and cable.to_host.faults > 20


def test_a_bundle_that_never_gets_through_goes_one_by_one(cable):
    cable.to_board = lambda data: spoilt.append(data) or data.replace(b"solves", b"salves")
    spoilt = []
    with connect([cable.port]) as pool:
        solve_all(pool, 30)
    assert b"solves" in b"".join(spoilt)


def test_a_stream_gives_the_replies_that_single_requests_do(port):
    puzzles = [row[0] for row in TRAPS] + [SOLUTION, EMPTY, SIX, 81 * "1", "1" + 80 * "."]
    puzzles += [random_puzzle(seed) for seed in range(20)]
    requests = [f"solve {puzzle}" for puzzle in puzzles]
    with connect([port]) as pool:
        alone = [pool.links[0].ask(request) | {"us": 0} for request in requests]
        streamed = [reply | {"us": 0} for _, reply in pool.run(enumerate(requests))]
        before = pool.links[0].channel.bytes_sent
        solve_all(pool, 40)
        assert pool.links[0].channel.bytes_sent - before < 40 * 50  # So these were bundled.
    assert streamed == alone
    assert {reply["status"] for reply in alone} >= {"solved", "multiple", "unsolvable"}


def test_a_board_that_offers_no_bundles_gets_none(tmp_path):
    files = build.source_tree()
    files["main.py"] = b"import nanodoku.console as c; c.commands.MOST_BUNDLED = 0; c.run()"
    with cabled(tmp_path / "port", files) as cable, connect([cable.port]) as pool:
        sent = []
        cable.to_board = lambda data: sent.append(data) or data
        solve_all(pool, 30)
    assert b"".join(sent).count(b" solve ") == 30 and b"solves" not in b"".join(sent)


def long_jobs(count):
    """Puzzles that take two pieces or three, with a short one between them."""
    for _, puzzle in zip(range(count), itertools.cycle([SIXTEEN, KILLER, BUILT_IN, KILLER])):
        yield puzzle, f"solve {puzzle}"


def solve_long(pool, count):
    answers = [(puzzle, reply["solution"]) for puzzle, reply in pool.run(long_jobs(count))]
    right = SOLUTIONS | {BUILT_IN: SOLUTION}
    assert answers == [(puzzle, right[puzzle]) for puzzle, _ in long_jobs(count)]


def test_long_puzzles_cross_a_faulty_cable(cable):
    cable.to_board, cable.to_host = Noise(7, one_in=1200), Noise(8, one_in=1200)
    with connect([cable.port]) as pool:
        solve_long(pool, 80)
    assert cable.to_board.faults > 10 and cable.to_host.faults > 10


@pytest.mark.parametrize("before", [b"piece 180", b"pieces"])
def test_a_long_request_starts_again_on_a_board_that_lost_its_pieces(cable, before):
    def reset(data):
        if before not in data:
            return data
        cable.to_board = bytes
        return b"\x03"

    cable.to_board = reset
    with connect([cable.port]) as pool:
        solve_long(pool, 2)
    assert cable.to_board is bytes  # The reset took place.


def test_a_board_that_takes_no_pieces_is_named_with_its_cure(tmp_path):
    refusing = b"""say('=%s {"error": "unknown command"}' % tag); continue\n        for part"""
    old = PARTS.replace(b"PROTOCOL", b"1").replace(b"for part", refusing)
    with cabled(tmp_path / "port", {"main.py": old}) as cable, connect([cable.port]) as pool:
        with pytest.raises(BoardError, match="too old.*nanodoku deploy"):
            solve_long(pool, 1)


def test_repeated_output_gives_no_answer_twice(cable):
    def twice(data):
        *lines, held[0] = (held[0] + data).split(b"\n")
        repeated.extend(line for line in lines if b"answers" in line)
        return b"".join(2 * (line + b"\n") for line in lines)

    held, repeated, cable.to_host = [b""], [], twice
    with connect([cable.port]) as pool:
        solve_all(pool, 100)
    assert len(repeated) >= 9


def test_unanswered_bytes_fit_an_esp32_buffer(cable, monkeypatch):
    sent, peak, heard = bytearray(), [0], bytearray()

    def to_board(data):
        sent.extend(data)
        peak[0] = max(peak[0], len(sent))
        return data

    def to_host(data):
        heard.extend(data)
        for tag in re.findall(rb"=(\d+) .*\n", heard):
            if answered := re.search(rb"@%s [^\r]*\r" % tag, sent):
                del sent[: answered.end()]
        del heard[: heard.rfind(b"\n") + 1]
        return noise(data)

    noise = Noise(5, one_in=3000)
    monkeypatch.setattr(link, "PATIENCE", 6)  # A restart would empty the board's buffer unseen.
    cable.to_board, cable.to_host = to_board, to_host
    with connect([cable.port]) as pool:
        solve_all(pool, 200)
        assert len(list(pool.run((None, "solve " + "x" * n) for n in range(0, 456, 6)))) == 76
    assert 200 < peak[0] <= 259 and noise.faults > 3


@pytest.mark.parametrize(
    "keys",
    [
        [(b"\x03", b">>> ")],
        [(b"\x03", b">>> "), (b"\x01", b"raw REPL")],
        [(b"\x03", b">>> "), (b"if 1:\r", b"... ")],
        [(b"\x03", b">>> "), (b"\x05", b"paste mode")],
        [(b"\x03", b">>> "), (b"print(6 * 7); exec('while 1: pass')\r", b"42")],
        [(b"123456789\r12", b"row 2> 12")],
    ],
    ids=["REPL", "raw REPL", "half a statement", "paste mode", "another program", "half a puzzle"],
)
def test_a_board_is_picked_up_in_any_state(cable, keys):
    for typed, answer in keys:
        cable.type(typed, until=answer)
    with connect([cable.port]) as pool:
        solve_all(pool, 3)


@pytest.fixture
def only_pico(tmp_path, monkeypatch):
    """Plugs in the one board that a command finds by itself. Its cable notes what is sent."""

    def plug_in(main=None):
        files = build.source_tree() | ({"main.py": main} if main else {})
        cable = stack.enter_context(cabled(tmp_path / "port", files))
        cable.written = bytearray()
        cable.to_board = lambda data: cable.written.extend(data) or data
        usb_bus(monkeypatch)[cable] = (0x2E8A, 5)
        return cable

    monkeypatch.setattr(link, "PATIENCE", 1.5)
    with contextlib.ExitStack() as stack:
        yield plug_in


LOGGER = b"import time\nwhile True:\n    print('%s')\n    time.sleep(0.1)"


@pytest.mark.parametrize(
    ("program", "found"),
    [
        (LOGGER % b"21 degrees", "It said '21 degrees'"),
        (LOGGER % b">>> \\x1b[2J", r"It said '>>> \x1b[2J'"),
        (b"import time\ntime.sleep(600)", "It said nothing"),
        (b"while True:\n    input('>>> ')", "It said"),
    ],
    ids=["a logger", "a logger with a prompt", "a silent program", "a program with a prompt"],
)
def test_without_a_port_no_other_program_is_interrupted(only_pico, capsys, program, found):
    cable = only_pico(program)
    status, said = command(capsys, "solve", BUILT_IN)
    assert status == 3 and "another program" in said and found in said and "--port" in said
    assert b"\x03" not in cable.written and b"\x04" not in cable.written
    assert len(cable.written) < (259 if b"input" in program else 10)  # Or Ctrl-C would stick.


@pytest.mark.parametrize("raw", [False, True])
def test_without_a_port_an_idle_board_is_used_and_not_reset(only_pico, capsys, raw):
    cable = only_pico(b"readings = 6 * 7")
    cable.type(b"\r", until=b">>> ")
    if raw:
        cable.type(b"\x01", until=b"raw REPL")
    status, said = command(capsys, "solve", BUILT_IN, "--json")
    assert status == 0 and SOLUTION in said
    cable.type(b"\x03", until=b">>> ")
    cable.type(b"readings\r", until=b"42")
    assert b"\x04" not in cable.written


def test_without_a_port_our_own_console_is_interrupted_if_it_is_busy(only_pico, capsys):
    cable = only_pico()
    cable.type(b"\r", until=b"sudoku> ")
    cable.type(seal(b"@1 count " + 81 * b"." + b" 1000000000") + b"\r", until=b"+1 {}")
    status, said = command(capsys, "solve", BUILT_IN, "--json")
    assert status == 0 and SOLUTION in said


def test_a_reset_on_open_and_stale_replies_are_ridden_out(cable):
    def booting(data):
        tag = int(re.search(rb"@(\d+)", data)[1])
        for stale in range(tag + 1, tag + 9):
            text = b'=%d {"status": "solved", "solution": "stale"}' % stale
            cable.tell_host(b"%s *%08x\r\n" % (text, zlib.crc32(text)))
        cable.tell_host(ESP32_BOOT)
        cable.to_board = bytes
        return b""

    cable.to_board = booting
    with connect([cable.port]) as pool:
        solve_all(pool, 10)
    assert cable.to_board is bytes  # The reset took place.


def test_a_batch_survives_a_reset_and_a_stray_interrupt(cable):
    def reset():
        passing = cable.to_host
        cable.to_board = lambda data: b""
        cable.to_host = lambda data: b""
        cable.type(b"\x03", until=b">>> ")
        cable.type(b"\x03", until=b">>> ")
        cable.tell_host(ESP32_BOOT)
        cable.to_board, cable.to_host = bytes, passing
        os.write(cable.board, b"\x04")

    heard = bytearray()
    cable.to_host = lambda data: heard.extend(data) or data
    with connect([cable.port]) as pool:
        solve_all(pool, 900, after={50: reset, 400: lambda: os.write(cable.board, b"\x03")})
    assert re.search(rb"(?s)answers(.*?soft reboot.*?answers){2}", heard)  # Both in mid-batch


def test_a_batch_survives_a_port_that_vanishes_and_returns(cable):
    def replug():
        cable.unplug()
        threading.Event().wait(0.3)
        sent.append(bytearray())
        cable.plug()

    sent = [bytearray()]
    cable.to_board = lambda data: sent[-1].extend(data) or data
    with connect([cable.port]) as pool:
        solve_all(pool, 800, after={20: replug, 400: replug})
    assert [b"solve" in part for part in sent] == [True] * 3  # Both in mid-batch


def test_finished_answers_come_before_the_failure(cable, hasty):
    done = []
    with pytest.raises(BoardError, match="went away"), connect([cable.port]) as pool:
        for puzzle, _ in pool.run(jobs(2000)):
            done.append(puzzle)
            if len(done) == 30:
                cable.unplug()
    assert 30 <= len(done) < 2000
    assert done == [puzzle for puzzle, _ in jobs(len(done))]


def test_the_other_boards_take_over_from_one_that_dies(cable, hasty, capsys):
    used = []
    cable.to_board = lambda data: used.append(data) or data
    with connect([cable.port, "virtual"]) as pool:
        assert [board.name for board in pool.links] == [cable.port, "virtual"]
        solve_all(pool, 900, after={100: cable.unplug})
    assert b"".join(used).count(b"solve") > 2
    assert "take over" in capsys.readouterr().err


def test_a_board_that_falls_silent_is_given_up(cable, hasty):
    with connect([cable.port]) as pool:
        cable.to_host = lambda data: b""
        with pytest.raises(BoardError, match="stopped answering"):
            solve_all(pool, 1)


def test_a_request_that_never_gets_through_is_given_up(cable):
    cable.to_board = lambda data: data.replace(b"s", b"z")
    with pytest.raises(BoardError, match="12 times"), connect([cable.port]) as pool:
        solve_all(pool, 1)


def test_parts_come_whole_and_in_order(tmp_path):
    with cabled(tmp_path / "port", {"main.py": PARTS.replace(b"PROTOCOL", b"1")}) as cable:
        cable.to_host = Noise(6, one_in=2000)
        with connect([cable.port]) as pool:
            for n, reply in pool.run((n, f"{n % 7} w{n}") for n in range(100)):
                assert reply["parts"] == [{"part": part, "word": f"w{n}"} for part in range(n % 7)]
        assert cable.to_host.faults > 3


def test_a_slow_source_holds_back_no_answer():
    answered = threading.Event()

    def slow():
        yield "first", "hello"
        yield "nothing to ask", None
        assert answered.wait(30)
        yield "refused", "no-such-command"
        raise InputError("unreadable")

    with connect(["virtual"]) as pool:
        results = pool.run(slow())
        assert next(results)[1]["protocol"] == 1
        assert next(results) == ("nothing to ask", None)
        answered.set()
        assert "error" in next(results)[1]
        with pytest.raises(InputError, match="unreadable"):
            next(results)


def test_an_endless_batch_is_read_lazily_and_can_be_dropped():
    numbers = itertools.count()
    with connect(["virtual"]) as pool:
        endless = pool.run((n, "hello") for n in numbers)
        assert [next(endless)[0] for _ in range(5)] == [0, 1, 2, 3, 4]
        endless.close()
        solve_all(pool, 20)
    assert next(numbers) < 1000


@pytest.mark.parametrize("text", ["hello\x03", "a\rprint(1)", "é", "x" * 2001, ""])
def test_text_that_is_not_one_line_never_reaches_the_board(text):
    with pytest.raises(InputError):
        link.Request(text)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "runs MicroPython but not nanodoku.*nanodoku deploy"),
        ({"main.py": b"while True: print('21 degrees')"}, "runs MicroPython but not nanodoku"),
        ({"main.py": build.MAIN.read_bytes()}, "(?s)nanodoku deploy.*ImportError"),
        ({"main.py": PARTS.replace(b"PROTOCOL", b"2")}, "protocol 2.*nanodoku deploy"),
    ],
    ids=["blank", "another program", "no library", "another protocol"],
)
def test_the_wrong_firmware_is_named_with_its_cure(tmp_path, monkeypatch, files, message):
    monkeypatch.setattr(link, "PATIENCE", 1)
    with cabled(tmp_path / "port", files) as cable, pytest.raises(BoardError, match=message):
        with connect([cable.port]):
            pass


def test_a_bad_port_is_named_with_its_cure(cable, tmp_path, hasty, monkeypatch):
    def refusal(port):
        with pytest.raises(BoardError) as caught, connect([str(port)]):
            pass
        return str(caught.value)

    (tmp_path / "file").write_text("keep")
    assert "nanodoku boards" in refusal(tmp_path / "missing")
    assert "not a serial port" in refusal(tmp_path / "file")
    assert (tmp_path / "file").read_text() == "keep"
    assert "cannot open" in refusal("nonsense://")
    with serial.Serial(cable.port, exclusive=True):
        assert "busy" in refusal(cable.port)
    cable.to_board = lambda data: b""
    assert "nanodoku flash" in refusal(cable.port)

    def forbidden(self):
        raise serial.SerialException(errno.EACCES, "could not open port")

    monkeypatch.setattr(serial.Serial, "open", forbidden)
    assert "dialout" in refusal(cable.port)


def test_a_board_answers_through_an_rfc2217_server(cable):
    def serve():
        with server.accept()[0] as client, serial.Serial(cable.port, timeout=0) as board:
            writer = types.SimpleNamespace(write=client.sendall)
            telnet = serial.rfc2217.PortManager(serial.serial_for_url("loop://"), writer)
            while True:
                if board in select.select([client, board], [], [])[0]:
                    client.sendall(b"".join(telnet.escape(board.read(4096))))
                elif data := client.recv(4096):
                    board.write(b"".join(telnet.filter(data)))
                else:
                    return

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=serve, daemon=True).start()
        with connect([f"rfc2217://127.0.0.1:{server.getsockname()[1]}"]) as pool:
            solve_all(pool, 5)


def test_a_board_that_crashes_at_each_start_is_caught_in_between(cable, hasty):
    def crashing(data):
        if data.count(3) != len(data):  # A Ctrl-C now and then misses the moment.
            missed.append(data)
            cable.tell_host(b"Guru Meditation Error: Core  1 panic'ed (LoadProhibited)\r\n")
            return b""
        cable.to_board = bytes
        return b"\x03"

    missed, cable.to_board = [], crashing
    with link.Link("board", lambda: cable.port) as board:
        with pytest.raises(BoardError, match="(?s)keeps crashing.*deploy.*LoadProhibited"):
            board.synchronise()
        board.patience = 2
        board.interrupt()
        assert missed and board.channel.at_repl


@pytest.mark.parametrize("low", [False, True])
def test_the_reset_lines_never_reset_an_esp32(monkeypatch, low):
    """RTS without DTR is a reset."""
    states = []

    def note(self):
        states.append((self.dtr, self.rts))

    loop = type(serial.serial_for_url("loop://", do_not_open=True))
    monkeypatch.setattr(loop, "_update_dtr_state", note)
    monkeypatch.setattr(loop, "_update_rts_state", note)
    monkeypatch.setenv("NANODOKU_LINES", "low" if low else "")
    wire.close_serial(wire.open_serial("loop://"))
    assert states[0] == (not low, not low) and states[-1] == (False, False)
    assert (False, True) not in states

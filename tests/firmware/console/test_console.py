"""The console as a person and a program meet it, over a serial port."""

import contextlib
import json
import math
import random
import re
import textwrap
import time
import zlib

import pytest

from nanodoku import generate, hint
from nanodoku.console.commands import COMMANDS
from nanodoku.grid import LEVELS, cell_name
from nanodoku.making.symmetry import SYMMETRIES
from nanodoku_host.connect import ports
from nanodoku_host.install import build
from oracle import PEERS, sat_solutions
from other_grids import JIGSAW, KILLER, KINDS, SIX, SIXTEEN, SOLUTIONS, X
from samples import BUILT_IN, CLASH, EMPTY, ESCARGOT, SOLUTION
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


@contextlib.contextmanager
def started(files=None):
    with ports.powered(ports.VIRTUAL, files) as device:
        terminal = Terminal(device)
        terminal.greeting = terminal.type("")
        yield terminal
        terminal.line.close()


@pytest.fixture
def virtual():
    with started() as terminal:
        yield terminal


def after(code):
    """The firmware, with this code run before the console starts."""
    return build.source_tree() | {"main.py": code.encode() + build.MAIN.read_bytes()}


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
    for junk in b"what\r", b"\xff\x00\x1b[A\r", 900 * b"1" + b"\r":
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


@pytest.mark.parametrize("blank", "x_-*0")
@pytest.mark.parametrize("empty", [None, 0, 4, 8])
def test_any_blank_will_do(virtual, blank, empty):
    rows = [9 * "." if number == empty else SOLUTION[9 * number :][:9] for number in range(9)]
    rows = [row.replace("7", ".") for row in rows]
    for between in "\r", "":
        said = virtual.type(between.join(rows).replace(".", blank) + "\r", " ms]")
        assert grids_in(said) == [SOLUTION] and "error" not in said


def spoil(number, *lines):
    return [*ROWS[: number - 1], *lines, *ROWS[number:]]


@pytest.mark.parametrize(
    ("spoilt", "errors", "message"),
    [
        (spoil(4, ROWS[3][:6]), 1, "row 4 has 6 cells, not 9"),
        (spoil(1, ROWS[0] + "."), 1, "row 1 has 10 cells, not 9"),
        (spoil(9, ROWS[8][1:]), 1, "row 9 has 8 cells, not 9"),
        (spoil(5, "8...6...l"), 1, "row 5 has 'l', which is neither a digit nor a blank"),
        (spoil(5, "something"), 1, "row 5 has 's'"),
        (spoil(5, "8.....5.\xb7"), 1, "row 5 has '?'"),
        (spoil(5, 900 * "."), 1, "too long"),
        (spoil(5, ROWS[4][:5], ROWS[4][5:]), 2, "row 5 has 5 cells"),
        ([ROWS[0], ROWS[1] + ROWS[2], *ROWS[3:]], 1, "row 2 has 18 cells"),
        ([*ROWS[:2], ROWS[2][:8], "", ""], 1, "row 3 has 8 cells"),
        ([*ROWS[:6], "", ""], 0, "dropped"),
    ],
)
def test_a_spoilt_paste_never_leaks_into_the_next(virtual, spoilt, errors, message):
    said = virtual.type("\r".join([*spoilt, *ROWS, ""]).encode("latin-1"), " ms]")
    assert message in said and said.count("error: ") == errors and grids_in(said) == [SOLUTION]


@pytest.mark.parametrize("number", [1, 5, 9])
@pytest.mark.parametrize("slip", ["{:.8}", "{:.8}l", "{}."])
def test_a_bad_row_can_be_typed_again(virtual, number, slip):
    for row in ROWS[: number - 1]:
        virtual.type(row + "\r", "> ")
    said = virtual.type(slip.format(ROWS[number - 1]) + "\r", "> ")
    assert f"error: row {number} has" in said and said.endswith(f"row {number}> ")
    assert grids_in(virtual.type("\r".join(ROWS[number - 1 :]) + "\r")) == [SOLUTION]


def test_pauses_tell_a_typist_from_a_paste(virtual):
    def typed(row):
        time.sleep(1.1)
        return virtual.type(row + "\r", "> ")

    virtual.type("\r".join(ROWS[:4]) + "\r", "row 5> ")
    assert "error" in typed("1234567") and typed(ROWS[4]).endswith("row 6> ")
    assert grids_in(virtual.type("\r".join(ROWS[5:]) + "\r")) == [SOLUTION]
    virtual.type("\r".join(spoil(5, "1234567")[:7]) + "\r", "row 8> ")  # Half a spoilt paste
    assert "dropped" in typed(ROWS[0])
    assert grids_in(virtual.type("\r".join(ROWS[1:]) + "\r")) == [SOLUTION]


@pytest.mark.parametrize(
    "failure",
    [
        "\r".join(spoil(5, "4..8.3.1")),
        "\r".join(ROWS[:4]),
        ESCARGOT[:80],
        "solve " + ESCARGOT[:80] + "l",
        "slove " + ESCARGOT,
        300 * ".",
        900 * ".",
        KILLER[:-3],
        "generate hard min_clues=78 budget=1",
    ],
)
def test_no_command_falls_back_on_an_older_puzzle(virtual, failure):
    commands = ["rate", "hint", "count 2", "generate like", "play"]
    said = virtual.type("\r".join([failure, *commands, "hello", ""]), "Type help.")
    assert said.count("error: there is no puzzle") == len(commands)


def test_a_mistyped_command_keeps_the_puzzle(virtual):
    assert "unknown command" in virtual.type("exit\r")
    assert grids_in(virtual.type("solve\r")) == [SOLUTION]


def test_every_command_has_help(virtual):
    listed = virtual.type("help\r")
    for command in [*COMMANDS, "play", "rows", "help"]:
        assert f"\n  {command} " in listed
        assert f"\n{command}" in virtual.type(f"help {command}\r")
    assert "r1c1=1" in virtual.type("help undo\r")
    assert "no such command" in virtual.type("help me\r")
    assert {*LEVELS, *SYMMETRIES} - {"none"} <= {*re.split(r"\W", virtual.type("help generate\r"))}


def test_a_seed_may_be_text(virtual):
    made = generate("Zoë's 100% = 1", "beginner")
    reply = request(virtual, "generate level=beginner seed=Zo%C3%AB%27s%20100%25%20%3d%201")
    assert (reply["puzzle"], reply["seed"]) == (made.puzzle, made.seed)
    assert request(virtual, "generate seed=007")["seed"] == 7
    for text in "2027_01_01", "-5", "+5":
        reply = request(virtual, "generate seed=" + text)
        assert (reply["seed"], reply["puzzle"]) == (text, generate(text).puzzle)
    for bad in "", "%", "%4", "%zz", "%ff":
        assert "seed" in request(virtual, "generate seed=" + bad)["error"]
    said = virtual.type("GENERATE Beginner SEED=Día=1\r")
    assert grids_in(said) == [generate("Día=1", "beginner").puzzle]


def test_a_person_can_play(session):
    assert grids_in(session.type(f"play {BUILT_IN}\r")) == [BUILT_IN]
    assert "Conflicts: r1c1, r1c2." in session.type("r1c1=5\r")
    assert "Wrong: r1c1." in session.type("check\r")
    assert "r1c1 is not 5" in session.type("hint\r")
    assert grids_in(session.type("undo\r")) == [BUILT_IN]
    assert "\nLook at box 1.\r" in session.type("hint 1\r")
    assert "r1c1 is 1" in session.type("hint\r")
    assert grids_in(session.type("R1C1 = 1\r")) == ["1" + BUILT_IN[1:]]
    assert "r1c1" not in session.type("hint\r")


def test_a_game_at_the_console_can_be_won(virtual):
    assert "no game" in virtual.type("show\r")
    [puzzle] = grids_in(virtual.type("play beginner seed=A\r"))
    assert puzzle == generate("A", "beginner").puzzle
    cell, given = cell_name(puzzle.index(".")), cell_name(re.search(r"\d", puzzle).start())
    assert " (27) " in virtual.type(f"mark {cell} 72\r")
    assert virtual.type("marks\r").count("(") == puzzle.count(".")
    for bad in f"{given}=1 r0c1=1 {cell}=12 {cell}=x {cell} mark redo".split() + ["hint 4"]:
        assert virtual.type(bad + "\r").count("error: ") == 1, bad
    virtual.type(f"rate {ESCARGOT}\r")  # Another puzzle does not end the game.
    assert " ms]" in virtual.type("hint\r")
    assert "(" in virtual.type("show\r") and "(" in virtual.type("play\r")
    for _ in range(puzzle.count(".")):
        said = virtual.type("apply\r")
    assert grids_in(said) == sat_solutions(puzzle) and "Solved!" in said


def test_the_console_needs_the_game_only_when_someone_plays():
    files = {path: data for path, data in build.source_tree().items() if "/game/" not in path}
    with started(files) as terminal:
        assert "r1c1 is 1" in terminal.type("hint\r")
        assert "deploy again" in terminal.type("play\r")


def test_a_new_command_is_one_function_and_one_row():
    recipe = """
from nanodoku.console.commands import COMMANDS, Command

def givens(puzzle):
    return {"givens": len([cell for cell in puzzle.split("+")[0] if cell not in ".0"])}

COMMANDS["givens"] = Command(givens, "PUZZLE", "count the givens")
"""
    with started(after(recipe)) as terminal:
        assert f"givens: {81 - BUILT_IN.count('.')}" in terminal.type("givens\r")
        assert request(terminal, f"givens {SOLUTION}") == {"givens": 81}
        assert "wrong number" in request(terminal, "givens")["error"]
        assert re.search(r"givens \[PUZZLE\] +count the givens", terminal.type("help\r"))
        assert "count the givens" in terminal.type("help givens\r")


def cells_in(said):
    """Each cell of the grids that were drawn: a symbol, or marks in brackets."""
    rows = [line for line in said.splitlines() if "|" in line and "-" not in line]
    return re.findall(r"\(\w+\)|[.\w]", re.sub(r"\w:", "", " ".join(rows)))


@pytest.mark.parametrize("puzzle", SOLUTIONS, ids=KINDS)
def test_a_person_can_paste_and_play_every_kind(virtual, puzzle):
    solution, cells = SOLUTIONS[puzzle], puzzle.split("+")[0]
    assert "".join(cells_in(virtual.type(puzzle + "\r"))) == solution
    assert "1 solution " in virtual.type("count\r")
    assert re.search(r"(easy|medium|hard|diabolical) \(", virtual.type("rate\r"))
    assert "".join(cells_in(virtual.type(f"PLAY {puzzle}\r"))) == cells
    size, last = math.isqrt(len(cells)), cells.rindex(".")
    cell = f"r{last // size + 1}c{last % size + 1}"
    highest = max(solution)
    assert cells_in(virtual.type(f"mark {cell} 1{highest}\r"))[last] == f"(1{highest})"
    assert cells_in(virtual.type(f"{cell}={solution[last]}\r"))[last] == solution[last]
    assert "nothing so far" in virtual.type("check\r")
    assert "the cells are" in virtual.type(f"r1c{size + 1}=1\r")
    shown = cells_in(virtual.type("hint\r"))
    assert len(shown) == len(cells) and all(map(str.__contains__, shown, solution))
    assert "error" not in virtual.type("apply\r")


def test_other_sizes_are_typed_row_by_row(virtual):
    def rows(puzzle, size):
        return "".join(" ".join(row) + "\r" for row in textwrap.wrap(puzzle, size))

    assert "first type rows 6" in virtual.type(SIX[:6] + "\r", "row 1> ")
    for puzzle, size in (SIX, 6), (SIXTEEN, 16):
        assert virtual.type(f"rows {size}\r", "row 1> ")
        assert (
            "".join(cells_in(virtual.type(rows(puzzle, size)).split("> ")[-2])) == SOLUTIONS[puzzle]
        )
    assert grids_in(virtual.type(rows(BUILT_IN, 9))) == [SOLUTION]
    assert "rows takes a size" in virtual.type("rows 7\r")
    assert "".join(cells_in(virtual.type("..2..2.1....13.2\r"))) == "3124423124131342"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (X + "x", "no variant 'xx'"),
        (KILLER.replace("killer", "kiler"), "no variant"),
        (JIGSAW[:-1], "81 cells, and has 80"),
        (X[1:], "not 80"),
        (SIX.replace("6", "7"), "too high for a 6 by 6"),
        (SIXTEEN.replace("G", "0"), "both 0 and dots"),
        (SIXTEEN[:-1], "has 255 cells"),
        (625 * ".", "has 625 cells"),
    ],
)
def test_a_bad_puzzle_of_another_kind_gets_its_cause(virtual, line, cause):
    said = virtual.type(line + "\r")
    assert cause in said and "there is no puzzle" in virtual.type("solve\r")


def test_a_hint_that_runs_on_words_every_step(virtual):
    puzzle = "9.3..6541.471539..561.9..736....2.8.71.....9....5.9..71..627.3...694175.47.83561."
    step, said = hint(puzzle), virtual.type(f"hint {puzzle}\r").lower()
    assert step.then
    for part in step, *step.then:
        assert f"\n{part.technique.lower()}: " in said


def test_a_hint_shows_the_candidates_that_it_argues_from(virtual):
    puzzle = "9.3..6541.471539..561.9..736....2.8.71.....9....5.9..71..627.3...694175.47.83561."
    free = [set("123456789") - {puzzle[peer] for peer in PEERS[cell]} for cell in range(81)]

    def drawn():
        return [
            d if d != "." else f"({''.join(sorted(left))})"
            for d, left in zip(puzzle, free, strict=True)
        ]

    assert cells_in(virtual.type(f"hint {puzzle}\r")) == drawn()
    virtual.type("play\r")
    assert not cells_in(virtual.type("hint 2\r"))
    said = virtual.type("hint\r")
    assert cells_in(said) == drawn() and said.count("so strike") == 1 and "Type apply" in said
    digit, cells = re.search(r"strike (\d) from (.*)", said).groups()
    for row, column in re.findall(r"r(\d)c(\d)", cells):
        free[9 * int(row) + int(column) - 10].remove(digit)
    assert cells_in(virtual.type("apply\r")) == list(puzzle)  # The player has written no marks.
    assert cells_in(virtual.type("hint\r")) == drawn()


def test_a_missing_mark_is_not_given_away(virtual):
    virtual.type("play\rmarks\r", times=2)
    virtual.type(f"mark r1c3 {SOLUTION[2]}\r")
    said = virtual.type("hint\r")
    assert "r1c3" in said and SOLUTION[2] not in said
    assert cells_in(virtual.type("apply\r"))[2] == "."


def test_generate_takes_a_kind_and_a_technique(virtual):
    made = generate(3, "easy", size=6, variant="x+jigsaw")
    reply = request(virtual, "generate seed=3 level=easy size=6 variant=x+jigsaw")
    assert (reply["puzzle"], reply["level"], reply["rating"]) == (made.puzzle, "easy", None)
    assert made.puzzle in virtual.type("generate 6x6 x+jigsaw easy 3\r")
    assert "".join(cells_in(virtual.type("play 6x6 X+jigsaw easy 3\r"))) == made.puzzle[:36]
    made = generate(1, technique="naked pair", practice=True)
    reply = request(virtual, "generate seed=1 technique=naked%20pair practice=1")
    assert (reply["puzzle"], reply["candidates"]) == (made.puzzle, list(made.candidates))
    assert reply["technique"] == "naked pair"
    for start in "generate", "play":
        virtual.type(f"{start} 1 technique=naked%20pair practice\r")
        assert "Naked pair: " in virtual.type("hint\r")
    reply = request(virtual, "generate seed=1 technique=naked%20single practice=1")
    assert reply["technique"] == "naked single"
    for bad in "size=7", "variant=y", "technique=guess", "practice=yes", "6x9":
        assert "error" in request(virtual, "generate " + bad)


def test_a_long_request_comes_in_pieces(virtual):
    text = f"count {KILLER} 5"
    first, second, run = text[:200], text[200:], f"pieces {zlib.crc32(text.encode()):08x}"
    assert request(virtual, f"piece 200 {second}") == {"held": 0}
    for _ in range(2):  # Any line can be sent again.
        assert request(virtual, f"piece 0 {first}") == {"held": 200}
        assert request(virtual, run)["held"] == 0
        assert request(virtual, f"piece 200 {second}") == {"held": len(text)}
        assert request(virtual, run)["solutions"] == request(virtual, run)["solutions"] == 1
    for bad in "piece", "piece 0", "piece x y", "piece 2000 y", "pieces":
        assert "error" in request(virtual, bad)


def test_entries_and_marks_go_with_any_kind_of_puzzle(virtual):
    truth = int(SOLUTIONS[SIX][0])
    marks = "%04x" % (0b111111 ^ 1 << truth - 1) + 35 * "0000"
    assert request(virtual, f"hint {SIX} marks={marks}")["technique"] == "missing mark"
    assert request(virtual, f"hint {SIX} notes={marks}")["placements"]
    wrong = "2" + 35 * "."
    assert request(virtual, f"hint {SIX} {wrong} notes={marks}")["eliminations"] == [[0, 2]]
    nearly = "." + SOLUTIONS[SIX][1:]
    assert request(virtual, f"explain {SIX} {nearly}")["parts"] == 1
    for bad in "marks", "marks=", "marks=0000", f"marks={marks[:-4]}0040", f"marks={marks[:-1]}z":
        assert "error" in request(virtual, f"hint {SIX} {bad}")


@pytest.mark.parametrize("end", [b"\r", b"\n", b"\r\n"])
def test_requests_are_checked_and_replies_are_sealed(session, end):
    def ask(line):
        reply = session.type(line + end, "\n").strip().encode()
        assert reply == sealed(reply[:-10])
        tag, content = reply[:-10].split(b" ", 1)
        return tag, json.loads(content)

    request = sealed(b"@41 solve " + BUILT_IN.encode())
    tag, reply = ask(request)
    assert (tag, reply["solution"]) == (b"=41", SOLUTION)
    assert ask(sealed(b"@43 hello".ljust(240)))[0] == b"=43"
    too_long = [sealed(b"@1 hello".ljust(length)) for length in (241, 600)]
    for damaged in request.replace(b".5", b".6"), request[:-1], *too_long, b"@", b"@1 \xff":
        assert ask(damaged) == (b"=0", {"error": "damaged request"})
    endless = f"count {EMPTY} {SOLUTION}".encode()
    bundles = b"solves", b"solves qq", b"solves " + 9 * b"~", b"solves " + 99 * b"q", b"solves ! !"
    for refused in (
        b"solve",
        b"solve 12",
        b"reboot",
        b"count . 0",
        endless,
        b"solve \xc3\xa9",
        *bundles,
    ):
        tag, reply = ask(sealed(b"@42 " + refused))
        assert (tag, list(reply)) == (b"=42", ["error"])


def test_solves_is_as_the_manual_gives_it(virtual):
    runs = re.findall(r"\.{0,8}.", BUILT_IN + CLASH)
    packed = "".join(chr(33 + 10 * (len(run) - 1) + int(run[-1].replace(".", "0"))) for run in runs)
    pairs, _, _, none, _, _ = request(virtual, "solves " + packed)["answers"].split(" ")
    numbers = [ord(pair) - 35 - (pair > "\\") for pair in pairs]
    assert "".join(f"{n // 9 + 1}{n % 9 + 1}" for n in numbers) == SOLUTION + "1" and not none


def test_a_budget_is_kept_and_named(virtual):
    for command in f"solve {ESCARGOT}", f"count {ESCARGOT}", f"count {ESCARGOT} 5":
        reply = request(virtual, command + " budget=2")
        assert (reply["status"], reply["budget"]) == ("gave_up", 2)
        assert "gave up after 2 guesses" in virtual.type(command + " budget=2\r")
        assert request(virtual, command + " budget=999")["status"] in ("solved", "counted")
    assert grids_in(virtual.type("solve budget=999\r")) == sat_solutions(ESCARGOT)
    for bad in "budget=0", "budget=", "budget=x", "budget=9999999999":
        assert "error" in request(virtual, f"solve {ESCARGOT} {bad}")
    assert "error" in request(virtual, f"rate {ESCARGOT} budget=5")


def test_work_that_runs_out_of_heap_starts_again_and_repeats_no_part():
    code = """
from nanodoku.console.commands import COMMANDS, Command
failures = [MemoryError]

def steps(always=""):
    for number in range(4):
        if number == 2 and (failures or always):
            print("fired", failures and failures.pop())
            raise MemoryError
        yield {"sentence": "step %d" % number}
    return {}

COMMANDS["steps"] = Command(steps, "[ALWAYS]", "")
"""
    with started(after(code)) as terminal:
        said = terminal.type("steps\r")
        assert re.findall(r"step (\d)|fired", said) == ["0", "1", "", "2", "3"]
        assert request(terminal, "steps always")["error"] == "out of memory"
        assert grids_in(terminal.type("solve\r")) == [SOLUTION]


def request(terminal, words):
    reply = terminal.type(sealed(b"@8 " + words.encode()) + b"\r", "=8 {")
    while not reply.endswith("\n"):
        reply += terminal.type("", "\n")
    return json.loads(reply.encode("latin-1").split(b"=8 ")[1].strip()[:-10])


def test_the_greeting_and_hello_say_why_a_kernel_was_passed_over():
    files = build.source_tree() | {"lib/nanodoku/kernels/barred.py": b"barred = {'viper': 'sulks'}"}
    with started(files) as terminal:
        said = terminal.greeting
        assert "Passed over the viper kernel: sulks." in said and ", plain kernel." in said
        assert ["viper", "sulks"] in request(terminal, "hello")["passed_over"]


def test_clashing_givens_are_named_by_every_command_that_needs_a_solution(virtual):
    for command in "solve", "rate", "hint", "explain":
        assert request(virtual, f"{command} {CLASH}")["clash"] == [0, 9]
        assert "r1c1 and r2c1 clash" in virtual.type(f"{command} {CLASH}\r")


def test_deep_goes_on_from_five(virtual):
    chained = "...3...7...9..1.....1.5.8..2...3........475..6.....28.98......33.61...4...25....."
    assert "5.0 or more; type rate deep" in virtual.type(f"rate {chained}\r")
    assert "diabolical, rated 7.1 (" in virtual.type("rate deep\r")  # As Sukaku Explainer does
    assert "Probe" in virtual.type("explain\r") and "Probe" not in virtual.type("explain deep\r")
    assert request(virtual, f"rate {chained}")["rating"] is None
    reply = request(virtual, f"rate {chained} deep")
    assert (reply["rating"], reply["at_least"]) == (7.1, False)
    grid = "".join("00" if digit == "." else "g" + digit for digit in chained)
    for position in chained, f"{chained} {EMPTY}", f"{grid} marks", f"{grid} notes":
        assert request(virtual, f"hint {position} deep")["placements"]
    while not (step := hint(chained, deep=True)).links:  # On to the first chain
        [(cell, digit)] = step.placements
        chained = chained[:cell] + str(digit) + chained[cell + 1 :]
    assert not request(virtual, f"hint {chained}")["links"]
    assert request(virtual, f"hint {chained} deep")["links"]
    for refused in "rate deep", f"solve {chained} deep", f"rate {chained} deep deep":
        assert "error" in request(virtual, refused)


def test_sparse_marks_may_be_sent_as_notes(virtual):
    grid = "02" + "".join("00" if digit == "." else "g" + digit for digit in BUILT_IN[1:])
    assert request(virtual, f"hint {grid} marks")["technique"] == "missing mark"
    assert request(virtual, f"hint {grid} notes")["placements"] == [[0, 1]]
    wrong = "h7" + grid[2:]
    assert request(virtual, f"hint {wrong} notes")["eliminations"] == [[0, 7]]


def test_a_request_keeps_calling_the_users_idle_hook():
    """A watchdog that the hook feeds must not starve while the console works."""
    with started(after("import nanodoku\nnanodoku.idle = lambda: print('fed')\n")) as terminal:
        for _ in range(2):
            served = terminal.type(sealed(b"@1 explain " + BUILT_IN.encode()) + b"\r", "=1 {")
            typed = terminal.type("explain\r")
            assert served.count("fed\r") == typed.count("fed\r") >= BUILT_IN.count(".")
            assert "+1 {}" not in typed


def fuzzed_line(rng):
    words = "solve deduce count rate hint explain hello help marks like easy flip 0 7 -1".split()
    words += ["ratings=nan-inf", "ratings=3", "ratings=", "seed=", "=", "like=", "budget=0"]
    words += "deep notes seed=% r1c1=1 r1c1= r1c1 12 - --------- *".split()
    words += [BUILT_IN, CLASH, SOLUTION, ROWS[0], 81 * "g0", 81 * "hv", 81 * "-1", 81 * "00"]
    words += [
        SIX,
        X,
        KILLER,
        SIX + "+",
        "+x",
        "size=4",
        "killer",
        "marks=",
        "notes=0000",
        "6",
        "r1c",
    ]
    start = rng.choice(
        [
            "generate budget=1",
            "rows",
            "piece",
            "solves",
            *words[:8],
            "play",
            "mark",
            "apply",
            "undo",
            "",
            "",
        ]
    )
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

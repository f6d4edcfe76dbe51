"""The examples, under real MicroPython."""

import json
from pathlib import Path

import pytest

import pixels
from nanodoku import Game, generate
from nanodoku_host.connect import ports
from nanodoku_host.install import boards, build
from oracle import sat_solutions
from samples import SOLUTION, on_board
from terminal import Terminal

EXAMPLES = Path(__file__).parents[2] / "firmware" / "examples"


# The handheld's hardware. Each frame goes to the test, which answers with a button or a reset.
HARDWARE = b"""
import binascii, framebuf, json, machine, sys
class Hardware:
    polls, down = 0, None
    I2C = lambda *arguments, **pins: None
    class Pin:
        IN = PULL_UP = 0
        def __init__(self, number, *modes):
            self.number = number
        def value(self):  # All are up for one round of nine, and then one is down.
            Hardware.polls += 1
            return not (Hardware.polls > 9 and self.number == Hardware.down)
    class SSD1306_I2C(framebuf.FrameBuffer):
        def __init__(self, width, height, bus):
            self.buffer, self.words = bytearray(width * height // 8), []
            super().__init__(self.buffer, width, height, framebuf.MONO_HLSB)
        def text(self, line, x, y, colour):
            assert x + 8 * len(line) <= 128 and y + 8 <= 64
            self.words.append(line)
        def show(self):
            print(json.dumps([binascii.hexlify(self.buffer).decode(), " ".join(self.words)]), "#")
            self.words, key = [], sys.stdin.buffer.read(1)
            if key == b"R":
                getattr(machine, "reset", sys.exit)()
            Hardware.polls, Hardware.down = 0, 6 + int(key)
sys.modules["machine"] = sys.modules["ssd1306"] = Hardware
import handheld
"""


class Player:
    """Sees only the handheld's screen, and presses only its buttons."""

    def __init__(self, device):
        self.terminal = Terminal(device)
        self.send("")

    def send(self, keys):
        said = self.terminal.type(keys, " #\r\n")
        hexed, self.words = json.loads(said[said.index('["') : said.rindex("#")])
        self.pixels = pixels.ink(hexed, 128)
        self.digits, self.givens, self.cursor = pixels.read(self.pixels)

    def press(self, *buttons):
        for button in buttons:
            self.send(str("up down left right pen put mark undo hint".split().index(button)))

    def reach(self, cell, digit):
        [cursor] = self.cursor
        down, right = cell // 9 - cursor // 9, cell % 9 - cursor % 9
        self.press(*["down"] * down, *["up"] * -down, *["right"] * right, *["left"] * -right)
        self.press(*["pen"] * ((int(digit) - int(self.words[4])) % 9))

    def put(self, solution, cells):
        for cell in cells:
            self.reach(cell, solution[cell])
            self.press("put")


@pytest.mark.parametrize("simulated", ["virtual", "pico"])
def test_the_handheld_plays_to_the_end_with_a_reset_in_the_middle(simulated, request):
    on_pico = simulated == "pico"
    files = build.tree(boards.named("pico")) if on_pico else build.source_tree()
    files |= {"main.py": HARDWARE, "handheld.py": (EXAMPLES / "handheld.py").read_bytes()}
    if on_pico:  # The emulator is slow, so its game is a short one.
        files["sudoku.sav"] = Game(SOLUTION[:27] + 9 * "." + SOLUTION[36:]).save()
    with ports.powered(
        request.getfixturevalue("emulated") if on_pico else simulated, files
    ) as port:
        player = Player(port)
        puzzle = player.digits
        [solution] = sat_solutions(puzzle)
        blanks = sorted((at for at in range(81) if puzzle[at] == "."), key=solution.__getitem__)
        first, *others = blanks

        player.reach(first, solution[first])
        player.press("pen", "put", "hint")
        assert player.words == f"Look at box {first // 27 * 3 + first % 9 // 3 + 1}"
        player.press("hint", "hint")
        assert player.words.startswith(f"Wrong entry: r{first // 9 + 1}c{first % 9 + 1} not")
        player.press("put", "undo")
        assert player.digits == puzzle
        player.put(solution, others[: len(others) // 2])
        player.press("mark")  # A filled cell takes none.
        half = player.digits
        assert half.count(".") == len(blanks) - len(others) // 2

        player.send("R" if on_pico else "R\x04")
        assert (player.digits, player.givens) == (half, puzzle)
        player.press("undo")
        assert player.digits.count(".") == half.count(".") + 1
        player.put(solution, [cell for cell in blanks if player.digits[cell] == "."])
        assert (player.digits, player.givens) == (solution, puzzle) and "Solved!" in player.words
        player.press("put")
        assert player.digits == player.givens != puzzle
        player.terminal.line.close()


def test_the_daily_puzzle_is_drawn_cell_by_cell(port):
    [hexed] = on_board(
        port,
        "__name__ = 'daily'\n"
        + (EXAMPLES / "daily.py").read_text()
        + """
import binascii
class time:
    localtime = lambda: (2027, 1, 6, 0, 0, 0, 2, 6)
buffer = bytearray(8 * 64)
draw(framebuf.FrameBuffer(buffer, 64, 64, framebuf.MONO_HLSB), 64)
give(binascii.hexlify(buffer).decode())
""",
    )
    puzzle = generate("2027-01-06", "medium", "rotate180").puzzle
    assert pixels.read(pixels.ink(hexed, 64)) == (puzzle, puzzle, [])

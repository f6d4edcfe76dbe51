"""The examples, under real MicroPython."""

from pathlib import Path

from nanodoku import generate
from nanodoku_host.connect import ports
from nanodoku_host.install import build
from oracle import sat_solutions
from samples import on_board
from terminal import Terminal, grids_in

EXAMPLES = Path(__file__).parents[2] / "firmware" / "examples"


def test_the_daily_puzzle_is_drawn_cell_by_cell(port):
    """The pixels are read back by comparing each cell with the font."""
    [read] = on_board(
        port,
        "__name__ = 'daily'\n"
        + (EXAMPLES / "daily.py").read_text()
        + """
class time:
    localtime = lambda: (2027, 1, 6, 0, 0, 0, 2, 6)
def blank(size):
    pixels = bytearray(size * size // 8)
    return pixels, framebuf.FrameBuffer(pixels, size, size, framebuf.MONO_HLSB)
font, screen, read = {}, blank(112)[1], ''
for digit in ' 123456789':
    pixels, glyph = blank(8)
    glyph.text(digit, 0, 0, 1)
    font[bytes(pixels)] = digit.replace(' ', '.')
draw(screen, 112)
for cell in range(81):
    glyph.blit(screen, -3 - cell % 9 * 12, -3 - cell // 9 * 12)
    read += font[bytes(pixels)]
give(read)
""",
    )
    assert read == generate(20270106, "medium", "rotate180").puzzle


def test_the_game_can_be_won_with_hints():
    files = build.source_tree() | {"game.py": (EXAMPLES / "game.py").read_bytes()}
    files["main.py"] = b"import game; game.play('easy', 5)"
    with ports.powered(ports.VIRTUAL, files) as device:
        terminal = Terminal(device)
        [puzzle] = grids_in(terminal.type("", "> "))
        [solution], blank = sat_solutions(puzzle), puzzle.index(".")
        move = f"{blank // 9 + 1}{blank % 9 + 1}{int(solution[blank]) % 9 + 1}\r"
        terminal.type(move, "> ")
        assert "erase it" in terminal.type("h\r\n", "> ")
        terminal.type(move[:2] + "0\r", "> ")
        assert "h: hint" in terminal.type("x\xe9\r", "> ")
        for _ in range(puzzle.count(".")):
            row, column, digit = filter(str.isdigit, terminal.type("h\r", "> ").split(", so ")[1])
            said = terminal.type(f"{row}{column}{digit}\r", "> ")
        assert "Solved!" in said and grids_in(said) == [solution, generate(6, "easy").puzzle]
        terminal.line.close()

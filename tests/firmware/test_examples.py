"""The examples, under real MicroPython."""

from pathlib import Path

import pytest
from PIL import Image

import pixels
from nanodoku import Game, generate
from nanodoku_host.cli import main
from samples import BUILT_IN, on_board

EXAMPLES = Path(__file__).parents[2] / "firmware" / "examples"


@pytest.mark.parametrize(
    ("example", "size", "keys"),
    [
        ("handheld.py", (128, 64), "a,left,a,up,right,a"),
        ("epaper.py", (296, 128), "a,left,a,up,right,a"),
        ("touch_screen.py", (320, 240), "a,left,3"),
    ],
)
def test_a_gadget_resumes_a_game_and_saves_a_move(tmp_path, example, size, keys):
    Game(BUILT_IN).save_file(str(tmp_path / "sudoku.sav"))
    shot = str(tmp_path / "shot.png")
    options = ["--keys", keys, "--files", str(tmp_path), "--screenshot", shot]
    assert main(["run", str(EXAMPLES / example), *options]) == 0
    assert (
        Game.load_file(str(tmp_path / "sudoku.sav")).digits == BUILT_IN[:39] + "3" + BUILT_IN[40:]
    )
    assert Image.open(shot).size == size


def test_the_handheld_takes_at_most_twenty_lines():
    assert len((EXAMPLES / "handheld.py").read_text().splitlines()) <= 20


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

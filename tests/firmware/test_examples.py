"""The examples, under real MicroPython."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import pixels
from nanodoku import Game, generate
from nanodoku_host.cli import main
from nanodoku_host.install import boards, gadgets
from samples import BUILT_IN, on_board

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "firmware" / "examples"
CROSSES = "40:30,280:30,40:210,280:210"
BY_TOUCH = "160:50,92:118,306:50"
BY_BUTTONS = "a,left,a,up,right,a"


@pytest.fixture
def play(tmp_path):
    """Continue a game. Gives the last picture, and asserts that the keys have entered a 3."""

    def run(*words, keys):
        Game(BUILT_IN).save_file(str(tmp_path / "sudoku.sav"))
        shot = tmp_path / "shot.png"
        options = ["--keys", keys, "--files", str(tmp_path), "--screenshot", str(shot)]
        assert main(["run", *map(str, words), *options]) == 0
        saved = Game.load_file(str(tmp_path / "sudoku.sav"))
        assert saved.digits == BUILT_IN[:39] + "3" + BUILT_IN[40:]
        return Image.open(shot).convert("RGB")

    return run


@pytest.mark.parametrize(
    ("example", "size", "keys"),
    [
        ("handheld.py", (128, 64), BY_BUTTONS),
        ("epaper.py", (296, 128), BY_BUTTONS),
        ("touch_screen.py", (320, 240), f"{CROSSES},{BY_TOUCH}"),
        ("touch_screen.py", (320, 240), BY_BUTTONS),
    ],
)
def test_an_example_resumes_a_game_and_saves_a_move(play, example, size, keys):
    assert play(EXAMPLES / example, "--board", "pico", keys=keys).size == size


@pytest.mark.parametrize(
    ("gadget", "size", "keys"),
    [
        ("pico-display", (240, 135), "a,hold-up,a,up,hold-down,a"),
        ("tufty2040", (320, 240), BY_BUTTONS),
        ("badger2040", (296, 128), BY_BUTTONS),
        ("waveshare-lcd-1.3", (240, 240), "a,left,a,left,left,a"),
        ("cheap-yellow-display", (320, 240), f"{CROSSES},reset,{BY_TOUCH}"),
        ("picocalc", (320, 320), "a,left,3"),
    ],
)
def test_a_gadget_is_played_by_its_own_inputs_and_goes_dark_when_idle(play, gadget, size, keys):
    assert len(gadgets.KNOWN[gadget].program.splitlines()) <= 30
    picture = play("--gadget", gadget, keys=keys)
    assert picture.size == size
    _, paper = max(picture.getcolors())
    assert min(paper) > 200  # So the palette is the right way round
    if gadget != "badger2040":
        later = play("--gadget", gadget, keys=keys.removeprefix(CROSSES) + 11 * ",wait")
        assert max(later.tobytes()) < 64


def test_a_pack_can_be_tried(tmp_path):
    (tmp_path / "week.sdm").write_text(BUILT_IN.replace(".", "0"))
    options = ["--files", tmp_path / "flash", "--screenshot", tmp_path / "shot.png"]
    words = ["--gadget", "picocalc", "--puzzles", tmp_path / "week.sdm", *options]
    assert main(["run", *map(str, words), "--keys", "down,down,down,a,a,a"]) == 0
    assert Game.load_file(str(tmp_path / "flash" / "sudoku.sav")).puzzle == BUILT_IN


def test_the_wheel_has_all_that_a_gadget_needs(tmp_path):
    wheel = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(wheel, cwd=ROOT, check=True, capture_output=True)
    shutil.unpack_archive(*tmp_path.glob("*.whl"), tmp_path, "zip")
    assert len(list(tmp_path.rglob("*_sudoku.py"))) == len(gadgets.KNOWN)
    assert list(tmp_path.rglob("browser.html"))
    code = "import nanodoku_host.cli as cli; print(cli.__file__); cli.main()"
    words = ["run", "--gadget", "badger2040", "--keys", "a", "--screenshot", "shot.png"]
    where = subprocess.check_output([sys.executable, "-c", code, *words], cwd=tmp_path, text=True)
    assert str(ROOT) not in where and Image.open(tmp_path / "shot.png").size == (296, 128)


def wirings():
    """The manual's table of pins for handheld.py: a board, the bus's number and eight GPIOs."""
    rows = re.findall(
        r"^\| (`.*`) \|((?: \d+ \|){9})$", (ROOT / "docs/gadgets.md").read_text(), re.M
    )
    return [
        (board, re.findall(r"\d+", numbers))
        for boards, numbers in rows
        for board in re.findall("`(.*?)`", boards)
    ]


def test_the_manual_wires_the_handheld_to_pins_that_each_board_has(play, tmp_path):
    assert {board for board, _ in wirings()} == set(boards.known()) - {"generic"}
    for board, (bus, sda, scl, *buttons) in wirings():
        source = (EXAMPLES / "handheld.py").read_text()
        for old, new in {
            "I2C(1, sda=Pin(26), scl=Pin(27))": f"I2C({bus}, sda=Pin({sda}), scl=Pin({scl}))",
            "18, 19, 21, 22, 4, 13": ", ".join(buttons),
        }.items():
            assert old in source
            source = source.replace(old, new)
        (tmp_path / "wired.py").write_text(source)
        play(tmp_path / "wired.py", "--board", board, keys=BY_BUTTONS)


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

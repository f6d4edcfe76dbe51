"""The machine code that goes on an ESP32, a C3 and a Pico 2, executed against the plain twins."""

import contextlib
import io
from pathlib import Path

import pytest

import native
from nanodoku_host.errors import BoardError
from samples import BUILT_IN, EMPTY, TRAPS, random_masks, random_puzzle

GRIDS = [puzzle for puzzle, _, _ in TRAPS]
GRIDS += [make(seed) for make in (random_puzzle, random_masks) for seed in range(15)]
TESTS = Path(__file__).parents[2]
RATED = [line.split()[0] for line in (TESTS / "ladder.txt").read_text().splitlines()[1:]]
DEEP = [line.split()[0] for line in (TESTS / "rated-deep.txt").read_text().splitlines()[::240]]

WORK = f"""
from nanodoku import count, deduce, explain, generate, rate, solve
for grid in {GRIDS!r}:
    print("solve", grid, solve(grid), count(grid, 30))
print("count", count({EMPTY!r}, 400))
for grid in {GRIDS[::6]!r}:
    print("deduce", grid, deduce(grid))
for puzzle in {RATED!r}:
    print("rate", puzzle, rate(puzzle))
print("explain", list(explain({RATED[-1]!r})))
for puzzle in {DEEP!r}:
    print("deep", puzzle, rate(puzzle, True))
for seed, level in enumerate((None, "easy", "hard")):
    print("generate", level, generate(seed, level, "rotate180" if seed % 2 else None))
"""
COVERAGE = """
import micropython, nanodoku
print(nanodoku.kernel, [why for why in nanodoku.passed_over if why[0] != "thumb"])
tuned = [name[4:-4].replace("/", ".") for name in micropython.files if name.endswith("_viper.mpy")]
print(*sorted(set(tuned) - set(micropython.modules) | micropython.unused))
"""


@pytest.fixture(params=["esp32", "esp32-c3", "pico2"])
def board(request):
    if not native.available(request.param):
        pytest.skip(native.GET_QEMU)
    return request.param


@pytest.fixture(scope="module")
def plain_answers():
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(WORK, {})
    return printed.getvalue().splitlines()


def test_every_native_function_runs_and_answers_as_its_plain_twin(board, plain_answers):
    *answers, kernel, not_run = native.run_script(board, WORK + COVERAGE).splitlines()
    assert answers == plain_answers
    assert kernel == ("thumb []" if board == "pico2" else "viper []")
    # _poke needs MicroPython's own objects. On a Pico, Thumb takes two viper kernels' place.
    spared = ("._poke", ".search_viper", ".reduce_viper") if board == "pico2" else "._poke"
    assert [name for name in not_run.split() if not name.endswith(spared)] == []


def test_a_crash_is_not_hidden_by_a_fallback(board):
    code = f"""
import micropython
put, illegal = micropython.guest.put, bytes.fromhex("000000de")
micropython.guest.put = lambda content, code=False: put(illegal if code else content, code)
from nanodoku import solve
print(solve({BUILT_IN!r}))
"""
    with pytest.raises(BoardError, match="the native code crashed"):
        native.run_script(board, code)


@pytest.mark.parametrize(
    ("board", "loop", "back"),
    [  # A register counts down: add -1, and branch back unless it is 0. Then return.
        ("esp32", "364100 22c2ff 5692ff 900000", 2),
        ("esp32-c3", "7d15 7dfd 8280", 1),
    ],
    indirect=["board"],
)
def test_instructions_are_counted_exactly(board, loop, back):
    code = f"""
import micropython, time
address = micropython.guest.put(bytes.fromhex({loop!r}), code=True)
for passes in 1, 1000, 7:
    start = time.ticks_us()
    micropython.guest.call(address, passes)
    print(time.ticks_us() - start)
"""
    counts = map(int, native.run_script(board, code).split())
    assert list(counts) == [2 * passes + back for passes in (1, 1000, 7)]

"""Each kernel under real MicroPython against the plain one on CPython: same answers, same order."""

import pytest

from cable import cabled
from nanodoku import count, deduce, solve
from nanodoku.solver import Answer
from nanodoku_host.connect import ports
from nanodoku_host.install import build
from nanodoku_host.running.pool import connect
from oracle import reshuffled, sat_solutions
from samples import (
    BUILT_IN,
    EMPTY,
    IMPOSSIBLE,
    SOLUTION,
    TRAPS,
    on_board,
    plain,
    random_masks,
    random_puzzle,
)


def changed(module, right, wrong):
    """The virtual board's files, with a fault in each module whose name holds this text."""
    files = build.source_tree()
    spoilt = {name: code.replace(right, wrong) for name, code in files.items() if module in name}
    assert files | spoilt != files
    return files | spoilt


def deepest_stack():
    """The grid that takes the most guesses to a first solution, of the empty one and others."""
    sparse = [reshuffled("1" + EMPTY[1:], seed) for seed in range(20)]
    return max([EMPTY, *sparse], key=lambda puzzle: solve(puzzle).guesses)


@pytest.mark.parametrize("kernel", ["thumb", "viper", "plain"])
def test_every_kernel_answers_as_the_plain_one_does(port, kernel):
    grids = [puzzle for puzzle, _, _ in TRAPS] + [deepest_stack()]
    many = 40 if port == ports.VIRTUAL else 3
    grids += [make(seed) for make in (random_puzzle, random_masks) for seed in range(many)]
    if port == ports.VIRTUAL and kernel == "thumb":
        grids = [reshuffled(puzzle, seed) for puzzle, _, _ in TRAPS for seed in range(8)]
    elif port != ports.VIRTUAL and kernel == "plain":
        grids = [BUILT_IN, TRAPS[10][0]]  # The emulator would take minutes over more.
    deduced = grids[::4] if port == ports.VIRTUAL else [BUILT_IN, TRAPS[9][0], grids[-1]]
    running, architecture, *answers = on_board(
        port,
        f"""
nanodoku.prefer = {kernel!r}
give(nanodoku.kernel)
give(__import__('sys').implementation._mpy >> 10 & 15)
for grid in {grids!r}:
    give(list(nanodoku.solve(grid)))
give(nanodoku.count({"." * 9 + SOLUTION[9:27] + "." * 9 + SOLUTION[36:]!r}, 50))
for grid in {deduced!r}:
    give(list(nanodoku.deduce(grid).candidates))
""",
    )
    if kernel == "thumb" and not 4 <= architecture <= 8:  # As MicroPython numbers the Arm cores
        kernel = "viper"
    assert running == kernel
    assert answers == plain(
        [solve(grid) for grid in grids]
        + [count("." * 9 + SOLUTION[9:27] + "." * 9 + SOLUTION[36:], 50)]
        + [list(deduce(grid).candidates) for grid in deduced]
    )


@pytest.mark.parametrize("depth", [8, 11])
def test_a_search_that_outgrows_its_stack_gives_the_same_answers(tmp_path, depth):
    grids = [EMPTY, deepest_stack(), *(trap[0] for trap in TRAPS), *map(random_puzzle, range(30))]
    files = changed("frames_viper", b"_DEPTH = const(", b"_DEPTH = const(%d + 0 * " % depth)
    with cabled(tmp_path / "port", files) as cable, connect([cable.port]) as pool:
        requests = [f"{verb} {grid}" for grid in grids for verb in ("solve", "count")]
        replies = [reply for _, reply in pool.run(enumerate(requests))]
        assert pool.links[0].hello["kernel"] == "viper"
    for grid, solved, counted in zip(grids, replies[::2], replies[1::2], strict=True):
        assert [solved[key] for key in Answer._fields] == plain(solve(grid))
        assert counted["solutions"] == len(sat_solutions(grid, 30)) or counted["solutions"] > 30


def test_a_late_preference_does_not_mix_kernels():
    code = f"""
import sys
nanodoku.solve({BUILT_IN!r})
nanodoku.prefer = 'plain'
nanodoku.deduce({BUILT_IN!r}), nanodoku.rate({BUILT_IN!r})
give([name[17:] for name in sys.modules if name.startswith('nanodoku.kernels.')])
give(nanodoku.passed_over)
"""
    modules, passed_over = on_board(ports.VIRTUAL, code)
    assert len(modules) > 3 and all(name.endswith("_viper") for name in modules)
    assert passed_over == [["thumb", "not available here"]]


def test_every_module_can_be_imported_from_the_package():
    names = sorted({path.stem for path in build.LIBRARY.glob("[a-z]*")})
    code = "".join(f"from nanodoku import {name}\ngive({name}.__name__)\n" for name in names)
    assert on_board(ports.VIRTUAL, code) == [f"nanodoku.{name}" for name in names]


def test_the_thumb_kernel_loads_in_a_heap_of_small_pieces(emulated):
    code = f"""
import gc
gc.collect()
pieces, posts = [], []
try:
    while True:
        pieces.append(bytearray(8000))
        posts.append(bytearray(400))
except MemoryError:
    pieces = None
gc.collect()
try:
    give(len(bytearray(2 * 8400)))
except MemoryError:
    give([nanodoku.solve({BUILT_IN!r}).solution, nanodoku.kernel])
"""
    assert on_board(emulated, code) == [[SOLUTION, "thumb"]]


def test_no_shuffle_of_the_worst_trap_needs_the_budget():
    shuffles = [reshuffled(IMPOSSIBLE, seed) for seed in range(300)]
    code = f"for grid in {shuffles!r}: give(nanodoku.solve(grid, 5000).status)"
    assert on_board(ports.VIRTUAL, code) == 300 * ["unsolvable"]


def test_the_kernels_refuse_malformed_input(port):
    bad = [None, "", 80 * ".", ":" + 80 * ".", 80 * "." + "/", 80 * "." + "é", 81 * b"\xff"]
    code = f"""
for grid in {bad!r} + [81 * [1], 81 * [1024], 81 * [-2]]:
    try:
        give(nanodoku.solve(grid).status)
    except ValueError:
        give('refused')
"""
    assert on_board(port, code) == 10 * ["refused"]


def test_solving_keeps_no_memory_and_loads_nothing_else():
    growth, modules = on_board(
        ports.VIRTUAL,
        f"""
import gc, sys
from nanodoku import solve
def used(times):
    for _ in range(times):
        solve({BUILT_IN!r})
    gc.collect()
    return gc.mem_alloc()
give(-used(10) + used(10000))
give([name[9:] for name in sys.modules if name.startswith('nanodoku.')])
""",
    )
    assert growth <= 0
    assert set(modules) == {
        "grid",
        "solver",
        "kernels",
        "kernels.search_viper",
        "kernels.frames_viper",
    }


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (b"@micropython.viper", b"@micropython.no_such_emitter"),
        (b"range(49, 58)", b"range(48, 57)"),
        (b"^ 0x3FE", b"^ 0x3FC"),
    ],
    ids=["no emitter", "miscompiled search", "miscompiled deduction"],
)
def test_a_board_without_sound_viper_falls_back(tmp_path, right, wrong):
    files = changed("_viper", right, wrong)
    with cabled(tmp_path / "port", files) as cable, connect([cable.port]) as pool:
        solved, deduced = (
            r for _, r in pool.run((c, f"{c} {BUILT_IN}") for c in ("solve", "deduce"))
        )
        assert pool.links[0].hello["kernel"] == ("viper" if b"3FE" in right else "plain")
        [(_, hello)] = pool.run([(0, "hello")])
    assert "viper" in dict(hello["passed_over"])
    assert solved["solution"] == SOLUTION
    assert deduced["candidates"] == [1 << int(digit) for digit in SOLUTION]

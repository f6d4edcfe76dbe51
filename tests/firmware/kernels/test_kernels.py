"""Each kernel under real MicroPython against the reference: same answers, same order."""

import pytest

from cable import cabled
from nanodoku import count, deduce, solve
from nanodoku_host.connect import ports
from nanodoku_host.install import build
from nanodoku_host.running.pool import connect
from oracle import reshuffled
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


def deepest_stack():
    """The grid that takes the most guesses to a first solution, of the empty one and others."""
    sparse = [reshuffled("1" + EMPTY[1:], seed) for seed in range(20)]
    return max([EMPTY, *sparse], key=lambda puzzle: solve(puzzle).guesses)


@pytest.mark.parametrize("kernel", ["thumb", "viper", "plain"])
def test_every_kernel_answers_as_the_reference_does(port, kernel):
    grids = [puzzle for puzzle, _, _ in TRAPS] + [deepest_stack()]
    many = 40 if port == ports.VIRTUAL else 3
    grids += [make(seed) for make in (random_puzzle, random_masks) for seed in range(many)]
    if port == ports.VIRTUAL and kernel == "thumb":
        kernel = None  # There is no Thumb, so the choice must fall on viper.
        grids = [reshuffled(puzzle, seed) for puzzle, _, _ in TRAPS for seed in range(8)]
    elif port != ports.VIRTUAL and kernel == "plain":
        grids = [BUILT_IN, TRAPS[10][0]]  # The emulator would take minutes over more.
    deduced = grids[::4] if port == ports.VIRTUAL else [BUILT_IN, TRAPS[9][0], grids[-1]]
    running, *answers = on_board(
        port,
        f"""
nanodoku.prefer = {kernel!r}
give(nanodoku.kernel)
for grid in {grids!r}:
    give(list(nanodoku.solve(grid)))
give(nanodoku.count({"." * 9 + SOLUTION[9:27] + "." * 9 + SOLUTION[36:]!r}, 50))
for grid in {deduced!r}:
    give(list(nanodoku.deduce(grid).candidates))
""",
    )
    if kernel == "thumb" and running == "viper" and port != ports.EMULATED:
        pytest.skip("this board has no Thumb")
    assert running == (kernel or "viper")
    assert answers == plain(
        [solve(grid) for grid in grids]
        + [count("." * 9 + SOLUTION[9:27] + "." * 9 + SOLUTION[36:], 50)]
        + [list(deduce(grid).candidates) for grid in deduced]
    )


def test_the_stack_holds_a_guess_in_every_cell_that_can_take_one(port):
    """With propagation that only closes the guessed cell, the search runs as deep as it may."""
    [[guesses, top, size]] = on_board(
        port,
        """
import nanodoku.kernels.frames_viper as tuned
def settle(work, top):
    depth = (top - 824) // 31
    for band in range(3):
        for word in range(10):
            work[top + 10 * band + word] = 0 if depth == 72 else 0x7FFFFFF
    return 1
tuned._kit = tuned._work, settle, lambda *arguments: None, None, None
give([tuned.search(81 * '.', 1, 99)[1], tuned._work[820], len(tuned._work)])
""",
    )
    assert guesses == 81 - 9 and top + 31 <= size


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
        (b"48 + at", b"47 + at"),
        (b"^ 0x3FE", b"^ 0x3FC"),
    ],
    ids=["no emitter", "miscompiled search", "miscompiled deduction"],
)
def test_a_board_without_sound_viper_falls_back(tmp_path, right, wrong):
    files = build.source_tree()
    files |= {name: code.replace(right, wrong) for name, code in files.items() if "_viper" in name}
    with cabled(tmp_path / "port", files) as cable, connect([cable.port]) as pool:
        solved, deduced = (
            r for _, r in pool.run((c, f"{c} {BUILT_IN}") for c in ("solve", "deduce"))
        )
        assert pool.links[0].hello["kernel"] == ("viper" if b"3FE" in right else "plain")
    assert solved["solution"] == SOLUTION
    assert deduced["candidates"] == [1 << int(digit) for digit in SOLUTION]

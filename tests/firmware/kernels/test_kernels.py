"""Each kernel under real MicroPython against the plain one on CPython: same answers, same order."""

import pytest

from cable import cabled
from nanodoku import count, deduce, generate, rate, solve
from nanodoku_host.batch.pool import connect
from nanodoku_host.connect import interpreter, ports, simulated
from nanodoku_host.install import boards, build
from nanodoku_host.link import tools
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

MANY = "...3....9..81..........6.1.4.3..9.7.8.....5..6.5..4.2......7.3...12......2......."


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


def test_counts_are_those_of_a_sat_solver(port):
    """The sparser grids take more guesses in a row than the tuned search has room for."""
    grids = [MANY, EMPTY, deepest_stack(), *map(random_puzzle, range(30))]
    code = f"for grid in {grids!r}: give(nanodoku.count(grid, 30))"
    truth = [len(sat_solutions(grid, 30)) for grid in grids]
    assert on_board(port, code + f"\ngive(nanodoku.count({MANY!r}, 5000))") == [*truth, 1670]
    assert {0, 1, 30} < set(truth)


@pytest.mark.parametrize("is_built", [False, True], ids=["source", "build"])
def test_a_kernel_of_one_source_runs_without_viper(is_built):
    """From source the board takes the decorators out, and a build has done so."""
    files = build.tree(boards.named("generic")) if is_built else build.source_tree()
    if not is_built:  # As mip or Thonny leave it, on a port whose compiler has no viper
        files = {
            path: source.replace(b"@micropython.viper", b"@micropython.unknown")
            for path, source in files.items()
            if not path.endswith("_plain.py")
        }
    script = """
from nanodoku import generate, passed_over, rate
for made in generate(1, "hard"), generate(1, "hard", size=6, variant="killer"):
    print(made.puzzle, rate(made.puzzle).technique)
assert ("viper", "not available here") in passed_over
"""
    with simulated.filesystem(files | {"script.py": script.encode()}) as folder:
        run = [interpreter.micropython(), "script.py"]
        printed = tools.output(run, "virtual", 60, **simulated.inside(folder))
    made = generate(1, "hard"), generate(1, "hard", size=6, variant="killer")
    assert printed.splitlines() == [f"{one.puzzle} {rate(one.puzzle).technique}" for one in made]


def test_a_late_preference_changes_nothing():
    code = f"""
nanodoku.solve({BUILT_IN!r})
nanodoku.prefer = 'plain'
nanodoku.deduce({BUILT_IN!r}), nanodoku.rate({BUILT_IN!r})
give([nanodoku.kernel, nanodoku.passed_over])
"""
    assert on_board(ports.VIRTUAL, code) == [["viper", [["thumb", "not available here"]]]]


def test_a_preference_for_no_kernel_is_refused():
    code = f"""
nanodoku.prefer = 'fast'
try:
    nanodoku.solve({BUILT_IN!r})
except ValueError as error:
    give(str(error))
"""
    assert on_board(ports.VIRTUAL, code) == ["nanodoku.prefer is thumb, viper, plain or None"]


def test_nothing_takes_an_id_for_an_address(port):
    """It is none on an ESP32-C6, or in the RTC RAM into which the heap of a C3 grows."""
    code = f"""
import builtins
builtins.id = lambda thing: -8
give([nanodoku.solve({BUILT_IN!r}).solution, nanodoku.kernel == 'plain'])
"""
    assert on_board(port, code) == [[SOLUTION, False]]


def test_every_module_can_be_imported_from_the_package():
    names = sorted({path.stem for path in build.LIBRARY.glob("[a-z]*")} - {"archive"})
    code = "".join(f"from nanodoku import {name}\ngive({name}.__name__)\n" for name in names)
    assert on_board(ports.VIRTUAL, code) == [f"nanodoku.{name}" for name in names]


def test_the_thumb_kernel_loads_in_a_heap_of_small_pieces(emulated):
    code = f"""
import gc
gc.collect()
pieces = [None] * (gc.mem_free() // 256)
try:
    for number in range(len(pieces)):
        pieces[number] = (None,) * 62  # One block of 256 bytes
except MemoryError:
    for number in range(len(pieces)):
        if number % 32:
            pieces[number] = None
try:
    give(len(bytearray(2 * 8192)))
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


HEAP = """
import gc
def used():
    gc.collect()
    return gc.mem_alloc()
"""


def test_solving_keeps_no_memory():
    code = f"""
def after(times):
    for _ in range(times):
        nanodoku.solve({BUILT_IN!r})
    return used()
give([after(10), after(10000)])
"""
    [[early, late]] = on_board(ports.VIRTUAL, HEAP + code)
    assert late <= early


def test_each_call_loads_only_what_it_needs(emulated):
    """So each of these, though it builds on those before it, adds kilobytes to the heap."""
    small = generate(1, size=4).puzzle
    code = f"""
for name, puzzle in (
    ('solve', {small!r}), ('solve', {BUILT_IN!r}), ('rate', {BUILT_IN!r}), ('hint', {BUILT_IN!r})
):
    before = used()
    getattr(nanodoku, name)(puzzle)
    give(used() - before)
"""
    assert min(on_board(emulated, HEAP + code)) > 3000


def test_a_classic_solve_pays_for_no_other_grid(emulated):
    code = f"""
nanodoku.solve({BUILT_IN!r}), nanodoku.count({BUILT_IN!r}), nanodoku.deduce({BUILT_IN!r})
before = used()
nanodoku.solve(16 * '.')
give(used() - before)
"""
    assert on_board(emulated, HEAP + code)[0] > 12000


def test_a_build_with_no_tuned_kernel_answers_and_says_so(tmp_path):
    files = build.tree(boards.named("generic"))
    with cabled(tmp_path / "port", files) as cable, connect([cable.port]) as pool:
        requests = [f"solve {BUILT_IN}", f"deduce {BUILT_IN}", "hello"]
        solved, deduced, hello = (reply for _, reply in pool.run(enumerate(requests)))
    assert solved["solution"] == SOLUTION
    assert deduced["candidates"] == [1 << int(digit) for digit in SOLUTION]
    assert hello["kernel"] == "plain"
    assert dict(hello["passed_over"])["viper"] == "not available here"

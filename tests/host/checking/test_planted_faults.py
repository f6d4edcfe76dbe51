"""Faults planted in a copy of the library that the board and the host tool both import."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from each_kind import KINDS
from samples import BUILT_IN, EMPTY, ESCARGOT

ROOT = Path(__file__).parents[3]

# Added to the end of a module. Each runtime that gets a changed result leaves a file behind.
PLANT = """
def _plant(honest):
    def changed(record, at, value):
        return type(record)(*[value if n == at else old for n, old in enumerate(record)])

    def faulty(*a, **k):
        import sys
        r = honest(*a, **k)
        wrong = {fault}
        if wrong != r:
            open({folder!r} + "/fired on " + sys.implementation.name, "w").close()
        return wrong

    return faulty

{function} = _plant({function})
"""
PLACEMENTS, ELIMINATIONS = 7, 8  # Fields of a step. In the built-in puzzle, r1c1 is 1.
ONE_AT_MOST = "solver.solve", "changed(changed(r, 0, 'solved'), 2, None)"
NO_SOLUTION = "solver.solve", "changed(changed(r, 0, 'unsolvable'), 1, None)"
SAME_TWICE = "solver.solve", "changed(changed(r, 0, 'multiple'), 2, r[1])"
FAULTS = {
    "claims unique": (*ONE_AT_MOST, "solve", EMPTY),
    "rates what it takes for unique": (*ONE_AT_MOST, "rate", EMPTY),
    "hints at what it takes for unique": (*ONE_AT_MOST, "hint", EMPTY),
    "breaks the rules": ("solver.solve", "changed(r, 1, r[1][:80] + r[1][79])", "solve", ESCARGOT),
    "claims unsolvable": (*NO_SOLUTION, "solve", ESCARGOT),
    "claims several": (*SAME_TWICE, "solve", ESCARGOT),
    "counts too many": ("solver.count", "r + 1", "count", ESCARGOT),
    "counts too few": ("solver.count", "r - 1", "count", EMPTY),
    "strikes too much": (
        "deduction.deduce",
        "changed(r, 1, [mask & mask - 1 or mask for mask in r[1]])",
        *("solve", "--method=deduce", ESCARGOT),
    ),
    "an unsound hint": ("hints.hint", f"changed(r, {PLACEMENTS}, ((0, 2),))", "hint", BUILT_IN),
    "an unsound explanation": (
        "hints.explain",
        f"(changed(s, {ELIMINATIONS}, ((0, 1),)) if s.placements else s for s in r)",
        *("explain", BUILT_IN),
    ),
    "adds a cage up wrongly": (
        "kernels.layout._digit_sets",
        "(r[0], r[1][1:], r[2]) if r[0] == 9 else r",
        *("solve", KINDS["9x9 killer"]),
    ),
    "digs too deep": (
        "making.generator.generate",
        "changed(r, 0, 27 * '.' + r[0][27:])",
        *("generate", "--seed=1"),
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_that_board_and_host_share_is_caught(tmp_path, name):
    target, fault, *words = FAULTS[name]
    *module, function = target.split(".")
    library = shutil.copytree(ROOT / "firmware" / "nanodoku", tmp_path / "nanodoku")
    with library.joinpath(*module).with_suffix(".py").open("a") as source:
        source.write(PLANT.format(fault=fault, function=function, folder=str(tmp_path)))

    # The host asks its own library too, to show that it has the same fault.
    call = {"generate": "generate(1)", "solve": "solve(p), nanodoku.deduce(p)"}
    code = f"""
import sys, nanodoku, nanodoku_host.cli
p = sys.argv[-1]
nanodoku.{call.get(words[0], words[0] + "(p)")}
sys.exit(nanodoku_host.cli.main())"""
    done = subprocess.run(
        [sys.executable, "-c", code, words[0], "--port=virtual", *words[1:]],
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT / "host")])},
        capture_output=True,
        text=True,
    )
    fired = {path.name for path in tmp_path.glob("fired*")}
    assert fired == {"fired on cpython", "fired on micropython"}, done.stderr
    assert (done.returncode, done.stdout) == (4, ""), done.stderr
    assert "MISMATCH" in done.stderr and "board: " in done.stderr and "reference: " in done.stderr

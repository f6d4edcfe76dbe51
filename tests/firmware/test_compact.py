"""The solver that stands alone."""

import ast
from pathlib import Path

import pytest

from nanodoku import compact, grid
from nanodoku_host.connect import interpreter, simulated
from nanodoku_host.link import tools
from oracle import sat_solutions
from samples import BUILT_IN, ESCARGOT, SOLUTION, TRAPS, random_puzzle

SOURCE = Path(compact.__file__).read_text()


def alone(files, *arguments):
    with simulated.filesystem(files) as folder:
        return tools.output([interpreter.micropython(), *arguments], "virtual", 60, cwd=folder)


def test_it_fits_a_page_and_imports_nothing_of_ours():
    imports = [node for node in ast.walk(ast.parse(SOURCE)) if isinstance(node, ast.ImportFrom)]
    assert len(SOURCE.splitlines()) <= 150
    assert {node.module for node in imports} == {"array", "collections.abc"}
    assert (compact.UNITS, compact.ANY) == (grid.UNITS, grid.ANY)


def test_as_main_it_prints_as_the_sketch_does():
    def ruled(cells):
        rows = ["".join(f"{cell} " for cell in cells[at : at + 9]) for at in range(0, 81, 9)]
        return [36 * "=", *rows, 36 * "="]

    candidates = [cell.replace(".", "123456789") for cell in BUILT_IN]
    printed = alone({"main.py": SOURCE.encode()}, "main.py").splitlines()
    assert printed == [*ruled(candidates), "SOLVED", *ruled(SOLUTION)]


def test_imported_alone_it_solves_a_puzzle_that_needs_guesses():
    script = f"import compact; print(compact.solve({ESCARGOT!r}))"
    assert alone({"compact.py": SOURCE.encode()}, "-c", script).split() == sat_solutions(ESCARGOT)


@pytest.mark.parametrize("puzzle", [trap[0] for trap in TRAPS] + [*map(random_puzzle, range(8))])
def test_it_finds_a_solution_just_when_a_sat_solver_does(puzzle):
    solution = compact.solve(puzzle)
    assert bool(solution) == bool(sat_solutions(puzzle))
    if solution:
        assert sat_solutions(solution) == [solution]
        assert all(given in ".0" + digit for given, digit in zip(puzzle, solution, strict=True))


def test_guessing_gives_every_solution_once():
    puzzle = "." * 18 + SOLUTION[18:]
    found = ["".join(map(compact.digits, masks)) for masks in compact.guess(compact.parse(puzzle))]
    assert len(found) > 1 and sorted(found) == sorted(sat_solutions(puzzle, 100))


@pytest.mark.parametrize("text", ["", BUILT_IN[1:], BUILT_IN + ".", BUILT_IN.replace("6", "x")])
def test_it_refuses_what_is_no_puzzle(text):
    with pytest.raises(ValueError, match="81 digits"):
        compact.solve(text)

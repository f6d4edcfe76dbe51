"""Every call takes a grid as beginners write it."""

import re

import pytest

import nanodoku
from nanodoku import text
from nanodoku.game.advice import from_notes
from other_grids import KILLER, SIX
from samples import BUILT_IN, SOLUTION, on_board

CALLS = {
    "solve": nanodoku.solve,
    "count": nanodoku.count,
    "deduce": nanodoku.deduce,
    "rate": nanodoku.rate,
    "hint": lambda puzzle: nanodoku.hint(puzzle).placements,
    "explain": lambda puzzle: next(nanodoku.explain(puzzle)).placements,
    "pencil_marks": nanodoku.pencil_marks,
    "HintJob": lambda puzzle: finished(nanodoku.HintJob(puzzle)).placements,
    "RatingJob": lambda puzzle: finished(nanodoku.RatingJob(puzzle)),
    "Game": lambda puzzle: nanodoku.Game(puzzle).puzzle,
    "from_notes": lambda puzzle: from_notes(puzzle, None, no_notes(puzzle)).placements,
    "framed": lambda puzzle: text.framed(puzzle).replace("0", "."),
}


def no_notes(puzzle):
    return [0] * len(nanodoku.solve(puzzle).solution)


def finished(job):
    while not job.step():
        pass
    return job.step()


def spellings(puzzle):
    cells, plus, rules = puzzle.partition("+")
    size = round(len(cells) ** 0.5)
    rows = [cells[at : at + size] for at in range(0, len(cells), size)]
    lines = [
        puzzle + "\n",
        (puzzle + "\r\n").encode(),
        "\n".join(rows) + "\n" + plus + rules,
        "\r\n\r\n".join("    " + " ".join(row) for row in ["", *rows]) + plus + rules + "\n",
    ]
    numbers = [[int(cell.replace(".", "0")) for cell in row] for row in rows]
    lists = [numbers, tuple(map(tuple, numbers)), rows, [list(row) for row in rows]]
    return lines if rules else lines + lists


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("puzzle", [BUILT_IN, SIX, KILLER], ids=["classic", "six", "killer"])
def test_each_spelling_gives_the_answer_of_the_one_line(call, puzzle):
    for spelling in spellings(puzzle):
        assert CALLS[call](spelling) == CALLS[call](puzzle), spelling


def test_so_does_a_shuffle_and_so_do_a_hints_entries():
    entries = SOLUTION[:9] + BUILT_IN[9:]
    for puzzle, written in zip(spellings(BUILT_IN), spellings(entries), strict=True):
        assert nanodoku.shuffle(puzzle, 1) == nanodoku.shuffle(BUILT_IN, 1)
        assert nanodoku.hint(puzzle, written) == nanodoku.hint(BUILT_IN, entries)


def test_so_does_a_tuned_kernel(port):
    code = f"for puzzle in {[BUILT_IN, *spellings(BUILT_IN)]}: give(nanodoku.solve(puzzle)[1])"
    assert on_board(port, code) == 9 * [SOLUTION]


ROWS = spellings(BUILT_IN)[4]


@pytest.mark.parametrize("call", ["solve", "deduce", "hint", "Game"])
@pytest.mark.parametrize(
    ("puzzle", "cause"),
    [
        (sum(ROWS, []), "give digits as nine lists of nine"),
        (ROWS[:8], "row 1 of 8 has 9 cells"),
        ([ROWS[0][1:], ROWS[1] + [0], *ROWS[2:]], "row 1 of 9 has 8 cells"),
        ([ROWS[0], [0, -1, *ROWS[1][2:]], *ROWS[2:]], "r2c2 is no digit: -1"),
        ([ROWS[0], [0, 1.5, *ROWS[1][2:]], *ROWS[2:]], "r2c2 is no digit: 1.5"),
        ([ROWS[0], [0, 10, *ROWS[1][2:]], *ROWS[2:]], "r2c2 is not 1-9"),
        (spellings(BUILT_IN)[2].replace(".", " "), "row 1 of 9 has 3 cells"),
        (BUILT_IN.replace(".", " "), "r1c1 is not 1-9"),
        (SIX + 45 * " ", "r5c1 is not 1-9"),
        ([[cell or " " for cell in row] for row in ROWS], "r1c1 is no digit: ' '"),
        (BUILT_IN[1:] + "\n", "81 cells, not 80"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_cause(call, puzzle, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        CALLS[call](puzzle)

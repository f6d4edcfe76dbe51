import json
from pathlib import Path

import pytest

from nanodoku_host.errors import InputError
from nanodoku_host.files.overwriting import refuse_loss
from nanodoku_host.files.writing import COLUMNS
from spellings import FORMATS, SOLVED_A, A

OURS = ",".join(COLUMNS)


@pytest.fixture
def lost(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("link").symlink_to("same")

    def lost(content, solving=False):
        Path("same").write_bytes(content.encode() if isinstance(content, str) else content)
        refuse_loss("same", ["-", A, str(FORMATS / "kaggle.csv")], solving)
        try:
            refuse_loss("./same", ["link"], solving)
        except InputError as error:
            return str(error)

    return lost


@pytest.mark.parametrize(
    ("content", "what"),
    [
        (f"Week 3\nid;Puzzle;Name;Author\n1;{A};One;Jo\n".encode("utf-16"), "columns (id, author)"),
        (f"puzzle,level\n{A},tricky\n", "columns (level)"),
        (f"{OURS},notes\n{A}\n", "columns (notes)"),
        (f"quizzes,solutions\n{A},{SOLVED_A}\n", "columns (solutions)"),
        (json.dumps([{"puzzle": A, "name": "One", "author": "Jo"}] * 2, indent=1), "keys (author)"),
        ((FORMATS / "more" / "workbook-grid.xlsx").read_bytes(), "its workbook"),
    ],
    ids=range(6),
)
def test_an_input_is_not_overwritten_if_that_loses_part_of_it(lost, content, what):
    assert what in lost(content)


def test_an_input_that_holds_no_more_than_the_results_may_be_replaced(lost):
    ours = json.dumps({"puzzle": A, "where": "f:1", "board_us": 3})
    for content in (f"{A} # One\n", f"title,grid\nOne,{A}\n", f"{OURS}\n{A}\n", ours):
        assert lost(content) is None
    assert lost(f"quizzes,solutions\n{A},{SOLVED_A}\n", solving=True) is None

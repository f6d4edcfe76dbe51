"""The benchmark's parts that count, rather than time."""

import json
from pathlib import Path

import pytest

import native
from nanodoku_host.bench import requests, stopwatch
from nanodoku_host.connect import ports
from native.instructions import PROCESSORS, mean_instructions
from samples import BUILT_IN, ESCARGOT, TRAPS

RATED = Path(__file__).parents[2] / "rated-deep.txt"


def rows(run, *words):
    status, out, said = run("bench", "--json", *words)
    assert status == 0, said
    return {row["measure"]: row for row in map(json.loads, out.splitlines())}


def test_the_requests_are_served_and_reach_the_derived_sums(run):
    assert (
        rows(run, "--port=virtual", "--part=requests", "--samples=15")["requests 0"]["served"] == 30
    )
    [hard] = {request for request in requests.order(0, 30) if "budget" in request}
    _, puzzle, budget = hard.split()
    code = f"import sys, nanodoku; nanodoku.solve({puzzle!r}, {budget}); print(*sys.modules)"
    assert "nanodoku.searching.derived" in ports.run_script("virtual", code).split()


def test_agreement_counts_the_same_and_the_near_ratings(run):
    lines = [line.split() for line in RATED.read_text().splitlines()[:2]]
    lines += [[BUILT_IN, "1.0"], [TRAPS[10][0], "5.0"]]  # Rated wrongly, and unsolvable
    lines[1][1] = f"{float(lines[1][1]) + 0.2:.1f}"
    Path("r").write_text("".join(" ".join(line) + "\n" for line in lines))
    found = rows(run, "--port=virtual", "--part=deep", "--rated=r", "--samples=5")
    assert found["rate deep"]["n"] == 2
    assert [found["agree r"][key] for key in ("same", "near", "fallbacks")] == [0.25, 0.5, 0]


@pytest.mark.parametrize(
    ("text", "cause"), [("", "r: it has no puzzles"), (f"#\n{BUILT_IN}", "r:2: expected")]
)
def test_a_file_without_ratings_is_refused(run, text, cause):
    Path("r").write_text(text)
    status, _, said = run("bench", "--rated=r")
    assert status == 2 and cause in said


@pytest.mark.parametrize("board", PROCESSORS)
def test_a_harder_puzzle_takes_more_instructions(board):
    if not native.available(board):
        pytest.skip(native.GET_QEMU)
    assert 81 < mean_instructions(board, [BUILT_IN]) < mean_instructions(board, [ESCARGOT])


def test_a_heap_in_pieces_of_8_kb_still_takes_the_thumb_kernel(run, emulated):
    found = rows(run, f"--port={emulated}", "--part=memory")["load solve in pieces"]
    assert 7000 < found["largest_block"] <= 8192 and found["kernel"] == "thumb"


def with_a_notice():
    print("nanodoku: a slower kernel stands in")
    print("[7]")


def test_a_notice_of_the_library_is_passed_on_and_spoils_no_measurement(capsys):
    assert stopwatch.measure("virtual", with_a_notice) == [[7]]
    assert "a slower kernel" in capsys.readouterr().err

"""`--deep` and `--key`, as a player uses them."""

import json
import re
from pathlib import Path

import pytest

from nanodoku_host.checking import reference
from oracle import sat_solutions
from samples import BUILT_IN, EMPTY, SOLUTION, TRAPS

# Sukaku Explainer rates these 8.9 and 8.3.
DYNAMIC = "4..1..7...3.8..5....254....8....3...64...9......4...17....7.13........243..9.4..."
CHAINED = ".6.....789.7..6..1...8...9.3......2...63.198....5......1..4..5.4.2..8.1.....7...."
INKALA = TRAPS[12][0]


def test_a_rating_without_a_number_says_how_to_get_it(run):
    status, out, err = run("rate", CHAINED, CHAINED, "--json")
    assert status == 0 and err.count("rate --deep") == 1
    assert "deep" not in out and '"rating": null' in out
    status, out, err = run("rate", CHAINED, "--deep", "--json")
    assert status == 0 and "--deep" not in err
    assert '"rating": 8.3,' in out and json.loads(out)["at_least"] is False


@pytest.mark.parametrize("command", ["hint", "explain"])
def test_the_whole_ladder_is_the_default(run, command):
    stuck = "2.14..8...938..4..784.....543.97.51...51439..179.58.433.75...82..6...75....7.13.4"
    assert "Probe" not in run(command, stuck)[1]
    assert "Probe" in run(command, stuck, "--no-deep")[1]


def test_a_lower_bound_is_marked_so(run):
    assert "rated 9.0 or more" in run("rate", INKALA, "--deep")[1]
    assert run("rate", INKALA, INKALA, "--deep")[1].count("rated 9.0 or more") == 2
    assert json.loads(run("rate", INKALA, "--deep", "--json")[1])["at_least"] is True
    assert run("rate", EMPTY, "--deep")[0] == 1


def test_a_rating_too_slow_to_repeat_is_marked_so(run, monkeypatch):
    monkeypatch.setattr(reference, "SECONDS", 0.02)
    status, out, err = run("rate", DYNAMIC, "--deep", "--json")
    assert status == 0 and "not fully checked" in err
    assert json.loads(out)["rating"] == 8.9 and "unchecked" in json.loads(out)


@pytest.mark.parametrize("options", [[], ["--draw"]])
def test_key_folds_the_singles_and_loses_no_digit(run, options):
    whole = re.findall(r"^ *\d+ (?:\d\.\d| {3})  .*", run("explain", BUILT_IN, "--no-key")[1], re.M)
    out = run("explain", BUILT_IN, *options)[1]
    lines = re.findall(r"^ *\d+ (?:\d\.\d| {3})  .*", out, re.M)
    folds = [line for line in lines if re.search(r"  \d+ singles?: ", line)]
    kept = [line for line in whole if not re.search(r"  (Last cell|\w+ single).*:", line)]
    assert [line for line in lines if line not in folds] == kept
    assert out.count("┏") == len(kept) * len(options) and len(folds) <= len(kept) + 1
    digits = re.findall(r"r(\d)c(\d)=(\d)", "".join(folds))
    assert len(digits) == len(whole) - len(kept)
    assert all(SOLUTION[9 * int(r) + int(c) - 10] == digit for r, c, digit in digits)


def signs(drawing):
    """The sign that a drawing gives to each candidate, by the names of its cell and digit."""
    rows = [re.split("[│┃]", line)[1:-1] for line in drawing.splitlines() if "┃" in line]
    return {
        (f"r{at // 3 + 1}c{column + 1}", digit): sign
        for at, row in enumerate(rows)
        for column, third in enumerate(row)
        for sign, digit in re.findall(r"([a-zA-Z=*])(\d)", third)
    }


def test_every_chain_can_be_followed_on_its_drawing(run):
    steps = json.loads(run("explain", DYNAMIC, "--deep", "--json")[1])["steps"]
    assert max(step["rating"] for step in steps) == 8.9
    out = run("explain", DYNAMIC, "--deep", "--key", "--draw")[1]
    drawings = [part for part in out.split("┏") if "would be true" in part]
    chains = [step for step in steps if step["links"]]
    assert len(chains) > 10
    for step, drawing in zip(chains, drawings, strict=True):
        listed = drawing.split("would be false\n")[1].split(step["sentence"])[0]
        assert max(map(len, listed.splitlines())) <= 80
        drawn, effects = signs(drawing), []
        claims = re.findall(r"(-> (?:\(.*?\) )?)?(?:\b(\w) )?(r\dc\d) (is|not) (\d)", listed)
        for arrow, letter, cell, verb, digit in claims:
            assert drawn[cell, digit].lower() in (letter.lower() or "x=")
            assert not letter or letter.isupper() == (verb == "is")
            if arrow:
                effects.append([9 * int(cell[1]) + int(cell[3]) - 10, int(digit), verb == "is"])
        told = iter(effect for _, effect in step["links"])
        assert all(effect in told for effect in effects)
        assert {tuple(effect) for effect in effects} == {tuple(e) for _, e in step["links"]}


def test_a_deep_hint_draws_the_chain_on_the_players_marks(run):
    [solution] = sat_solutions(CHAINED)
    steps = json.loads(run("explain", CHAINED, "--deep", "--json")[1])["steps"]
    before = steps[: next(n for n, step in enumerate(steps) if step["links"])]
    entries, marks = list(CHAINED), [given.replace(".", "123456789") for given in CHAINED]
    for step in before:
        for cell, digit in step["eliminations"]:
            marks[cell] = marks[cell].replace(str(digit), "")
        for cell, _ in step["placements"]:
            entries[cell] = marks[cell] = solution[cell]
    Path("marks").write_text("\n".join(" ".join(marks[at : at + 9]) for at in range(0, 81, 9)))
    status, out, _ = run("hint", CHAINED, "--deep", "--marks=marks", "--entries", "".join(entries))
    assert status == 0 and steps[len(before)]["sentence"] in out
    assert {"x", "a"} <= {sign.lower() for sign in signs(out).values()}

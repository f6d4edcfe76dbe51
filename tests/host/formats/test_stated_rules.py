"""A puzzle is never answered under other rules than its file states."""

import json
import re

import pytest
from lzstring import LZString

from nanodoku_host.checking import reference
from nanodoku_host.formats import reading
from nanodoku_host.formats.reading import Problem
from nanodoku_host.formats.reading.readers import brackets
from spellings import FORMATS, KINDS, SOLVED_A, A, B, grid, nines, numbers, read, shown, workbook

SAMPLES = {
    f"{folder}/{name}": expected
    for folder in ("rules", "exchanged")
    for name, expected in json.loads((FORMATS / folder / "expected.json").read_text()).items()
}
REFUSALS = {
    "rules/title.txt": "'Sudoku X' may name other rules",
    "rules/prose.json": "either long diagonal",
    "rules/unknown-rule.json": "antiknight",
    "rules/unknown-variant.csv": "asterisk",
    "exchanged/killer-beside-givens.txt": "cages as rows of labels are not read",
    "exchanged/jigsaw-drawn.txt": "give a jigsaw its regions as a map",
    "exchanged/constraint-text.txt": "a list of constraints",
}


def sample(name):
    return SAMPLES[name]["puzzles"]


# Each has one solution under its own rules, and not as a classic puzzle.
X, Y = (text.removesuffix("+x") for text in sample("rules/shared-heading.txt"))
(J, MAP), (K, _) = (text.split("+jigsaw=") for text in sample("rules/shared-map.json"))
JIGSAW = "+jigsaw=" + MAP
[KILLER] = sample("exchanged/killer-cages.json")
CAGES = json.loads((FORMATS / "exchanged" / "killer-cages.json").read_text())["cages"]
CAGE_LINES = "".join(
    f"{cage['sum']} " + " ".join(f"{r}{c}" for r, c in cage["cells"]) + "\n" for cage in CAGES
)
_, SIX, SOLVED_SIX = KINDS[1]
SOLVED_X = SAMPLES["rules/title.txt"]["solutions"][0]
OPEN = "." * 27 + A[27:]  # A classic puzzle with several solutions


def text_of(content):
    return content if isinstance(content, str | bytes) else json.dumps(content)


def link(puzzle=A, prefix="https://f-puzzles.com/?load=", cells=None, **more):
    size = int(len(puzzle) ** 0.5)
    given = [{} if cell == "." else {"value": int(cell), "given": True} for cell in puzzle]
    given = [cell | (cells or {}).get(at, {}) for at, cell in enumerate(given)]
    rows = [given[start : start + size] for start in range(0, len(given), size)]
    return prefix + LZString.compressToBase64(json.dumps({"size": size, "grid": rows, **more}))


def refusal(content):
    (problem,) = read(text_of(content))
    assert isinstance(problem, Problem)
    return problem.message


@pytest.mark.parametrize("name", SAMPLES)
def test_samples(name):
    found = shown(reading.read(str(FORMATS / name)))
    if name in REFUSALS:
        (message,) = found
        assert SAMPLES[name]["may_refuse"] and REFUSALS[name] in message
    else:
        assert found == sample(name)


def places(puzzle, rule):
    """A puzzle with a rule's name in each kind of place where rules are stated."""
    return [
        *(f"{key}: {rule}\n{grid(puzzle)}" for key in ("Variant", "Type", "# rules", "**Mode**")),
        f"Monday\nPuzzle type = {rule}\nLevel: hard\n\n{grid(puzzle, ' ')}",
        f"Level: hard, Variant: {rule}, Author: Ann\n{puzzle}",
        f"// constraints: {rule}\nint g[9][9] = {numbers(puzzle)};",
        f"{grid(puzzle)}Variant: {rule}\n",
        f"{grid(puzzle)}\nVariant: {rule}\n\n",
        f"{puzzle} # variant: {rule}",
        f"{puzzle} variant={rule}",
        f"constraints:\n  - {rule}\npuzzle: {puzzle}",
        f'variant = "{rule}"\npuzzle = "{puzzle}"',
        f"Variant:,{rule},,,,,,,\n{grid(puzzle, ',', '')}",
        *(f"puzzle,{key}\n{puzzle},{rule}" for key in ("mode", "Game Type", "variant_name")),
        f"kind;cells\n{rule};{puzzle}",
        f"Variant\t{rule}\n{puzzle}",
        f"# size=9 variant={rule} level=hard\n{puzzle}",
        f"No. 3 (Typ: {rule})\n{puzzle}",
        f'constraints = ["{rule}"]\npuzzle = "{puzzle}"',
        f'puzzle,rules\n{puzzle},"[{{""type"": ""{rule}""}}]"',
        f"puzzle,rules,name\n{puzzle},{rule}",
        f"| Puzzle | Variant |\n|---|---|\n| {puzzle} | {rule} |",
        f"https://example.org/play?variant={rule}&p={puzzle}",
        f'<opensudoku><game data="{puzzle}" variant="{rule}"/></opensudoku>',
        f'<opensudoku><type>{rule}</type><game data="{puzzle}"/></opensudoku>',
        workbook(one=[["puzzle", "variant"], [puzzle, rule]]),
        {"puzzle": puzzle, "gameMode": rule},
        {"puzzle": puzzle, "globalConstraints": [rule]},
        {"puzzle": puzzle, "subtype": rule},
        {"puzzle": numbers(puzzle), "meta": {"about": {"variant": rule}}},
        {"puzzle": puzzle, "constraints": ["classic", rule]},
        {"puzzle": puzzle, "constraints": [{"type": "rows"}, {"type": rule}]},
        {"puzzle": puzzle, "rules": {rule: True, "thermo": False}},
        {"puzzle": puzzle, "rules": {"extra": [{"name": rule, "enabled": True}]}},
        {"data": {"puzzles": [{"grid": puzzle}]}, "type": rule},
        f'{{"variant": "{rule}"}}\n{{"puzzle": "{puzzle}"}}',
        f"{{puzzle: '{puzzle}', variant: '{rule}'}}",
    ]


@pytest.mark.parametrize("place", range(len(places(A, ""))))
def test_a_stated_rule_is_understood_or_refused_by_name(place):
    for puzzle in (X, A):
        for rule in ("diagonal", "Sudoku-X", "X"):
            assert shown(read(text_of(places(puzzle, rule)[place]))) == [puzzle + "+x"]
        for rule in ("anti-knight", "frobnitz", "AntiDiagonal"):
            assert rule in refusal(places(puzzle, rule)[place])
        assert "cages cannot be read" in refusal(places(puzzle, "killer")[place])
    for rule in ("classic", "Standard", "9x9", "easy"):
        assert shown(read(text_of(places(OPEN, rule)[place]))) == [OPEN]


def hints(puzzle, words):
    """The same, where words are only a sign."""
    return [
        f"{words}\n{grid(puzzle)}",
        f"# {words}\n\nNo. 1\n{grid(puzzle)}",
        f"{grid(puzzle)}{words}\n",
        f"{grid(puzzle)}\n\n{words}\n",
        grid(puzzle, " ").replace("\n", f"   <- {words}\n", 1),
        f"{puzzle} # {words}",
        f"{words}: {puzzle}",
        f"#D{words}\n{grid(puzzle)}",
        f'puzzle,comment\n{puzzle},"{words}"',
        f'<opensudoku><name>{words}</name><game data="{puzzle}"/></opensudoku>',
        workbook(**{words[:31]: numbers(puzzle)}),
        *({"puzzle": puzzle, key: words} for key in ("name", "description", "notes")),
        {"tags": ["hard", words], "puzzles": [puzzle]},
        [puzzle, words],
    ]


@pytest.mark.parametrize("place", range(len(hints(A, "x"))))
@pytest.mark.parametrize("words", ["Sudoku X", "A real killer", "Knights apart", "no diagonals"])
def test_under_a_sign_the_puzzle_decides(tmp_path, place, words):
    assert shown(read(text_of(hints(A, words)[place]))) == [A]
    message = refusal(content := text_of(hints(X, words)[place]))
    assert words in message and "--variant classic" in message
    (tmp_path / "f").write_bytes(content.encode() if isinstance(content, str) else content)
    assert shown(reading.read(str(tmp_path / "f"), "classic")) == [X]
    assert shown(reading.read(str(tmp_path / "f"), "x")) == [X + "+x"]


@pytest.mark.parametrize(
    "words",
    [
        *("Monday 3 May", "Needs an X-Wing", "Size 9 x 9", "Classic Sudoku", "AI Escargot"),
        *("Monday Sudoku 12", "Ann's Sudoku", "Sudoku of the week", "Made with nanodoku"),
    ],
)
def test_other_titles_are_no_sign(words):
    for content in hints(OPEN, words):
        assert shown(read(text_of(content))) == [OPEN]


@pytest.mark.parametrize(
    "words",
    [
        "classic, no diagonals",
        "Circled digits are prime.",
        "No diagonal may repeat a digit",
        "Fill in the grid with the digits 1 to 9",
        "2",
    ],
)
def test_a_sentence_in_a_place_for_rules_is_a_sign_whatever_its_words(words):
    for spell in (lambda p: {"puzzle": p, "rules": words}, lambda p: f"Rules: {words}\n{p}"):
        assert shown(read(text_of(spell(A)))) == [A]
        assert words in refusal(spell(X))


def test_the_user_can_overrule_a_word_but_not_a_rule():
    assert shown(reading.read(f"Type: newspaper\n{A}", "classic")) == [A]
    assert shown(reading.read(f"Variant: diagonal\n{X}", "classic")) == [X + "+x"]
    assert "thermo" in shown(reading.read(f"Variant: thermo\n{A}", "classic"))[0]


@pytest.mark.parametrize(
    ("page", "puzzle", "reading"),
    [
        ("www.sudokuwiki.org/SudokuX.aspx?bd=", X, X + "+x"),
        ("https://example.org/Windoku.aspx?bd=", A, A + "+windoku"),
        ("https://example.org/diagonal/", X, X + "+x"),
        ("https://example.org/sudoku.htm?bd=", OPEN, OPEN),
        ("https://example.org/#", OPEN, OPEN),
        (f"https://example.org/Jigsaw.aspx?shape=33&jigmap={MAP}&bd=", J, J + JIGSAW),
        ("https://example.org/Jigsaw.aspx?shape=3&bd=", J, "no region map"),
        ("https://example.org/asterisk.html?bd=", A, "asterisk"),
        ("https://example.org/ColourSudoku.aspx?bd=", X, "ColourSudoku"),
        ("https://example.org/frobnitz.php?bd=", X, "frobnitz"),
        ("https://example.org/frobnitz.php?bd=", A, A),
        ("https://example.org/killer/play?bd=", X, "may name other rules"),
    ],
)
def test_a_links_page_names_its_rules(page, puzzle, reading):
    (found,) = shown(read(page + puzzle.replace(".", "0")))
    assert found == reading or (len(reading) < 81 and reading in found)


@pytest.mark.parametrize("heading", ["+x", "Variant: diagonal", "# type: Sudoku X"])
@pytest.mark.parametrize("between", ["", "\n", "\nNo. 2\n"])
@pytest.mark.parametrize("spell", [grid, "{}\n".format])
def test_a_heading_holds_for_the_puzzles_below_it(heading, between, spell):
    assert shown(read(f"{heading}\n{spell(X)}{between}{spell(Y)}")) == [X + "+x", Y + "+x"]
    text = f"{spell(A)}\n{heading}\n{spell(X)}{between}{spell(Y)}\nClassic\n{spell(OPEN)}"
    assert shown(read(text)) == [A, X + "+x", Y + "+x", OPEN]


def test_a_line_between_two_puzzles_goes_with_those_that_need_it():
    assert shown(read(f"{A}\nVariant: diagonal\n{X}\n{Y}")) == [A, X + "+x", Y + "+x"]
    assert shown(read(f"{grid(X)}Level: hard\nVariant: x\n\n{grid(A)}")) == [X + "+x", A]


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("spell", [lambda cells: grid(cells) + "\n", "{}\n".format])
def test_rules_below_several_puzzles_reach_them_all(spell, gap):
    def below(puzzles, footer):
        return read("".join(map(spell, puzzles)).rstrip() + f"\n{gap}{footer}\n")

    for footer in ("+x", "Variant: diagonal", "# type: Sudoku X\n"):
        assert shown(below([X, Y], footer)) == [X + "+x", Y + "+x"]
    for footer in ("All these are Sudoku X.", "Rules: anti-knight"):
        assert [type(item) for item in below([X, Y], footer)] == [Problem] * 2
    assert shown(below([A, J, K], spell(MAP))) == [A, J + JIGSAW, K + JIGSAW]
    assert shown(below([B, "." * 81, "." * 81], CAGE_LINES)) == [B, KILLER, KILLER]
    unsure, sure = below([OPEN, J], spell(MAP))
    assert "'+jigsaw' may name" in unsure.message and sure.puzzle == J + JIGSAW


@pytest.mark.parametrize(
    "content",
    [
        f"puzzle,name\n{X},a\n{Y},b\nVariant,diagonal\n",
        f'{{"puzzle": "{X}"}}\n{{"puzzle": "{Y}"}}\n{{"variant": "x"}}\n',
        f"puzzles:\n  - {X}\n  - {Y}\nvariant: diagonal\n",
        f'<opensudoku><game data="{X}"/><game data="{Y}"/><type>diagonal</type></opensudoku>',
        workbook(one=[[X], [Y]], about=[["Variant", "diagonal"]]),
        workbook(about=[["Variant", "diagonal"]], one=[[X], [Y]]),
        f"{grid(X)}\nVariant: x\n\n{grid(Y)}\nVariant: x\n",
    ],
    ids=range(7),
)
def test_rules_below_in_any_format(content):
    assert shown(read(content)) == [X + "+x", Y + "+x"]


def test_a_footer_may_have_several_lines():
    first, second = read(f"{X}\n{Y}\n+x\nRules: anti-knight\n")
    assert "may name other rules" in first.message and "anti-knight" in second.message


def test_a_footer_that_was_taken_for_a_heading_gives_no_verdict():
    *above, below = read(f"{X}\n{Y}\n\nVariant: x\n\n{A}\n\nVariant: classic\n")
    assert shown(above) == [X + "+x", Y + "+x"] and "may name other rules" in below.message


@pytest.mark.parametrize("footer", ["Variant: x", "+x", MAP])
def test_rules_below_too_long_a_list_are_an_error(monkeypatch, footer):
    monkeypatch.setattr(reading, "_HELD_OF_A_FILE", 3)
    assert any("put the rules first" in one for one in shown(read(f"{A}\n" * 5 + footer)))
    assert shown(read(f"{J}\n{MAP}\n" * 5)) == [J + JIGSAW] * 5


FEW = A[0] + ".." + A[3:]  # As if two givens had not been typed


@pytest.mark.parametrize(
    "words",
    ["Frame Sudoku", "Sudoku-Twins", "Sudoku (Rossini) 3", "Wordoku", "Shaded cells are prime."],
)
def test_an_unknown_name_counts_only_against_a_puzzle_with_many_solutions(words):
    assert 1 < reference.count(FEW, 21) <= 20 < reference.count(X, 21)
    for content in hints(X, words):
        assert words in refusal(content)
    for content in hints(FEW, words):
        assert shown(read(text_of(content))) == [FEW]


def test_so_does_an_unknown_key():
    for spell in (
        lambda puzzle: {"frame": [puzzle, A]},
        lambda puzzle: {"puzzle": puzzle, "options": {"frame": True}},
        lambda puzzle: f"puzzle,category\n{puzzle},frame",
    ):
        assert "'frame' may name" in read(text_of(spell(X)))[0].message
        assert read(text_of(spell(FEW)))[0].puzzle == FEW


@pytest.mark.parametrize("words", ["Sudoku-DG", "対角線ナンプレ", "Диагональное судоку"])
def test_signs_in_other_languages(words):
    assert words in refusal(f"{words}\n{grid(FEW)}")


def test_how_far_a_title_reaches():
    first, second = read(f"Sudoku X\n\nNo. 1\n{grid(X)}\nNo. 2\n{grid(Y)}")
    assert "Sudoku X" in first.message and "Sudoku X" in second.message
    assert shown(read(f"A real killer\n{grid(A)}\nMonday\n{grid(OPEN)}")) == [A, OPEN]
    assert shown(read(f"{A} # A real killer\n{OPEN}")) == [A, OPEN]


def test_our_own_results_stand_as_they_were_judged():
    for text in (
        f"{X}  multiple  # Sudoku X",
        f"# Sudoku X\n{grid(X)}1000 solutions or more, multiple\n",
        f"puzzle,solution,status,name\n{X},,multiple,Sudoku X",
        json.dumps({"puzzle": X, "status": "multiple", "name": "Sudoku X"}),
        json.dumps({"puzzle": X, "status": "solved", "board_us": 7, "pattern": [[0, 1]]}),
    ):
        assert shown(read(text)) == [X]
    assert shown(read(f"+x\n{grid(X)}\n{grid(Y)}multiple\n\n{grid(A)}")) == [X + "+x", Y, A]


@pytest.mark.parametrize(
    ("content", "puzzles"),
    [
        ({"diagonal": [X, Y], "classic": [OPEN]}, [X + "+x", Y + "+x", OPEN]),
        ({"easy": [B], "killer": [A]}, [B, A]),
        ({"x": [A], "y": [SOLVED_A]}, [A, SOLVED_A]),
        ({"variant": "x", "all": [{"grid": X}, {"grid": A, "type": "classic"}]}, [X + "+x", A]),
        ([{"variant": "x"}, {"puzzle": X}], [X + "+x"]),
        (f"puzzle,hyper,mode\n{A},x,\n{OPEN},0.0,N/A", [A + "+windoku", OPEN]),
        (f"mode:DIO, clock div:1\n{grid(OPEN)}", [OPEN]),
        (f"r1c1, r2c2 = 5\n- r1c1 r1c2\n{grid(FEW)}", [FEW]),
        (f"{link(X)} variant=x", [X + "+x"]),
        (
            {"givens": A, "groups": [{"total": 3, "cells": [0, 1]}]},
            [A + "+killer=aa" + "." * 79 + "-3"],
        ),
        (f"{grid(J)}\n{grid(MAP.translate(str.maketrans('abcd', 'rxyz')))}", [J + JIGSAW]),
        (f"Variant: x\n{X}\n\nNormal\n{Y}\n\nMode: normal\n{X}", [X + "+x", Y + "+x", X + "+x"]),
        (f"{grid(X)}\nVariant: x\n\nSolution\n{grid(SOLVED_X)}", [X + "+x"]),
        (f"{grid(J)}\nType: jigsaw\n\n{grid(MAP)}", [J + JIGSAW]),
        ({"puzzle": X, "x": True}, [X + "+x"]),
        ({"puzzle": OPEN, "symmetry": {"type": "diagonal"}, "content_type": "text"}, [OPEN]),
        ({"puzzle": OPEN, "rules": [{"type": "diagonal", "enabled": False}]}, [OPEN]),
        ({"puzzles": [{"grid": J}, {"grid": K}], "layout": nines(MAP)}, [J + JIGSAW, K + JIGSAW]),
        ({"puzzles": [J, K], "regions": [MAP, MAP]}, [J + JIGSAW, K + JIGSAW]),
        ({"puzzle": J, "rules": {"type": "jigsaw", "regions": nines(list(MAP))}}, [J + JIGSAW]),
        (f"{grid(MAP)}\n{grid(J)}\n{grid(K)}", [J + JIGSAW, K + JIGSAW]),
        (f"Regions\n{grid(MAP)}\nOne\n{grid(J)}\nTwo\n{grid(A)}", [J + JIGSAW, A]),
        (f"{MAP}\n{J}\n{K}", [J + JIGSAW, K + JIGSAW]),
        (f"Jigsaw Sudoku\n{grid(J)}\n{grid(MAP)}", [J + JIGSAW]),
        (f"{CAGE_LINES}\n{grid(A)}", [A + KILLER[81:]]),
        (f"{A}\nCages:\n{CAGE_LINES}\n{B}\n{CAGE_LINES}", [A + KILLER[81:], B + KILLER[81:]]),
        (f"{grid(A)}\nKiller 2\n{CAGE_LINES}\nPuzzle 3\n{grid(B)}", [A, KILLER, B]),
    ],
)
def test_keys_maps_and_cages_go_with_their_puzzles(content, puzzles):
    assert shown(read(text_of(content))) == puzzles


@pytest.mark.parametrize("labels", ["abcdefghi", "123456789", "ABCDEFGHI", "012345678"])
@pytest.mark.parametrize("layout", ["{}   {}", "{} {}", "{}\t{}", "{} | {}", "{1}  {0}"])
@pytest.mark.parametrize("separator", ["", " "])
def test_a_map_may_stand_beside_its_givens(labels, layout, separator):
    regions = MAP.translate(str.maketrans("abcdefghi", labels))
    pairs = zip(grid(J, separator).splitlines(), grid(regions, separator).splitlines(), strict=True)
    assert shown(read("".join(layout.format(*pair) + "\n" for pair in pairs))) == [J + JIGSAW]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (grid(MAP), "region map has no givens"),
        (f"puzzle,regions\n,{MAP}", "0 cells"),
        (f"puzzle,solution\nto be typed in,{SOLVED_A}", "a solution, but no puzzle"),
        ("+x\n", "line of rules has no givens"),
        (f"{A} +frobnitz", "no variant 'frobnitz'"),
        (f"## Rules\nCircled digits are prime.\n\n{grid(X)}", "'Rules' may name"),
        ({"puzzle": X, "groups": [list(range(0, 81, 10))]}, "'groups' may name"),
        ({"puzzle": X, "diagonal+": True}, "diagonal+"),
        (f"{grid(A)}\n{grid(KILLER[89:170])}", "rows of labels"),
        (f"{grid(A)}\n10 A1 B1\n9 A2 A3\n15 A4 B3 B4\n", "'A1' is not a cell"),
        (f"{grid(J)}\n{grid(MAP)}\n{grid(MAP)}", "region map has no givens"),
        ({"regions": MAP}, "region map has no givens"),
        ({"puzzle": "1..." * 4, "regions": MAP}, "needs a label for each of 16 cells"),
        ({"puzzle": J, "regions": nines(list(range(81)))}, "no region map"),
        ({"puzzle": A, "cages": "see the picture"}, "cages cannot be read"),
        ({"puzzle": A, "evenOdd": numbers(SOLVED_A)}, "evenOdd"),
        ({"puzzle": A, "rules": {"diagonal": {"main": True, "anti": False}}}, "main"),
        ({"puzzle": X, "rules": {"rows": True, "boxes": False}}, "boxes"),
        ({"cages": [{"op": "*", "value": 6, "cells": [0, 1]}]}, "op"),
        ({"puzzle": A, "cages": [{"sum": 9, "cells": [[2, 2], [2, 3]]}]}, "from 0 or from 1"),
        ({"puzzle": A, "cages": [{"sum": "<9", "cells": ["r1c1", "r1c2"]}]}, "'<9' is no sum"),
        (f"{grid(A)}\n9 r1c1 r1c2\n", "is in no cage"),
        (f"{grid(A)}\naabbcdDeF\nghiicdDeF\n\na=11 b=10 c=10 d=8\n", "rows of labels"),
    ],
)
def test_what_cannot_be_used_is_an_error(content, cause):
    *others, problem = read(text_of(content))
    assert cause in problem.message and all("+" in entry.puzzle for entry in others)


def named(row, column):
    return f"R{row + 1}C{column + 1}"


@pytest.mark.parametrize(
    "spell",
    [
        lambda total, cells: {"total": total, "cells": [[r + 1, c + 1] for r, c in cells], "id": 1},
        lambda total, cells: {"value": str(total), "cells": [named(*cell) for cell in cells]},
        lambda total, cells: {"sum": total, "cells": [9 * r + c for r, c in cells]},
        lambda total, cells: {"sum": total, "cells": [{"row": r, "col": c} for r, c in cells]},
        lambda total, cells: {"sum": total, "cells": [{"x": c, "y": r} for r, c in cells]},
        lambda total, cells: {"sum": total, "cells": [f"{r}{c}" for r, c in cells]},
        lambda total, cells: {"sum": total, "cells": [f"{r + 1}{c + 1}" for r, c in cells]},
        lambda total, cells: [total, cells],
        lambda total, cells: [total, *(named(*cell) for cell in cells)],
    ],
)
def test_cages_in_json(spell):
    cages = [spell(cage["sum"], cage["cells"]) for cage in CAGES]
    for record in (
        {"name": "One", "cages": cages},
        {"name": "One", "grid": numbers("." * 81), "type": "killer", "killerCages": cages},
        {"name": "One", "puzzle": {"size": 9, "cages": cages}},
    ):
        assert [(e.puzzle, e.name) for e in read(json.dumps([record] * 2))] == [(KILLER, "One")] * 2
    for record in ({"cages": cages}, {"rules": {"cages": cages}}, {"killer": {"cages": cages}}):
        assert shown(read(json.dumps({"givens": A, **record}, indent=1))) == [A + KILLER[81:]]


def test_cages_in_lines_of_text_and_in_source_code():
    def lines(spell):
        return "".join(spell(cage["sum"], cage["cells"]) + "\n" for cage in CAGES)

    for text in (
        lines(lambda total, cells: f"{total}: " + ", ".join(f"({r},{c})" for r, c in cells)),
        lines(lambda total, cells: "+".join(named(*cell) for cell in cells) + f"={total}"),
        lines(lambda total, cells: f"{total}=" + "".join(named(*cell) for cell in cells)),
        lines(lambda total, cells: " ".join(named(*cell) for cell in cells) + f" : {total}"),
        lines(lambda total, cells: f"Cage a: {total} " + " ".join(named(*at) for at in cells)),
        "cages = [\n" + lines(lambda total, cells: f"({total}, {[*map(tuple, cells)]}),") + "]",
    ):
        assert shown(read(f"{grid(A)}\n{text}")) == [A + KILLER[81:]]


@pytest.mark.parametrize(
    "layout",
    [
        "".join(f"{cage['sum']} {cage['cells']}\n" for cage in CAGES),
        "".join(f"- sum: {cage['sum']}\n  cells: {cage['cells']}\n" for cage in CAGES),
        "a: R1C1 R1C2 R1C3 R1C4 R2C1 R2C2 R3C1 R3C2 R4C2\n",
        "r1c1 < r1c2\n",
        grid(MAP, around="# {}"),
        f"# {MAP}\n",
    ],
    ids=range(6),
)
@pytest.mark.parametrize("more", ["", f"\n{grid(A)}"], ids=["last", "first"])
def test_a_layout_that_is_not_read_keeps_its_givens_from_a_verdict(layout, more):
    assert "may name other rules" in read(f"{grid(J)}\n{layout}{more}")[0].message


def test_nor_is_one_in_json_passed_over():
    assert "areas" in refusal({"puzzle": J, "areas": [{"n": 3, "cells": [0, 1]}]})
    assert "unique" in refusal({"cages": [{"sum": 4, "cells": [0, 1], "unique": False}]})


def test_cages_among_other_constraints():
    constraints = [{"type": "cage", **cage} for cage in CAGES] + [{"type": "diagonal"}]
    assert shown(read(json.dumps({"puzzle": A, "constraints": constraints}))) == [
        A + "+x" + KILLER[81:]
    ]
    assert shown(read(json.dumps(CAGES))) == [KILLER]


def test_a_cage_may_have_no_sum():
    sumless = KILLER.replace("-10-9-", "-0-9-", 1)
    cage_of = KILLER.split("=")[1][:81]
    sums = dict(zip(dict.fromkeys(cage_of), map(int, sumless.split("-")[1:]), strict=True))
    codes = ":".join(str(256 * sums[cage] + list(sums).index(cage)) for cage in cage_of)
    for content in (
        sumless,
        f"3x3::k:{codes}:",
        *(re.sub("^10", mark, CAGE_LINES) for mark in "0?"),
        *(
            {"cages": [{"cells": CAGES[0]["cells"], **more}, *CAGES[1:]]}
            for more in ({}, {"sum": None})
        ),
    ):
        assert shown(read(text_of(content))) == [sumless]


@pytest.mark.parametrize("name", ["killer-diagonal-arrows.txt", "killer-colour-link.txt"])
def test_a_killer_in_a_line_wherever_a_puzzle_may_stand(name):
    line = (FORMATS / "exchanged" / name).read_text().strip()
    for text in (f"Try {line}.", f"{line} # One", f'puzzle,name\n"{line}",One', json.dumps([line])):
        assert shown(read(text)) == sample(f"exchanged/{name}"), text
    assert shown(reading.read(line)) == sample(f"exchanged/{name}")


def test_arrows_point_to_any_corner():
    rows = ["0.0,00000", "009000000", "0'0`00000", *["0" * 9] * 4, "j<<<<<<<<", "j<<<<<<<<"]
    cages = ".a.a" + "." * 7 + "a" + "." * 7 + "a.a" + "." * 41 + "b" * 9 + "c" * 9
    assert shown(read("".join(rows))) == ["." * 81 + f"+killer={cages}-9-45-45"]


def test_f_puzzles_links():
    box_of = ["abcdefghi"[cell // 27 * 3 + cell % 9 // 3] for cell in range(81)]
    moved = {at: {"region": ord(MAP[at]) - 97} for at in range(81) if MAP[at] != box_of[at]}
    cages = [{"value": str(c["sum"]), "cells": [named(*at) for at in c["cells"]]} for c in CAGES]
    for text, puzzle in (
        (link(cells={0: {"value": 7}, 3: {"centerPencilMarks": [3, 4]}}, antiking=False), A),
        (link(SIX, prefix="https://sudokupad.app/fpuzzles"), SIX),
        (link(X, **{"diagonal+": True, "diagonal-": True}).replace("+", "%2B"), X + "+x"),
        (link(J, cells=moved), J + JIGSAW),
        (link("." * 81, killercage=cages, ruleset="Cages add up to their sums."), KILLER),
        (link(OPEN, ruleset="Normal sudoku rules apply."), OPEN),
        (link(text=[{"cells": ["R1C1"], "value": "Hi"}]), A),
    ):
        assert shown(read(text)) == shown(reading.read(text)) == [puzzle]
    (entry,) = read(link(title="Lantern", solution=[*map(int, SOLVED_A)]))
    assert (entry.name, entry.solution) == ("Lantern", SOLVED_A)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (link(antiknight=True), "antiknight"),
        (link(thermometer=[{"lines": [["R1C1", "R1C2"]]}], novel=[1]), "thermometer, novel"),
        (link(**{"diagonal+": True}), "only one diagonal"),
        (link(cells={0: {"givenPencilMarks": [3, 7]}}), "givenPencilMarks"),
        (link(cells={0: {"region": None}}), "regions"),
        (link(X, ruleset="Circled digits are prime."), "Circled digits"),
        (link(X, line=[{"lines": [["R1C1", "R1C2"]]}]), "'line'"),
        (link(cells={0: {"value": 99, "given": True}}), "damaged"),
        (link()[:-40], "damaged"),
        (link(size="9"), "damaged"),
        (link(size=30), "size 30"),
        (link() + "A" * 30_000, "characters long"),
        (link(title="a" * 3_000_000), "damaged"),
    ],
    ids=range(13),
)
def test_f_puzzles_links_that_are_refused(text, cause):
    before, problem, after = shown(read(f"{B}\n{text}\n{B}"))
    assert before == after == B and cause in problem


def test_a_map_that_a_jigsaw_cannot_take_is_an_error():
    problem, entry = read(f"{grid(MAP)}\n{J}{JIGSAW}")
    assert "no givens" in problem.message and entry.puzzle == J + JIGSAW


def test_rules_that_come_too_late_are_an_error(monkeypatch):
    monkeypatch.setattr(brackets, "_MOST_HELD", 2000)
    records = [{"puzzle": A}] * 1200
    early = read(json.dumps({"variant": "x", "first": [B], "puzzles": records}))
    assert shown(early) == [B + "+x"] + [A + "+x"] * len(records)
    late = read(json.dumps({"puzzles": records, "variant": "x"}))
    assert ["too late" in item.message for item in late if isinstance(item, Problem)] == [True]


@pytest.mark.parametrize("mark", ["", ",", ".", " ", "'", "\u202f"])
@pytest.mark.parametrize("tail", ["", ".0", ".00"])
def test_a_solution_that_a_spreadsheet_wrote_as_a_number(mark, tail):
    number = mark.join(re.findall("...", SOLVED_A)) + tail.replace(".", "," if mark == "." else ".")
    texts = [f'puzzle,solution\n{A},"{number}"', f"puzzle;solution\n{A};{number}"]
    if mark:
        six = mark.join(re.findall("...", SOLVED_SIX))
        assert read(f'puzzle,solution\n{SIX},"{six}"')[0].solution == SOLVED_SIX
    if mark != " ":
        texts += [
            f'{A},"{number}"',
            f"puzzle,solution\n{A},{number}" if mark != "." else f"{A}\t{number}",
        ]
    for text in texts:
        assert [(entry.puzzle, entry.solution) for entry in read(text)] == [(A, SOLVED_A)], text

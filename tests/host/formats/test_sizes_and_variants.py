"""Files of other sizes and variants: read as what they are, or named, and never misjudged."""

import dataclasses
import io
import json
import math
import random
import re

import pytest

from nanodoku_host.errors import InputError
from nanodoku_host.formats import reading, writing
from nanodoku_host.formats.reading import Problem
from nanodoku_host.records import Counted, Deduced, Generated, Solved
from spellings import FORMATS, KINDS, PENCILLED, SOLVED_A, A, B, grid, read, shown, workbook

GRIDS = FORMATS / "grids"
EXPECTED = json.loads((GRIDS / "expected.json").read_text())
STANDARD = "123456789ABCDEFG"
PLAIN = {math.isqrt(len(text)): (text, cells) for _, text, cells in KINDS if "+" not in text}
PLAIN[4] = EXPECTED["four.tsv"]["puzzles"][0], EXPECTED["four.tsv"]["solutions"][0]
FOUR, SIX, SIXTEEN = PLAIN[4][0], PLAIN[6][0], PLAIN[16][0]
JIGSAWS = [(text, cells) for _, text, cells in KINDS if re.fullmatch(r"[^+]*\+jigsaw=\w+", text)]
SYMBOLS = {
    "0-F": tuple("0123456789ABCDEF"),
    "0-f": tuple("0123456789abcdef"),
    "A-P": tuple("ABCDEFGHIJKLMNOP"),
    "1-16": tuple(map(str, range(1, 17))),
    "0-15": tuple(map(str, range(16))),
}


def rows(cells):
    size = math.isqrt(len(cells))
    return [cells[start : start + size] for start in range(0, len(cells), size)]


def lines(cells, separator="", blank=".", around="{}"):
    spelled = [blank if cell == "." else str(cell) for cell in cells]
    return "".join(around.format(separator.join(row)) + "\n" for row in rows(spelled))


def spelled(cells, symbols):
    return ["." if cell == "." else symbols[STANDARD.index(cell)] for cell in cells]


def values(cells, blank=0):
    return rows([blank if cell == "." else int(cell, 17) for cell in cells])


def boxed(cells, height, width, blank=".", edge="|"):
    text = ""
    for number, row in enumerate(rows(cells.replace(".", blank))):
        if number and number % height == 0:
            text += "+".join(["-" * (2 * width + 1)] * height) + "\n"
        boxes = [" ".join(row[start : start + width]) for start in range(0, len(row), width)]
        text += f"{edge} {' | '.join(boxes)} {edge}\n"
    return text


@pytest.mark.parametrize("name", EXPECTED)
def test_samples(name):
    variant = EXPECTED[name].get("options", [None])[-1]
    assert shown(reading.read(str(GRIDS / name), variant)) == EXPECTED[name]["puzzles"]


@pytest.mark.parametrize(("solo", "text", "solution"), KINDS, ids=[kind[0][:6] for kind in KINDS])
def test_our_text_and_solos_ids_wherever_a_puzzle_may_stand(solo, text, solution):
    for puzzle in (solo, text, text.replace("+", " +")):
        assert shown(reading.read(puzzle)) == [text]
        for content in (
            f"{puzzle} {solution} # One",
            f"One\n{puzzle}\nSolution: {solution}",
            f'name,puzzle,solution\nOne,"{puzzle}",{solution}',
            json.dumps({"name": "One", "puzzle": puzzle, "solution": solution}),
        ):
            assert [(e.puzzle, e.name, e.solution) for e in read(content)] == [
                (text, "One", solution)
            ]
        assert shown(read(json.dumps([puzzle, A, puzzle]))) == [text, A, text]


def test_a_list_may_mix_all_kinds():
    texts = [text for _, text, _ in KINDS] + [A, FOUR, FOUR, B]
    assert shown(read(json.dumps(texts))) == texts
    assert shown(read("\n".join(texts))) == shown(read("\n\n".join(texts))) == texts


def box(size):
    height = max(n for n in range(1, math.isqrt(size) + 1) if size % n == 0)
    return height, size // height


SPELLINGS = {
    "line of zeros": lambda p: p.replace(".", "0") + "\n",
    "spaced line": lambda p: " ".join(p) + "\n",
    "line of fields": lambda p: ",".join(map(str, sum(values(p), []))) + "\n",
    "rows": lines,
    "rows of zeros": lambda p: lines(p, blank="0"),
    "spaced rows": lambda p: lines(p, " ", "_"),
    "double spaced": lambda p: lines(p, " ", around="{}\n") + "\n",
    "in a comment": lambda p: lines(p, " ", around=" * {}"),
    "boxes": lambda p: boxed(p, *box(len(rows(p))), edge=""),
    "frame": lambda p: boxed(p, *box(len(rows(p))), blank="." if len(p) == 144 else " "),
    "CSV": lambda p: lines(p, ",", ""),
    "CSV with a margin": lambda p: lines(p, ";", "", ";{};"),
    "tabs and numbers": lambda p: lines(sum(values(p), []), "\t"),
    "aligned numbers": lambda p: lines([f"{n:2}" for n in sum(values(p), [])], " "),
    "floats": lambda p: lines(sum(values(p), []), ".0,", around="{}.0"),
    "Markdown": lambda p: lines(p, " | ", " ", "| {} |"),
    "JSON": lambda p: json.dumps({"board": values(p, None)}, indent=1) + "\n",
    "flat JSON": lambda p: json.dumps({"puzzle": sum(values(p), [])}) + "\n",
    "strings": lambda p: f"{rows(p)}\n",
    "C": lambda p: "int g[] = {\n" + lines(sum(values(p), []), ", ", around="{{{}}},") + "};\n",
}


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("size", PLAIN)
def test_every_size_in_every_spelling(size, spelling):
    spell, (puzzle, solution) = SPELLINGS[spelling], PLAIN[size]
    shuffler = random.Random(size)
    others = ["".join(c if shuffler.random() < 0.55 else "." for c in solution) for _ in range(2)]
    assert shown(read(spell(puzzle))) == [puzzle]
    assert shown(read("".join(map(spell, [puzzle, *others])))) == [puzzle, *others]
    assert shown(read(f"{grid(A)}\n{spell(puzzle)}\n{grid(B)}")) == [A, puzzle, B]


@pytest.mark.parametrize("size", PLAIN)
@pytest.mark.parametrize("corner", [0, 1])
def test_every_size_in_a_workbook(size, corner):
    puzzle = "".join(PLAIN[size][1][at] if at % 3 != 1 else "." for at in range(size * size))
    table = [[]] * corner + [[None] * corner + row for row in values(puzzle, None)]
    assert shown(read(workbook(one=table, two=[*table, [], *table]))) == [puzzle] * 3


@pytest.mark.parametrize("size", PLAIN)
def test_a_solution_goes_with_its_puzzle(size):
    puzzle, solution = PLAIN[size]
    for text in (f"{lines(puzzle)}\n{lines(solution)}", puzzle + solution, f"{puzzle},{solution}"):
        assert [(entry.puzzle, entry.solution) for entry in read(text)] == [(puzzle, solution)]


@pytest.mark.parametrize("name", SYMBOLS)
def test_a_16_by_16_keeps_its_symbols(name):
    puzzle, solution = (spelled(cells, SYMBOLS[name]) for cells in PLAIN[16])
    texts = [lines(puzzle, " "), lines(puzzle, ",", ""), " ".join(puzzle) + "\n"]
    if "1" not in name:
        texts += [lines(puzzle, blank="*"), "".join(puzzle) + "\n"]
    for text in texts:
        (entry,) = read(f"{text}Solution\n{lines(solution, ' ')}")
        assert (entry.puzzle, entry.solution, entry.symbols) == (*PLAIN[16], SYMBOLS[name])


def test_givens_with_neither_0_nor_g_follow_their_solution():
    puzzle = SIXTEEN.replace("1", ".")
    own, solution = (spelled(cells, SYMBOLS["0-F"]) for cells in (puzzle, PLAIN[16][1]))
    (entry,) = read(f"{lines(own)}\n{lines(solution)}")
    assert (entry.puzzle, entry.solution) == (puzzle, PLAIN[16][1])


def test_a_players_entries_are_in_the_puzzles_size_and_symbols():
    puzzle = reading.read_one("".join(spelled(SIXTEEN, SYMBOLS["0-F"])))
    assert reading.read_one("A" + "." * 255, like=puzzle).cells == "B" + "." * 255
    with pytest.raises(InputError, match="is 9 by 9, and argument:1 is 16 by 16"):
        reading.read_one(A, like=puzzle)


@pytest.mark.parametrize(("text", "solution"), JIGSAWS, ids=lambda text: len(text))
@pytest.mark.parametrize("labels", ["123456789", "012345678", "abcdefghi", "ABCDEFGHI"])
def test_givens_and_a_region_map(text, solution, labels):
    cells, regions = text.split("+jigsaw=")
    regions = regions.translate(str.maketrans("abcdefghi", labels))
    for content in (
        lines(cells, " ") + lines(regions, " "),
        f"{lines(cells)}\n{lines(regions)}\n{lines(solution)}",
        f"{lines(cells, ',', '')}Regions:\n{lines(regions, ',')}",
        f"{lines(regions)}\n{lines(cells)}",
        f"{cells} {regions} {solution}\n",
        f"{cells}\n{regions}\n",
        f"puzzle,regions\n{cells},{regions}\n\n",
        json.dumps({"regions": rows(list(regions)), "puzzle": values(cells)}) + "\n",
        json.dumps({"problem": lines(cells, " ") + lines(regions, " ")}) + "\n",
    ):
        assert shown(read(content * 2)) == [text, text], content


def test_a_line_of_rules_goes_with_the_grid_that_it_touches():
    assert shown(read(f"{grid(A)}+X\n\n{grid(B)}")) == [A + "+x", B]
    assert shown(read(f"{grid(A)}\n+windoku+x\n{grid(B)}")) == [A, B + "+x+windoku"]


def test_a_record_may_name_its_variant():
    table = f"puzzle,type,name\n{A},Diagonal,\n{A},9 x 9,\n{A},killer,"
    assert shown(read(table))[:2] == [A + "+x", A] and "killer" in shown(read(table))[2]
    assert shown(read(json.dumps({"puzzle": A, "variants": ["windoku"]}))) == [A + "+windoku"]
    assert shown(read(json.dumps({"puzzle": A, "cages": []}))) == [A]


def test_rules_may_stand_apart_in_their_puzzles_line():
    for line in ("{} +x", "{}\t+X\tMonday", "{},+x", "{} + x", "{} Monday +x", "Try {}+x."):
        assert shown(read(line.format(A))) == [A + "+x"], line
    assert read(f"{A} # Monday +x") == [reading.Entry(A, name="Monday +x", where="stdin:1")]


def test_rules_above_one_grid_are_above_the_next_too():
    for spell in (grid, "{}\n".format):
        text = f"+x\n{spell(A)}+windoku\n+x\n{spell(B)}+windoku\n{spell(A)}"
        assert shown(read(text)) == [A + "+x", B + "+x+windoku", A + "+windoku"]


def test_a_numbered_title_gives_its_map_to_the_givens_below():
    text = f"{grid(A)}\nJigsaw 1\n{lines(REGIONS)}\n{lines(JIGSAW_CELLS)}"
    assert shown(read(text)) == [A, JIGSAWS[0][0]]


@pytest.mark.parametrize("column", ["layout", "map", "Gebiete"])
def test_a_region_map_is_known_under_any_heading(column):
    assert shown(read(f"puzzle,{column}\n{JIGSAW_CELLS},{REGIONS}")) == [JIGSAWS[0][0]]


@pytest.mark.parametrize(
    ("fields", "rules"),
    [
        ({"diagonal": True}, "+x"),
        ({"isDiagonal": 1, "hyper": True}, "+x+windoku"),
        ({"kind": "sudoku_x"}, "+x"),
        ({"type": "XSudoku"}, "+x"),
        ({"diagonal": False, "x": 3, "symmetry": "diagonal", "thermos": []}, ""),
        ({"rules": "Fill the 3 x 3 regions"}, ""),
    ],
)
def test_a_record_may_switch_a_rule_on(fields, rules):
    assert shown(read(json.dumps({"puzzle": A, **fields}))) == [A + rules]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"variant": "anti-knight"}, "knight"),
        ({"antiKing": True}, "antiKing"),
        ({"thermos": [[1, 2, 3]]}, "thermos"),
        ({"type": "irregular"}, "no region map"),
    ],
)
def test_a_record_with_rules_that_cannot_be_read_is_not_judged(fields, cause):
    (problem,) = read(json.dumps({"puzzle": A, **fields}))
    assert cause in problem.message


@pytest.mark.parametrize("blank", ["00", "..", "--", "__"])
def test_cells_may_be_two_characters_wide(blank):
    for size in (12, 16):
        puzzle = PLAIN[size][0]
        cells = [f"{number:02}" if number else blank for number in sum(values(puzzle), [])]
        assert shown(read(lines(cells, " "))) == [puzzle]


def test_a_list_of_cages_in_other_spellings_and_with_givens():
    cages = (GRIDS / "killer-cages.txt").read_text()
    [killer] = EXPECTED["killer-cages.txt"]["puzzles"]
    for text in (
        cages.replace(" ", ","),
        cages.replace("\n", "\n\n"),
        re.sub(r"(?m)^\d+", r"\g<0> =", cages),
        re.sub(r" (\d)(\d)", lambda at: f" r{int(at[1]) + 1}c{int(at[2]) + 1}", cages),
    ):
        assert shown(read(text)) == [killer], text
    givens = grid("6" + "." * 80)
    for text in (f"{givens}\n{cages}", f"{cages}\n{givens}", f"{givens}Cages:\n{cages}"):
        assert shown(read(text)) == ["6" + killer[1:]]
    assert shown(read(f"{grid(A)}\n{cages}")) == [A + killer[81:]]


def test_a_solo_id_is_never_passed_over_as_a_title():
    game = (GRIDS / "killer-solo.txt").read_text().strip()
    assert shown(read(f"Try {game}.")) == EXPECTED["killer-solo.txt"]["puzzles"]
    problem, after = read(game.replace("zzzc", "zzzс") + f"\n{B}")  # A Cyrillic letter
    assert "Solo id" in problem.message and after.puzzle == B


def test_the_variant_option():
    assert shown(reading.read(A + "+windoku", "x+windoku")) == [A + "+x+windoku"]
    assert "size 9 only" in shown(reading.read(SIX, "windoku"))[0]
    assert "no region map" in shown(reading.read(A, "jigsaw"))[0]
    assert "pencil marks" in shown(reading.read(grid(PENCILLED, " "), "x"))[0]


def test_boxes_that_stand_upright_are_regions():
    upright = "+jigsaw=" + "aabbcc" * 3 + "ddeeff" * 3
    assert shown(read(boxed(SIX, 3, 2))) == [SIX + upright]
    assert shown(read(KINDS[1][0].replace("2x3", "3x2"))) == [SIX + upright]


def test_sixteen_rows_of_four_and_nine_lines_of_sixteen_are_small_puzzles():
    assert shown(read(lines(FOUR) * 4)) == [FOUR] * 4
    assert shown(read(f"{FOUR}\n" * 9)) == [FOUR] * 9
    assert shown(read(f"{FOUR}\n" * 16)) == [FOUR] * 16
    sparse = FOUR + SIXTEEN[16:]
    assert shown(read(lines(sparse))) == [sparse]


def test_killers_count_from_0_or_1_and_may_have_diagonals():
    cages = (GRIDS / "killer-cages.txt").read_text()
    from_1 = re.sub(r" (\d\d)", lambda place: f" {int(place[1]) + 11}", cages)
    from_1 = from_1.replace("\n", " \n")
    assert shown(read(f"{cages}\n{from_1}")) == EXPECTED["killer-cages.txt"]["puzzles"] * 2
    numbers = (GRIDS / "killer-ps.txt").read_text().replace("::k", ":d:k")
    assert shown(read(numbers)) == [EXPECTED["killer-ps.txt"]["puzzles"][0].replace("+", "+x+")]


JIGSAW_CELLS, REGIONS = JIGSAWS[0][0].split("+jigsaw=")
KILLER = next(text for _, text, _ in KINDS if "killer" in text)
ARROWS = (GRIDS / "killer-arrows.txt").read_text()
WALLED = "".join(
    "".join(
        ("| " if at % 9 == 0 or REGIONS[at] != REGIONS[at - 1] else "  ") + JIGSAW_CELLS[at] + " "
        for at in row
    )
    + "|\n"
    for row in rows(range(81))
)
DAMAGE = {
    lines(JIGSAW_CELLS) + lines("b" + REGIONS[1:]): "region b of this map has 10 cells",
    f"{JIGSAW_CELLS}+jigsaw=b{REGIONS[1:]}": "10 cells, not 9",
    lines(JIGSAW_CELLS) + "\n" + lines(REGIONS)[10:]: "region map",
    lines(JIGSAW_CELLS)
    + "\n"
    + lines(REGIONS.translate({97 + n: 49 + n for n in range(9)}))[10:]: "region map",
    WALLED: "not those of boxes",
    KILLER.rpartition("-")[0]: "has no sum",
    A + "+knight": "no variant 'knight'",
    "." * 600 + "ABCDEFGHIJKLMNOPQRSTUVWXY": "25 by 25",
    lines([str(n % 26) for n in range(625)], " "): "25 by 25",
    "5x5:" + "z" * 24 + "a": "size 25",
    lines(JIGSAWS[-1][0][:49]): "7 by 7 grid has no boxes",
    SIX.replace("6", "7"): "a 6 by 6 has no 7",
    SIX[1:]: "35 cells, not 36",
    SIXTEEN[1:]: "255 cells, not 256",
    lines(SIX)[7:]: "5 rows, not 6",
    lines(FOUR, blank="0")[1:]: "3 cells, not 4",
    lines(SIXTEEN)[: 9 * 17]: "9 rows, not 16",
    lines(SIXTEEN.replace("G", "H", 1)): "'H' is not a cell",
    lines(sum(values(SIXTEEN), []), " ").replace("16", "17", 1): "'17' is not a cell",
    lines(SOLVED_A[:64])[:36].replace("\n", "")[:16] + "\n": "16 cells",
    ARROWS[1:]: "80 sums and arrows",
    "<" + ARROWS[1:]: "from r1c1 of this killer lead to no sum",
    (GRIDS / "killer-ps.txt").read_text().replace("3328:", "", 1): "80 numbers",
    (GRIDS / "killer-cages.txt").read_text().replace("12 01 02\n", ""): "01 is in no cage",
    (GRIDS / "killer-cages.txt").read_text().replace("01 02", "01 03"): "03 is in two cages",
    (GRIDS / "killer-solo.txt").read_text().replace("__b", "_b"): "walls",
    (GRIDS / "killer-solo.txt").read_text().rpartition(",")[0]: "no sums",
    json.dumps({"puzzle": A, "cages": [[0, 1], [2, 3]]}): "killer",
}


@pytest.mark.parametrize(("text", "cause"), DAMAGE.items(), ids=range(len(DAMAGE)))
def test_damage_gets_its_cause_and_is_not_judged(text, cause):
    before, problem, after = read(f"{KILLER}\n\n{text}\n\n{B}\n")
    assert (before.puzzle, after.puzzle) == (KILLER, B)
    assert isinstance(problem, Problem) and cause in problem.message


def results(text, solution, symbols=None):
    cells = text.partition("+")[0]
    left = [
        d if c != "." else "".join(sorted({d, "1", "2"}))
        for c, d in zip(cells, solution, strict=True)
    ]
    about = {"puzzle": text, "symbols": symbols}
    graded = {"rating": None, "level": "hard", "technique": "pointing", "seed": 1234}
    return [
        Solved(status="solved", solution=solution, other=None, guesses=0, name="One 1", **about),
        Solved(status="multiple", solution=solution, other=None, guesses=0, **about),
        Counted(status="counted", solutions=12, **about),
        Generated(status="solved", solution=solution, **graded, **about),
        Deduced(status="not_solved", solution=None, candidates=left, **about),
        Solved(status="solved", solution=solution, other=None, guesses=0, **about),
    ]


def written(format, batch):
    writer = writing.Writer(stream := io.StringIO(), format)
    for result in batch:
        writer.write(result)
    return stream.getvalue()


@pytest.mark.parametrize("format", [*writing.FORMATS, "json"])
def test_results_of_every_kind_read_back(format):
    kinds = [(text, solution, None) for _, text, solution in KINDS]
    kinds += [(*PLAIN[16], symbols) for symbols in SYMBOLS.values()]
    kinds += [
        (
            "1......3.....4..2.......5+jigsaw=abbccaabccabbcdaeeedeeddd",
            "1543224351512433251443125",
            None,
        )
    ]
    batch = [result for kind in kinds for result in results(*kind)]
    if format == "json":
        text = "".join(json.dumps(result.as_json()) + "\n" for result in batch)
    else:
        text = written(format, batch)
    expected = []
    for puzzle, solution, _ in kinds:
        solved = puzzle if format in ("csv", "json") else solution + puzzle[len(solution) :]
        expected += [solved, puzzle, puzzle, puzzle, puzzle, solved]
    entries = read(text)
    assert shown(entries) == expected
    if format != "sdm":
        assert [entry.name for entry in entries] == [result.name for result in batch]


@pytest.mark.parametrize("name", SYMBOLS)
@pytest.mark.parametrize("format", ["line", "grid"])
def test_a_16_by_16_is_written_in_its_own_symbols(format, name):
    text = written(format, results(*PLAIN[16], SYMBOLS[name])[-1:])
    assert re.sub(r"\W", "", text) == "".join(spelled(PLAIN[16][1], SYMBOLS[name]))


@pytest.mark.parametrize(
    "title",
    ["id 1234123412341134", "9x9:hardest", "2024", "Bead", "1.2.34", "Index ................ 3"],
)
def test_a_title_above_a_classic_grid_is_no_other_grid(title):
    assert shown(read(f"{title}\n{grid(A)}")) == [A]


@pytest.mark.parametrize("size", [6, 9])
@pytest.mark.parametrize("around", ["{}", ",{}", "{},", ",{},,"])
@pytest.mark.parametrize("spacers", [0, 1, 3])
def test_labels_and_margins_are_never_cells(size, around, spacers):
    """The last row is empty, so that the labels could take its place."""
    puzzle = {6: PLAIN[6][1], 9: SOLVED_A}[size][:-size].replace("5", ".") + "." * size
    labels = around.format(",".join(STANDARD[:size])) + "\n"
    spacer = around.format("," * (size - 1)) + "\n"
    for above in (labels, spacer):
        text = above + lines(puzzle, ",", "", around) + spacer * spacers
        items = read(text)
        assert shown(items) == [puzzle] or {type(item) for item in items} == {Problem}, text
    assert shown(read(labels + lines(puzzle, ",", "", around) + spacer * spacers)) == [puzzle]


@pytest.mark.parametrize("mark", "*-")
def test_a_mark_in_the_corner_makes_no_10_by_10(mark):
    text = f"{mark} 1 2 3 4 5 6 7 8 9\n" + lines(A, " ", mark, mark + " {}")
    assert shown(read(text)) == [A]


def test_a_first_row_in_order_is_no_labels():
    relabelled = SOLVED_A.translate(str.maketrans(SOLVED_A[:9], "123456789"))
    for puzzle in (relabelled[:9] + relabelled[9:].replace("5", "."), "1234567891" + "." * 71):
        assert shown(read(grid(puzzle) * 2)) == [puzzle] * 2


def test_labels_do_not_make_a_10_by_10():
    labelled = ",0,1,2,3,4,5,6,7,8\n" + "".join(
        f"{number},{line}" for number, line in enumerate(lines(A, ",", "").splitlines(True))
    )
    assert shown(read(labelled)) == [A]
    assert shown(read("12 34\n" + labelled)) == [A]


@pytest.mark.parametrize("spacers", range(8))
def test_empty_rows_between_bands_are_no_rows(spacers):
    spacer = ",,,,,,,,\n"
    bands = [lines(A, ",", "").splitlines(True)[top : top + 3] for top in (0, 3, 6)]
    text = spacer.join(map("".join, bands)) + spacer * (spacers + 2)
    assert shown(read(text * 3)) == [A] * 3


@pytest.mark.parametrize("name", ["[1, 2, 3]", "+x", FOUR, "Solution", "3x3:abc"])
@pytest.mark.parametrize("format", ["line", "grid", "csv"])
def test_no_name_disturbs_another_grid(format, name):
    kinds = [(*PLAIN[4], None), (*PLAIN[16], SYMBOLS["A-P"]), (*PLAIN[16], SYMBOLS["1-16"])]
    batch = [dataclasses.replace(results(*kind)[1], name=name) for kind in kinds]
    entries = read(written(format, batch))
    assert [(e.puzzle, e.name) for e in entries] == [(kind[0], name) for kind in kinds]


def test_a_collection_may_name_the_variant_of_all_its_puzzles():
    assert shown(read(json.dumps({"variant": "x", "puzzles": [A, B]}))) == [A + "+x", B + "+x"]


def test_no_damaged_record_of_json_is_passed_over():
    records = [{"v": 1, "puzzle": A[1:]}, {"board": values(FOUR)[1:]}, {"v": 1, "puzzle": B}]
    first, second, third = shown(read(json.dumps(records)))
    assert "80 cells" in first and "3 rows" in second and third == B


def test_a_list_of_small_puzzles_has_no_limit():
    assert shown(read(json.dumps([FOUR] * 9002))) == [FOUR] * 9002

"""Respell, damage and scramble files of random puzzles."""

from hypothesis import given, settings
from hypothesis import strategies as st

from nanodoku_host.errors import InputError
from nanodoku_host.formats.reading import Entry
from spellings import FORMATS, SOLVED_A, SPELLINGS, framed, grid, puzzles, read, shown

SAMPLES = [path.read_bytes() for path in sorted(FORMATS.glob("*.*")) if path.stem != "expected"]


@st.composite
def styles(draw):
    blank = draw(st.sampled_from(".0_*x?-·"))
    separator = draw(st.sampled_from(["", " ", "  ", ",", ", ", ";", "\t", "|", " | "]))
    if draw(st.booleans()):
        return lambda puzzle: grid(puzzle, separator, blank)
    row = draw(st.sampled_from(["{}{}{}|{}{}{}|{}{}{}", "│ {} {} {} │ {} {} {} │ {} {} {} │"]))
    rule = draw(st.sampled_from(["---+---+---\n", "├───┼───┤\n", "===========\n"]))
    edge = draw(st.sampled_from(["", rule]))
    return lambda puzzle: framed(puzzle, row, rule, blank, edge)


batches = st.lists(puzzles(), min_size=1, max_size=4)
between = st.sampled_from(["\n", "\n\n", "Grid 02\n", "\nPuzzle 17, page 4\n2026-08-03\n\n", "7\n"])


@settings(max_examples=300)
@given(
    batches,
    styles() | st.sampled_from(list(SPELLINGS.values())),
    between,
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_any_spelling_reads_the_same(batch, spell, gap, end, encoding):
    text = "".join(gap + spell(puzzle) for puzzle in batch)
    assert shown(read(text.replace("\n", end).encode(encoding))) == batch


@settings(max_examples=300)
@given(batches, styles(), between, st.data())
def test_one_slip_never_makes_another_puzzle(batch, spell, gap, data):
    texts = [spell(puzzle) for puzzle in batch]
    victim = data.draw(st.integers(0, len(batch) - 1))
    lines = texts[victim].splitlines(keepends=True)
    number = data.draw(
        st.sampled_from([n for n, line in enumerate(lines) if {*line} & {*SOLVED_A}])
    )
    line = lines[number]
    place = data.draw(st.sampled_from([n for n, char in enumerate(line) if char in SOLVED_A]))
    slips = [line[:place] + slip + line[place + 1 :] for slip in ("", "l", "O", line[place] * 2)]
    lines[number] = data.draw(st.sampled_from(["", line * 2, *slips]))
    texts[victim] = "".join(lines)
    items = read(gap.join(texts).encode())
    assert [item.puzzle for item in items if isinstance(item, Entry)] == [
        puzzle for place, puzzle in enumerate(batch) if place != victim
    ]
    assert len(items) >= len(batch)


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(SAMPLES) | st.binary(max_size=9), min_size=1, max_size=3), st.data()
)
def test_scrambled_files_give_puzzles_or_messages(pieces, data):
    content = bytearray(b"".join(pieces))
    for _ in range(data.draw(st.integers(0, 5))):
        start = data.draw(st.integers(0, len(content)))
        scrap = data.draw(st.text(' \n,;"[]{}|-.019#', max_size=4))
        content[start : start + data.draw(st.integers(0, 4))] = scrap.encode()
    try:
        items = read(bytes(content))
    except InputError as error:
        assert str(error).startswith("stdin:")
        return
    assert items
    for item in items:
        assert item.where.startswith("stdin:")
        if isinstance(item, Entry):
            assert len(item.puzzle) == 81 and {*item.puzzle} <= {*".123456789"}

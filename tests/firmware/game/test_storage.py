"""Saved games: the format, damage, and power cuts."""

import json
import random
import struct
import zlib
from pathlib import Path

import pytest

from nanodoku import Game
from nanodoku_host.connect import ports
from other_grids import KILLER, SIXTEEN, SOLUTIONS
from samples import BUILT_IN, on_board

# Format 1, as it was first written. It must load for ever.
PINNED = bytes.fromhex(
    "4e440101000000010050400002010030000070040000000000000000010090000000000000010080010010000000"
    "00000000000000000000000000000000000000000000000000000001006000000001001000000001004000000001"
    "00300000000000000100900000000100700000000100800000000000000000000000000000000100500000000000"
    "00010060000000010050000000000000010040000000010020000000000000000000000000000000000000010070"
    "00000001003000000000000000000001001001002000000000000000000000000000000000000001002000000001"
    "00900000000000000000000000000100400030000105160928890204008ba4376b"
)


def sealed(body):
    return bytes(body) + struct.pack("<I", zlib.crc32(body))


def test_the_pinned_game_is_laid_out_as_the_docs_say():
    cells = [0 if digit == "." else int(digit) << 20 | 1 for digit in BUILT_IN]
    cells[2], cells[4], cells[5] = 1 << 6 | 1 << 17, 7 << 20, 1 << 2
    actions = [0x3000, 0x0100, 0x1605, 0x2809, 0x0289, 0x0004]
    body = b"ND\1\1" + b"".join(word.to_bytes(3, "little") for word in cells)
    assert PINNED == sealed(body + struct.pack("<6H", *actions))


def test_the_pinned_game_loads(port):
    [states] = on_board(
        port,
        f"""
game = nanodoku.Game.load({PINNED!r})
game = nanodoku.Game.load(game.save())
game.redo()
states = [(game.digits[:10], game.marks[:6])]
while game.undo():
    states.append((game.digits[:10], game.marks[:6]))
give(states)
""",
    )
    marks = [[digits, [[d for d in range(10) if m >> d & 1] for m in ms]] for digits, ms in states]
    assert marks == [
        ["15.3....92", [[], [], [4, 6], [], [], [2, 6, 8]]],
        ["15.37...92", [[], [], [4, 6], [], [], [2, 6, 8]]],
        ["15.37...9.", [[], [], [2, 4, 6], [], [], [2, 6, 8]]],
        ["15.37...9.", [[], [], [2, 4, 6], [], [], [2, 8]]],
        [".5.37...9.", [[1, 2], [], [2, 4, 6], [], [], [2, 8]]],
        [".5.37...9.", [[], [], [6], [], [], [2]]],
    ]


def test_a_long_game_that_the_first_release_saved_loads_with_all_its_moves():
    sample = json.loads(Path(__file__).with_name("format-1.json").read_text())
    game = Game.load(bytes.fromhex(sample["save"]))
    assert game.digits == sample["digits"] and game.data == b""
    assert game.marks == [int(mask) for mask in sample["marks"].split()]
    assert sum(iter(game.redo, False)) == 7
    for state in sample["history"].split():
        assert zlib.crc32(repr((game.digits, game.marks)).encode()) == int(state, 16)
        undone = game.undo()
    assert not undone


def change(cell, layer, bits, starts_move=False):
    return struct.pack("<I", bits << 11 | starts_move << 10 | layer << 8 | cell)


# Format 2, put together as the docs say: r1c2 starts with marks 2 and G. Then G is taken away
# there, and a move that is undone enters 8 in r1c3.
FORMAT_2 = sealed(
    b"ND\2\1"
    + struct.pack("<HHH", 256, 4, 1)
    + SIXTEEN.encode()
    + b"0:42"
    + change(1, 1, 1 << 2 | 1 << 16)
    + change(1, 1, 1 << 16, starts_move=True)
    + change(1, 2, 1 << 16)
    + change(4, 0, 8, starts_move=True)
)


def test_format_2_is_laid_out_as_the_docs_say(port):
    [[data, own, *states]] = on_board(
        port,
        f"""
game = nanodoku.Game.load({FORMAT_2!r})
seen = [list(game.save()), game.data.decode()]
for move in game.redo, game.undo, game.undo, game.undo:
    seen.append([move(), game.digits[:5], game.marks[1]])
give(seen)
""",
    )
    assert (bytes(data), own) == (FORMAT_2, "0:42")
    both = 1 << 2 | 1 << 16
    assert states == [
        [True, "..988", 1 << 2],
        [True, "..98.", 1 << 2],
        [True, "..98.", both],
        [False, "..98.", both],
    ]


# Format 3: a checkpoint at the givens, and one with 8 in r1c1. The only move enters 2 in r1c3.
FORMAT_3 = sealed(
    b"ND\3\0"
    + struct.pack("<HHH", 81, 0, 0)
    + BUILT_IN.encode()
    + struct.pack("<BHH", 2, 0, 1)
    + change(0, 0, 8)
    + change(2, 0, 2, starts_move=True)
)


def test_format_3_is_laid_out_as_the_docs_say(port):
    [[data, *states]] = on_board(
        port,
        f"""
game = nanodoku.Game.load({FORMAT_3!r})
give([list(game.save())] + [[game.digits[:3], game.go_back()] for _ in range(3)])
""",
    )
    assert bytes(data) == FORMAT_3
    assert states == [[".52", True], ["85.", True], [".5.", False]]


def test_a_save_keeps_the_rules_and_the_gadgets_data():
    game = Game(KILLER)
    game.data = bytes(range(256))
    game.enter(0, 1)
    loaded = Game.load(game.save())
    assert loaded.undo() and loaded.data == game.data
    assert (loaded.puzzle, loaded.solution) == (KILLER, SOLUTIONS[KILLER])
    for game.data in "text", 7, None, bytes(65536):
        with pytest.raises(ValueError, match="data is bytes"):
            game.save()


def test_a_save_does_not_grow_with_the_length_of_the_game():
    game, sizes = Game(BUILT_IN), []
    game.fill_marks()
    for move in range(900):
        game.mark(2, move % 9 + 1)
        sizes.append(len(game.save()))
    assert max(sizes[450:]) <= max(sizes[:450]) < 1200


@pytest.mark.parametrize("save", [PINNED, FORMAT_2, FORMAT_3], ids="123")
def test_any_truncated_or_changed_save_is_refused(save):
    spoilt = [save[:size] for size in range(len(save))] + [save + b"\0", save.hex(), None]
    number = int.from_bytes(save, "big")
    spoilt += [(number ^ 1 << bit).to_bytes(len(save), "big") for bit in range(8 * len(save))]
    for data in spoilt:
        with pytest.raises(ValueError, match="damaged|not a saved game"):
            Game.load(data)
    with pytest.raises(ValueError, match="needs a later nanodoku"):
        Game.load(sealed(b"ND\4"))


@pytest.mark.parametrize("save", [PINNED, Game.load(PINNED).save(), FORMAT_3], ids="123")
def test_nonsense_under_a_right_checksum_is_refused_or_is_a_game(save):
    rng, refused = random.Random(0), 0
    for _ in range(300):
        body = bytearray(save[: -4 - rng.choice([0, 0, 0, 1, 30])])
        body[rng.choice([3, rng.randrange(2, 40), -rng.randrange(1, 12)])] = rng.randrange(256)
        try:
            game = Game.load(sealed(body))
        except ValueError:
            refused += 1
            continue
        while game.redo() or game.go_back():
            pass
        while True:
            assert all(given in (".", d) for given, d in zip(game.puzzle, game.digits, strict=True))
            assert set(game.digits) <= set(".123456789") and max(game.marks) < 1 << 10
            if not game.undo():
                break
        assert Game.load(game.save()).marks == game.marks
    assert 150 < refused < 300


def test_a_file_is_replaced_whole(tmp_path):
    path, game = tmp_path / "game.sav", Game.load(PINNED)
    Game(BUILT_IN).save_file(path)
    game.save_file(path)
    assert Game.load_file(path).save() == game.save() != Game(BUILT_IN).save()
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("block", [256, 4096])
def test_a_power_cut_at_any_write_leaves_the_old_game_or_the_new(block):
    """MicroPython's own littlefs boots from the flash as it was before and amid each write."""
    saves = on_board(
        ports.VIRTUAL,
        f"""
import vfs
import nanodoku.game.storage  # Before the board's files are out of reach
from nanodoku import Game
class Flash:
    def __init__(self, cells):
        self.cells, self.writes = memoryview(bytearray(cells)), []
    def readblocks(self, block, into, offset):
        into[:] = self.cells[block * {block} + offset :][: len(into)]
    def writeblocks(self, block, data, offset):
        self.cells[block * {block} + offset :][: len(data)] = data
        self.writes.append((block, bytes(data), offset))
    def ioctl(self, request, block):
        if request == 6:
            self.writeblocks(block, b"\\xff" * {block}, 0)
        return {{4: 10, 5: {block}}}.get(request, 0)
def boot(flash):
    "What a gadget finds. Then it saves."
    vfs.mount(vfs.VfsLfs2(flash), "/flash")
    try:
        found = Game.load_file("/flash/game").save()
    except OSError as error:
        found = error.errno
    game.save_file("/flash/game")
    assert Game.load_file("/flash/game").save() == new
    vfs.umount("/flash")
    return found
flash, game = Flash(b"\\xff" * 10 * {block}), Game({BUILT_IN!r})
vfs.VfsLfs2.mkfs(flash)
for move in range(24):  # Enough for littlefs to compact its directory
    game.mark(0, move % 9 + 1)
    new, replay, flash.writes = game.save(), Flash(flash.cells), []
    old, seen = boot(flash), []
    for block, data, offset in flash.writes:
        for part in data[: len(data) // 2], data:
            replay.writeblocks(block, part, offset)
            seen.append({{old: "old", new: "new"}}.get(boot(Flash(replay.cells))))
    give(seen)
""",
    )
    assert len(saves) == 24
    for seen in saves:
        assert len(seen) > 5 and seen == sorted(seen, reverse=True)
        assert (seen[0], seen[-1]) == ("old", "new")

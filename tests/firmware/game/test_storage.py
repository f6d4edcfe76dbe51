"""Saved games: the format, damage, and power cuts."""

import random
import struct
import zlib

import pytest

from nanodoku import Game
from nanodoku_host.connect import ports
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
    [[data, *states]] = on_board(
        port,
        f"""
game = nanodoku.Game.load({PINNED!r})
data = list(game.save())
game.redo()
states = [(game.digits[:10], game.marks[:6])]
while game.undo():
    states.append((game.digits[:10], game.marks[:6]))
give([data] + states)
""",
    )
    assert bytes(data) == PINNED
    marks = [[digits, [[d for d in range(10) if m >> d & 1] for m in ms]] for digits, ms in states]
    assert marks == [
        ["15.3....92", [[], [], [4, 6], [], [], [2, 6, 8]]],
        ["15.37...92", [[], [], [4, 6], [], [], [2, 6, 8]]],
        ["15.37...9.", [[], [], [2, 4, 6], [], [], [2, 6, 8]]],
        ["15.37...9.", [[], [], [2, 4, 6], [], [], [2, 8]]],
        [".5.37...9.", [[1, 2], [], [2, 4, 6], [], [], [2, 8]]],
        [".5.37...9.", [[], [], [6], [], [], [2]]],
    ]


def test_a_save_is_a_few_hundred_bytes():
    game = Game(BUILT_IN)
    for _ in range(100):
        game.fill_marks()
        game.enter(0, 1)
    for move in range(150):
        game.mark(2, move % 9 + 1)
    assert len(game.save()) == 451


def test_any_truncated_or_changed_save_is_refused():
    spoilt = [PINNED[:size] for size in range(len(PINNED))] + [PINNED + b"\0", PINNED.hex(), None]
    number = int.from_bytes(PINNED, "big")
    spoilt += [(number ^ 1 << bit).to_bytes(len(PINNED), "big") for bit in range(8 * len(PINNED))]
    for data in spoilt:
        with pytest.raises(ValueError, match="damaged|not a saved game"):
            Game.load(data)
    with pytest.raises(ValueError, match="needs a later nanodoku"):
        Game.load(sealed(b"ND\2"))


def test_nonsense_under_a_right_checksum_is_refused_or_is_a_game():
    rng, refused = random.Random(0), 0
    for _ in range(300):
        body = bytearray(PINNED[: -4 - rng.choice([0, 0, 0, 1, 30])])
        body[rng.choice([3, rng.randrange(4, 40), -rng.randrange(1, 12)])] = rng.randrange(256)
        try:
            game = Game.load(sealed(body))
        except ValueError:
            refused += 1
        else:
            assert len(game.digits) == 81 and game.save() == sealed(body)
    assert 150 < refused < 300


def test_a_file_is_replaced_whole(tmp_path):
    path, game = tmp_path / "game.sav", Game.load(PINNED)
    Game(BUILT_IN).save_file(path)
    game.save_file(path)
    assert Game.load_file(path).save() == PINNED and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("block", [256, 4096])
def test_a_power_cut_at_any_write_leaves_the_old_game_or_the_new(block):
    """MicroPython's own littlefs boots from the flash as it was before and amid each write."""
    saves = on_board(
        ports.VIRTUAL,
        f"""
import vfs
import nanodoku.game.storage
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

"""No move is lost: not to a full flash or heap, to Ctrl-C, or to a week's sleep."""

import pytest

from nanodoku_host.connect import ports
from samples import BUILT_IN, SOLUTION, on_board

# A gadget whose clock a test turns, and which goes round as a board's does.
GADGET = f"""
import builtins, gc, micropython, os
import nanodoku.app
from nanodoku import Game
from nanodoku.app import App, Panel
class Clock:
    ms = 0
    def ticks_ms(self):
        return self.ms % (1 << 30)
    def ticks_diff(self, new, old):
        return (new - old + (1 << 29)) % (1 << 30) - (1 << 29)
class Keys:
    def read(self, now):
        return waiting.pop(0) if waiting else None
clock = nanodoku.app.time = Clock()
waiting, told = [], []
app = App(Panel(320, 240, lambda *_: None), Keys())
real_tell = app.tell
app.tell = app.keeper.tell = lambda text: (real_tell(text), told.append(text))
def press(keys="", after=0):
    waiting.extend(keys.split())
    clock.ms += after
    for _ in range(20_000):
        clock.ms += 1
        if app.step() and not waiting:
            return
    raise AssertionError("it never comes to rest")
def saved(path="sudoku.sav"):
    return Game.load_file(path).digits[39:41]
app.start({BUILT_IN!r})
press()
"""


def gadget(code):
    return on_board(ports.VIRTUAL, GADGET + code)


@pytest.mark.parametrize("error", ["OSError(28)", "MemoryError()"])
def test_what_could_not_be_written_is_written_later(error):
    [failures, *files] = gadget(f"""
real_open, failures = open, []
def failing(path, mode="r"):
    if "w" in mode:
        failures.append(path)
        raise {error}
    return real_open(path, mode)
builtins.open = failing
app.records.best["9 plain easy"] = 7
app.keeper.keep(app.records)
press("1 q")
press(after=30_000)
builtins.open = real_open
give([len(failures), saved()])
press(after=30_000)
give(saved())
give(json.load(open("sudoku.json"))["best"])
""")
    assert failures[0] >= 3 and failures[1] == ".."
    assert files == [".1", {"9 plain easy": 7}]


def test_a_game_that_cannot_be_saved_outlasts_another_game():
    [[told, digits]] = gadget("""
os.mkdir("sudoku.sav.new")
press("1 q a")
app.begin(app.game.puzzle, app.today_path)
press("2 q up a a left 3")
os.rmdir("sudoku.sav.new")
press(after=30_000)
give([len(told), saved() + saved(app.today_path)])
""")
    assert (told, digits) == (1, "31.2")


def test_a_damaged_file_that_cannot_be_renamed_is_not_overwritten():
    [before, after] = gadget("""
class Stubborn:
    def rename(self, *paths):
        raise OSError(28)
with open(app.today_path, "w") as file:
    file.write("precious")
nanodoku.app.keeper.os = Stubborn()
assert not app.saved(app.today_path)
app.begin(app.game.puzzle, app.today_path)
press("a a 1")
give(open(app.today_path).read())
nanodoku.app.keeper.os = os
press(after=30_000)
give([open(app.today_path + ".bad1").read(), saved(app.today_path)])
""")
    assert (before, after) == ("precious", ["precious", ".1"])


HOG = """
hog = None
def fill_heap():
    global hog
    size = 1 << 16
    while size:
        try:
            hog = (hog, bytearray(size - 1))
        except MemoryError:
            size //= 4
"""


@pytest.mark.parametrize(
    "keys", ["", "q", "h", "h a a", "q down a a down a", "q up a up up up up up a a 5"]
)
def test_a_full_heap_neither_escapes_from_step_nor_stops_the_save(keys):
    [[shortages, digits, playing]] = gadget(f"""{HOG}
press("1")
waiting.extend({keys.split()!r})
while waiting:
    app.step()
waiting.append("right")
shortages = 0
for _ in range(6):
    fill_heap()
    app.step()
    shortages = max(shortages, app.shortages)
hog = None
digits = saved()
press("b b")
app.start({BUILT_IN!r})
press("2 q")
give([shortages, digits, saved()])
""")
    assert shortages and (digits, playing) == (".1", ".2")


def test_save_works_in_a_full_heap_and_step_in_a_locked_one():
    assert gadget(f"""{HOG}
press("1")
fill_heap()
app.save()
hog = None
give(saved())
press("left")
def locked_steps():
    micropython.heap_lock()
    for _ in range(9):
        app.step()
    micropython.heap_unlock()
locked_steps()
press("a a 2 q")
give(saved())
""") == [".1", "21"]


def test_a_hint_that_never_has_room_is_told_and_the_game_goes_on():
    [[tries, told, digits]] = gadget("""
tries = []
def hint_job(game, deep):
    tries.append(deep)
    raise MemoryError
Game.hint_job = hint_job
press("1 h")
press("a left 2 q")
give([tries, told, saved()])
""")
    assert tries == [True, True, False] and digits == "21"
    assert told == ["There is not enough memory for that."]


@pytest.mark.parametrize("where", ["the loop's wait", "another task"])
def test_ctrl_c_under_asyncio_loses_no_move(where):
    assert gadget(f"""
import asyncio
def interrupt(*_):
    if app.game.digit(39):
        raise KeyboardInterrupt
async def other():
    while True:
        await asyncio.sleep_ms(0)
        interrupt()
async def main():
    if {where == "another task"}:
        asyncio.create_task(other())
    else:
        asyncio.core._io_queue.wait_io_event = interrupt
    await app.task()
waiting.extend(["1", "left", "2"])
try:
    asyncio.run(main())
except KeyboardInterrupt:
    give(saved())
""") == ["21"]


@pytest.mark.parametrize("days", [1, 6.3, 12, 13, 30])
def test_a_long_sleep_between_two_steps_does_no_harm(days):
    [[digits, seconds, has_gone_on]] = gadget(f"""
press("1", after=9_000)
before = app.now
press("left 2 q", after={int(days * 86_400_000)})
game = Game.load_file("sudoku.sav")
give([saved(), json.loads(game.data)["ms"] // 1000, app.now > before])
""")
    assert (digits, seconds, has_gone_on) == ("21", 9, True)


def test_a_program_starts_games_and_makes_moves():
    assert gadget(f"""
for bad in lambda: app.new_game(7), lambda: app.new_game(level="x"), lambda: app.start(81 * "."):
    try:
        bad()
    except ValueError:
        give(app.game.puzzle == {BUILT_IN!r})
app.new_game(6, "killer", "medium")
while not app.step():
    pass
is_saved = Game.load_file("sudoku.sav").puzzle == app.game.puzzle
give([app.game.size, app.game.rules.variant, is_saved])
app.start({SOLUTION[:-1] + "."!r})
app.game.apply(app.game.hint())
press()
give([app.game, "sudoku.sav" in os.listdir()])
""") == [True, True, True, [6, "killer", True], [None, False]]


def test_b_stops_the_making_of_a_puzzle_and_the_old_game_stays():
    assert gadget("""
press("1")
app.new_game(16, "", "diabolical")
for _ in range(5):
    app.step()
press("b a left 2 q")
give(saved())
""") == ["21"]


@pytest.mark.parametrize(
    ("room", "small", "large"), [(99_000, 5, 5), (58_000, 5, 0), (40_000, 0, 0)]
)
def test_the_menu_offers_only_what_has_room(room, small, large):
    """Counted as on an ESP32, whose machine code is not in the heap."""
    assert gadget(f"""
from nanodoku.parts import room
room._room, room.KEEPS_MACHINE_CODE = {room}, True
app.open("NewGame")
press()
give([len(app.scene.levels(size, "x")) for size in (6, 16)])
""") == [[small, large]]


def test_a_game_that_makes_way_for_the_generator_loses_no_move():
    assert gadget("""
from nanodoku.parts import room
room._room = 40_000
press("1")
app.new_game(16, "", "diabolical")
for _ in range(5):
    app.step()
give(app.game)
press("b a left 2 h b q")
give(saved())
""") == [None, "21"]


def test_a_key_that_never_has_room_is_told():
    assert gadget("""
def fill_marks(game):
    raise MemoryError
Game.fill_marks = fill_marks
for _ in range(3):
    press("f")
give(told)
""") == [["There is not enough memory for that."]]

"""Buttons, touch and the keyboard, against contacts that bounce and bytes that come late."""

import itertools

import pytest

import glass
from nanodoku import generate
from nanodoku_host.connect import ports
from samples import on_board

KEYS = ["up", "down", "left", "right", "a", "b"]
IMPORTS = "from nanodoku.app.inputs import Buttons, Encoder, Keyboard, Matrix, Touch\nnow = 0\n"


def keys_from(setup, until):
    """When each key comes, if `source` is read every millisecond."""
    code = f"""{IMPORTS}{setup}
for now in range({until}):
    key = source.read(now)
    if key is not None:
        give([now, key])
"""
    return [tuple(reading) for reading in on_board(ports.VIRTUAL, code)]


PIN = """
class Pin:
    "It starts at that level, and changes at those milliseconds."
    def __init__(self, changes=(), level=1):
        self.changes, self.level = changes, level
    def value(self):
        return (self.level + len([at for at in self.changes if at <= now])) % 2
"""


def buttons(pressed=0, names="up down left right a b", **contacts):
    pins = ", ".join(f"{key}=Pin({contacts.get(key, ())}, {1 - pressed})" for key in names.split())
    return f"{PIN}source = Buttons({pins}, pressed={pressed})"


def keys_only(setup, until):
    return [key for _, key in keys_from(setup, until)]


def test_a_contact_that_bounces_is_one_press_and_is_heard_at_once():
    bouncing = [100, 101, 103, 106, 109, 200, 202, 203, 207, 208, 300, 360]
    for pressed in 0, 1:
        assert keys_from(buttons(pressed, a=bouncing), 500) == [(100, "a"), (300, "a")]


def test_an_arrow_repeats_while_it_is_held_and_a_does_not():
    keys = keys_from(buttons(left=[10, 800], a=[50, 900]), 1200)
    assert [at for at, key in keys if key == "a"] == [50]
    assert [at for at, key in keys if key == "left"] == [10, 360, 470, 580, 690]


def test_buttons_that_go_down_together_are_both_heard():
    assert [key for _, key in keys_from(buttons(up=[5, 60], b=[5, 60]), 99)] == ["up", "b"]


def test_a_touch_that_flickers_or_is_noisy_is_one_tap():
    panel = """
class Panel:
    col, row = 30, 40
    def poll(self):
        if now == 150:
            raise OSError
        return 100 <= now < 130 or 140 <= now < 200 or 400 <= now < 450
source = Touch(Panel())
"""
    assert keys_from(panel, 600) == [(100, [30, 40]), (400, [30, 40])]


def taps(touches, polls):
    """How many taps come of a panel that is touched in those spans and read at those times."""
    code = f"""
from nanodoku.app.inputs import Touch
source = Touch(lambda: (3, 4) if any(start <= now < end for start, end in {touches}) else None)
keys = []
for now in {polls}:
    keys.append(source.read(now))
give(keys.count((3, 4)))
"""
    (count,) = on_board(ports.VIRTUAL, code)
    return count


def test_a_finger_that_drops_out_after_a_long_picture_is_one_tap():
    assert taps([(0, 100), (120, 400)], [0, *range(100, 500, 10)]) == 1
    assert taps([(0, 5), (20, 100), (110, 400)], [0, 10, *range(100, 500, 10)]) == 1
    assert taps([(0, 80), (200, 280)], [0, *range(100, 500, 10)]) == 2


def test_a_raw_panel_is_believed_once_two_readings_agree():
    readings = [(1900, 100), (700, 800), (1500, 300), None, (505, 610), (500, 600), (900, 900)]
    setup = f"readings = {readings}\nsource = Touch(lambda: readings and readings.pop(0), True)"
    assert keys_only(setup, 99) == [[505, 610]]


@pytest.mark.parametrize(
    "names",
    [" ".join(some) for count in (4, 5) for some in itertools.combinations(KEYS, count)],
)
def test_any_four_or_five_buttons_give_all_six_keys_as_their_prompts_say(names):
    contacts = {}
    for place, name in enumerate(names.split()):
        start = 1000 * place
        contacts[name] = [start + 10, start + 110, start + 200, start + 650]  # Short, then long
    setup = buttons(names=names, **contacts)
    keys = keys_from(setup, 5000)
    assert {key for _, key in keys} == set(KEYS)
    (prompts,) = on_board(ports.VIRTUAL, f"{IMPORTS}{setup}\ngive(list(map(source.name, {KEYS})))")
    for key, prompt in zip(KEYS, prompts, strict=True):
        start = 1000 * names.split().index(prompt.split()[-1].lower())
        is_held = prompt.startswith("hold")
        span = range(start + 200, start + 1000) if is_held else range(start, start + 200)
        assert [one for at, one in keys if at in span] == [key]


def test_labels_name_the_buttons_in_prompts_and_help():
    setup = PIN + 'source = Buttons(Pin(), Pin(), None, None, Pin(), Pin(), labels="A B X Y")'
    (words,) = on_board(ports.VIRTUAL, f"{IMPORTS}{setup}\ngive([source.name('b'), source.help()])")
    assert words[0] == "Y"
    assert "up: A, down: B, left: hold A, right: hold B" in words[1] and "digit: X" in words[1]


def test_the_help_speaks_of_no_arrow_that_a_gadget_lacks():
    code = f"{IMPORTS}{buttons(names='a b')}\ngive(source.help())"
    (words,) = on_board(ports.VIRTUAL, code)
    assert "move" not in words and "digit: A" in words


def turn(start, clicks):
    """When the leading pin and the other change, the first with a bounce."""
    edges = range(start, start + 20 * clicks, 10)
    return [at + late for at in edges for late in (0, 1, 2)], [at + 5 for at in edges]


def test_an_encoder_gives_a_key_for_each_click_and_none_for_a_bounce():
    clock, data = turn(10, 3)
    back_data, back_clock = turn(200, 2)
    switch = [400, 480, 600, 1100]
    pins = f"Pin({clock + back_clock}), Pin({data + back_data}), Pin({switch})"
    keys = keys_only(f"{PIN}source = Encoder({pins})", 1200)
    assert keys == 3 * ["next"] + 2 * ["previous"] + ["a", "b"]


@pytest.mark.parametrize("pause", [50, 900])
def test_to_press_and_turn_is_only_a_move_by_rows_however_late_the_turn(pause):
    clock, data = turn(100 + pause, 1)
    setup = f"{PIN}source = Encoder(Pin({clock}), Pin({data}), Pin([100, 1500]))"
    assert keys_only(setup, 2000) == ["down"]


def test_a_telephone_keypad_types_digits_and_moves_by_long_presses():
    keypad = """
HELD = {(1, 1): (10, 90), (0, 1): (200, 280), (2, 1): (400, 800), (3, 2): (900, 950)}
class Line:
    IN, PULL_UP, OPEN_DRAIN = range(3)
    level = 1
    def __init__(self, place):
        self.place = place
    def init(self, *mode, value=1):
        pass
    def value(self, level=None):
        if level is not None:
            self.level = level
        down = [key for key, (start, end) in HELD.items() if start <= now < end]
        return min([rows[row].level for row, column in down if column == self.place] + [1])
rows = [Line(row) for row in range(4)]
source = Matrix(rows, [Line(column) for column in range(3)])
"""
    assert keys_only(keypad, 1000) == ["5", "2", "down", "a"]


# A player who knows only the prompts, and whose fingers reach only the pins.
PLAYER = """
from nanodoku.app import Buttons, Encoder, Matrix
down = set()
class Pin:
    IN, PULL_UP, OPEN_DRAIN = range(3)
    def __init__(self, label):
        self.label = label
    def init(self, *mode, value=1):
        pass
    def value(self):
        return int(self.label not in down)
class Row(Pin):
    def value(self, level):
        Row.keys = "" if level else self.label
class Column(Pin):
    def value(self):
        return int(Row.keys[self.label] not in down)
def wait(milliseconds):
    end = time.now + milliseconds
    while time.now < end:
        time.sleep_ms(app.step())
def push(*keys):
    for key in keys:
        words = app.inputs.name(key).split()
        if words == ["turn"]:
            for label in 2 * ["clock", "data"]:
                down.symmetric_difference_update([label])
                wait(10)
        else:
            down.add("knob" if words[-1] in ("press", "hold") else words[-1])
            wait(450 if words[0] == "hold" else 80)
            down.clear()
        wait(80)
def go(place, wanted, columns):
    "The long way round, so that each arrow is needed."
    if app.inputs.name("next") == "turn":
        while place() != wanted:
            push("next")
    while place() // columns != wanted // columns:
        push("up" if wanted % 2 else "down")
    while place() != wanted:
        push("left" if wanted % 2 else "right")
def pick(keys, index):
    go(lambda: keys.focus, index, keys.columns)
    push("a")
def tool(index):
    push("b")
    pick(app.page.tools, index)
def write(cell, digit):
    go(lambda: app.sitting.cursor, cell, 4)
    push("a")
    pick(app.page.digits, digit - 1)

app = App(buffered(128, 64)[0], {source}, colours=colours.MONO)
app.start({puzzle!r})
wait(100)
game = app.game
blanks = [cell for cell in range(16) if not game.digit(cell)]
tool(0)
write(blanks[0], 3)
push("b")
tool(0)
give(game.marks[blanks[0]])
tool(4)
push("a", "a", "a")
give(game.digits.count("."))
for cell in blanks:
    if not game.digit(cell):
        write(cell, int(game.solution[cell]))
give([game.digits, type(app.scene).__name__])
push("a")
give(type(app.scene).__name__)
give(app.inputs.help())
"""


@pytest.mark.parametrize(
    "source",
    [
        "Buttons(Pin('A'), Pin('B'), None, None, Pin('X'), Pin('Y'), labels='A B X Y')",
        "Buttons(Pin('up'), Pin('down'), Pin('left'), Pin('right'), None, None)",
        "Buttons(Pin('up'), Pin('down'), Pin('left'), Pin('right'), Pin('A'), None)",
        "Encoder(Pin('clock'), Pin('data'), Pin('knob'))",
        "Matrix(list(map(Row, '123 456 789 *0#'.split())), list(map(Column, range(3))))",
        "Matrix(list(map(Row, '123A 456B 789C *0#D'.split())), list(map(Column, range(4))))",
    ],
    ids=["four", "four arrows", "five", "encoder", "telephone", "keypad"],
)
def test_a_game_with_a_mark_and_a_hint_is_played_to_its_end_by_the_prompts(source):
    made = generate(1, "easy", size=4)
    marks, blanks, end, last, words = glass.run(PLAYER.format(source=source, puzzle=made.puzzle))
    assert (marks, blanks) == (1 << 3, made.puzzle.count(".") - 1)
    assert (end, last) == ([made.solution, "Finish"], "Home")
    assert ("Type the digits" in words) == source.startswith("Matrix")


# The show() reads a script of what happens while it runs, so that no result depends on timing.
SLOW_SHOW = """
import time
from nanodoku.app.inputs import Buttons, Inputs, Touch
class Bus:
    def write_readinto(self):
        pass
class Display:
    def show(self):
        for contact in self.presses:
            for contact.is_down in True, False:
                wanted = contact.reads + 12
                for _ in range(self.patience):
                    if contact.reads < wanted:
                        time.sleep_ms(5)
class Contact:
    is_down, reads, col, row = False, 0, 3, 4
    def poll(self):
        self.reads += 1
        return self.is_down
    def value(self):
        return 1 - self.poll()
display, pin, panel = Display(), Contact(), Contact()
display.presses, display.patience = [pin, panel, pin], 200
"""


def test_presses_within_one_slow_show_each_count_once_and_in_order(port):
    code = f"""{SLOW_SHOW}
display.spi, panel.spi = Bus(), Bus()
inputs = Inputs([Buttons(a=pin, b=Contact(), up=Contact(), left=Contact()), Touch(panel)], display)
inputs.during(display.show)
give([[inputs.read(10**6 + turn) for turn in range(4)], inputs.misses_presses])
"""
    assert list(on_board(port, code)) == [[["a", [3, 4], "a", None], False]]


@pytest.mark.parametrize("wiring", ["display.spi = panel.spi = Bus()", "display.spi = Bus()"])
def test_a_panel_that_may_be_on_the_displays_bus_is_not_read_within_show(wiring):
    code = f"""{SLOW_SHOW}
{wiring}
display.presses, display.patience = [panel], 10
inputs = Inputs([Touch(panel)], display)
inputs.during(display.show)
give([panel.reads, inputs.misses_presses])
"""
    assert list(on_board(ports.VIRTUAL, code)) == [[0, True]]


def test_ctrl_c_that_falls_within_a_reading_is_not_lost(port):
    code = f"""{SLOW_SHOW}
def interrupted():
    raise KeyboardInterrupt
display.presses, display.patience = [panel], 10
try:
    Inputs([Touch(interrupted)], display).during(display.show)
except KeyboardInterrupt:
    give("it arrived")
"""
    assert list(on_board(port, code)) == ["it arrived"]


def test_a_press_that_no_reading_saw_counts_by_its_edge_and_noise_does_not():
    code = f"""{IMPORTS}{PIN}
class Watched(Pin):
    IRQ_FALLING = 1
    def irq(self, handler, trigger):
        self.edge = handler
pin = Watched([500, 600])
source = Buttons(Pin(), Pin(), Pin(), Pin(), pin, Pin())
for now, edge in (10, 0), (20, 1), (200, 1), (210, 0), (510, 1), (700, 1), (710, 1), (900, 0):
    if edge:
        pin.edge(pin)
    if source.read(now):
        give(now)
"""
    assert list(on_board(ports.VIRTUAL, code)) == [200, 510]


def test_an_arrow_that_is_held_through_a_long_picture_does_not_pile_up():
    code = f"""{IMPORTS}{buttons(left=[0, 10**9])}
import nanodoku.app.inputs as module
class Clock:
    ticks_ms = lambda self: now
    ticks_diff = lambda self, later, earlier: later - earlier
module.time = Clock()
inputs = module.Inputs([source], None)
for now in range(0, 3000, 10):
    inputs.poll()
give([inputs.read(now), inputs.read(now)])
"""
    assert list(on_board(ports.VIRTUAL, code)) == [["left", None]]


def typing(typed):
    return f"""
import io
class Line(io.IOBase):
    taken = 0
    def waiting(self):
        return b"".join(data for at, data in sorted({typed!r}.items()) if at <= now)[self.taken :]
    def ioctl(self, request, events):
        return (events if self.waiting() else 0) if request == 3 else -1
    def read(self, count):
        data = self.waiting()[:count]
        self.taken += len(data)
        return data
source = Keyboard(Line())
"""


def test_a_terminals_bytes_become_keys():
    typed = {10: b"7\x1b", 20: b"[A\r\n\r", 100: b"\x1b", 300: b"\x1bOD\x1b[3~\x1b[1;5C\xffh\x7f"}
    keys = keys_only(typing(typed), 400)
    assert keys == ["7", "up", "a", "a", "b", "left", "0", "\x1b[1;5C", "\xff", "h", "0"]


@pytest.mark.parametrize(
    "typed, keys",
    [
        (b"\x1b\x1b", ["b"]),
        (b"\x1b\x1b\x1b\x1b", ["b", "b"]),
        (b"\x1b\x1b5", ["b", "5"]),
        (b"\x1b\x1b\x1b[A", ["b", "up"]),
        (b"\x1b\x1b[A", ["b", "up"]),
        (b"\x1b57", ["b", "5", "7"]),
        (b"HUQF", ["h", "u", "q", "F"]),
    ],
)
def test_no_key_is_lost_after_an_esc_or_in_capitals(typed, keys):
    assert keys_only(typing({10: typed}), 200) == keys


def test_a_keyboard_may_have_only_readinto():
    keyboard = """
class Keys:
    waiting = list(b"5\\x1b[B")
    def readinto(self, buffer):
        if self.waiting:
            buffer[0] = self.waiting.pop(0)
            return 1
source = Keyboard(Keys())
"""
    assert keys_only(keyboard, 10) == ["5", "down"]

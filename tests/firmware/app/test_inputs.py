"""Buttons, touch and the keyboard, against contacts that bounce and bytes that come late."""

from nanodoku_host.connect import ports
from samples import on_board


def keys_from(setup, until):
    """When each key comes, if `source` is read every millisecond."""
    code = f"""
from nanodoku.app import Buttons, Keyboard, Touch
now = 0
{setup}
for now in range({until}):
    key = source.read(now)
    if key is not None:
        give([now, key])
"""
    return [tuple(reading) for reading in on_board(ports.VIRTUAL, code)]


def buttons(pressed=0, **contacts):
    """Each contact changes at those milliseconds."""
    return f"""
class Pin:
    def __init__(self, changes):
        self.changes = changes
    def value(self):
        return (1 - {pressed} + len([at for at in self.changes if at <= now])) % 2
names = "up down left right a b".split()
source = Buttons(*[Pin({contacts!r}.get(name, ())) for name in names], pressed={pressed})
"""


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


def test_a_terminals_bytes_become_keys():
    typed = {10: b"7\x1b", 20: b"[A\r\n\r", 100: b"\x1b", 300: b"\x1bOD\x1b[3~\x1b[1;5C\xffh\x7f"}
    stream = f"""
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
    keys = [key for _, key in keys_from(stream, 400)]
    assert keys == ["7", "up", "a", "a", "b", "left", "0", "\x1b[1;5C", "\xff", "h", "0"]

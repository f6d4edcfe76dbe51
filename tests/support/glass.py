"""Runs the app on the virtual board with a clock and displays of the test's own."""

from nanodoku_host.connect import ports
from samples import on_board

# `glass` has what a display shows, as RGB565, and `sent` the rectangles that a panel has had.
PRELUDE = """
import binascii, framebuf, random, sys, utime
class time:
    now = 0
    ticks_us, ticks_add, ticks_diff = utime.ticks_us, utime.ticks_add, utime.ticks_diff
    localtime = utime.localtime
    ticks_ms = lambda: time.now
    def sleep_ms(ms):
        time.now += ms
sys.modules["time"] = time
from nanodoku.app import BY_COLUMNS, App, Buffer, Panel, colours

waiting, sent = [], []
class Keys:
    def read(self, now):
        return waiting.pop(0) if waiting else None

def panel(width, height):
    glass = bytearray(2 * width * height)
    whole = framebuf.FrameBuffer(glass, width, height, framebuf.RGB565)
    def send(x, y, across, down, data):
        assert len(data) == 2 * across * down > 0
        assert 0 <= x <= width - across and 0 <= y <= height - down
        sent.append((x, y, across, down))
        whole.blit(framebuf.FrameBuffer(data, across, down, framebuf.RGB565), x, y)
    return Panel(width, height, send), glass

def buffered(width, height):
    glass = bytearray(2 * width * height)
    return Buffer(glass, width, height, framebuf.RGB565, lambda: None), glass

def press(*keys):
    for key in keys + (None,):
        while not app.step():
            pass
        waiting.extend([key] if key else [])

def shoot(glass):
    give(binascii.b2a_base64(glass).decode())
"""


def run(code):
    """What the code gives. It makes its own `app`."""
    return on_board(ports.VIRTUAL, PRELUDE + code)

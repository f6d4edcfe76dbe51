"""Today's puzzle on a framebuf display. Every gadget with the same date shows the same one.

With a display driver: `daily.draw(display, 200)`, then `display.show()`. Without one,
`nanodoku run firmware/examples/daily.py` prints the pixels.

A board forgets the date when it loses power. Set its clock from the network or a clock chip, or for
a try with `mpremote rtc --set`.
"""

import time

import framebuf

from nanodoku import Game, generate
from nanodoku.game import screen

LEVELS = ("beginner", "easy", "medium", "medium", "hard", "hard", "diabolical")  # From Monday


def draw(display: framebuf.FrameBuffer, size: int, ink: int = 1) -> None:
    """Draw on a square of `size` pixels, 64 or more."""
    today = time.localtime()
    made = generate("%d-%02d-%02d" % today[:3], LEVELS[today[6]], "rotate180")
    screen.draw(display, size, Game(made.puzzle), ink=ink)


if __name__ == "__main__":
    sheet = framebuf.FrameBuffer(bytearray(8 * 64), 64, 64, framebuf.MONO_HLSB)
    draw(sheet, 64)
    for y in range(0, 64, 2):
        print("".join(" ▀▄█"[sheet.pixel(x, y) + 2 * sheet.pixel(x, y + 1)] for x in range(64)))

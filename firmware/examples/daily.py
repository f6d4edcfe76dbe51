"""Today's puzzle on a framebuf display. Every gadget with the same date shows the same one.

With a display driver: `daily.draw(display, 200)`, then `display.show()`. Without one,
`mpremote run firmware/examples/daily.py` prints the pixels.

A board forgets the date when it loses power. Set its clock from the network or a clock chip, or for
a try with `mpremote rtc --set`.
"""

import time

import framebuf

from nanodoku import generate

LEVELS = ("easy", "easy", "medium", "medium", "hard", "hard", "diabolical")  # From Monday


def draw(display: framebuf.FrameBuffer, size: int, ink: int = 1) -> None:
    """Draw on a square of `size` pixels, 110 or more."""
    year, month, day, _, _, _, weekday = time.localtime()[:7]
    puzzle = generate(10000 * year + 100 * month + day, LEVELS[weekday], "rotate180").puzzle
    pitch = (size - 2) // 9
    for line in range(10):
        weight = 1 if line % 3 else 2
        display.fill_rect(line * pitch, 0, weight, 9 * pitch + 2, ink)
        display.fill_rect(0, line * pitch, 9 * pitch + 2, weight, ink)
    inset = pitch // 2 - 3  # The built-in font is 8 pixels square.
    for cell, digit in enumerate(puzzle):
        if digit != ".":
            display.text(digit, cell % 9 * pitch + inset, cell // 9 * pitch + inset, ink)


if __name__ == "__main__":
    screen = framebuf.FrameBuffer(bytearray(14 * 112), 112, 112, framebuf.MONO_HLSB)
    draw(screen, 112)
    for y in range(0, 112, 2):
        print("".join(" ▀▄█"[screen.pixel(x, y) + 2 * screen.pixel(x, y + 1)] for x in range(112)))

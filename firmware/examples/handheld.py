"""A Sudoku handheld: a 128 by 64 OLED, and nine buttons from pins 6 to 14 to ground.

It saves each move, so it goes on where it was when the battery was pulled. Copy it to the board as
main.py, after `mpremote mip install ssd1306`. docs/game.md says what the buttons do.
"""

import time

from machine import I2C, Pin
from ssd1306 import SSD1306_I2C

from nanodoku import Game, generate
from nanodoku.game import degrees, screen

NAMES = "up down left right pen put mark undo hint".split()
BUTTONS = {name: Pin(6 + at, Pin.IN, Pin.PULL_UP) for at, name in enumerate(NAMES)}
oled = SSD1306_I2C(128, 64, I2C(0, sda=Pin(4), scl=Pin(5)))


def pressed() -> str:
    """Wait until all buttons are up, and then for the next one."""
    for wanted in False, True:
        while bool(down := [name for name in NAMES if not BUTTONS[name].value()]) != wanted:
            time.sleep(0.02)
    return down[0]


try:
    game = Game.load_file("sudoku.sav")
except (OSError, ValueError):
    game = Game(generate(level="beginner").puzzle)
cursor, pen, degree = 40, 1, 0
lit: list[int] = []
while True:
    oled.fill(0)
    if not degree:
        screen.draw(oled, 64, game, cursor, lit)
        lines = ["Pen %d" % pen, "Solved!" if game.solved else "%d left" % game.remaining(pen)]
    for row, line in enumerate(lines):
        oled.text(line, 0 if degree else 70, 8 * row, 1)
    oled.show()
    button, shown, degree = pressed(), degree, 0
    if button == "hint":  # Each press tells more.
        step, degree = game.hint(), min(shown + 1, 3)
        lines, lit = degrees.short(step, degree), degrees.cells(step, degree)
    elif not shown:  # Any other button only puts the hint's words away.
        cursor = (cursor + {"up": -9, "down": 9, "left": -1, "right": 1}.get(button, 0)) % 81
        pen = pen % 9 + 1 if button == "pen" else pen
        if button == "undo":
            game.undo()
        elif button == "put" and game.solved:
            game = Game(generate(level="beginner").puzzle)
        elif button == "put" and game.puzzle[cursor] == ".":
            game.enter(cursor, 0 if game.digits[cursor] == str(pen) else pen)
        elif button == "mark" and game.digits[cursor] == ".":
            game.mark(cursor, pen)
        if button in ("undo", "put", "mark"):
            game.save_file("sudoku.sav")
            lit = []

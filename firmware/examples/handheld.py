"""A handheld that saves each move: an OLED, and nine buttons to ground. See docs/game.md."""

import time

from machine import I2C, Pin
from ssd1306 import SSD1306_I2C

from nanodoku import Game, generate
from nanodoku.game import degrees, screen

UP, DOWN, LEFT, RIGHT, PEN, PUT, MARK, UNDO, HINT = range(9)
pins = [Pin(6 + button, Pin.IN, Pin.PULL_UP) for button in range(9)]
oled = SSD1306_I2C(128, 64, I2C(0, sda=Pin(4), scl=Pin(5)))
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
    for wanted in 1, 0:  # All buttons are up, and then one goes down.
        while min(levels := [pin.value() for pin in pins]) != wanted:
            time.sleep(0.02)
    button, shown, degree = levels.index(0), degree, 0
    if button == HINT:  # Each press tells more.
        step, degree = game.hint(), min(shown + 1, 3)
        lines, lit = degrees.short(step, degree), degrees.cells(step, degree)
    elif button <= PEN or shown:  # After a hint, a button goes back to the grid and makes no move.
        cursor = (cursor + {UP: -9, DOWN: 9, LEFT: -1, RIGHT: 1}.get(button, 0)) % 81
        pen = pen % 9 + 1 if button == PEN else pen
    else:
        if button == UNDO:
            game.undo()
        elif button == PUT and game.solved:
            game = Game(generate(level="beginner").puzzle)
        elif button == PUT and game.puzzle[cursor] == ".":
            game.enter(cursor, 0 if game.digits[cursor] == str(pen) else pen)
        elif button == MARK and game.digits[cursor] == ".":
            game.mark(cursor, pen)
        game.save_file("sudoku.sav")
        lit = []

"""Pictures of grids on a framebuf, for `game.screen` and the app. board.py has the whole."""

BLANK = ord(".")  # An empty cell, where cells are bytes


def pixels_needed(size: int, variant: str = "") -> int:
    """The side of the smallest square that shows a grid of this kind."""
    if "killer" in variant:  # A sum above a digit
        return 15 * size + 2
    if size > 9:  # Four marks in a row
        return 9 * size + 1
    return 7 * size + 1

"""How things look on a display, and how their pixels get there: docs/displays.md.

menus, pages, picture/    menus; notes; a game's grid and keys. Each paints what has changed
screen, epaper, font      the app's display, shared out and cared for; its letters
surface, colours          tiles, to a framebuf or through a small buffer to a panel
"""


def least_pitch(size: int, is_killer: bool) -> int:
    """The pixels that a cell needs."""
    if is_killer:  # A sum above a digit
        return 15
    return 9 if size > 9 else 7  # Four marks in a row, or three


def pixels_needed(size: int, variant: str = "") -> int:
    """The side of the smallest square that shows a grid of this kind."""
    is_killer = "killer" in variant
    return least_pitch(size, is_killer) * size + (2 if is_killer else 1)

"""Reads a game back from the pixels of a 64 by 64 screen."""

_ART = """
..#. ###. ###. #..# #### .##. #### .##. .##.
.##. ...# ...# #..# #... #... ...# #..# #..#
..#. .##. .##. #### ###. ###. ..#. .##. .###
..#. #... ...# ...# ...# #..# .#.. #..# ...#
..#. #### ###. ...# ###. .##. .#.. .##. .##.
"""
_SHAPES = {frozenset(): (".", False)}
for _digit in range(9):
    _light = {
        (x + 1, y)
        for y, line in enumerate(_ART.strip().splitlines())
        for x, dot in enumerate(line.split()[_digit])
        if dot == "#"
    }
    _SHAPES[frozenset(_light)] = (str(_digit + 1), False)
    _SHAPES[frozenset(_light | {(x - 1, y) for x, y in _light})] = (str(_digit + 1), True)
_ALL = frozenset((x, y) for x in range(5) for y in range(5))


def ink(hexed, width):
    """The pixels that are set in a MONO_HLSB buffer."""
    bits = "".join(f"{byte:08b}" for byte in bytes.fromhex(hexed))
    return {(at % width, at // width) for at, bit in enumerate(bits) if bit == "1"}


def lit(picture):
    """The pixels that are set in a screenshot of two colours."""
    return {divmod(at, picture.width)[::-1] for at, value in enumerate(picture.tobytes()) if value}


def inside(pixels, cell):
    """The 5 by 5 pixels in the middle of a cell."""
    left, top = (7 * line + 1 + (line % 3 == 0) for line in (cell % 9, cell // 9))
    return frozenset((x, y) for x, y in _ALL if (left + x, top + y) in pixels)


def read(pixels):
    """The digits, those of them that are bold, and the inverted cells. Anything else is a ?."""
    digits, bold, inverted = "", "", []
    for cell in range(81):
        shape = inside(pixels, cell)
        if _ALL - shape in _SHAPES:
            shape = _ALL - shape
            inverted.append(cell)
        digit, is_bold = _SHAPES.get(shape, ("?", False))
        digits, bold = digits + digit, bold + (digit if is_bold else ".")
    return digits, bold, inverted


def small_digit(pixels, left, top):
    """The light digit, 4 pixels by 5, that starts there."""
    shape = frozenset((x, y) for x, y in _ALL if x and (left + x - 1, top + y) in pixels)
    zero = {(2, 0), (3, 0), (2, 4), (3, 4)} | {(x, y) for x in (1, 4) for y in (1, 2, 3)}
    return "0" if shape == zero else _SHAPES[shape][0]

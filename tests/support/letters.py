"""A 16 by 16 as a file in A-P has it."""


def in_letters(cells):
    return cells.translate(str.maketrans("123456789ABCDEFG", "ABCDEFGHIJKLMNOP"))

"""The search for a classic puzzle's solutions. Read plain.py first: it has the method.

A word holds one digit's places in one band, as bit 9 * row + column:

    row 0    0  1  2 |  3  4  5 |  6  7  8
    row 1    9 10 11 | 12 13 14 | 15 16 17
    row 2   18 19 20 | 21 22 23 | 24 25 26

A segment is the three cells that a row and a box share. A digit meets each row and each box of a
band once, so it lies in three segments, and there are six ways to choose them.
"""

"""A printable booklet: pages of puzzles, and pages of their answers. See docs/booklets.md."""

from .font import Font
from .pages import Booklet
from .puzzle import Puzzle

__all__ = ["Booklet", "Font", "Puzzle"]

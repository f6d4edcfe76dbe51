"""The ladder for every grid but the classic one: docs/grid-hints.md.

Nothing here asks which variant a puzzle is. The finders work on whatever units and cages its rules
list, and give the same Moves as the classic finders, so that hints and sentences serve both.
"""

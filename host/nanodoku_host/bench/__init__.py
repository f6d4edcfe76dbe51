"""Measuring a board: docs/performance.md gives the method.

Each part is a file. Its `rows(plan)` yields figures, and its `NOTES` words those that are not times
in the table's columns.
"""

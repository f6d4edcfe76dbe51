"""Measuring a board."""

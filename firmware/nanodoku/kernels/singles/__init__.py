"""Naked and hidden singles on 81 masks, for deduction."""

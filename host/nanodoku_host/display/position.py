"""A grid part of the way to its solution, as the drawings take it."""

from collections.abc import Sequence
from dataclasses import dataclass

from nanodoku.rules import Rules
from nanodoku_host.records import Step, digits_in


@dataclass(frozen=True)
class Position:
    rules: Rules
    digits: Sequence[int]  # 0 in an empty cell
    masks: Sequence[int]

    def candidates(self, cell: int) -> list[int]:
        return digits_in(self.masks[cell])

    def after(self, step: Step) -> "Position":
        digits, masks = list(self.digits), list(self.masks)
        for cell, digit in step.eliminations:
            masks[cell] &= ~(1 << digit)
        for cell, digit in step.placements:
            for peer in self.rules.peers(cell):
                masks[peer] &= ~(1 << digit)
            digits[cell], masks[cell] = digit, 1 << digit
        return Position(self.rules, digits, masks)

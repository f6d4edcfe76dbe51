"""A puzzle of a booklet, and the words that are printed around it."""

import shlex
from dataclasses import dataclass

from nanodoku.grid import ANY
from nanodoku.rules import Rules
from nanodoku_host.marked import cage_labels
from nanodoku_host.records import Generated, Rated, Result, Step


@dataclass(frozen=True)
class Puzzle:
    result: Result
    solution: str = ""
    recipe: str = ""  # The options that, with its seed, make it again

    @property
    def step(self) -> Step | None:
        """The one that is needed, in a position for practice."""
        return self.result.step if isinstance(self.result, Generated) else None

    @property
    def marks(self) -> list[int] | None:
        """Those of a candidate grid: without them it may have several solutions."""
        if not self.result.masks:
            return None
        return [mask if mask != ANY or self.step else 0 for mask in self.result.masks]

    @property
    def caption(self) -> str:
        if not isinstance(self.result, Generated):
            return ""
        return f"--seed {shlex.quote(str(self.result.seed))} {self.recipe}".strip()

    @property
    def name(self) -> str:
        if self.step and self.step.technique:
            return self.step.technique
        return self.result.name or ""

    @property
    def grade(self) -> str:
        """Such as "hard 3.2" or "X jigsaw, easy"."""
        result, grade = self.result, ""
        if isinstance(result, Rated):
            grade = result.level or ""
            if result.rating:
                grade += f" {result.rating:.1f}" + ("+" if result.at_least else "")
        kind = " ".join(row.title for row in result.rules.variants)
        return ", ".join(filter(None, [kind, grade]))

    @property
    def instructions(self) -> str:
        if self.step:
            task = f"The next step is: {self.step.technique}. Can you find it?"
            marks = " The small digits are all that a cell can still be."
            return task + marks if self.result.masks else task
        rules = self.result.rules
        region = "box" if rules.box else "outlined shape"
        basic = f"Fill each row, each column and each {region} with {_every_digit(rules)}."
        added = [row.rule for row in rules.variants]
        if not all(cage.total for cage in rules.cages):
            added.append("One with no number may add up to anything.")
        if not all(map(str.isdecimal, cage_labels(rules).values())):
            added.append("Pieces with the same letter are one cage.")
        return " ".join(filter(None, [basic, *added]))


def _every_digit(rules: Rules) -> str:
    symbols = rules.symbols[1 : rules.size + 1]
    numbers = [symbol for symbol in symbols if symbol.isdecimal()]
    letters = [symbol for symbol in symbols if not symbol.isdecimal()]
    if not letters:
        what = "digits" if rules.size <= 9 else "numbers"
        return f"the {what} {numbers[0]} to {numbers[-1]}"
    span = letters[0] if len(letters) == 1 else f"{letters[0]} to {letters[-1]}"
    return f"{numbers[0]} to {numbers[-1]} and {span}" if numbers else f"the letters {span}"

"""A puzzle of a booklet, and the words that are printed around it."""

import shlex
from dataclasses import dataclass

from nanodoku.grid import ANY
from nanodoku.rules import Rules
from nanodoku_host.records import Generated, Rated, Result, Step

# For each variant, what it is called and what it adds to the instructions
_VARIANTS = {
    "x": ("X", "Each of the two marked diagonals holds them all too."),
    "windoku": ("windoku", "Each shaded window holds them all too."),
    "jigsaw": ("jigsaw", ""),
    "killer": ("killer", "A dotted cage adds up to its small number, and repeats no digit."),
}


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
        kind = " ".join(_VARIANTS[word][0] for word in _variant_words(result.rules))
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
        added = [_VARIANTS[word][1] for word in _variant_words(rules)]
        return " ".join(filter(None, [basic, *added]))


def _variant_words(rules: Rules) -> list[str]:
    return rules.variant.split("+") if rules.variant else []


def _every_digit(rules: Rules) -> str:
    symbols = rules.symbols[1 : rules.size + 1]
    numbers = [symbol for symbol in symbols if symbol.isdecimal()]
    letters = [symbol for symbol in symbols if not symbol.isdecimal()]
    if not letters:
        what = "digits" if rules.size <= 9 else "numbers"
        return f"the {what} {numbers[0]} to {numbers[-1]}"
    span = letters[0] if len(letters) == 1 else f"{letters[0]} to {letters[-1]}"
    return f"{numbers[0]} to {numbers[-1]} and {span}" if numbers else f"the letters {span}"

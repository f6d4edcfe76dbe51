"""A lesson for each technique, from lessons.toml: its words, its terms and an example."""

import difflib
import functools
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import nanodoku
from nanodoku.hints import Attempt, Step, step_of
from nanodoku.jobs import run
from nanodoku.ladder import next_move
from nanodoku.techniques import Technique
from nanodoku_host.errors import InputError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


@dataclass(frozen=True)
class Lesson:
    name: str
    family: str
    text: str
    terms: dict[str, str]  # Each with its meaning
    example: str
    after: Sequence[str] = ()  # The techniques that the example needs first

    @property
    def title(self) -> str:
        return self.name[0].upper() + self.name[1:]

    def path(self) -> list[Step]:
        """The example's steps, up to and with the first that uses the technique."""
        position = Attempt(self.example, None, None).position(deep=True)
        position.ladder = _finders_of({self.name, *self.after}, position.ladder)
        solution = nanodoku.solve(self.example).solution.encode()
        everywhere = [True] * len(solution)
        steps = []
        while not position.finished():
            move = run(next_move(position, solution, everywhere))
            steps.append(step_of(position.rules, move))
            if move.technique == self.name:
                return steps
            position.play(move)
        raise LookupError(f"the example for {self.name} does not use it")


def _finders_of(names: set[str], ladder: Sequence[Technique]) -> list[Technique]:
    """The rows that find these techniques. One without a finder is found by a row above it."""
    rows = []
    for row in ladder:
        if row.finder:
            finding = row
        if row.name in names and finding not in rows:
            rows.append(finding)
    return rows


@functools.cache
def all_lessons() -> list[Lesson]:
    book = tomllib.loads(Path(__file__).with_name("lessons.toml").read_text("utf-8"))
    return [
        Lesson(**lesson | {"terms": {term: book["terms"][term] for term in lesson["terms"]}})
        for lesson in book["lessons"]
    ]


def find(name: str) -> Lesson:
    """The lesson of that name, in any case and with any spaces or hyphens."""
    by_key = {_key(lesson.name): lesson for lesson in all_lessons()}
    wanted = _key(name)
    if wanted in by_key:
        return by_key[wanted]
    near = [key for key in by_key if wanted and wanted in key]
    near = near or difflib.get_close_matches(wanted, by_key)
    if near:
        advice = "Did you mean: " + ", ".join(by_key[key].name for key in near)
    else:
        advice = "To list them: nanodoku learn"
    raise InputError(f"no technique is called {name!r}. {advice}")


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())

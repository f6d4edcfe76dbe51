"""Writes docs/techniques.md from the lessons: python -m nanodoku_host.lessons.page"""

import itertools
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path

from nanodoku.rating import level_of
from nanodoku.sentences import sentence
from nanodoku.techniques import Technique, deep
from nanodoku.techniques.general import table as general
from nanodoku_host.lessons import Lesson, all_lessons

_OPENING = """\
# The techniques

When a hint names a technique, look it up here, or in the terminal, which also draws its example:

```sh
nanodoku learn X-Wing
nanodoku generate --technique X-Wing --practice --count 10 --pdf x-wing.pdf
```

Singles solve most newspaper puzzles, and intersections and pairs nearly all the rest.
[The ladders](#the-ladders) give each technique's rating.

<!-- `make docs` writes this page from host/nanodoku_host/lessons/lessons.toml. Edit that. -->"""


def page() -> str:
    return "\n\n".join(_parts()) + "\n"


def _parts() -> Iterator[str]:
    yield _OPENING
    yield "## Terms"
    terms = {term: meaning for lesson in all_lessons() for term, meaning in lesson.terms.items()}
    rows = [f"| {term} | {meaning} |" for term, meaning in terms.items()]
    yield "\n".join(["| Term | Meaning |", "|---|---|", *rows])
    for family, lessons in itertools.groupby(all_lessons(), lambda lesson: lesson.family):
        yield f"## {family}"
        for lesson in lessons:
            yield from _section(lesson)
    yield "## The ladders"
    yield "[Ratings and hints](rating.md) try a ladder's techniques from the top. The classic one:"
    by_rating = itertools.groupby(deep.LADDER, lambda row: row.tenths / 10)
    rows = [f"| {rating} | {_names(of_rating)} |" for rating, of_rating in by_rating]
    yield "\n".join(["| Least rating | `technique` |", "|---|---|", *rows])
    yield "That of every other grid, on which a `probe` or a `reveal` makes a puzzle `diabolical`:"
    by_level = itertools.groupby(general.LADDER, lambda row: level_of(row.tenths))
    rows = [f"| `{level}` | {_names(of_level)} |" for level, of_level in by_level]
    yield "\n".join(["| Level | `technique` |", "|---|---|", *rows])


def _names(rows: Iterable[Technique]) -> str:
    return ", ".join(f"`{row.name}`" for row in rows)


def _section(lesson: Lesson) -> Iterator[str]:
    yield f"### {lesson.title}"
    yield textwrap.fill(lesson.text, 100, break_on_hyphens=False)
    said = sentence(lesson.path()[-1])
    yield textwrap.fill(
        said, 100, initial_indent="> ", subsequent_indent="> ", break_on_hyphens=False
    )


if __name__ == "__main__":
    Path("docs/techniques.md").write_text(page(), "utf-8")

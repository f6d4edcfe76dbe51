"""Writes docs/techniques.md from the lessons: python -m nanodoku_host.lessons.page"""

import itertools
import textwrap
from collections.abc import Iterator
from pathlib import Path

from nanodoku.sentences import sentence
from nanodoku_host.lessons import Lesson, all_lessons

_OPENING = """\
# The techniques

When a hint names a technique, look it up here, or in the terminal, which also draws its example:

```sh
nanodoku learn X-Wing
nanodoku generate --technique X-Wing --practice --count 10 --pdf x-wing.pdf
```

Singles solve most newspaper puzzles, and intersections and pairs nearly all the rest. Each
technique's rating is under [Ratings and hints](rating.md).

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


def _section(lesson: Lesson) -> Iterator[str]:
    yield f"### {lesson.title}"
    yield textwrap.fill(lesson.text, 100, break_on_hyphens=False)
    said = sentence(lesson.path()[-1])
    yield textwrap.fill(
        said, 100, initial_indent="> ", subsequent_indent="> ", break_on_hyphens=False
    )


if __name__ == "__main__":
    Path("docs/techniques.md").write_text(page(), "utf-8")

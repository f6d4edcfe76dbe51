"""The command that explains a technique."""

import itertools

import click

import nanodoku
from nanodoku.rules import read
from nanodoku_host import lessons
from nanodoku_host.display import page, steps
from nanodoku_host.marked import MarkedGrid
from nanodoku_host.records import Step
from nanodoku_host.terminal import out


@click.command()
@click.argument("words", nargs=-1, metavar="[TECHNIQUE]")
def learn(words: tuple[str, ...]) -> None:
    """Explain a technique and draw an example. With no name, list them all.

    \b
    nanodoku learn
    nanodoku learn X-Wing
    nanodoku learn naked pair
    """
    if words:
        _teach(lessons.find(" ".join(words)))
    else:
        _list_all()


def _list_all() -> None:
    page.paragraph("The techniques, from the easiest. For one of them: nanodoku learn X-Wing")
    for family, members in itertools.groupby(lessons.all_lessons(), lambda one: one.family):
        out.print()
        page.paragraph(family, style="bold")
        for lesson in members:
            page.paragraph(lesson.name, "  ")


def _teach(lesson: lessons.Lesson) -> None:
    page.paragraph(lesson.title, style="bold")
    page.paragraph(lesson.text)
    out.print()
    width = max(map(len, lesson.terms))
    for term, meaning in lesson.terms.items():
        page.paragraph(meaning, f"  {term:{width}}  ")
    out.print()

    digits, rules = read(lesson.example)
    position = MarkedGrid(rules, digits, nanodoku.pencil_marks(lesson.example))
    *earlier, step = map(Step.from_library, lesson.path())
    for taken in earlier:
        position = position.after(taken)
    if earlier:
        page.paragraph("In this example, easier steps have already struck some candidates.")
    steps.one(position, step)

"""The command that has the board make puzzles."""

import functools
from collections.abc import Iterator
from typing import Any

import click
from click.core import ParameterSource

import nanodoku
from nanodoku.grid import LEVELS
from nanodoku.hints import as_dict
from nanodoku.making.symmetry import SYMMETRIES
from nanodoku.sentences import sentence
from nanodoku_host.batch.batch import Job
from nanodoku_host.checking import checks
from nanodoku_host.cli.book import booklet_options, printing, take_layout
from nanodoku_host.cli.common import deliver, kind_options, output_options
from nanodoku_host.cli.wishes import (
    Seed,
    Wishes,
    recipe,
    request,
    seeds,
    typed_levels,
    typed_ratings,
    typed_seed,
    typed_technique,
)
from nanodoku_host.display import show
from nanodoku_host.errors import Failure, InputError
from nanodoku_host.formats.output import refuse_overwriting
from nanodoku_host.formats.reading import read_one
from nanodoku_host.link.link import Reply
from nanodoku_host.records import Generated, NotGenerated, Result, Step, spell_candidates
from nanodoku_host.terminal import say

# The options that go to the library as they are
_WISHES = ("size", "variant", "technique", "symmetry", "ratings", "min_clues", "budget")


@click.command()
@click.option(
    "--count", type=click.IntRange(1), default=1, metavar="N", help="Puzzles to make at each level."
)
@click.option(
    "--seed",
    callback=typed_seed,
    metavar="S",
    help="A whole number, or text such as a date. The next puzzle has S+1, or S/2 for text. "
    "Default: a random number.",
)
@click.option(
    "--level",
    "levels",
    multiple=True,
    callback=typed_levels,
    metavar="LEVEL,...",
    help=f"One or more of {', '.join(LEVELS)}. Default: any.",
)
@kind_options
@click.option(
    "--technique",
    callback=typed_technique,
    metavar="NAME",
    help="The hardest step needed. `nanodoku learn` lists them.",
)
@click.option(
    "--practice", is_flag=True, help="Start at the position where the technique is needed."
)
@click.option("--symmetry", type=click.Choice(list(SYMMETRIES)), help="Of the givens' places.")
@click.option("--ratings", callback=typed_ratings, metavar="LOW-HIGH", help="Such as 2.6-3.4.")
@click.option(
    "--min-clues", type=click.IntRange(0), metavar="N", help="The fewest givens to leave."
)
@click.option("--like", metavar="PUZZLE", help="Shuffle this puzzle, or the one in this file.")
@click.option(
    "--budget",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help="Attempts at each puzzle before giving up. Default: 500, or more for a rare request.",
)
@click.option("--pdf", metavar="FILE", help="Make a booklet. The next six options shape it.")
@booklet_options
@output_options
def generate(
    count: int,
    seed: Seed,
    levels: list[str],
    practice: bool,
    like: str | None,
    pdf: str | None,
    **options: Any,
) -> int:
    """Make puzzles that have exactly one solution.

    The same seed and options give the same puzzle on every board.

    \b
    nanodoku generate --level hard --symmetry rotate180 --seed 2027-01-01
    nanodoku generate --level easy,medium,hard --count 10 --pdf book.pdf
    nanodoku generate --size 6 --level easy --count 12 --pdf kids.pdf
    nanodoku generate --technique X-Wing --practice --count 10 --pdf x-wings.pdf
    """
    layout = take_layout(options)
    refuse_overwriting([like], [options["output"]])
    wishes = {key: options.pop(key) for key in _WISHES}
    wishes = {key: value for key, value in wishes.items() if value is not None}
    if practice:
        wishes["practice"] = True
    if like:
        wishes["like"] = _model(like, wishes.pop("variant", None))
    elif wishes.get("variant") == "classic":
        del wishes["variant"]
    orders = [{"level": level, **wishes} for level in levels] or [wishes]
    for order in orders:
        _refuse_nonsense(order)
    run = functools.partial(deliver, _jobs(orders, seed, count), lambda: count * len(orders))

    if not pdf:
        _warn_of_unused(layout)
        # A line could not show the pencil marks to practise on.
        drawn = practice or count * len(orders) == 1
        return run(show.answer if drawn else None, **options)

    made: list[Any] = []
    prints_results = options["as_json"] or options["format"]
    output = options["output"] or ("-" if prints_results else None)
    with printing(pdf, outputs=[output], inputs=[like], **layout) as add:
        if status := run(lambda result: None, keep=made.append, **options):
            raise Failure(status=status)
        for place, result in enumerate(made):
            order = orders[place // count]
            result.level = order.get("level", result.level)  # A beginner's puzzle rates as easy.
            add(result, recipe(order))
    return 0


def _model(source: str, variant: str | None) -> str:
    """The puzzle to shuffle."""
    model = read_one(source, variant=variant)
    try:
        nanodoku.shuffle(model.grid, 0)
    except ValueError as error:
        raise InputError(f"{model.where}: {error}, so --like cannot take it") from None
    if nanodoku.solve(model.puzzle).status != "solved":
        raise InputError(f"{model.where}: --like needs a puzzle with exactly one solution")
    return model.puzzle


def _refuse_nonsense(wishes: Wishes) -> None:
    """The library checks a request before it does any work, so no board need be asked."""
    try:
        nanodoku.Generation(**wishes)
    except ValueError as error:
        raise InputError(str(error)) from None


def _warn_of_unused(layout: dict[str, Any]) -> None:
    context = click.get_current_context()
    for name in layout:
        if context.get_parameter_source(name) != ParameterSource.DEFAULT:
            say(f"--{name.replace('_', '-')} has no effect without --pdf", "yellow")


def _jobs(orders: list[Wishes], first_seed: Seed, count: int) -> Iterator[Job]:
    for turn, wishes in enumerate(orders):
        for seed in seeds(first_seed, count, turn):
            where = f"seed {seed}, {wishes['level']}" if len(orders) > 1 else f"seed {seed}"
            yield _job(seed, wishes, where)


def _job(seed: Seed, wishes: Wishes, where: str) -> Job:
    def result(reply: Reply) -> Result:
        if reply["status"] == "gave_up":
            say(f"{where}: {reply['reason']}. Ask for less, or raise --budget.", "yellow")
            return NotGenerated.of(reply, seed=seed)
        if "practice" not in wishes:
            return Generated.of(reply)
        return _for_practice(reply)

    check = functools.partial(checks.generated, seed=seed, options=wishes)
    return Job(where, request(seed, wishes), result, check)


def _for_practice(reply: Reply) -> Generated:
    masks = tuple(reply["candidates"])
    step = nanodoku.hint(reply["puzzle"], marks=masks, deep=True, run_on=False)
    worded = Step.of(as_dict(step), sentence=sentence(step))
    candidates = spell_candidates(masks)
    result = Generated.of(reply, candidates=candidates, step=worded)
    # In a candidate grid a naked single would pass for a given. Where there is one, no step has
    # struck anything yet, and the digits say it all.
    cells = zip(result.puzzle, candidates, strict=True)
    if not any(given == "." and len(digits) == 1 for given, digits in cells):
        result.masks = masks
    return result

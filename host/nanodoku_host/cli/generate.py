"""The command that has the board make puzzles."""

import re
import urllib.parse
from collections.abc import Iterator
from typing import Any

import click
from click.core import ParameterSource

import nanodoku
from nanodoku.making.chance import fresh_seed
from nanodoku.making.digging import SYMMETRIES
from nanodoku.making.generator import LEVELS
from nanodoku_host.checking import checks
from nanodoku_host.cli.book import booklet_options, printing, take_layout
from nanodoku_host.cli.common import deliver, output_options
from nanodoku_host.display import show
from nanodoku_host.errors import Failure, InputError
from nanodoku_host.files.reading import read_one
from nanodoku_host.link.link import Reply
from nanodoku_host.records import Generated, NotGenerated, Result
from nanodoku_host.running.batch import Job
from nanodoku_host.terminal import printable, say

_LONGEST_SEED = 100  # As the protocol spells it. The other options fill the rest of a request.


def _seed(context: object, option: object, text: str | None) -> int | str:
    if text is None:
        return fresh_seed()
    try:
        number = int(text)
    except ValueError:
        if not text or printable(text) != text:
            raise click.BadParameter("give a whole number, or some printable text") from None
        if len(_spelled(text)) > _LONGEST_SEED:
            raise click.BadParameter(
                f"it is longer than {_LONGEST_SEED} bytes in %XX form"
            ) from None
        return text
    if not 0 <= number <= 10**15:
        raise click.BadParameter("a whole number must be from 0 to 10^15")
    return number


def _levels(context: object, option: object, lists: tuple[str, ...]) -> list[str]:
    if not lists:
        return []
    if lists[1:]:
        together = ",".join(dict.fromkeys(lists))
        say(f"Only the last --level counts: {lists[-1]}. For several: --level {together}", "yellow")
    levels = [level.strip() for level in lists[-1].lower().split(",")]
    for level in levels:
        if level not in LEVELS:
            raise click.BadParameter(f"{level!r} is not one of {', '.join(LEVELS)}")
        if levels.count(level) > 1:
            raise click.BadParameter(f"{level} is there twice. For more puzzles, raise --count")
    return levels


def _span(context: object, option: object, text: str | None) -> tuple[float, float] | None:
    if text is None:
        return None
    if not (ends := re.fullmatch(r"([0-9]{1,2}(?:\.[0-9])?)(?:-([0-9]{1,2}(?:\.[0-9])?))?", text)):
        raise click.BadParameter("give a rating or a range, such as 3.2 or 2.6-3.4")
    return float(ends[1]), float(ends[2] or ends[1])


def _spelled(value: object) -> str:
    """An option's value as the protocol takes it."""
    text = "-".join(map(str, value)) if isinstance(value, tuple) else str(value)
    return urllib.parse.quote(text, "/:").replace("~", "%7E")


def _model(source: str) -> str:
    model = read_one(source)
    try:
        nanodoku.shuffle(model.grid, 0)
    except ValueError as error:
        raise InputError(f"{model.where}: {error}, so --like cannot take it") from None
    if nanodoku.solve(model.puzzle).status != "solved":
        raise InputError(f"{model.where}: --like needs a puzzle with exactly one solution")
    return model.puzzle


def _seeds(first: int | str, count: int, turn: int) -> Iterator[int | str]:
    """For one level. Levels would share a number's solution, so each turn goes on counting."""
    for place in range(count):
        if isinstance(first, int):
            yield first + turn * count + place
        else:
            yield f"{first}/{place + 1}" if place else first


def _job(seed: int | str, wishes: dict[str, Any], where: str) -> Job:
    def result(reply: Reply) -> Result:
        if reply["status"] != "gave_up":
            return Generated.of(reply)
        say(f"{where}: {reply['reason']}. Ask for less, or raise --budget.", "yellow")
        return NotGenerated.of(reply, seed=seed)

    def check(made: Result) -> str | None:
        return checks.generated(made, seed, wishes) if isinstance(made, Generated) else None

    words = (f"{key}={_spelled(value)}" for key, value in ({"seed": seed} | wishes).items())
    return Job(where, f"generate {' '.join(words)}", result, check)


@click.command()
@click.option(
    "--count", type=click.IntRange(1), default=1, metavar="N", help="Puzzles to make at each level."
)
@click.option(
    "--seed",
    callback=_seed,
    metavar="S",
    help="A whole number, or text such as a date. The next puzzle has S+1, or S/2 for text. "
    "Default: a random number.",
)
@click.option(
    "--level",
    "levels",
    multiple=True,
    callback=_levels,
    metavar="LEVEL,...",
    help=f"One or more of {', '.join(LEVELS)}. Default: any.",
)
@click.option("--symmetry", type=click.Choice(list(SYMMETRIES)), help="Of the givens' places.")
@click.option("--ratings", callback=_span, metavar="LOW-HIGH", help="Such as 2.6-3.4.")
@click.option(
    "--min-clues", type=click.IntRange(0, 80), metavar="N", help="The fewest givens to leave."
)
@click.option("--like", metavar="PUZZLE", help="Shuffle this puzzle, or the one in this file.")
@click.option(
    "--budget",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help="Attempts at each puzzle before giving up. Default: 500.",
)
@click.option("--pdf", metavar="FILE", help="Make a booklet. The next five options shape it.")
@booklet_options
@output_options
def generate(
    count: int, seed: int | str, levels: list[str], pdf: str | None, **options: Any
) -> int:
    """Make puzzles that have exactly one solution.

    The same seed and options give the same puzzle on every board.

    \b
    nanodoku generate --level hard --symmetry rotate180 --seed 2027-01-01
    nanodoku generate --level easy,medium,hard --count 10 --pdf book.pdf
    """
    layout = take_layout(options)
    keys = ("symmetry", "ratings", "min_clues", "like", "budget")
    wishes = {key: value for key in keys if (value := options.pop(key)) is not None}
    if "like" in wishes:
        wishes["like"] = _model(wishes["like"])
    orders = [{"level": level} | wishes for level in levels] or [wishes]
    try:
        for order in orders:
            nanodoku.Generation(**order)
    except ValueError as error:
        raise InputError(str(error)) from None
    jobs = (
        _job(one, order, f"seed {one}" + (f", {order['level']}" if levels[1:] else ""))
        for turn, order in enumerate(orders)
        for one in _seeds(seed, count, turn)
    )
    total = (lambda: count * len(orders)) if count * len(orders) > 1 else None
    if not pdf:
        source = click.get_current_context().get_parameter_source
        for name in (name for name in layout if source(name) != ParameterSource.DEFAULT):
            say(f"--{name.replace('_', '-')} has no effect without --pdf", "yellow")
        return deliver(jobs, total, None if total else show.answer, **options)

    made: list[Any] = []
    other = options["output"] or (options["as_json"] or options["format"]) and "-"
    with printing(pdf, [other], **layout) as add:
        if status := deliver(jobs, total, lambda _: None, **options, keep=made.append):
            raise Failure(status=status)
        for place, result in enumerate(made):
            asked = orders[place // count]
            result.level = asked.get("level", result.level)  # A beginner's puzzle rates as easy.
            recipe = (f"--{key.replace('_', '-')} {_spelled(v)}" for key, v in asked.items())
            add(result, " ".join(recipe))
    return 0

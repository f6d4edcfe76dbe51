"""The command that has the board make puzzles."""

import re
from typing import Any

import click

import nanodoku
from nanodoku.making.chance import fresh_seed
from nanodoku.making.digging import SYMMETRIES
from nanodoku.rating import LEVELS
from nanodoku_host.checking import checks
from nanodoku_host.cli.common import deliver, output_options
from nanodoku_host.display import show
from nanodoku_host.errors import Failure, InputError
from nanodoku_host.files import writing
from nanodoku_host.files.reading import read_one
from nanodoku_host.link.link import Reply
from nanodoku_host.records import Generated, NotGenerated, Result
from nanodoku_host.running.batch import Job
from nanodoku_host.terminal import say


def _span(context: object, option: object, text: str | None) -> tuple[float, float] | None:
    if text is None:
        return None
    if not (ends := re.fullmatch(r"([0-9](?:\.[0-9])?)(?:-([0-9](?:\.[0-9])?))?", text)):
        raise click.BadParameter("give a rating or a range, such as 3.2 or 2.6-3.4")
    return float(ends[1]), float(ends[2] or ends[1])


def _spelled(value: object) -> str:
    return "-".join(map(str, value)) if isinstance(value, tuple) else str(value)


@click.command()
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="Puzzles to make.")
@click.option(
    "--seed",
    type=click.IntRange(0, 10**15),
    metavar="S",
    help="The first puzzle's seed; the next has S+1. Default: a random one.",
)
@click.option("--level", type=click.Choice([row[0] for row in LEVELS], False), help="Default: any.")
@click.option("--symmetry", type=click.Choice(list(SYMMETRIES)), help="Of the clues' places.")
@click.option("--ratings", callback=_span, metavar="LOW-HIGH", help="Such as 2.6-3.4.")
@click.option(
    "--min-clues", type=click.IntRange(0, 80), metavar="N", help="The fewest clues to leave."
)
@click.option("--like", metavar="PUZZLE", help="Shuffle this puzzle, or the one in this file.")
@click.option(
    "--budget",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help="Attempts at each puzzle before giving up. Default: 500.",
)
@click.option("--pdf", metavar="FILE", help="Make a booklet, with the answers at the back.")
@click.option(
    "--paper", type=click.Choice(["a4", "letter"], False), default="a4", help="For --pdf."
)
@output_options
def generate(count: int, seed: int | None, pdf: str | None, paper: str, **options: Any) -> int:
    """Make puzzles that have exactly one solution.

    The same seed and options give the same puzzle on every board.

    \b
    nanodoku generate --level hard --symmetry rotate180 --seed 20270101
    nanodoku generate --count 12 --level easy --pdf book.pdf
    """
    keys = ("level", "symmetry", "ratings", "min_clues", "like", "budget")
    wishes = {key: value for key in keys if (value := options.pop(key)) is not None}
    if "like" in wishes:
        model = read_one(wishes["like"])
        if nanodoku.solve(model.puzzle).status != "solved":
            raise InputError(f"{model.where}: --like needs a puzzle with exactly one solution")
        wishes["like"] = model.puzzle
    try:
        nanodoku.Generation(**wishes)
    except ValueError as error:
        raise InputError(str(error)) from None
    words = "".join(f" {key}={_spelled(value)}" for key, value in wishes.items())

    def job(seed: int) -> Job:
        def result(reply: Reply) -> Result:
            if reply["status"] != "gave_up":
                return Generated.of(reply)
            say(f"seed {seed}: {reply['reason']}. Ask for less, or raise --budget.", "yellow")
            return NotGenerated.of(reply, seed=seed)

        def check(made: Result) -> str | None:
            return checks.generated(made, seed, wishes) if isinstance(made, Generated) else None

        return Job(f"seed {seed}", f"generate seed={seed}{words}", result, check)

    first = fresh_seed() if seed is None else seed
    jobs = map(job, range(first, first + count))
    total = (lambda: count) if count > 1 else None
    if not pdf:
        return deliver(jobs, total, None if total else show.answer, **options)

    if pdf == (options["output"] or (options["as_json"] or options["format"]) and "-"):
        raise InputError("the booklet and the other results cannot share one output")

    from nanodoku_host.files import booklet  # Slow to import

    made: list[Result] = []
    with writing.output(pdf, binary=True) as stream:
        if status := deliver(jobs, total, lambda _: None, **options, keep=made.append):
            raise Failure(f"{pdf} was not written, as it would lack puzzles.", status)
        recipe = " ".join(f"--{k.replace('_', '-')} {_spelled(v)}" for k, v in wishes.items())
        booklet.write(stream, [result.as_json() | {"recipe": recipe} for result in made], paper)
    say(f"Wrote the booklet to {pdf}")
    return 0

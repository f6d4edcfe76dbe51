"""Making every size, variant and level that the handheld's menu offers."""

import contextlib
import math
from collections.abc import Iterator

from nanodoku.making.generator import options_for_play
from nanodoku.making.kinds import levels
from nanodoku.rules import BOXES, VARIANTS
from nanodoku_host.bench.generating import generation_row
from nanodoku_host.bench.plan import Plan
from nanodoku_host.bench.stopwatch import Row

NOTES = {"step_us": "longest step {}"}

_FIRST_SEED = 5000

# There are over a hundred kinds, so each gets few seeds: most at the levels whose times vary most.
_VARYING = ("hard", "diabolical")
_SAMPLES_A_VARYING_SEED = 20
_SAMPLES_A_SEED = 100


def kinds() -> Iterator[tuple[int, str, str]]:
    for size in sorted(BOXES):
        for variant in "", *(row.word for row in VARIANTS):
            with contextlib.suppress(ValueError):  # There is no such grid.
                yield from ((size, variant, level) for level in levels(size, variant))


def rows(plan: Plan) -> Iterator[Row]:
    for size, variant, level in kinds():
        share = _SAMPLES_A_VARYING_SEED if level in _VARYING else _SAMPLES_A_SEED
        count = math.ceil(plan.samples / share)
        name = " ".join(filter(None, (f"{size}x{size}", variant, level)))
        seeds = range(_FIRST_SEED, _FIRST_SEED + count)
        yield generation_row(plan.port, name, seeds, **options_for_play(size, variant, level))

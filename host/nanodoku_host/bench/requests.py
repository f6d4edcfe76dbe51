"""Requests of every command and kind, in random order and in one sitting, to try the memory.

A fifth of them are typed, as a person would. Any error or stray output is a failure.
"""

import functools
import random
import time
from collections.abc import Iterator

import nanodoku
from nanodoku.compact import BUILT_IN
from nanodoku.making.kinds import levels
from nanodoku.rules import BOXES, LABELS, VARIANTS
from nanodoku_host.batch.pool import Pool, connect
from nanodoku_host.bench.plan import Plan
from nanodoku_host.bench.stopwatch import Row
from nanodoku_host.checking import reference
from nanodoku_host.errors import BoardError
from nanodoku_host.link import wire
from nanodoku_host.link.link import Link

NOTES = {"served": "all {:,} served", "kernel": "on the {} kernel", "slower": "passed over: {}"}

_KINDS = [(size, "") for size in BOXES] + [(9, row.word) for row in VARIANTS]
_KINDS += [(6, "killer"), (6, "x+jigsaw"), (12, "x")]
_TECHNIQUES = ("naked%20pair", "x-wing", "xy-wing")
_CHAINED = ".6.....789.7..6..1...8...9.3......2...63.198....5......1..4..5.4.2..8.1.....7...."
# Its cages lie in no unit, so the search soon needs its derived sums.
_CAGES = "".join(LABELS[row // 3 * 9 + (at + row % 3) % 9] for row in range(9) for at in range(9))
_HARD_KILLER = f"{81 * '.'}+killer={_CAGES}" + 9 * "-14-15-16"
_SECONDS = 300  # For one answer


def rows(plan: Plan) -> Iterator[Row]:
    """An order for each of `--shuffles`, each from a reset."""
    for seed in range(plan.shuffles or 1):
        requests = order(seed, 2 * plan.samples)
        with connect([plan.port]) as pool:
            link = pool.links[0]
            link.interrupt()
            link.synchronise()
            link.patience = _SECONDS  # A slow emulator must not be taken for a stuck board.
            for number, request in enumerate(requests, 1):
                if fault := _fault(pool, request):
                    raise BoardError(f"order {seed}, request {number}, {request[:120]}: {fault}")
            hello = link.ask("hello")
        slower = [why for _, why in hello["passed_over"] if why != "not available here"]
        row = {"measure": f"requests {seed}", "served": len(requests), "kernel": hello["kernel"]}
        yield row | {"slower": "; ".join(slower) or "none"}


def order(seed: int, count: int) -> list[str]:
    """The first order begins with the requests that load the most code in the fewest steps."""
    chance, killer = random.Random(seed), _puzzle(9, "killer")
    heaviest = [f"solve {BUILT_IN}", f"rate {_CHAINED} deep", f"solve {_puzzle(16, '')}"]
    heaviest += [f"solve {killer}", "generate seed=1 variant=killer", "generate seed=1"]
    requests = [] if seed else [*heaviest, f"hint {killer}"]
    while len(requests) < count:
        some = list(_one_of_each(chance))
        chance.shuffle(some)
        requests += [request for run in some for request in run]
    return requests[:count]


def _one_of_each(chance: random.Random) -> Iterator[list[str]]:
    """Runs of requests. A line that is to be typed starts with >."""

    def puzzle() -> str:
        return _puzzle(*chance.choice(_KINDS))

    def options() -> str:
        size, variant = chance.choice(_KINDS)
        kind = f"size={size}" + (f" variant={variant}" if variant else "")
        return (
            f"seed={chance.randrange(1000)} {kind} level={chance.choice(levels(size, variant)[:3])}"
        )

    seed = f"seed={chance.randrange(1000)}"
    for command in "solve", "solve", "deduce", "rate", "rate", "hint", "hint", "explain":
        yield [f"{command} {puzzle()}"]
    yield [f"count {puzzle()} 5"]
    yield [f"solve {_HARD_KILLER} budget=200"]
    yield [f"{chance.choice(['rate', 'hint', 'explain'])} {_CHAINED} deep"]
    noted = puzzle()
    yield [f"hint {noted} notes={'0000' * len(noted.partition('+')[0])}"]
    yield [f"generate {options()}"]
    yield [f"generate {options()}"]
    yield [f"generate {seed} level={chance.choice(['hard', 'diabolical'])}"]
    yield [f"generate {seed} technique={chance.choice(_TECHNIQUES)} practice={chance.randrange(2)}"]
    yield [f"generate {seed} like={BUILT_IN}"]
    yield ["solves"]
    yield ["hello"]
    yield [f">play {options()}", ">marks", ">hint", ">apply"]
    yield [f">{chance.choice(['rate', 'hint'])} {_CHAINED} deep"]
    yield [f">{chance.choice(['help', 'solve', 'deduce', 'generate hard 1', 'generate 6x6 x 1'])}"]


@functools.cache
def _puzzle(size: int, variant: str) -> str:
    """A hard one, so that its rating loads most of the ladder."""
    level = levels(size, variant)[:4][-1]
    return str(nanodoku.generate(1, level, size=size, variant=variant).puzzle)


def _fault(pool: Pool, request: str) -> str | None:
    link = pool.links[0]
    if request.startswith(">"):
        return _typing_fault(link, request[1:])
    link.channel.last_line = ""
    texts = 5 * [f"solve {BUILT_IN}"] if request == "solves" else [request]
    for text, reply in pool.run(zip(texts, texts, strict=True)):
        assert reply
        # The link has mended a spoilt frame, and the row will name a slower kernel.
        said = link.channel.last_line
        stray = "" if "{" in said or "slower kernel" in said else said
        if "error" in reply or stray:
            return str(reply.get("error") or stray)
        if solution := reply.get("solution"):
            if not reference.completes(solution, reply.get("puzzle") or text.split()[1]):
                return f"a wrong solution, {solution}"
    return None


def _typing_fault(link: Link, line: str) -> str | None:
    link.channel.write(line.encode() + b"\r")
    heard, said, deadline = "", "", time.monotonic() + _SECONDS
    while not said.endswith(("sudoku> ", ">>> ")) and time.monotonic() < deadline:
        heard += wire.read_some(link.channel.line).decode(errors="replace")
        _, _, said = heard.partition(line + "\r\n")  # Before the echo may come an older prompt.
    return None if said.endswith("sudoku> ") and "error: " not in said else heard[-1000:]

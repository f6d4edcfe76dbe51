"""A call from `idle`, a timer or a thread gives the right answer or RuntimeError, and no other."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from nanodoku import count, deduce, generate, hint, rate, solve
from nanodoku_host.connect import ports
from samples import BUILT_IN, ESCARGOT, IMPOSSIBLE, on_board, plain

MANY = "...3....9..81..........6.1.4.3..9.7.8.....5..6.5..4.2......7.3...12......2......."
JIGSAW = (
    "1.........5........6..........2..5.4....2....6.32"
    "+jigsaw=aabbcccabbbdceabbddceaaffdceaffddcefffdeeeggggggg"
)
CALLS = [
    f"count({MANY!r}, 5000)",
    f"list(solve({ESCARGOT!r}))",
    f"list(deduce({BUILT_IN!r}).candidates)",
    f"list(rate({BUILT_IN!r}))",
    f"hint({ESCARGOT!r}).eliminations",
    "list(generate(2, 'hard'))",
    f"list(solve({JIGSAW!r}))",
]
NAMES = {call.__name__: call for call in (count, deduce, generate, hint, rate, solve)}


@pytest.fixture(scope="module")
def calls():
    """A script's start. `attempt(n)` makes the nth call, and tallies it as right, wrong or busy."""
    answers = plain([eval(call, dict(NAMES)) for call in CALLS])
    assert answers[0] == 1670
    late = {name: f"lambda *given: nanodoku.{name}(*given)" for name in NAMES}
    return f"""
{"; ".join(f"{name} = {function}" for name, function in late.items())}
CALLS = [{", ".join(f"lambda: {call}" for call in CALLS)}]
ANSWERS = {answers!r}
def attempt(number, tally):
    try:
        is_right = json.loads(json.dumps(CALLS[number]())) == ANSWERS[number]
        tally.append('right' if is_right else 'wrong')
    except RuntimeError:
        tally.append('busy')
    except Exception as error:
        tally.append(repr(error))
def attempt_all():
    tally = []
    for number in range(len(CALLS)):
        attempt(number, tally)
    return tally
"""


ALL_RIGHT = len(CALLS) * ["right"]


def test_a_call_from_idle_spoils_neither(calls):
    code = """
inner, inside = [], []
def intrude():
    if not inside:
        inside.append(True)
        attempt(len(inner) %% len(CALLS), inner)
        inside.pop()
nanodoku.idle = intrude
give(attempt_all())
give(nanodoku.rate(%r).status)  # Its search pauses within a step of the rating.
give(sorted(set(inner)))
"""
    printed = on_board(ports.VIRTUAL, calls + code % IMPOSSIBLE)
    assert printed == [ALL_RIGHT, "unsolvable", ["busy", "right"]]


def test_a_call_from_a_timer_spoils_neither(emulated, calls):
    code = """
import machine
inner, outer = [], []
attempt(1, outer)
timer = machine.Timer(period=29, callback=lambda _: attempt(1, inner))
for number in 0, 1, 1, 1, 5:
    attempt(number, outer)
timer.deinit()
give(outer)
give(inner)
"""
    outer, inner = on_board(emulated, calls + code)
    assert set(outer) == {"right"}
    # The stack may overflow, if the timer fires in the depths of an import.
    assert set(inner) <= {"right", "busy"} and inner.count("right") > 5


@pytest.mark.parametrize("is_loaded", [False, True])
def test_threads_spoil_nothing(calls, is_loaded):
    """The virtual board's threads have no GIL, like the two cores of a Pico."""
    code = f"""
import _thread, time
if {is_loaded}:
    attempt_all()
tallies = [[], [], []]
def work(tally):
    for turn in range(30 * len(CALLS)):
        attempt(turn % len(CALLS), tally)
    tally.append('done')
for tally in tallies[1:]:
    _thread.start_new_thread(work, (tally,))
work(tallies[0])
while any(tally[-1:] != ['done'] for tally in tallies):
    time.sleep_ms(10)
give(sorted(set(sum(tallies, [])) - {{'busy'}}))
give(attempt_all())
give(nanodoku.passed_over)
"""
    outcomes, afterwards, passed_over = on_board(ports.VIRTUAL, calls + code)
    assert (outcomes, afterwards) == (["done", "right"], ALL_RIGHT)
    assert passed_over == [["thumb", "not available here"]]


@pytest.mark.parametrize("has_threads", [True, False])
def test_the_library_works_after_ctrl_c(calls, has_threads):
    code = """
def interrupt():
    raise KeyboardInterrupt
quiet, interrupted = nanodoku.idle, 0
for call in CALLS:
    nanodoku.idle = interrupt
    try:
        call()
    except KeyboardInterrupt:
        interrupted += 1
    nanodoku.idle = quiet
    give(attempt_all())
give(interrupted)
"""
    if not has_threads:
        code = RELOAD_WITHOUT_THREADS + code
    *afterwards, interrupted = on_board(ports.VIRTUAL, calls + code)
    assert afterwards == len(CALLS) * [ALL_RIGHT]
    assert interrupted >= 4  # The others end before their first pause.


RELOAD_WITHOUT_THREADS = """
import builtins, sys
stock_import, refused = builtins.__import__, []
def without_threads(name, *rest):
    if name == '_thread':
        refused.append(name)
        raise ImportError(name)
    return stock_import(name, *rest)
for name in [name for name in sys.modules if name.startswith('nanodoku')]:
    del sys.modules[name]
builtins.__import__ = without_threads
import nanodoku
builtins.__import__ = stock_import
assert refused
"""


def test_threads_of_cpython_wait_their_turn():
    with ThreadPoolExecutor(4) as pool:
        ratings = list(pool.map(rate, 8 * [BUILT_IN]))
    assert ratings == 8 * [rate(BUILT_IN)]

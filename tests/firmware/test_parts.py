"""The table of parts is true to the imports, and a released part gives its bytes back."""

import ast
from importlib.util import resolve_name

import pytest

import nanodoku
from nanodoku import generate, hint, parts, rate
from nanodoku_host.connect import ports
from nanodoku_host.install import build
from samples import BUILT_IN, on_board, plain

FILES = {
    ".".join(path.relative_to(build.LIBRARY.parent).with_suffix("").parts): path
    for path in sorted(build.LIBRARY.rglob("*.py"))
}
MODULES = {name.removesuffix(".__init__"): ast.parse(FILES[name].read_text()) for name in FILES}
NEEDS = {part: needs for part, _, needs, _ in parts.PARTS if part}
CHAINED = ".....84.......9..6215....9....5.6.8.9..1......48..3.1....3..6..8.3...1...7.....2."
KILLER = generate(1, size=6, variant="killer").puzzle


def named_by(module, statements):
    """The library's modules that these statements import, with the packages that hold them."""
    package = module if f"{module}.__init__" in FILES else module.rpartition(".")[0]
    names = set()
    for statement in statements:
        if isinstance(statement, ast.Import):
            names |= {alias.name for alias in statement.names}
        elif isinstance(statement, ast.ImportFrom):
            home = resolve_name("." * statement.level + (statement.module or ""), package)
            names |= {home, *(f"{home}.{alias.name}" for alias in statement.names)}
    return {other for other in MODULES for name in names if f"{name}.".startswith(f"{other}.")}


def texts_passed_to(function, tree):
    return {
        call.args[0].value
        for call in ast.walk(tree)
        if isinstance(call, ast.Call) and ast.unparse(call.func).endswith(function)
        if call.args and isinstance(call.args[0], ast.Constant)
    }


def held_by(module):
    """What a module keeps in memory: its package, its imports, and the kernels that it chooses."""
    top = [statement for statement in MODULES[module].body if not isinstance(statement, ast.If)]
    top += [other for s in MODULES[module].body if isinstance(s, ast.If) for other in s.orelse]
    simple = ast.Module([s for s in top if isinstance(s, ast.Assign | ast.Expr)], [])
    kernels = {f"nanodoku.kernels.{job}" for job in texts_passed_to("load", simple)}
    deleted = {name.id for s in top if isinstance(s, ast.Delete) for name in s.targets}
    top = [s for s in top if not {alias.name for alias in getattr(s, "names", [])} <= deleted]
    return named_by(module, top) | (kernels & set(MODULES)) | {module.rpartition(".")[0]}


def test_a_module_holds_only_its_own_part_and_those_that_the_table_names():
    faults = []
    for module in MODULES:
        part = parts.part_of(module)
        allowed = {None, part, *NEEDS.get(part, ())}
        if module.startswith("nanodoku.app"):
            allowed.add("game")  # The app pins it.
        faults += [(module, held) for held in held_by(module) if parts.part_of(held) not in allowed]
    assert not faults, "\n".join(f"{module} holds {held}" for module, held in faults)


def test_the_table_names_real_modules_and_the_needs_of_needs():
    for part, places, needs, _ in parts.PARTS:
        for place in places if part != "names" else ():
            modules = [module for module in MODULES if module.startswith(f"nanodoku.{place}")]
            assert part in map(parts.part_of, modules), place
        assert {further for need in needs for further in NEEDS[need]} <= set(needs), part


def test_no_function_imports_a_module_of_ours():
    functions = [
        (module, node)
        for module, tree in MODULES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    ]
    assert [(module, f.name) for module, f in functions if named_by(module, ast.walk(f))] == []


def test_mypy_and_the_linter_see_each_late_module():
    for module, tree in MODULES.items():
        late = {f"nanodoku.{name}" for name in texts_passed_to("late", tree)}
        assert late <= named_by(module, ast.walk(tree)), module


def test_no_stand_in_has_the_name_of_a_module_in_its_own_package():
    """An import would put the module in its place, and a release would then take that away."""
    for package, tree in MODULES.items():
        others = [n for n in MODULES if parts.part_of(n) not in (None, parts.part_of(package))]
        siblings = [name.removeprefix(f"{package}.") for name in others]
        for node in ast.walk(tree):
            if isinstance(node, ast.Assign) and texts_passed_to("late", node):
                names = [name.id for name in ast.walk(node.targets[0]) if type(name) is ast.Name]
                assert not [name for name in names if name in siblings], package


def test_the_table_has_every_kernel_of_the_library():
    assert set(build.kernel_jobs()) - set(NEEDS) <= {"packing"}  # The console holds that one.


HEAP = """
import gc, sys
from nanodoku import parts
def used():
    gc.collect()
    return gc.mem_alloc()
def loaded():
    return sorted({parts.part_of(name) or '' for name in sys.modules} - {''})
"""
A_PROGRAM = f"""
from nanodoku import Game, Generation, HintJob, explain, generate, hint, rate, shuffle, solve
from nanodoku.game import advice, degrees
from nanodoku.making.kinds import levels
from nanodoku.sentences import sentence
game = Game({BUILT_IN!r})
def use_everything():
    for puzzle in {BUILT_IN!r}, {KILLER!r}:
        sentence(hint(puzzle)), next(explain(puzzle)), HintJob(puzzle).step(), rate(puzzle)
    sentence(hint({CHAINED!r}, deep=True)), rate({CHAINED!r}, True)
    generate(1, 'easy'), generate(1, size=4, variant='killer'), shuffle({BUILT_IN!r}, 1)
    degrees.sentence(game.hint(), 3), game.drop_hint()
"""


@pytest.mark.parametrize("part", [part for part in NEEDS if part not in ("bands", "names")])
def test_a_released_part_gives_its_bytes_back_whatever_the_program_has_imported(part):
    """MicroPython never frees a name, so the measure is what a second load takes."""
    twins = ("plain", "viper", "thumb")
    names = [name for name in MODULES if parts.part_of(name) == part and not name.endswith(twins)]
    code = f"""
def load():
    for name in {[name.removeprefix("nanodoku.") for name in names]}:
        parts.load(name)
    if {part in build.kernel_jobs()}:
        nanodoku.kernels.load({part!r})
def freed():
    before = used()
    parts.release({part!r})
    return before - used()
use_everything()
if {part in parts.PUBLIC}:  # These go only where no program holds them.
    parts.start(pinned=())
    Game = game = advice = degrees = nanodoku.Game = nanodoku.deduce = None
    parts.release()
load()
first = freed()
give(loaded())
low = used()
load()
cost = used() - low
freed()
give([first, cost, used() - low])
"""
    left, (first, cost, kept) = on_board(ports.VIRTUAL, HEAP + A_PROGRAM + code)
    assert part not in left
    assert cost > 500 and first > 0.9 * cost and kept < 0.05 * cost + 300


def test_on_a_chip_the_heap_comes_back_to_where_it_was(emulated):
    code = """
for _ in range(2):
    use_everything()
    high = used()
    parts.release()
    give([high, used(), loaded()])
"""
    (high, low, left), (_, low_again, _) = on_board(emulated, HEAP + A_PROGRAM + code)
    assert set(left) <= set(parts.PUBLIC) and high - low > 50_000 and low_again - low < 1_000


def test_releasing_works_with_not_one_block_free():
    code = f"""
use_everything()
def fill_and_release():
    chain = None
    try:
        while True:
            chain = (chain,)
    except MemoryError:
        parts.release()
    return gc.mem_free()
give(fill_and_release() > 50_000)
give([sorted(set(loaded()) - set(parts.PUBLIC)), hint({BUILT_IN!r}).technique])
"""
    assert on_board(ports.VIRTUAL, HEAP + A_PROGRAM + code) == [
        True,
        [[], hint(BUILT_IN).technique],
    ]


def test_parts_take_turns_in_a_heap_that_cannot_hold_them_all(emulated):
    calls = f"rate({CHAINED!r}, True)", f"rate({KILLER!r})", "generate(1, 'easy')"
    code = f"""
from nanodoku import generate, rate
gc.collect()
ballast = bytearray(gc.mem_free() - 100_000)
for call in 2 * {calls!r}:
    give(list(eval(call)))
give([loaded(), nanodoku.passed_over])
"""
    *answers, (left, passed_over) = on_board(emulated, HEAP + code)
    assert answers == 2 * plain(
        [eval(call, {"rate": rate, "generate": generate}) for call in calls]
    )
    assert "deep" not in left and passed_over == []


def test_a_first_call_finds_room_on_a_picos_stack_from_six_calls_down(emulated):
    calls = [
        "generate(1, 'hard', size=6, variant='killer')",
        "generate(0, 'hard')",
        f"hint({CHAINED!r}, deep=True)",
    ]
    code = f"""
def from_depth(depth, call):
    return from_depth(depth - 1, call) if depth else call()
for call in {calls}:
    parts.release()
    give(bool(from_depth(5, eval('lambda: nanodoku.' + call))))
give(nanodoku.passed_over)
"""
    assert on_board(emulated, HEAP + code) == [True, True, True, []]


def test_the_package_names_each_of_its_modules():
    tops = {module.split(".")[1] for module in MODULES if "." in module}
    assert nanodoku.MODULES.split() == sorted(tops - {"archive"})


def test_a_pico_has_room_to_list_the_package(emulated):
    [names] = on_board(emulated, "give(dir(nanodoku))")
    assert {"solve", "hint", "generate", "Game"} <= set(names)


def test_a_program_that_only_solves_never_loads_the_table():
    code = f"""
import sys
for puzzle in {[BUILT_IN, KILLER]}:
    give([nanodoku.solve(puzzle).status, nanodoku.deduce(puzzle).status != 'unsolvable'])
give('nanodoku.parts.room' in sys.modules)
"""
    assert on_board(ports.VIRTUAL, code) == [["solved", True], ["solved", True], False]


def test_an_esp32_loads_its_kernels_first_and_says_which_it_has_no_room_for():
    """On the virtual board, with the few facts of an ESP32 that the library asks for."""
    code = f"""
class esp32:
    HEAP_DATA = 0
    idf_heap_info = lambda kind: [(0, 0, 0, 0)]
sys.modules['esp32'] = esp32
from nanodoku.parts import room
parts.KEEPS_MACHINE_CODE = room.KEEPS_MACHINE_CODE = True
parts.start(resident=parts.free())
tuned = [name for name in sys.modules if name.startswith('nanodoku.kernels.')]
parts.release()
give([name for name in tuned if name not in sys.modules])
said = []
nanodoku.kernels.print = said.append
give(list(nanodoku.rate({CHAINED!r}, True)))
give([said, nanodoku.passed_over[-1], parts.fits('words')])
"""
    released, rating, (said, why, fits) = on_board(ports.VIRTUAL, HEAP + code)
    assert (released, rating, fits) == ([], plain(rate(CHAINED, True)), False)
    assert why == ["viper", "too little RAM for chains"] and said[-1].endswith(why[1])


def test_a_job_outlives_the_release_of_its_code():
    code = f"""
for job in nanodoku.Generation(1, 'hard'), nanodoku.RatingJob({KILLER!r}):
    result = None
    while not result:
        parts.release()
        result = job.step()
    give(list(result))
"""
    assert on_board(ports.VIRTUAL, HEAP + code) == plain([generate(1, "hard"), rate(KILLER)])


def test_an_older_micropython_is_told_so():
    code = """
import sys
class old:
    modules = sys.modules
    class implementation:
        name, version = 'micropython', (1, 22, 2, '')
del sys.modules['nanodoku']
import builtins
stock = builtins.__import__
builtins.__import__ = lambda name, *rest: old if name == 'sys' else stock(name, *rest)
try:
    from nanodoku import solve
except ImportError as error:
    give(str(error))
"""
    told = "nanodoku needs MicroPython 1.23 or later, and this is 1.22"
    assert on_board(ports.VIRTUAL, code) == [told]

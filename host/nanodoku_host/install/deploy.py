"""Puts the right build on a board that runs MicroPython, and proves that it works."""

import ast
import hashlib
import itertools
import tempfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from nanodoku_host.errors import MISMATCH, BoardError, Failure, InputError
from nanodoku_host.install import boards, build, trial
from nanodoku_host.link.port import Port
from nanodoku_host.terminal import say

_LIBRARY = "lib/nanodoku"
_DRAFT = "lib/nanodoku/main.new"
_UNFINISHED = "The deploy is unfinished. Run it again."
_SECONDS = 900  # For one run of mpremote. The emulator needs minutes.

# This runs on the board. Paths are relative, since not every port keeps its files in /.
_SURVEY = f"""
import os, sys
def digest(path):
    try:
        from hashlib import sha256
        total = sha256()
    except ImportError:
        return None
    with open(path, 'rb') as file:
        for _ in range(0, os.stat(path)[6], 256):
            total.update(file.read(256))
    return total.digest()
def walk(folder):
    for name in os.listdir(folder):
        path = folder + '/' + name
        if os.stat(path)[0] & 0x4000:
            folders.append(path)
            walk(path)
        else:
            files[path] = digest(path)
root, folders, files, main = os.listdir(), [], {{}}, None
if 'lib' in root:
    folders.append('lib')
    if 'nanodoku' in os.listdir('lib'):
        folders.append('{_LIBRARY}')
        walk('{_LIBRARY}')
if 'main.py' in root:
    with open('main.py', 'rb') as file:
        main = file.read(1024)
about = sys.implementation
print(repr((about.name, about.version[:2], getattr(about, '_machine', sys.platform),
    getattr(about, '_mpy', 0), root, folders, files, main)))
"""


@dataclass
class _Survey:
    interpreter: str
    version: tuple[int, int]
    machine: str
    mpy: int
    root: list[str]
    folders: list[str]
    digests: dict[str, bytes | None]  # Of the files in our library's folder
    main: bytes | None  # The start of main.py


def deploy(port: Port, named: boards.Board | None) -> None:
    """Make the board's files match the build. Running it again mends an interrupted run."""
    with port.link() as link:
        link.interrupt()
    found = _survey(port)
    board = named or boards.matching(found.mpy)
    _check(found, board, port.name)
    say(f"{port.name}: {found.machine}. Deploying the {board.march or 'bytecode'} build.")
    files = build.tree(board)
    kernels = trial.kernels(files)
    try:
        _copy(port, trial.bars(kernels, {}) | files, found)  # The bars arrive first.
        trial.settle(port, kernels)
    except BoardError as error:
        raise BoardError(f"{error}\n{_UNFINISHED}") from error
    except KeyboardInterrupt:
        say(_UNFINISHED)
        raise
    _verify(port)


def _survey(port: Port) -> _Survey:
    output = port.mpremote("exec", _SURVEY, timeout=_SECONDS)
    try:
        return _Survey(*ast.literal_eval(output.splitlines()[-1]))
    except (IndexError, SyntaxError, TypeError, ValueError) as error:
        raise BoardError(f"{port.name} gave a garbled list of its files. Try again.") from error


def _check(found: _Survey, board: boards.Board, port: str) -> None:
    if found.interpreter != "micropython" or found.version < boards.OLDEST:
        raise BoardError(
            "{} runs {} {}.{}, and nanodoku needs MicroPython {}.{} or later. Install it with: "
            "nanodoku flash".format(port, found.interpreter, *found.version, *boards.OLDEST)
        )
    if not board.loads_on(found.mpy):
        cure = "Leave out --board." if board.march else "Install the source with mpremote mip."
        raise InputError(f"{port} ({found.machine}) cannot load the {board.name} build. {cure}")
    for name in {"nanodoku", "nanodoku.py", "nanodoku.mpy"}.intersection(found.root):
        raise BoardError(f"{name} on {port} would hide {_LIBRARY}. Rename or remove it first.")


def _copy(port: Port, files: build.Tree, found: _Survey) -> None:
    before, after = ["import os"], ["import os"]
    stale = [path for path in found.digests if path not in files and path.endswith((".py", ".mpy"))]
    if stale:
        say(f"Stale files to remove: {', '.join(p.removeprefix(f'{_LIBRARY}/') for p in stale)}")
    kept = (files.keys() | found.digests.keys()) - set(stale)
    folders = {folder.as_posix() for path in kept for folder in PurePosixPath(path).parents} - {"."}
    before += [f"os.remove({path!r})" for path in stale]
    # Even an empty folder would hide a module of its name.
    before += [f"os.rmdir({folder!r})" for folder in sorted(set(found.folders) - folders)[::-1]]
    before += [f"os.mkdir({folder!r})" for folder in sorted(folders - set(found.folders))]

    main = files.pop("main.py")
    files = {p: c for p, c in files.items() if found.digests.get(p) != hashlib.sha256(c).digest()}
    if found.main != main:
        # It arrives last and by renaming, so an interruption leaves no half of a main.py.
        files[_DRAFT] = main
        if found.main is not None:
            names = (f"main.py.bak{number if number > 1 else ''}" for number in itertools.count(1))
            taken = {name.lower() for name in found.root}
            backup = next(name for name in names if name not in taken)
            say(f"Saving the board's own main.py as {backup}")
            after.append(f"os.rename('main.py', {backup!r})")
        after.append(f"os.rename({_DRAFT!r}, 'main.py')")
    after.append("getattr(os, 'sync', int)()")

    say(f"Files to copy: {len(files)} ({sum(map(len, files.values())):,} bytes)")
    with tempfile.TemporaryDirectory(prefix="nanodoku-") as folder:
        build.write(files, Path(folder))
        steps = ["exec", "\n".join(before), "+"]
        for path in files:
            steps += ["cp", "--force", str(Path(folder, path)), f":{path}", "+"]
        port.mpremote(*steps, "exec", "\n".join(after), timeout=_SECONDS)


def _verify(port: Port) -> None:
    with port.link() as link:
        link.synchronise()
        reply = link.ask(f"solve {trial.PUZZLE}")
    if (reply.get("status"), reply.get("solution")) != ("solved", trial.SOLUTION):
        raise Failure(f"{port.name} has the firmware, but solved wrongly: {reply}", MISMATCH)
    for kernel, why in link.hello.get("passed_over", ()):
        if why != "not available here":
            say(f"Not on the {kernel} kernel: {why}", "yellow")
    say(
        f"{port.name} runs nanodoku {link.hello['version']} on its {link.hello['kernel']} kernel. "
        f"It solved a test puzzle in {reply['us'] / 1000:.1f} ms, and the answer is right."
    )

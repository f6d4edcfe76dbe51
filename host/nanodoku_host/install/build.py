"""Builds the files that go on a board: python -m nanodoku_host.install.build [BOARD ...]"""

import hashlib
import importlib.util
import json
import os
import posixpath
import shutil
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path

import nanodoku
from nanodoku import kernels as chooser
from nanodoku import parts
from nanodoku_host.errors import Failure
from nanodoku_host.install import boards, cache, ownership, renaming, squeeze
from nanodoku_host.terminal import say

LIBRARY = Path(nanodoku.__file__).parent
MAIN = boards.DATA / "firmware" / "main.py"
ARCHIVE = "lib/nanodoku/modules.bin"
_KERNELS = "lib/nanodoku/kernels"  # Those of one source lie here, and need their plain forms.
_VIPER = b"\n@micropython.viper"
_INIT, _READER = "lib/nanodoku/__init__.py", "lib/nanodoku/archive.py"
_BENCH = Path(__file__).parents[1] / "bench"

# The starts of the modules that each front never loads, and of those that either seldom does
_FRONTS = {
    "app": ("console", "compact", "deduction", "making.practice", "making.shuffler", "text"),
    "console": ("app", "drawing", "files"),
}
_SELDOM = ("drawing.epaper", "game.screen", "game.storage_1", "kernels.dialect")

Tree = dict[str, bytes]  # A board's filesystem: each file's content by its path


def has_compiler() -> bool:
    """Whether mpy-cross is installed. Some computers have no wheel of it."""
    return importlib.util.find_spec("mpy_cross") is not None


def tree(board: boards.Board) -> Tree:
    """The board's files: compiled, or as source if there is no compiler."""
    if not has_compiler():
        library = sources(board.kernels)
    elif board.march:
        library = _archived(modules(board))
    else:  # A port that we do not know may be unable to mount an archive.
        library = modules(board)
    files = library | {"main.py": MAIN.read_bytes()}
    return files | {ownership.RECORD: ownership.record(files)}


def modules(board: boards.Board) -> Tree:
    """The library, compiled, with a file for each module."""
    library = sources(board.kernels)
    if board.march:
        # After the check of MicroPython's version, and before any other module is imported
        mounting = b"\nfrom .archive import ROOT as __path__\nfrom . import"
        library[_INIT] = library[_INIT].replace(b"\nfrom . import", mounting, 1)
        library[_READER] = (LIBRARY / "archive.py").read_bytes()
    short = _short_names(library)
    built = {
        _as_mpy(path): compiled(path.removeprefix("lib/"), source, board.march, short[path])
        for path, source in library.items()
    }
    for front, others in _FRONTS.items() if board.march else ():
        built[f"lib/nanodoku/{front}/names.mpy"] = _names_module(built, others + _SELDOM)
    return built


def _short_names(library: Tree) -> dict[str, dict[str, str]]:
    # These run on boards too, and look into the library.
    onlookers = [MAIN, *(MAIN.parent / "standins").rglob("*.py"), *_BENCH.glob("*.py")]
    files = library | {str(path): path.read_bytes() for path in sorted(onlookers)}
    inner = {path for path in library if _is_inner(_module_of(path))}

    def chosen() -> bytes:
        texts = {path: source.decode() for path, source in files.items()}
        try:
            return json.dumps(renaming.short_names(texts, inner)).encode()
        except SyntaxError as error:
            raise Failure(f"cannot build the library:\n{error}") from error

    recipe = files, sorted(inner), Path(renaming.__file__).read_bytes()
    return dict(json.loads(_cached(recipe, chosen)))


def _is_inner(module: str) -> bool:
    """Whether it is one that the manual lets no program import or call."""
    if module.removeprefix("nanodoku.") in nanodoku.HOMES.values() or ".kernels" in module:
        return False
    return parts.part_of(module) not in (None, *parts.PUBLIC)


def _module_of(path: str) -> str:
    stem = path.removeprefix("lib/").rpartition(".")[0]
    return stem.removesuffix("/__init__").replace("/", ".")


def _names_module(built: Tree, left_out: tuple[str, ...]) -> bytes:
    """For `parts.learn_names`: every name of the modules that a front may load, and no code."""
    names: list[bytes] = []
    for path, code in built.items():
        module = _module_of(path)
        if not module.removeprefix("nanodoku.").startswith(left_out) and "plain" not in module:
            names += [module.encode(), module.rpartition(".")[2].encode(), *squeeze.names_in(code)]
    return squeeze.with_names(compiled("", b"", None), sorted(set(names)))


def _archived(library: Tree) -> Tree:
    """The same in the one file that nanodoku/archive.py describes, and the two that mount it."""
    outside = {path: library.pop(path) for path in map(_as_mpy, (_INIT, _READER))}
    inside = {path.removeprefix("lib/nanodoku"): code for path, code in library.items()}
    offsets = {posixpath.dirname(path): 0 for path in inside}
    index_length = 7 * (len(offsets) + len(inside))
    offset = 2 + index_length
    for path, code in inside.items():
        offsets[path] = offset
        offset += len(code)
    index = b"".join(
        zlib.crc32(path.encode()).to_bytes(4, "big") + offset.to_bytes(3, "big")
        for path, offset in offsets.items()
    )
    return outside | {ARCHIVE: b"".join([index_length.to_bytes(2, "big"), index, *inside.values()])}


def source_tree() -> Tree:
    """The files of the virtual board, which compiles viper for this computer by itself."""
    return sources(("viper",)) | {"main.py": MAIN.read_bytes()}


def sources(kernels: tuple[str, ...] = boards.TUNED) -> Tree:
    """The library's source, with these tuned kernels. The plain one always goes along."""
    left_out = tuple(kernel for kernel in boards.TUNED if kernel not in kernels)
    files = {
        f"lib/{path.relative_to(LIBRARY.parent).as_posix()}": path.read_bytes()
        for path in sorted(LIBRARY.rglob("*.py"))
        if not path.stem.endswith(left_out) and path.stem != "archive"
    }
    for path, source in list(files.items()):
        if posixpath.dirname(path) == _KERNELS and _VIPER in source:
            files[path.replace(".py", "_plain.py")] = chooser.plain_form(source.decode()).encode()
            if "viper" in left_out:
                del files[path]
    return files


def kernel_jobs() -> list[str]:
    """What `nanodoku.kernels.load` can be asked for."""
    tuned = [path for path in (LIBRARY / "kernels").rglob("*.py") if _VIPER in path.read_bytes()]
    paths = [path.relative_to(LIBRARY / "kernels").with_suffix("") for path in tuned]
    return sorted({path.parts[0] for path in paths})


def compiled(
    name: str, source: bytes, march: str | None, short_names: dict[str, str] | None = None
) -> bytes:
    """A module as .mpy, from the cache if it has been compiled before.

    One of the library's comes with its `short_names`, and is squeezed.
    """
    import mpy_cross  # type: ignore[import-untyped]

    # A board's heap keeps a module's line numbers and its file's name. -O3 drops the numbers, and
    # -s gives the name that the board keeps anyway.
    options = ["-O3", "-s", f"/.{_as_mpy(name)}" if march else f"/lib/{_as_mpy(name)}"]
    if march:
        options.append(f"-march={march}")
    compiler = os.stat(mpy_cross.mpy_cross)
    squeezer = Path(squeeze.__file__).read_bytes()
    recipe = (source, options, short_names, squeezer, compiler.st_size, compiler.st_mtime_ns)

    def made() -> bytes:
        text = source.decode()
        return _compile(
            text if short_names is None else squeeze.squeezed(text, short_names), options
        )

    try:
        return _cached(recipe, made)
    except SyntaxError as error:
        raise Failure(f"cannot build {name} as {march or 'bytecode'}:\n{error}") from error


def _cached(recipe: object, make: Callable[[], bytes]) -> bytes:
    kept = cache.folder("mpy") / hashlib.sha256(repr(recipe).encode()).hexdigest()
    if not kept.exists():
        cache.store(kept, make())
    return kept.read_bytes()


def _compile(source: str, options: list[str]) -> bytes:
    """Some faults only print a message, so any output counts as one."""
    import mpy_cross

    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "in.py").write_bytes(source.encode())
        arguments = [*options, "-o", "out.mpy", "in.py"]
        run = mpy_cross.run(
            *arguments, cwd=scratch, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        complaint = run.communicate()[0].decode(errors="replace").strip()
        if complaint or run.returncode:
            raise SyntaxError(complaint or f"mpy-cross ended with status {run.returncode}")
        return Path(scratch, "out.mpy").read_bytes()


def _as_mpy(path: str) -> str:
    return path.removesuffix(".py") + ".mpy"


def write(files: Tree, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def main(names: list[str]) -> int:
    if not has_compiler():
        say("mpy-cross is not installed, so these builds hold the source.")
    try:
        for name in names or boards.known():
            files, folder = tree(boards.named(name)), Path("build", name)
            shutil.rmtree(folder, ignore_errors=True)
            write(files, folder)
            print(f"{folder}: {len(files)} files, {sum(map(len, files.values())):,} bytes")
    except Failure as failure:
        say(str(failure))
        return failure.status
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

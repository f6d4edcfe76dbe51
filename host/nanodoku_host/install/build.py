"""Builds the files that go on a board: python -m nanodoku_host.install.build [BOARD ...]"""

import hashlib
import importlib.util
import os
import posixpath
import shutil
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

import nanodoku
from nanodoku import kernels as chooser
from nanodoku_host.errors import Failure
from nanodoku_host.install import boards, cache, ownership, squeeze
from nanodoku_host.terminal import say

LIBRARY = Path(nanodoku.__file__).parent
MAIN = boards.DATA / "firmware" / "main.py"
ARCHIVE = "lib/nanodoku/modules.bin"
_KERNELS = "lib/nanodoku/kernels"  # Those of one source lie here, and need their plain forms.
_VIPER = b"\n@micropython.viper"
_INIT, _READER = "lib/nanodoku/__init__.py", "lib/nanodoku/archive.py"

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
    # The stand-ins of `run` look into the app, and tools look machine code up by its names.
    onlookers = [path.read_bytes() for path in (MAIN.parent / "standins").rglob("*.py")]
    short = squeeze.short_names([source.decode() for source in [*library.values(), *onlookers]])
    built = {
        _as_mpy(path): compiled(
            path.removeprefix("lib/"), source, board.march, {} if _VIPER in source else names
        )
        for (path, source), names in zip(library.items(), short, strict=False)
    }
    if board.march:
        for front, others in ("app", ("console",)), ("console", ("app", "drawing")):
            built[f"lib/nanodoku/{front}/names.mpy"] = _names_module(built, others)
    return built


def _names_module(built: Tree, left_out: tuple[str, ...]) -> bytes:
    """For `parts.learn_names`: every name of the modules that a front may load, and no code."""
    names: list[bytes] = []
    for path, code in built.items():
        file = path.removeprefix("lib/")
        if file.split("/")[1] not in left_out and "plain" not in file:
            module = file.removesuffix(".mpy").removesuffix("/__init__").replace("/", ".")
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
    kept = cache.folder("mpy") / hashlib.sha256(repr(recipe).encode()).hexdigest()
    if not kept.exists():
        try:
            text = source.decode()
            text = text if short_names is None else squeeze.squeezed(text, short_names)
            cache.store(kept, _compile(text, options))
        except SyntaxError as error:
            raise Failure(f"cannot build {name} as {march or 'bytecode'}:\n{error}") from error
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

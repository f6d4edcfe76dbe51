"""Builds the files that go on a board: python -m nanodoku_host.install.build [BOARD ...]"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import mpy_cross  # type: ignore[import-untyped]

import nanodoku
from nanodoku_host.errors import Failure
from nanodoku_host.install import boards, cache
from nanodoku_host.terminal import say

LIBRARY = Path(nanodoku.__file__).parent
MAIN = boards.DATA / "firmware" / "main.py"

Tree = dict[str, bytes]  # A board's filesystem: each file's content by its path


def _modules(march: str | None) -> Iterator[tuple[str, bytes]]:
    """The library's modules that a processor can use. Their plain twins always go along."""
    for path in sorted(LIBRARY.rglob("*.py")):
        if path.stem.endswith("viper") and march is None:
            continue
        if path.stem.endswith("thumb") and not (march or "").startswith("arm"):
            continue
        yield path.relative_to(LIBRARY.parent).as_posix(), path.read_bytes()


def compiled(name: str, source: bytes, march: str | None) -> bytes:
    """A module as .mpy. Some faults only print a message, so any output counts as failure."""
    # A board's heap keeps every name that a module mentions, and its line numbers. So the imports
    # for mypy go, -O3 drops the numbers, and the module is named by a path that is kept anyway.
    source = source.replace(b"TYPE_CHECKING = False", b"").replace(b"TYPE_CHECKING:", b"False:")
    options = ["-O3", "-s", f"/lib/{name[:-2]}mpy", *([f"-march={march}"] if march else [])]
    compiler = os.stat(mpy_cross.mpy_cross)
    key = repr((source, options, compiler.st_size, compiler.st_mtime_ns))
    kept = cache.folder("mpy") / hashlib.sha256(key.encode()).hexdigest()
    if not kept.exists():
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, "in.py").write_bytes(source)
            options += ["-o", "out.mpy"]
            run = mpy_cross.run(
                *options, "in.py", cwd=scratch, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
            )
            complaint = run.communicate()[0].decode(errors="replace").strip()
            if complaint or run.returncode:
                raise Failure(
                    f"mpy-cross cannot build {name} as {march or 'bytecode'}:\n{complaint}"
                )
            cache.store(kept, Path(scratch, "out.mpy").read_bytes())
    return kept.read_bytes()


def tree(board: boards.Board) -> Tree:
    files = {
        f"lib/{name.removesuffix('.py')}.mpy": compiled(name, source, board.march)
        for name, source in _modules(board.march)
    }
    return files | {"main.py": MAIN.read_bytes()}


def source_tree() -> Tree:
    """The same files uncompiled, for the virtual board, whose processor is the host's."""
    files = {f"lib/{name}": source for name, source in _modules("host")}
    return files | {"main.py": MAIN.read_bytes()}


def write(files: Tree, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def main(names: list[str]) -> int:
    try:
        for name in names or boards.known():
            board, folder = boards.named(name), Path("build", name)
            shutil.rmtree(folder, ignore_errors=True)
            files = tree(board)
            write(files, folder)
            print(f"{folder}: {len(files)} files, {sum(map(len, files.values())):,} bytes")
    except Failure as failure:
        say(str(failure))
        return failure.status
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

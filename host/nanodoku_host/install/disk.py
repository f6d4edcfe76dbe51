"""A board's files: listing them, measuring their room, and copying them with mpremote.

Paths have no leading slash, since not every port keeps its files in /. Each run of mpremote starts
with a soft reset, unless it resumes. That runs boot.py, which may write to a file.
"""

import ast
import math
import posixpath
import tempfile
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from nanodoku_host.errors import BoardError
from nanodoku_host.install import build
from nanodoku_host.link.port import Port

_SECONDS = 900  # For one run of mpremote. The emulator needs minutes.
_SLOWEST = 500  # Bytes a second
_BATCH = 50  # Files for one run of mpremote, since Windows limits the length of a command

# What littlefs needs beside a file's content. FAT needs less.
_LINKS_IN_A_BLOCK = 8  # Bytes, at most, on average
_BLOCKS_FOR_A_FOLDER = 2
_SPARE_BLOCKS = 2  # For a folder's list that outgrows its blocks
# littlefs keeps a small file inline, in its folder's list.
_INLINE_ENTRY = 64  # Bytes beside the content, at most
_INLINE_AT_NO_COST = 1024  # Bytes that a folder's first blocks have room for
_INLINE_IN_A_BLOCK = 512  # Bytes, at least, once the list has been split

# These run on the board. A boot.py may have changed the folder, to a memory card for instance.
_AT_HOME = """
import gc, os, sys
gc.collect()
if sys.platform in ('rp2', 'esp32'):
    os.chdir('/')
"""
_SYNC = """
if hasattr(os, 'sync'):
    os.sync()
"""
_LIST = """
try:
    from binascii import crc32
except ImportError:
    def crc32(data, crc):
        crc ^= 0xFFFFFFFF
        for byte in data:
            crc ^= byte
            for _ in range(8):
                crc = (crc >> 1) ^ 0xEDB88320 if crc & 1 else crc >> 1
        return crc ^ 0xFFFFFFFF

def measure(path):
    size = crc = 0
    with open(path, 'rb') as file:
        while True:
            data = file.read(512)
            if not data:
                return size, crc
            size += len(data)
            crc = crc32(data, crc)

def is_wanted(path):
    return not only or any(path.lower().startswith(one) for one in only)  # FAT ignores case.

def is_mounted(path):
    return '/' not in path and (path == '.nanodoku' or os.statvfs(path)[:3] != room[:3])

def walk(path):
    IS_FOLDER = 0x4000
    mode, _, _, _, _, _, size = os.stat(path)[:7]
    if not mode & IS_FOLDER:
        # At once, since a table of them all would leave the heap in pieces too small to print it
        print(repr(path), ':', measure(path) if is_wanted(path) else (size, None), end=',')
    elif not is_mounted(path):
        folders.append(path)
        for name in os.listdir(path):
            walk(path + '/' + name)

def is_fat():
    EINVAL = 22
    try:
        os.stat('*')  # No name on FAT
    except OSError as error:
        return error.args[0] == EINVAL

largest_inline = 512 if sys.platform == 'rp2' and not is_fat() else 0
room = os.statvfs(os.getcwd())
_, block_size, blocks, _, free_blocks = room[:5]
folders = []
print('{', end='')
for name in os.listdir():
    walk(name)
print('},', repr((folders, block_size, blocks, free_blocks, largest_inline)))
"""


class File(NamedTuple):
    size: int
    crc: int | None  # None if the file was not read

    @classmethod
    def of(cls, content: bytes) -> "File":
        return cls(len(content), zlib.crc32(content))


@dataclass(frozen=True)
class Listing:
    files: dict[str, File]
    folders: set[str]
    block_size: int
    blocks: int
    free_blocks: int  # By the board's own count
    largest_inline: int = 0  # Files up to this size are sure to be kept inline.

    def blocks_to_write(self, sizes: Mapping[str, int], new_folders: int) -> int:
        """The most that files can take, given each one's size by its path."""
        if not sizes and not new_folders:
            return 0
        blocks = new_folders * _BLOCKS_FOR_A_FOLDER + _SPARE_BLOCKS
        inline_by_folder: Counter[str] = Counter()
        for path, size in sizes.items():
            if size <= self.largest_inline:
                inline_by_folder[posixpath.dirname(path)] += size + _INLINE_ENTRY
            else:
                blocks += math.ceil(size / (self.block_size - _LINKS_IN_A_BLOCK))
        for size in inline_by_folder.values():
            if size > _INLINE_AT_NO_COST:
                blocks += math.ceil(size / _INLINE_IN_A_BLOCK)
        return blocks

    def blocks_free_without(self, paths: Collection[str]) -> int:
        """The least that is free once these files are gone."""
        maybe_inline = self.block_size // 8  # On any port
        sizes = [self.files[path].size for path in paths]
        freed = sum(math.ceil(size / self.block_size) for size in sizes if size > maybe_inline)
        # The board counts each folder of a littlefs twice, so our own reckoning may leave more.
        staying = {path: file.size for path, file in self.files.items() if path not in paths}
        reckoned = self.blocks - self.blocks_to_write(staying, len(self.folders) + 1)
        return max(self.free_blocks + freed, reckoned, 0)

    def require(self, needed: int, free: int, what: str) -> None:
        if needed > free:
            shortfall = math.ceil((needed - free) * self.block_size / 1024)
            raise BoardError(
                f"there is no room for {what}: {needed} blocks of {self.block_size:,} bytes are "
                f"needed, and the board has {free} to spare, which is {shortfall:,} KB too little."
            )


def listing(port: Port, only: Sequence[str] = (), resume: bool = False) -> Listing:
    """The board's files, but for a memory card's. It reads all, or `only` paths that start so."""
    files, (folders, *room) = ask(port, f"only = {list(only)!r}\n{_LIST}", resume)
    return Listing({path: File(*figures) for path, figures in files.items()}, set(folders), *room)


def ask(port: Port, code: str, resume: bool = False) -> Any:
    """The value that the code prints last."""
    output = mpremote(port, [["exec", code]], resume)
    try:
        return ast.literal_eval(output.splitlines()[-1])
    except (IndexError, SyntaxError, ValueError) as error:
        raise BoardError(f"{port.name} gave a garbled answer. Try again.") from error


def change(port: Port, statements: Sequence[str], resume: bool = False) -> None:
    """Run statements that change the files. They may use `os`."""
    if statements:
        mpremote(port, [["exec", "\n".join(statements) + _SYNC]], resume)


def making(folder: str) -> str:
    """A statement for `change`. mip may have made the folder since the board was listed."""
    parent, name = posixpath.split(folder)
    return f"{name!r} in os.listdir({parent or '.'!r}) or os.mkdir({folder!r})"


def put(port: Port, files: build.Tree, resume: bool = False) -> None:
    """Copy files to the board in their order. Their folders must be there."""
    with tempfile.TemporaryDirectory(prefix="nanodoku-") as folder:
        build.write(files, Path(folder))
        copies = [["cp", "--force", str(Path(folder, path)), f":{path}"] for path in files]
        _copy(port, copies, sum(map(len, files.values())), resume)


def get(port: Port, files: dict[str, File], folder: Path) -> None:
    """Copy files that have just been listed from the board. Their folders must be there."""
    copies = [["cp", "--force", f":{path}", str(folder / path)] for path in files]
    _copy(port, copies, sum(file.size for file in files.values()), resume=True)


def sizes_of(files: build.Tree) -> dict[str, int]:
    return {path: len(content) for path, content in files.items()}


def folders_of(paths: Iterable[str]) -> set[str]:
    """The folders that hold these paths, at any depth."""
    return {folder.as_posix() for path in paths for folder in PurePosixPath(path).parents} - {"."}


def _copy(port: Port, copies: list[list[str]], size: int, resume: bool = False) -> None:
    for start in range(0, len(copies), _BATCH):
        batch = [*copies[start : start + _BATCH], ["exec", _SYNC]]
        mpremote(port, batch, resume, _SECONDS + size / _SLOWEST)


def mpremote(
    port: Port, commands: list[list[str]], resume: bool = False, timeout: float = _SECONDS
) -> str:
    words = ["resume"] if resume else []
    words += ["exec", _AT_HOME]
    for command in commands:
        words += ["+", *command]
    return port.mpremote(*words, timeout=timeout)

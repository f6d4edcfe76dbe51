"""Serves a build's modules from one file, since on littlefs each file takes whole blocks of 4 KB.

The build makes `ROOT` the package's path. Source on a board needs nothing of this. The file is:

    2 bytes  the length of the index
    index    for each module and folder, its path's CRC-32, and 3 bytes of offset: 0 for a folder
    modules  each as its .mpy file

Numbers are big-endian. An import stops by itself at a module's end, so no length is kept.
"""

from binascii import crc32

import vfs  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

ROOT = "/.nanodoku"
_PATH = __file__.rsplit("/", 1)[0] + "/modules.bin"
_FILE = (0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0)  # As `os.stat` gives it
_FOLDER = (0x4000, 0, 0, 0, 0, 0, 0, 0, 0, 0)


class Archive:
    """A filesystem with only what an import needs."""

    def __init__(self) -> None:
        self._waiting: BaseException | None = None
        with open(_PATH, "rb") as file:
            self._index = file.read(int.from_bytes(file.read(2), "big"))

    def mount(self, *options: bool) -> None:
        pass

    def ilistdir(self, path: str) -> "Iterator[None]":
        """To a program that walks the board's folders, this one is empty."""
        return iter(())

    def stat(self, path: str) -> "tuple[int, ...]":
        """An import takes any exception from here for "no such file", so others wait for `open`."""
        try:
            return _FILE if self._waiting or self._offset(path) else _FOLDER
        except OSError:
            raise
        except BaseException as error:  # Such as Ctrl-C, or a full heap or stack
            self._waiting = error
            return _FILE

    def open(self, path: str, mode: str) -> "BinaryIO":
        error, self._waiting = self._waiting, None
        if error:
            raise error
        file = open(_PATH, "rb")
        file.seek(self._offset(path))
        return file

    def _offset(self, path: str) -> int:
        at = self._index.find(crc32(path).to_bytes(4, "big"))  # type: ignore[arg-type]
        if at < 0:
            raise OSError(2)  # ENOENT
        return int.from_bytes(self._index[at + 4 : at + 7], "big")


try:
    vfs.mount(Archive(), ROOT)
except OSError as error:
    if error.errno != 1:  # EPERM: an earlier import has mounted it.
        raise

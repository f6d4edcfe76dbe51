"""Where results go, written so that no failure loses anything."""

import io
import os
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from nanodoku_host.errors import InputError
from nanodoku_host.terminal import say


@contextmanager
def drafted(path: str, binary: bool = False) -> Iterator[IO[Any]]:
    """A stream whose content replaces an existing file only if the block succeeds."""
    target = os.path.realpath(path)
    with _writing(path):
        descriptor, draft = _open(path, target)
    buffer = io.BufferedWriter(_File(descriptor, path))
    stream: IO[Any] = buffer if binary else io.TextIOWrapper(buffer, "utf-8", line_buffering=True)
    try:
        yield stream
        with _writing(path):
            stream.flush()
            if draft:
                os.fsync(descriptor)
            stream.close()
            if draft:
                os.replace(draft, target)
    except BaseException:
        with suppress(OSError, InputError):
            stream.close()
        with suppress(OSError):
            if draft and (binary or not os.path.getsize(draft)):
                os.unlink(draft)
            elif draft and os.path.exists(target):
                say(f"{path} is left as it was. What was finished is in {draft}")
            elif draft:
                os.replace(draft, target)
                say(f"What was finished is in {path}")
        raise


class _File(io.FileIO):
    """A file whose failures, such as a full disk, cannot be taken for the link's."""

    def __init__(self, descriptor: int, path: str) -> None:
        super().__init__(descriptor, "w")
        self._path = path

    def write(self, data: Any) -> int:
        with _writing(self._path):
            return super().write(data)


@contextmanager
def _writing(path: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}") from None


def _open(path: str, target: str) -> tuple[int, str | None]:
    """A descriptor to write to, and the name of the draft behind it unless it is a device."""
    if path in ("-", "/dev/stdout", "/dev/stderr"):
        sys.stdout.flush()
        return os.dup(2 if path == "/dev/stderr" else 1), None
    try:
        # Opening it, without emptying it, is the one sure test of permission.
        descriptor = os.open(path, os.O_WRONLY)
    except FileNotFoundError:
        if not os.path.basename(path):
            raise
        os.umask(umask := os.umask(0o077))
        old, mode = None, 0o666 & ~umask
    else:
        old = os.fstat(descriptor)
        if not stat.S_ISREG(old.st_mode):
            return descriptor, None
        os.close(descriptor)
        mode = stat.S_IMODE(old.st_mode)
    folder, name = os.path.split(target)
    descriptor, draft = tempfile.mkstemp(".partial", name[:50] + ".", folder)
    with suppress(OSError, AttributeError):  # Not every user or system can give a file away.
        if old:
            os.chown(draft, old.st_uid, old.st_gid)
    with suppress(OSError):  # FAT has no permissions.
        os.chmod(draft, mode)
    return descriptor, draft

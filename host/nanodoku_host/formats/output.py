"""Where results go, written so that no failure loses anything."""

import io
import itertools
import os
import stat
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from nanodoku_host.errors import InputError
from nanodoku_host.terminal import say

_STREAMS = {"-": 1, "/dev/stdout": 1, "/dev/stderr": 2}  # Their descriptors


def refuse_overwriting(inputs: Iterable[str | None], outputs: Iterable[str | None]) -> None:
    """Raise InputError if an output is an input, or another output, under whatever name.

    "-" is standard input or output, and None is an option that was not given. Standard output
    counts even if it is not listed, since the shell may have sent it to an input.
    """
    targets = [path for path in outputs if path]
    for source in filter(None, inputs):
        read = _status(source, sys.stdin)
        if not read or not stat.S_ISREG(read.st_mode):
            continue  # A terminal is rightly both.
        for target in [*targets, "-"]:
            if _same(read, _status(target, sys.stdout)):
                output = "standard output" if target == "-" else target
                name = "standard input" if source == "-" else source
                why = f"{output} would overwrite an input ({name})"
                raise InputError(f"{why}: write the results to another file")
    for one, other in itertools.combinations(targets, 2):
        same_place = os.path.realpath(one) == os.path.realpath(other)  # Neither need exist yet.
        if same_place or _same(_status(one, sys.stdout), _status(other, sys.stdout)):
            raise InputError(f"{one} is named twice: each output needs a file of its own")


def _status(path: str, standard: IO[str] | None) -> os.stat_result | None:
    """Of the file behind a path, or behind the standard stream for "-". None if there is none."""
    try:
        return os.fstat(standard.fileno()) if path == "-" and standard else os.stat(path)
    except (OSError, ValueError):
        return None


def _same(one: os.stat_result | None, other: os.stat_result | None) -> bool:
    return one is not None and other is not None and os.path.samestat(one, other)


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
        if draft:
            with suppress(OSError):
                _salvage(draft, path, binary)
        raise


def _salvage(draft: str, path: str, binary: bool) -> None:
    """Keep the finished results of a run that failed. Half a PDF is of no use."""
    if binary or not os.path.getsize(draft):
        os.unlink(draft)
    elif os.path.exists(path):
        say(f"{path} is left as it was. What was finished is in {draft}")
    else:
        os.replace(draft, os.path.realpath(path))
        say(f"What was finished is in {path}")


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
    if path in _STREAMS:
        sys.stdout.flush()
        return os.dup(_STREAMS[path]), None
    try:
        # Opening it, without emptying it, is the one sure test of permission.
        descriptor = os.open(path, os.O_WRONLY)
    except FileNotFoundError:
        if not os.path.basename(path):
            raise
        return _draft(target, None)
    old = os.fstat(descriptor)
    if not stat.S_ISREG(old.st_mode):
        return descriptor, None
    os.close(descriptor)
    return _draft(target, old)


def _draft(target: str, old: os.stat_result | None) -> tuple[int, str]:
    """A new file beside the target, with the owner and the mode of the old one, if there is one."""
    folder, name = os.path.split(target)
    descriptor, draft = tempfile.mkstemp(".partial", name[:50] + ".", folder)
    if old:
        with suppress(OSError, AttributeError):  # Not every user or system can give a file away.
            os.chown(draft, old.st_uid, old.st_gid)
    with suppress(OSError):  # FAT has no permissions.
        os.chmod(draft, stat.S_IMODE(old.st_mode) if old else _usual_mode())
    return descriptor, draft


def _usual_mode() -> int:
    umask = os.umask(0o077)  # It can only be read by setting it.
    os.umask(umask)
    return 0o666 & ~umask

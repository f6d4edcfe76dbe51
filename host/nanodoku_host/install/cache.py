"""The user's cache, which several processes may fill at once."""

import os
import tempfile
from pathlib import Path

import platformdirs

from nanodoku_host.errors import InputError


def folder(name: str) -> Path:
    return platformdirs.user_cache_path("nanodoku") / name


def store(path: Path, content: bytes) -> None:
    """Write a file so that it is either whole or absent."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(content)
        os.replace(draft.name, path)
    except OSError as error:
        raise InputError(f"cannot write to the cache, {path.parent}: {error.strerror}") from error

"""Files that a power cut cannot spoil."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


def exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True


def replace_file(path: str, pieces: "Iterable[bytes]") -> None:
    """Put a whole new file in the old one's place, which littlefs and desktops do in one step."""
    new = "%s.new" % path
    with open(new, "wb") as file:
        for piece in pieces:
            file.write(piece)
        if hasattr(os, "fsync"):  # A board writes the file out when it closes.
            file.flush()
            os.fsync(file.fileno())
    replace = getattr(os, "replace", os.rename)  # A board has only rename, which replaces.
    replace(new, path)

"""Keeps a second caller out of the memory that the first is using.

A second caller may be `nanodoku.idle`, a timer's callback, another thread or the other core. A lock
refuses it:

    with claim(lock):
        ...  # Never yield here: MicroPython does not close a generator that is dropped.

The runtime takes and frees a lock in one step each, so Ctrl-C cannot leave it held.

A lock would add a fifth to an easy classic solve, so that search takes none. It goes by
`thread_id`, and gives a second caller a work area of its own.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

new_lock: "Callable[[], Any]"

try:
    import _thread
except ImportError:

    class Lock:
        """For a port without threads. Ctrl-C and callbacks wait for a branch, and here is none."""

        held = False

        def locked(self) -> bool:
            return self.held

        def __enter__(self) -> None:
            self.held = True

        def __exit__(self, kind: object, error: object, traceback: object) -> None:
            self.held = False

    def thread_id() -> int:
        return 0

    new_lock = Lock
else:
    thread_id = _thread.get_ident
    new_lock = _thread.allocate_lock
    if hasattr(_thread, "RLock"):

        class PatientLock(_thread.RLock):  # type: ignore[misc]
            """For CPython, where another thread waits its turn, and only the holder is refused."""

            def locked(self) -> bool:
                return self._is_owned()  # type: ignore[attr-defined, no-any-return]

        new_lock = PatientLock

loading = new_lock()  # Held for a late import, as MicroPython lets others see half of a module
stepping = new_lock()  # Held for one step of a hint, a rating or a generation


def claim(lock: "Any") -> "Any":
    """The lock, for a `with`. To wait for it would hang a caller that has interrupted its holder.

    If two cores find it free at the same moment, the `with` makes one of them wait for the other.
    """
    if lock.locked():
        raise RuntimeError("nanodoku is busy with another call")
    return lock

"""The old home of the locks, which parts.py has now."""

from ..parts import _loading as loading
from ..parts import claim, stepping, thread_id

__all__ = ["claim", "loading", "stepping", "thread_id"]

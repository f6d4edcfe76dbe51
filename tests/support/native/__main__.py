"""python -m native BOARD runs the script.py of the current folder."""

import builtins
import sys
import time
from pathlib import Path

from nanodoku_host.install import boards
from native.runtime import Runtime

script = Path("script.py").read_text("utf-8")
runtime = Runtime(boards.named(sys.argv[1]), counting="ticks_us" in script)  # Counting is slow.
sys.modules["micropython"] = runtime  # type: ignore[assignment]
vars(builtins).update(dict.fromkeys(("ptr", "ptr8", "ptr16", "ptr32", "uint")))
vars(time).update(ticks_us=lambda: runtime.guest.executed)
exec(script, {})

"""Freezes the library into a custom MicroPython firmware. In your own manifest, write:

    include("$(PORT_DIR)/boards/manifest.py")
    include("path/to/nanodoku/firmware")

mpy-cross refuses native code that is not for its processor, so that is left out here. Give
viper=False for a port with no native code at all, or thumb=False to do without the Arm assembler.
"""

# ruff: noqa: F821  (The manifest tool supplies `options` and `package`.)

import sys
from pathlib import Path

# A manifest is told nothing of the processor, but the tool that runs it has mpy-cross's flags.
options.defaults(viper=True, thumb="-march=arm" in " ".join(sys.argv))

files = []
for path in sorted(Path("nanodoku").rglob("*.py")):
    if path.stem.endswith("viper") and not options.viper:
        continue
    if path.stem.endswith("thumb") and not options.thumb:
        continue
    files.append(path.relative_to("nanodoku").as_posix())

package("nanodoku", files=files, opt=3)

"""Freezes the library into a custom MicroPython firmware. In your own manifest, write:

    include("$(PORT_DIR)/boards/manifest.py")
    include("path/to/nanodoku/firmware")

mpy-cross refuses native code that is not for its processor, so that is left out here. Give
viper=False for a port with no native code at all, or thumb=False to do without the Arm assembler.
"""

# ruff: noqa: F821  (The manifest tool supplies `options` and `package`.)

import atexit
import shutil
import sys
import tempfile
from pathlib import Path

# A manifest is told nothing of the processor, but the tool that runs it has mpy-cross's flags.
options.defaults(viper=True, thumb="-march=arm" in " ".join(sys.argv))

# A kernel of one source needs its plain form as a file: see nanodoku/kernels/__init__.py.
made = Path(tempfile.mkdtemp())
atexit.register(shutil.rmtree, made)
(made / "nanodoku/kernels").mkdir(parents=True)

files, plain_forms = [], []
for path in sorted(Path("nanodoku").rglob("*.py")):
    source = path.read_text("utf-8")
    is_viper = "\n@micropython.viper" in source
    if is_viper and path.parent.name == "kernels":
        plain_forms.append(f"kernels/{path.stem}_plain.py")
        plain = source.replace("@micropython.viper", "")
        (made / "nanodoku" / plain_forms[-1]).write_text(plain, "utf-8")
    if (is_viper and not options.viper) or (path.stem == "thumb" and not options.thumb):
        continue
    if path.stem != "archive":
        files.append(path.relative_to("nanodoku").as_posix())

package("nanodoku", files=files, opt=3)
package("nanodoku", files=plain_forms, base_path=str(made), opt=3)

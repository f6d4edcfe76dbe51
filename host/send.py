#!/usr/bin/env python3
"""`nanodoku solve` under its classic name. It finds the environment that `make` set up."""

import os
import sys
from pathlib import Path

VENV = Path(__file__).resolve().parents[1] / ".venv"
PYTHON = VENV / "bin" / "python"

if __name__ == "__main__":
    if PYTHON.exists() and Path(sys.prefix).resolve() != VENV.resolve():
        os.execv(PYTHON, [str(PYTHON), "-m", "nanodoku_host.cli", "solve", *sys.argv[1:]])
    try:
        from nanodoku_host.cli import main
    except ImportError as error:
        print(f"{error}. Set nanodoku up first, with: make demo", file=sys.stderr)
        sys.exit(2)
    sys.exit(main(["solve", *sys.argv[1:]]))

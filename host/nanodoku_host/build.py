"""A released entry point: python -m nanodoku_host.build [BOARD ...]"""

import sys

from nanodoku_host.install.build import *  # noqa: F403
from nanodoku_host.install.build import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

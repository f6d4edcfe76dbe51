import sys

from nanodoku_host.cli import main

sys.exit(main())

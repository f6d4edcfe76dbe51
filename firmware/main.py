"""nanodoku: start the serial console. Ctrl-C leaves it for the REPL."""

from nanodoku.console import run

run()

"""Unix MicroPython made to behave like a board whose serial port is standard input and output.

python virtual.py MICROPYTHON runs main.py in the current folder. This file imports only the
standard library, to start quickly.
"""

import contextlib
import fcntl
import os
import re
import signal
import subprocess
import sys
import termios
import threading
import tty
from collections.abc import Callable

_BARE_NEWLINE = re.compile(rb"(?<=[^\r])\n")  # After any byte but a carriage return
_STDIN, _STDOUT = 0, 1
_CTRL_A = b"\x01"  # Enters the raw REPL


def inner_terminal() -> tuple[int, int]:
    """A terminal that passes every byte as it is, except that Ctrl-C interrupts."""
    outside, inside = os.openpty()
    fcntl.ioctl(inside, termios.TIOCSCTTY, 0)
    tty.setraw(inside)
    mode = termios.tcgetattr(inside)
    mode[tty.LFLAG] |= termios.ISIG | termios.NOFLSH
    unused = bytes([os.fpathconf(inside, "PC_VDISABLE")])
    mode[tty.CC][termios.VQUIT] = mode[tty.CC][termios.VSUSP] = unused
    termios.tcsetattr(inside, termios.TCSANOW, mode)
    return outside, inside


def relay(source: int, target: int, convert: Callable[[bytes], bytes]) -> None:
    """Copy bytes until either end closes, then switch the whole board off."""
    with contextlib.suppress(OSError):
        while data := os.read(source, 4096):
            data = convert(data)
            while data:
                data = data[os.write(target, data) :]
    os.killpg(0, signal.SIGKILL)


class Output:
    """Ends lines with CRLF as a board does, and notes which REPL spoke last."""

    recent = b"\0"  # The last bytes, since a prompt or a line end may come in two pieces
    raw_repl = False

    def convert(self, data: bytes) -> bytes:
        last_byte = self.recent[-1:]
        text = self.recent + data
        for prompt in re.findall(rb"raw REPL; CTRL-B|>>> ", text):
            self.raw_repl = prompt != b">>> "
        self.recent = text[-16:]
        return _BARE_NEWLINE.sub(b"\r\n", last_byte + data)[1:]


def main(micropython: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    outside, inside = inner_terminal()
    mode, output = termios.tcgetattr(inside), Output()
    threading.Thread(target=relay, args=(_STDIN, outside, bytes), daemon=True).start()
    threading.Thread(target=relay, args=(outside, _STDOUT, output.convert), daemon=True).start()
    while True:
        program = ["-i", "main.py"] if os.path.exists("main.py") else []
        if output.raw_repl:  # A soft reset there skips main.py and stays there.
            program = []
            os.write(outside, _CTRL_A)
        subprocess.run([micropython, *program], stdin=inside, stdout=inside, stderr=inside)
        termios.tcsetattr(inside, termios.TCSANOW, mode)
        os.write(inside, b"MPY: soft reboot\n")


if __name__ == "__main__":
    main(sys.argv[1])

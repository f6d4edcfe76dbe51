"""A board's serial line: it hands frames on, and reads the board's state from all other output."""

import re
import threading
import time
from collections.abc import Callable

from nanodoku_host.errors import BoardError
from nanodoku_host.link import wire
from nanodoku_host.link.frames import Frame, unseal

RETURN_WITHIN = 10.0  # Seconds for a port that has vanished to come back
_LONGEST_LINE = 1 << 16
_PROMPT = b">>> "
_CTRL_B = b"\x02"  # Leaves the raw REPL. Either REPL then prints its banner.
_CTRL_C = b"\x03"
_CTRL_D = b"\x04"  # At the prompt, a soft reset
# The last line of a traceback, or an ESP32's panic. A SyntaxError is only the REPL reading a probe.
_CRASH = re.compile(rb"(?!Syntax)(Guru Meditation |\w+)Error: ")
# As in "MicroPython v1.25.0 on 2025-04-15; Raspberry Pi Pico with RP2040"
_BANNER = re.compile(rb"Python \S+ on [\d-]+; (?P<machine>.{1,200})")


class Channel:
    def __init__(
        self, name: str, locate: Callable[[], str], accept: Callable[[Frame], None]
    ) -> None:
        """`locate` gives the device's present name, and `accept` takes each frame."""
        self.closing = threading.Event()  # Another thread sets this to end any wait.
        self.at_repl = False
        self.noise = False  # Whether the latest line was anything but an awaited frame
        self.last_line = ""  # Of those that were no frame
        self.heard_console = False  # Whether a frame has come since the board last started
        self._rebooted = False
        self.crash = ""  # The last exception that the board printed
        self.machine = ""  # The board's name for itself, from the REPL's banner
        self.active = time.monotonic()  # The last byte either way
        self.bytes_sent = self.bytes_heard = 0
        self._name, self._locate, self._accept = name, locate, accept
        self._tail = b""  # The unfinished line
        self.line = wire.open_serial(locate())

    def write(self, data: bytes) -> None:
        self.active = time.monotonic()
        self.bytes_sent += len(data)
        self.line.write(data)

    def listen(self) -> bool:
        """Take in what has arrived, and say whether anything had."""
        if self.closing.is_set():
            raise BoardError(f"{self._name} was closed")
        if data := wire.read_some(self.line):
            self.active = time.monotonic()
            self.bytes_heard += len(data)
            *lines, tail = re.split(rb"[\r\n]", self._tail + data)
            self._tail = tail[-_LONGEST_LINE:]
            for line in filter(None, lines):
                if frame := unseal(line):
                    self.heard_console = True
                    self._accept(frame)
                else:
                    self._overhear(line)
            self.at_repl |= self._tail.endswith(_PROMPT)
        return bool(data)

    def _overhear(self, line: bytes) -> None:
        self.noise = True
        self.last_line = line[:200].decode(errors="replace")
        self.at_repl |= _PROMPT in line
        if b"soft reboot" in line:
            self._rebooted = True
            self.at_repl = self.heard_console = False
            self.crash = ""
        elif _CRASH.match(line):
            self.crash = f"\nThe board said: {self.last_line}"
        elif banner := _BANNER.search(line):
            self.machine = banner["machine"].decode(errors="replace")

    def wait(self, done: Callable[[bool], bool], seconds: float) -> bool:
        """Listen until `done`, which is told whether the board is still talking."""
        deadline = time.monotonic() + seconds
        while not done(self.listen()):
            if time.monotonic() > deadline:
                return False
        return True

    def knock(self, seconds: float) -> bool:
        """Press Enter, and say whether a prompt or a frame comes of it."""
        self.write(b"\r")
        return self.wait(
            lambda _: self.heard_console or self._tail.endswith((b"> ", b"... ")), seconds
        )

    def find_prompt(self, seconds: float) -> bool:
        """Whether the board is idle at either REPL. This interrupts no program."""
        self.machine = ""
        return self._ask_for_prompt(_CTRL_B, seconds) and bool(self.machine)

    def reach_prompt(self, seconds: float) -> bool:
        """Interrupt whatever runs."""
        return self._ask_for_prompt(_CTRL_C + _CTRL_B, seconds)

    def _ask_for_prompt(self, keys: bytes, seconds: float) -> bool:
        self._tail = b""
        self.write(keys)
        return self.wait(lambda talking: not talking and self._tail.endswith(_PROMPT), seconds)

    def run_at_prompt(self, statement: bytes) -> None:
        self._tail, self.at_repl = b"", False
        self.write(statement + b"\r")

    def pester(self, seconds: float) -> None:
        """Send Ctrl-C at every tick, for a board that crashes soon after each start."""
        self.at_repl, deadline = False, time.monotonic() + seconds
        while not self.at_repl and time.monotonic() < deadline:
            self.write(_CTRL_C)
            self.wait(lambda _: self.at_repl, wire.TICK / 2)

    def reboot(self, seconds: float) -> bool:
        self._rebooted = False
        if self.reach_prompt(seconds):
            self.write(_CTRL_D)
            self.wait(lambda _: self._rebooted, seconds)
        return self._rebooted

    def reopen(self) -> None:
        wire.close_serial(self.line)
        self._tail = b""
        self.at_repl = self.heard_console = False
        deadline = time.monotonic() + RETURN_WITHIN
        while not self.closing.wait(0.1) and time.monotonic() < deadline:
            try:
                self.line = wire.open_serial(self._locate())
                return
            except BoardError:
                continue
        raise BoardError(f"{self._name} went away and did not come back. Check the cable.")

"""A person at a serial terminal."""

import re
import time

import serial

PROMPT = "sudoku> "


class Terminal:
    def __init__(self, device):
        self.line = serial.serial_for_url(device, 115200, timeout=0.05, do_not_open=True)
        self.line._reset_input_buffer = lambda: None  # Keep the greeting.
        self.line.open()

    def type(self, keys, until=PROMPT, times=1):
        self.line.write(keys if isinstance(keys, bytes) else keys.encode())
        heard, deadline = "", time.monotonic() + 240
        while heard.count(until) < times:
            assert time.monotonic() < deadline, heard
            heard += self.line.read(self.line.in_waiting or 1).decode("latin-1")
        return heard


def grids_in(text):
    rows = re.findall(r"^(?: [.\d] [.\d] [.\d](?: \|)?){3}\r$", text, re.MULTILINE)
    return re.findall(".{81}", re.sub(r"[^.\d]", "", "".join(rows)))

"""A serial cable to a virtual board, with faults to order."""

import contextlib
import os
import random
import select
import threading
import time
import tty
from pathlib import Path

import click

from nanodoku_host import ports
from nanodoku_host.commands import board
from nanodoku_host.errors import Failure


class Noise:
    """Flips, drops or doubles bytes, at places that the seed decides."""

    def __init__(self, seed, one_in):
        self.random, self.one_in, self.faults = random.Random(seed), one_in, 0
        self.until = self.random.randrange(2 * one_in)

    def __call__(self, data):
        result = b""
        while self.until < len(data):
            byte = data[self.until]
            flipped = byte ^ 1 << self.random.randrange(8)
            result += data[: self.until] + bytes(self.random.choice([[flipped], [], [byte, byte]]))
            data = data[self.until + 1 :]
            self.until = self.random.randrange(2 * self.one_in)
            self.faults += 1
        self.until -= len(data)
        return result + data


class Cable:
    """`port` leads to `device`, through the filters `to_board` and `to_host`."""

    def __init__(self, port, device):
        self.port = str(port)
        self.to_board = self.to_host = bytes
        self.board = os.open(device, os.O_RDWR | os.O_NOCTTY)
        self.plug()

    def plug(self):
        self.host, self.far_end = os.openpty()
        tty.setraw(self.far_end)
        os.set_blocking(self.host, False)
        Path(self.port).symlink_to(os.ttyname(self.far_end))
        self.plugged = True
        self.thread = threading.Thread(target=self.carry, daemon=True)
        self.thread.start()

    def unplug(self):
        if self.plugged:
            self.plugged = False
            self.thread.join()
            os.unlink(self.port)
            os.close(self.host)
            os.close(self.far_end)

    def carry(self):
        while self.plugged:
            for end in select.select([self.host, self.board], [], [], 0.02)[0]:
                if end == self.host:
                    os.write(self.board, self.to_board(os.read(end, 4096)))
                else:
                    self.tell_host(self.to_host(os.read(end, 4096)))

    def tell_host(self, data):
        with contextlib.suppress(BlockingIOError):  # Like a UART, it does not wait for a reader.
            os.write(self.host, data)

    def type(self, keys, until):
        """Type at the board behind the host's back, and wait for it to say something."""
        heard, passing = bytearray(), self.to_host
        self.to_host = lambda data: heard.extend(data) or passing(data)
        os.write(self.board, keys)
        deadline = time.monotonic() + 30
        while until not in heard:
            assert time.monotonic() < deadline, heard
            time.sleep(0.005)
        self.to_host = passing


@contextlib.contextmanager
def cabled(port, files=None):
    """A virtual board that the host takes for hardware, with these files or else the firmware."""
    with ports.powered(ports.VIRTUAL, files) as device:
        cable = Cable(port, device)
        try:
            yield cable
        finally:
            cable.unplug()
            os.close(cable.board)


def command(name, *arguments):
    """Run one of the board commands, and give the Failure that it ends in, if any."""
    chosen = getattr(board, name)
    assert isinstance(chosen, click.Command)
    try:
        chosen.main(list(map(str, arguments)), standalone_mode=False)
    except Failure as failure:
        return failure
    return None

"""A serial cable to a virtual board, with faults to order."""

import contextlib
import os
import random
import select
import tempfile
import threading
import time
import tty
from pathlib import Path
from unittest import mock

from serial.tools.list_ports_common import ListPortInfo

from nanodoku_host import cli
from nanodoku_host.connect import ports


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
        self.plugging = threading.Lock()
        self.plug()

    def plug(self):
        self.host, self.far_end = os.openpty()
        tty.setraw(self.far_end)
        os.set_blocking(self.host, False)
        Path(self.port).symlink_to(os.ttyname(self.far_end))
        self.plugged = True
        thread = threading.Thread(target=self.carry, daemon=True)
        with self.plugging:
            thread.start()
            self.thread = thread

    def pull(self):
        """Start to unplug. A filter may call this."""
        self.plugged = False

    def unplug(self):
        self.pull()
        with self.plugging:  # Another thread may be in the middle of `plug`.
            self.thread.join()

    def carry(self):
        while self.plugged:
            for end in select.select([self.host, self.board], [], [], 0.02)[0]:
                if end == self.host:
                    os.write(self.board, self.to_board(os.read(end, 4096)))
                else:
                    self.tell_host(self.to_host(os.read(end, 4096)))
        os.unlink(self.port)
        os.close(self.host)
        os.close(self.far_end)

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
    home = Path(tempfile.mkdtemp(dir=port.parent))
    with contextlib.ExitStack() as stack:
        with mock.patch("tempfile.tempdir", str(home)):
            device = stack.enter_context(ports.powered(ports.VIRTUAL, files))
        cable = Cable(port, device)
        (cable.folder,) = home.iterdir()  # The board's filesystem
        stack.callback(os.close, cable.board)
        stack.callback(cable.unplug)
        yield cable


def usb_bus(monkeypatch):
    """What the host finds in place of this computer's ports: a (VID, PID) for each cable."""

    def comports():
        for number, (cable, usb) in enumerate(bus.items()):
            info = ListPortInfo(cable.port, skip_link_detection=True)
            info.vid, info.pid, info.serial_number = *usb, str(number)
            if cable.plugged:
                yield info

    bus = {}
    monkeypatch.setattr("serial.tools.list_ports.comports", comports)
    monkeypatch.delenv("NANODOKU_SCAN")
    return bus


def command(capture, *arguments):
    """Run nanodoku in this process. Give its exit status and all that it printed."""
    status = cli.main(list(map(str, arguments)))
    return status, "".join(capture.readouterr())

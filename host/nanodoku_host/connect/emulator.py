"""An RP2040 whose USB serial port is this process's standard input and output.

python -m nanodoku_host.connect.emulator IMAGE FOLDER boots the UF2 image with the folder's files.
"""

import contextlib
import os
import random
import select
import sys
import time
from pathlib import Path
from typing import Any

from littlefs import LittleFS
from rp2040py import USBCDC, ConsoleLogger, LogLevel, Simulator
from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.device.load_flash import load_uf2
from rp2040py.execute_batch import execute_batch

_FILES_AT, _BLOCK_SIZE, _BLOCKS = 0xA0000, 4096, 352
_SLICE_NS = 1_000_000


def filesystem(folder: Path) -> bytes:
    # On-disk version 2.0 is the one that every MicroPython release can mount.
    files = LittleFS(
        block_size=_BLOCK_SIZE, block_count=_BLOCKS, prog_size=256, disk_version=0x20000
    )
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_dir():
            files.mkdir(name)
        else:
            with files.open(name, "wb") as file:
                file.write(path.read_bytes())
    return bytes(files.context.buffer)


class Pico:
    def __init__(self, image: Path, folder: Path) -> None:
        self.simulator = Simulator()
        self.chip = chip = self.simulator.rp2040
        chip.logger = ConsoleLogger(LogLevel.ERROR)
        chip.load_bootrom(BOOTROM_B1)
        load_uf2(image, chip)
        chip.flash[_FILES_AT : _FILES_AT + _BLOCK_SIZE * _BLOCKS] = filesystem(folder)
        chip.watchdog.on_watchdog_trigger = self.reset
        self.serial = USBCDC(chip.usb_ctrl)
        self.serial.on_serial_data = self.send
        self.wanted = 0  # The size of the packet that the guest is waiting for
        self.read_control = chip.usb_ctrl.on_endpoint_read
        chip.usb_ctrl.on_endpoint_read = self.read
        chip.leave_reset()

        # os.urandom reads the ring oscillator's noise, which rp2040py leaves at a constant 1.
        oscillator: Any = chip.peripherals[0x40060]
        oscillator.read_uint32 = lambda offset: 0xFFFFFFFF ^ random.getrandbits(offset == 0x1C)

        # The compiled core looks these methods up at every fetch, load and store. Binding them
        # once doubles its speed.
        for bits in 8, 16, 32:
            for access in f"read_uint{bits}", f"write_uint{bits}":
                setattr(chip, access, getattr(chip, access))
        # It also polls both PIO blocks after every instruction, and we have no use for them.
        self.pio, chip.pio = chip.pio, []

    def reset(self) -> None:
        self.wanted, self.chip.pio = 0, self.pio
        self.chip.enter_reset(from_watchdog=True)
        self.chip.pio = []
        self.chip.leave_reset()

    def send(self, data: bytes | bytearray) -> None:
        while data:
            data = data[os.write(1, data) :]

    def read(self, endpoint: int, size: int) -> None:
        # Hold a read until there is data, as a real host does. rp2040py would answer at once
        # with an empty packet, and that flood of interrupts triples bytecode timings.
        if endpoint == self.serial._out_endpoint:
            self.wanted = size
        elif self.read_control:
            self.read_control(endpoint, size)

    def run(self) -> None:
        """Run until the port closes: flat out at work, and in real time while waiting."""
        clock = self.simulator.clock
        end_of_slice = clock.create_alarm(self.simulator.stop)
        port = select.poll()
        while True:
            self.simulator.stopped = False
            end_of_slice.schedule(_SLICE_NS)
            execute_batch(self.simulator, 64)
            end_of_slice.cancel()

            idle_ns = 0.0
            if self.chip.core.waiting:
                idle_ns = min(clock.nanos_to_next_alarm, 1e9) if clock.has_scheduled_alarm else 1e9
            port.register(0, select.POLLIN if self.wanted else 0)
            start = time.monotonic_ns()
            events = port.poll(idle_ns // 1e6)
            clock.tick(min(idle_ns, time.monotonic_ns() - start))
            if events and self.wanted:
                packet, self.wanted = os.read(0, self.wanted), 0
                if not packet:
                    return
                self.chip.usb_ctrl.endpoint_read_done(self.serial._out_endpoint, packet)
            elif events:
                return


if __name__ == "__main__":
    pico = Pico(Path(sys.argv[1]), Path(sys.argv[2]))
    with contextlib.suppress(OSError):  # The host has closed the port.
        pico.run()

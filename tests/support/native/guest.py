"""A processor under qemu-user, and the memory that it shares with this process."""

import atexit
import mmap
import os
import re
import socket
import struct
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path

from native.stubs import MEMORY, Processor

_CODE = 1 << 20  # Code has the first pages to itself: QEMU translates it anew after a write nearby.
_SECONDS = 60
_LOGGED = re.compile(rb"^(?:0x(\w+):|Trace [^/]*/(\w+)|IN:)", re.MULTILINE)


class Guest:
    """Its files go in the current folder. `serve` answers when native code calls the runtime."""

    def __init__(self, processor: Processor, serve: Callable[..., int], counting: bool) -> None:
        self._serve = serve
        shared = os.memfd_create("guest")
        os.ftruncate(shared, MEMORY)
        self._memory = memoryview(mmap.mmap(shared, MEMORY))
        self._free = [MEMORY + _CODE, MEMORY]  # For data and for code
        # Xtensa spills the first frame's registers below a pointer that it seeks on the stack.
        self.write(2 * MEMORY - 128, 32 * [self.put(bytes(64)) + 64])

        self.executed = 0  # Instructions, if counting
        self._blocks: dict[int, int] = {}  # The length of each block of instructions, by address
        self._log = open("log", "w+b", buffering=0) if counting else None
        logging = "-D", "log", "-d", "in_asm,exec,nochain", "-dfilter", f"{MEMORY}+{_CODE}"

        Path("stub").write_bytes(processor.program())
        os.chmod("stub", 0o700)
        self._line, far_end = socket.socketpair()
        self._line.settimeout(_SECONDS)
        command = [processor.qemu, "-cpu", processor.model, *logging * counting, "stub"]
        with far_end:
            atexit.register(subprocess.Popen(command, stdin=far_end.fileno(), stdout=shared).kill)
        self._hear()

    def put(self, content: bytes, code: bool = False) -> int:
        """Memory is never used twice."""
        address = self._free[code]
        self._free[code] += len(content) + 3 & -4
        self.view(address, len(content))[:] = content
        return address

    def put_words(self, *words: int) -> int:
        return self.put(_packed(words))

    def view(self, address: int, size: int) -> memoryview:
        return self._memory[address - MEMORY : address - MEMORY + size]

    def read(self, address: int, count: int) -> tuple[int, ...]:
        return struct.unpack(f"<{count}i", self.view(address, 4 * count))

    def write(self, address: int, words: list[int]) -> None:
        self.view(address, 4 * len(words))[:] = _packed(words)

    def call(self, address: int, *arguments: int) -> int:
        while True:
            self._line.send(_packed([*(*arguments, 0, 0, 0, 0)[:4], address]))
            *words, service = self._hear()
            if not service:
                self._count()
                return words[0]
            address, arguments = 0, (self._serve(service, *words),)

    def _hear(self) -> tuple[int, ...]:
        try:
            return struct.unpack("<5i", self._line.recv(20))
        except (OSError, struct.error) as error:  # Not an Exception, which a fallback would hide
            fate = "hangs" if isinstance(error, TimeoutError) else "crashed"
            raise SystemExit(f"the native code {fate}") from None

    def _count(self) -> None:
        """QEMU lists a block's instructions once, and then logs each time that it runs."""
        if self._log:
            length = 0
            for listed, run in _LOGGED.findall(self._log.readall()):
                if run:
                    self.executed += self._blocks.setdefault(int(run, 16), length)
                length = length + 1 if listed else 0
            self._log.truncate(0)  # Both ends keep their places, so this only frees the disk.


def _packed(words: Iterable[int]) -> bytes:
    return b"".join((word & 0xFFFFFFFF).to_bytes(4, "little") for word in words)

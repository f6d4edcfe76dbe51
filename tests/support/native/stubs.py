"""For each processor, the few instructions through which the host drives a guest.

`start` maps standard output, which is the shared memory, at MEMORY, and puts the stack at its end.
It runs on into `serve`, of which there is a copy for each function of MicroPython's runtime.

`serve` sends five words on standard input, which is a socket: its four arguments and its number.
The reply is four words and an address. For address 0, it returns the first word. Any other it
calls with the four, and then it sends the result as number 0.
"""

import re
import struct
from typing import NamedTuple

MEMORY = 1 << 28  # Both its address and its size
SERVICES = 50
_TEXT, _SLOT, _PAGE = 0x400000, 128, 4096


class Processor(NamedTuple):
    qemu: str
    model: str
    elf_machine: int
    elf_flags: int
    thumb: int  # The low bit of a function's address
    start: str
    serve: str

    def service(self, number: int) -> int:
        return _TEXT + _SLOT * (1 + number) | self.thumb

    def program(self) -> bytes:
        """An ELF file of one segment."""
        start = _assemble(self.start)
        code = start.rjust(_SLOT, b"\0") + b"".join(
            _assemble(self.serve.replace("NN", f"{number:02x}")).ljust(_SLOT, b"\0")
            for number in range(SERVICES)
        )
        entry = self.service(0) - len(start)
        header = 2, self.elf_machine, 1, entry, 52, 0, self.elf_flags, 52, 32, 1
        segment = 1, _PAGE, _TEXT, _TEXT, len(code), len(code), 5, _PAGE
        head = struct.pack("<16s2H5I3H6x8I", b"\x7fELF\1\1\1", *header, *segment)
        return head.ljust(_PAGE, b"\0") + code


def _assemble(listing: str) -> bytes:
    return b"".join(bytes.fromhex(word)[::-1] for word in re.sub(";.*", "", listing).split())


_XTENSA = Processor(
    *("qemu-xtensa", "dc233c", 94, 0, 0),
    """
    01a062 016640 203660                ; a6 = a3 = MEMORY
    07a042 11a052 01a082 00a092         ; a4 = any access, a5 = shared and fixed, a8 = 1, a9 = 0
    50a022 005000 801630                ; mmap2, sp = a6 + a3
    """,
    """
    008136 NNa082                       ; entry, a8 = number
    006122 016132 026142 036152 046182  ; send: a2 to a5 and a8 to the stack
    00a062 203110 14a042                ; a6 = 0, a3 = sp, a4 = 20
    0da022 005000 0ca022 005000         ; write, read
    0021a2 0121b2 0221c2 0321d2 042182  ; a10 to a13 and a8 from the stack
    00b816 0008e0 202aa0 00a082 ffef46  ; if a8: callx8 a8, a2 = a10, a8 = 0, j send
    202aa0 000090                       ; a2 = a10, retw
    """,
)
_RISC_V = Processor(
    *("qemu-riscv32", "sifive-e31", 243, 0, 0),
    """
    10000537 100005b7                             ; a0 = a1 = MEMORY
    00700613 01100693 00100713 00000793           ; a2 = any access, a3 = shared and fixed, 1, 0
    0de00893 00000073 20000137                    ; mmap2, sp = 2 * MEMORY
    """,
    """
    fe010113 00112e23 0NN00293                    ; sp -= 32, keep ra, t0 = number
    00a12023 00b12223 00c12423 00d12623 00512823  ; send: a0 to a3 and t0 to the stack
    00010593 01400613                             ; a1 = sp, a2 = 20
    00000513 04000893 00000073                    ; a0 = 0, write
    00000513 03f00893 00000073                    ; a0 = 0, read
    00012503 00412583 00812603 00c12683 01012283  ; a0 to a3 and t0 from the stack
    00028863 000280e7 00000293 fadff06f           ; if t0: jalr t0, t0 = 0, j send
    01c12083 02010113 00008067                    ; restore ra, sp += 32, ret
    """,
)
# For the Pico 2: Thumb on an Armv8 core. QEMU 7.2's Cortex-M models abort in user mode.
_ARM = Processor(
    *("qemu-arm", "max", 40, 0x5000000, 1),
    """
    2001 0700 0001            ; r0 = r1 = MEMORY
    2207 2311 2401 2500       ; r2 = any access, r3 = shared and fixed, r4 = 1, r5 = 0
    27c0 df00 0049 468d       ; mmap2, sp = 2 * r1
    """,
    """
    b5b0 24NN                 ; push r4 r5 r7 lr, r4 = number
    b43f 4669 2214            ; send: push r0 to r5, r1 = sp, r2 = 20
    2000 2704 df00            ; r0 = 0, write
    2000 2703 df00            ; r0 = 0, read
    bc3f 2c00                 ; pop r0 to r5
    d002 47a0 2400 e7f0       ; if r4: blx r4, r4 = 0, b send
    bdb0                      ; pop r4 r5 r7 pc
    """,
)
PROCESSORS = {"xtensawin": _XTENSA, "rv32imc": _RISC_V, "armv6m": _ARM}

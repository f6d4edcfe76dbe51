"""Just enough of an ESP32's serial loader for the real esptool to write its flash."""

import hashlib
import struct
import zlib

MEM_END, SYNC, WRITE_REG, READ_REG, READ_FLASH = 6, 8, 9, 10, 14
BEGIN, DATA, MD5, SECURITY, ERASE = 16, 17, 19, 20, 0xD0
WATCHDOG = {5: 0x60008090, 9: 0x60008098}  # The register that starts it, by chip id
WINBOND = 0x40EF  # A maker of flash chips
WATCHDOG_ON = 1 << 31
END, ESCAPE = b"\xc0", b"\xdb"


class Loader:
    """A filter for a cable's `to_board`. Once the flash is verified, the board takes over.

    A loader that was entered with the BOOT button stays until the chip's watchdog resets it.
    """

    def __init__(self, cable, chip_id, megabytes=4, cores=2, button=False):
        self.cable, self.chip_id, self.stays = cable, chip_id, button
        size_code = 0x13 + megabytes.bit_length()
        flash_id = (size_code << 16) | WINBOND
        self.registers = {
            0x40001000: 0x00F01D83,  # "I am an ESP32."
            0x3FF5A00C: int(cores == 1),  # An eFuse
            0x3FF42080: flash_id,  # What the flash answered, on an ESP32
            0x60002058: flash_id,  # And on a C3 or S3
        }
        self.flash = bytearray(b"old" * 50_000)
        self.pending, self.verified = b"", False

    def __call__(self, data):
        if self.verified and not self.stays and not self.pending and END not in data:
            return data
        *packets, self.pending = (self.pending + data).split(END)
        for packet in filter(None, packets):
            packet = packet.replace(b"\xdb\xdc", END).replace(b"\xdb\xdd", ESCAPE)
            self.serve(packet[1], packet[8:])
        return b""

    def send(self, packet):
        self.cable.tell_host(
            END + packet.replace(ESCAPE, b"\xdb\xdd").replace(END, b"\xdb\xdc") + END
        )

    def serve(self, command, body):
        value, result = 0, b""
        if command == SYNC:
            value = 0x20120707
        elif command == READ_REG:
            value = self.registers.get(*struct.unpack("<I", body), 0)
        elif command == WRITE_REG:
            address, word = struct.unpack_from("<II", body)
            if address == WATCHDOG.get(self.chip_id) and word & WATCHDOG_ON:
                self.stays = False
        elif command == READ_FLASH:
            start = struct.unpack_from("<I", body)[0]
            result = bytes(self.flash[start : start + 64]).ljust(64, b"\xff")
        elif command == SECURITY and self.chip_id:
            result = struct.pack("<12xII", self.chip_id, 0)
        elif command == ERASE:
            self.flash[:] = b"\xff" * len(self.flash)
        elif command == BEGIN:
            self.at, self.inflate = struct.unpack_from("<I", body, 12)[0], zlib.decompressobj()
        elif command == DATA:
            block = self.inflate.decompress(body[16:])
            self.flash[self.at : self.at + len(block)] = block
            self.at += len(block)
        elif command == MD5:
            start, size = struct.unpack_from("<II", body)
            result, self.verified = hashlib.md5(self.flash[start : start + size]).digest(), True
        for _ in range(8 if command == SYNC else 1):
            self.send(struct.pack("<BBHI", 1, command, len(result) + 2, value) + result + b"\0\0")
        if command == MEM_END:
            self.send(b"OHAI")

"""Just enough of an ESP32's serial loader for the real esptool to write its flash."""

import hashlib
import struct
import zlib

MEM_END, SYNC, READ_REG, BEGIN, DATA, MD5, SECURITY, ERASE = 6, 8, 10, 16, 17, 19, 20, 0xD0
END, ESCAPE = b"\xc0", b"\xdb"


class Loader:
    """A filter for a cable's `to_board`. Once the flash is verified, the board takes over."""

    def __init__(self, cable, chip_id):
        self.cable, self.chip_id = cable, chip_id
        self.flash = bytearray(b"old" * 50_000)
        self.pending, self.verified = b"", False

    def __call__(self, data):
        if self.verified and not self.pending and END not in data:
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
            value = 0x00F01D83 if body == struct.pack("<I", 0x40001000) else 0  # "I am an ESP32."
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

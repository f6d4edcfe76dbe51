"""The drivers that the examples use, with the calls of the real ones. Pictures go to the host."""

from binascii import b2a_base64, crc32

from framebuf import GS4_HMSB, MONO_HLSB, FrameBuffer

from . import host

_PART = 640  # Bytes of the buffer in one message. Only those that have changed are sent.


class _Display(FrameBuffer):
    def __init__(self, width: int, height: int, bits: int) -> None:
        self.width, self.height, self._bits = width, height, bits
        self._pixels = memoryview(bytearray((width * bits + 7) // 8 * height))
        self._sums: dict[int, int] = {}
        super().__init__(self._pixels, width, height, MONO_HLSB if bits == 1 else GS4_HMSB)

    def _send(self, palette: "list[int]") -> None:
        """`palette` has the red, green and blue of each value that a pixel can have."""
        for at in range(0, len(self._pixels), _PART):
            part = self._pixels[at : at + _PART]
            checksum = crc32(part)
            if self._sums.get(at) != checksum:
                self._sums[at] = checksum
                host.tell(at=at, bytes=b2a_base64(part).decode())
        host.tell(size=(self.width, self.height), bits=self._bits, palette=palette)


class SSD1306_I2C(_Display):
    """The OLED of micropython-lib's `ssd1306`."""

    def __init__(self, width: int, height: int, *wiring: object, **options: object) -> None:
        super().__init__(width, height, bits=1)

    def show(self) -> None:
        self._send([0, 0, 0] + [224, 240, 255])

    def contrast(self, contrast: int) -> None:
        pass

    def rotate(self, rotate: int) -> None:
        pass


SSD1306_SPI = SSD1306_I2C


class EPD(_Display):
    """The e-paper of micropython-nano-gui's `drivers.epaper.pico_epaper_29`."""

    def __init__(self, *wiring: object, landscape: bool = False, **pins: object) -> None:
        width, height = (296, 128) if landscape else (128, 296)
        super().__init__(width, height, bits=1)

    def show(self) -> None:
        self._send([232, 230, 220] + [24, 24, 24])

    def ready(self) -> bool:
        return True

    def wait_until_ready(self) -> None:
        pass

    set_partial = set_full = sleep = wait_until_ready


class ILI9341(_Display):
    """The colour display of micropython-nano-gui's `drivers.ili93xx.ili9341`."""

    lut = bytearray(32)  # Sixteen colours as they go down the wire: RGB565, the high byte first

    def __init__(
        self,
        spi: object,
        cs: object,
        dc: object,
        rst: object,
        height: int = 240,
        width: int = 320,
        **options: object,
    ) -> None:
        super().__init__(width, height, bits=4)

    @staticmethod
    def rgb(red: int, green: int, blue: int) -> int:
        """The value whose low byte goes down the wire first."""
        rgb565 = (red >> 3) << 11 | (green >> 2) << 5 | blue >> 3
        return int.from_bytes(rgb565.to_bytes(2, "big"), "little")

    def show(self) -> None:
        palette = []
        for at in range(0, len(self.lut), 2):
            rgb565 = int.from_bytes(self.lut[at : at + 2], "big")
            red, green, blue = rgb565 >> 11, rgb565 >> 5 & 63, rgb565 & 31
            palette += [red * 255 // 31, green * 255 // 63, blue * 255 // 31]
        self._send(palette)


class XPT2046:
    """The touch panel of micropython-touch's `touch.xpt2046`. It needs no calibration."""

    def __init__(self, *wiring: object, **options: object) -> None:
        self.col = self.row = 0
        host.has_inputs = True

    def init(self, *calibration: object) -> None:
        pass

    def poll(self) -> bool:
        point = host.touched()
        if point:
            self.col, self.row = point
        return point is not None

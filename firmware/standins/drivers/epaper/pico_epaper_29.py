"""micropython-nano-gui's driver for Waveshare's 2.9 inch e-paper."""

from framebuf import MONO_HLSB, FrameBuffer
from simulation.glass import INK, PAPER, Glass


class EPD(FrameBuffer):
    """Like the panel, it shows nothing new from `sleep` until `init`."""

    def __init__(self, *wiring: object, landscape: bool = False, **pins: object) -> None:
        self.width, self.height = (296, 128) if landscape else (128, 296)
        self._pixels = bytearray(self.width * self.height // 8)
        super().__init__(self._pixels, self.width, self.height, MONO_HLSB)
        self._glass, self._is_asleep = Glass(self.width, self.height), False

    @staticmethod
    def rgb(red: int, green: int, blue: int) -> int:
        return int(max(red, green, blue) > 127)

    def show(self) -> None:
        if not self._is_asleep:
            self._glass.show(self._pixels, "1 bit", (PAPER, INK))

    def init(self) -> None:
        self._is_asleep = False

    def sleep(self) -> None:
        self._is_asleep = True

    def ready(self) -> bool:
        return True

    def wait_until_ready(self) -> None:
        pass

    set_partial = set_full = wait_until_ready

MONO_HLSB: int
MONO_VLSB: int
GS4_HMSB: int
GS8: int
RGB565: int

class FrameBuffer:
    def __init__(
        self,
        buffer: bytearray | memoryview,
        width: int,
        height: int,
        format: int,
        stride: int = ...,
        /,
    ) -> None: ...
    def blit(
        self, source: FrameBuffer, x: int, y: int, key: int = ..., palette: FrameBuffer = ..., /
    ) -> None: ...
    def fill(self, colour: int, /) -> None: ...
    def fill_rect(self, x: int, y: int, width: int, height: int, colour: int, /) -> None: ...
    def line(self, x: int, y: int, to_x: int, to_y: int, colour: int, /) -> None: ...
    def pixel(self, x: int, y: int, colour: int = ..., /) -> int: ...
    def rect(self, x: int, y: int, width: int, height: int, colour: int, /) -> None: ...

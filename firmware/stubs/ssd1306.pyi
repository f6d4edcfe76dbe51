from framebuf import FrameBuffer
from machine import I2C

class SSD1306_I2C(FrameBuffer):
    width: int
    height: int
    def __init__(self, width: int, height: int, i2c: I2C, /) -> None: ...
    def show(self) -> None: ...

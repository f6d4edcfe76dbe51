"""rdagger's driver for a resistive panel, which lies turned and mirrored on a 320 by 240 screen."""

from simulation import host


class Touch:
    def __init__(self, spi: object, cs: object, *more: object, **options: object) -> None:
        host.add_touch()

    def raw_touch(self) -> "tuple[int, int] | None":
        point = host.touched()
        return (1900 - 7 * point[1], 200 + 5 * point[0]) if point else None

    def normalize(self, x: int, y: int) -> "tuple[int, int]":
        return (x - 100) * 240 // 1862, (y - 100) * 320 // 1800

    def get_touch(self) -> "tuple[int, int] | None":
        point = self.raw_touch()
        return self.normalize(*point) if point else None

"""micropython-touch's driver for a resistive panel. The stand-in needs no calibration."""

from simulation import host


class XPT2046:
    def __init__(self, *wiring: object, **options: object) -> None:
        self.col = self.row = 0
        host.add_touch()

    def init(self, *calibration: object) -> None:
        pass

    def poll(self) -> bool:
        point = host.touched()
        if point:
            self.col, self.row = point
        return point is not None

"""Installs MicroPython on an ESP32. esptool is under the GPL, so it runs as a subprocess."""

import contextlib
import re
import subprocess
from collections.abc import Callable
from pathlib import Path

from nanodoku_host.errors import BoardError, InputError
from nanodoku_host.install import images, scan
from nanodoku_host.install.boards import Board
from nanodoku_host.link import tools
from nanodoku_host.link.port import Port

_ESPRESSIF, _TINYUSB, _SERIAL_JTAG = "303A:", "303A:4001", "303A:1001"
_BY_HAND = "hold BOOT, press RESET and try again. The port's name may change: nanodoku boards"


def arguments(board: Board, port: str, image: Path) -> list[str]:
    # On the chip's own USB, the usual reset does not leave a loader that was entered with BOOT.
    after = ["--after", "watchdog-reset"] if _native().get(scan.name(port)) == _SERIAL_JTAG else []
    connection = ["--chip", board.chip, "--port", port, "--baud", "460800", *after]
    return [*connection, "write-flash", "--erase-all", hex(board.offset), str(image.resolve())]


def install(board: Board, port: str, image: Path, confirm: Callable[[str], None]) -> str:
    confirm(f"Erase the whole {board.title} at {port}, its files too, and install {image.name}?")
    others, loader = scan.devices() - {scan.name(port)}, port
    if _native().get(scan.name(port)) == _TINYUSB:  # The loader is another USB device.
        loader = scan.to_loader(
            port,
            lambda: min({d for d, u in _native().items() if u != _TINYUSB} - others, default=None),
            f"{port} did not come back as a loader. To enter it, {_BY_HAND}",
        )
    esptool, failed = tools.python("esptool"), f"esptool could not flash {loader}."
    ask = ["--chip", board.chip, "--port", loader, "--after", "no-reset", "--no-stub", "flash-id"]
    try:
        report = tools.output([*esptool, *ask], "esptool", 120)
    except BoardError as error:
        raise BoardError(f"{error}\n{failed} If it did not connect, {_BY_HAND}") from error
    _check_fit(board, report, image)
    command = [*esptool, *arguments(board, loader, image)]
    if subprocess.run(command, stdin=subprocess.DEVNULL).returncode:
        raise BoardError(f"{failed} If it did not connect, {_BY_HAND}")

    def booted() -> str | None:
        # On its own USB port, the chip returns as another device, maybe under another name.
        for device in port, *(_native().keys() - others):
            # The first boot makes the filesystem, and a Ctrl-C would leave that half done.
            with contextlib.suppress(BoardError), Port(device, scan.follow(device)).link() as link:
                if link.look(5) or link.channel.at_repl:
                    return device
        return None

    return scan.await_(
        booted, f"MicroPython has not started. Press RESET, then run: nanodoku deploy --port {port}"
    )


def _native() -> dict[str, str]:
    """The USB id of each port that is a chip's own."""
    return {port.device: port.usb for port in scan.attached() if port.usb.startswith(_ESPRESSIF)}


def _check_fit(board: Board, report: str, image: Path) -> None:
    """Refuse an image that would not start on the chip in esptool's report."""
    content = image.read_bytes()
    needs = 1 << (content[3] >> 4)  # Megabytes, from the header
    has = re.search(r"Detected flash size: (\d+)MB", report)
    if has and int(has[1]) < needs:
        fault, variant = f"has {has[1]} MB of flash, and {image.name} needs {needs} MB", "D2WD"
    elif "Single Core" in report and re.search(
        rb"Generic ESP32 module with ESP32(?!-UNI)", content
    ):
        fault, variant = f"has one core, and {image.name} needs two", "UNICORE"
    else:
        return
    cure = "a MicroPython built for it"
    if board.chip == "esp32" and board.image:
        cure = images.SITE + board.image.replace("-", f"-{variant}-", 1)
    raise InputError(
        f"this {board.title} {fault}. Nothing was erased, and RESET starts it again. "
        f"Get {cure} and name it with --image."
    )

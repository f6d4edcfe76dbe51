"""Installs MicroPython on an ESP32, through the serial loader in its ROM."""

import contextlib
import re
import tempfile
from pathlib import Path

from nanodoku_host.errors import BoardError, InputError
from nanodoku_host.install import esp_image, esptool, images, scan
from nanodoku_host.install.boards import Board
from nanodoku_host.link.port import Port

# USB ids of a chip's own port
_ESPRESSIF, _TINYUSB, _SERIAL_JTAG = "303A:", "303A:4001", "303A:1001"
_BY_HAND = "hold BOOT, press RESET and try again. The port's name may change: nanodoku boards"
_FOR_TWO_CORES = re.compile(rb"Generic ESP32 module with ESP32(?!-UNICORE)")  # In an image
_FILES_ADDRESS = 0x200000  # Where the stock images keep their filesystem


def arguments(board: Board, port: str, image: Path) -> list[str]:
    """For the esptool command that erases and writes."""
    connection = ["--chip", board.chip, "--port", port, "--baud", "460800"]
    if _own_ports().get(scan.name(port)) == _SERIAL_JTAG:
        # Here the usual reset does not leave a loader that was entered with BOOT.
        connection += ["--after", "watchdog-reset"]
    return [*connection, "write-flash", "--erase-all", hex(board.offset), str(image.resolve())]


def shows_files(board: Board, port: str) -> bool:
    """Whether the loader finds MicroPython's filesystem in the flash."""
    with tempfile.TemporaryDirectory(prefix="nanodoku-") as folder:
        start = Path(folder, "start.bin")
        try:
            _ask_loader(board, port, "read-flash", hex(_FILES_ADDRESS), "64", str(start))
        except BoardError:
            return False
        return b"littlefs" in start.read_bytes()


def install(board: Board, image: Path, port: str) -> str:
    """Gives the port on which MicroPython comes up."""
    other_ports = scan.devices() - {scan.name(port)}
    loader = _loader_port(port, other_ports)
    failed = f"esptool could not flash {loader}. If it did not connect, {_BY_HAND}"
    try:
        report = _ask_loader(board, loader, "flash-id")
    except BoardError as error:
        raise BoardError(f"{error}\n{failed}") from error
    _check_fit(board, report, image)
    if not esptool.succeeds(*arguments(board, loader, image)):
        raise BoardError(failed)

    def booted() -> str | None:
        # On its own USB port, the chip returns as another device, maybe under another name.
        for device in port, *(_own_ports().keys() - other_ports):
            # The first boot makes the filesystem, and a Ctrl-C would leave that half done.
            with contextlib.suppress(BoardError), Port(device, scan.follow(device)).link() as link:
                if link.look(5) or link.channel.at_repl:
                    return device
        return None

    return scan.wait_for(
        booted, f"MicroPython has not started. Press RESET, then run: nanodoku deploy --port {port}"
    )


def _ask_loader(board: Board, port: str, *command: str) -> str:
    """Run a command that changes nothing, and leave the chip in its loader."""
    connection = ["--chip", board.chip, "--port", port, "--after", "no-reset", "--no-stub"]
    return esptool.output(*connection, *command)


def _own_ports() -> dict[str, str]:
    """The USB id of each port that is a chip's own."""
    return {port.device: port.usb for port in scan.attached() if port.usb.startswith(_ESPRESSIF)}


def _loader_port(port: str, other_ports: set[str]) -> str:
    """esptool reaches the loader by itself, except under TinyUSB, where it is another device."""
    if _own_ports().get(scan.name(port)) != _TINYUSB:
        return port

    def new_loader() -> str | None:
        loaders = {device for device, usb in _own_ports().items() if usb != _TINYUSB}
        return min(loaders - other_ports, default=None)

    complaint = f"{port} did not come back as a loader. To enter it, {_BY_HAND}"
    return scan.to_loader(port, new_loader, complaint)


def _check_fit(board: Board, report: str, image: Path) -> None:
    """Refuse an image that would not start on the chip in esptool's report."""
    content = image.read_bytes()
    needs = esp_image.megabytes_needed(content)
    has = re.search(r"Detected flash size: (\d+)MB", report)
    if has and int(has[1]) < needs:
        fault, variant = f"has {has[1]} MB of flash, and {image.name} needs {needs} MB", "D2WD"
    elif "Single Core" in report and _FOR_TWO_CORES.search(content):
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

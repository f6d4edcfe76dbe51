"""Opens and closes serial ports without resetting the board, and explains what goes wrong."""

import contextlib
import errno
import os
import time

import serial
from serial.tools import list_ports
from serial.urlhandler import protocol_socket

from nanodoku_host.errors import BoardError

_BAUD = 115200
TICK = 0.02  # The longest that a read blocks, in seconds
_MOST_AT_ONCE = 4096  # Bytes
_CP210X = 0x10C4  # The USB vendor id


def open_serial(device: str) -> serial.Serial:
    try:
        line = serial.serial_for_url(device, _BAUD, timeout=TICK, exclusive=True, do_not_open=True)
        if not device.lower().startswith("rfc2217://"):  # That class has its own, and refuses ours.
            line.write_timeout = 5
        # Windows' CP210x driver would raise the two lines at different times, which is a reset.
        staggered = _is_cp210x_on_windows(device)
        low = _lines_stay_low()
        line.dtr = line.rts = not (low or staggered)
        line.open()
        if staggered and not low:
            line.dtr = True
            line.rts = True
    except Exception as error:  # pyserial lets termios.error, ValueError and others through.
        raise BoardError(_explain(device, error)) from error
    return line


def _is_cp210x_on_windows(device: str) -> bool:
    if os.name != "nt" or "://" in device:
        return False
    ports = list_ports.comports()
    return any(port.device == device.upper() and port.vid == _CP210X for port in ports)


def _lines_stay_low() -> bool:
    return os.environ.get("NANODOKU_LINES") == "low"


def exists(device: str) -> bool:
    """Whether there is such a port. One that is there but does not open is an error."""
    try:
        close_serial(open_serial(device))
    except BoardError as error:
        if str(error).startswith("there is no port"):
            return False
        raise
    return True


def pulse_reset(line: serial.Serial) -> None:
    """Reset an ESP32 that has the usual circuit, or is on USB-Serial/JTAG."""
    with contextlib.suppress(OSError):  # The port may have no such lines.
        for rts in True, False:
            line.rts = rts
            line.dtr = False  # Windows sends RTS only along with DTR.
            time.sleep(0.1)
        line.dtr = line.rts = not _lines_stay_low()


def close_serial(line: serial.Serial) -> None:
    with contextlib.suppress(Exception):  # The port may be gone, or have no such lines.
        line.reset_output_buffer()  # Or closing waits for a board that is not reading.
        line.rts = False  # RTS without DTR resets an ESP32, so it drops first.
        line.dtr = False
    with contextlib.suppress(OSError):
        line.close()


def read_some(line: serial.Serial) -> bytes:
    """Whatever has arrived, after waiting a tick at most."""
    data = line.read(line.in_waiting or 1)
    if isinstance(line, protocol_socket.Serial):  # Its in_waiting is never more than 1.
        line.timeout = 0
        if data and line.in_waiting:
            data += line.read(_MOST_AT_ONCE)
        line.timeout = TICK
    while data and len(data) < _MOST_AT_ONCE and (waiting := line.in_waiting):
        data += line.read(waiting)
    return data


def _explain(device: str, error: Exception) -> str:
    # On Windows the cause is only in the text, and a busy port counts as access denied.
    code, text = getattr(error, "errno", None), str(error)
    if code == errno.ENOENT or "FileNotFoundError" in text:
        return f"there is no port {device}. Check the cable, and list ports with: nanodoku boards"
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in text:
        return f"{device} is busy. Close the program that has it open, such as Thonny or mpremote."
    if code in (errno.EACCES, errno.EPERM):
        return (
            f"no permission to open {device}. Join its group (dialout, or uucp on Arch) and log "
            "in again: sudo usermod -aG dialout $USER"
        )
    if code == errno.EISDIR or "Could not configure port" in text:
        return f"{device} is not a serial port. List ports with: nanodoku boards"
    return f"cannot open {device}: {error}"

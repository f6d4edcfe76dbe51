"""The host's side of docs/protocol.md: it gets each request answered by one board.

A board answers in order, so a reply proves that every earlier request still open was lost. Each
try has a new id, so a late reply cannot be taken for another's. When the link is in doubt it sends
a hello as a probe, whose reply settles all that went before. If that fails too, it restarts the
console through the REPL.
"""

import json
import re
import secrets
import threading
import time
import zlib
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from nanodoku_host.connect import scan
from nanodoku_host.errors import BoardError, InputError
from nanodoku_host.link import wire

PROTOCOL = 1
PATIENCE = 3.0  # Seconds without a sign of life before a board counts as stuck
RETURN_WITHIN = 10.0  # Seconds for a port that has vanished to come back
_TRIES = 12  # For one request
_RECOVERIES = 4  # Restarts and reopenings with no answer in between
_WINDOW = 259  # Unanswered bytes that an ESP32 can hold
_LONGEST_REQUEST = 250 - len("@99999  *12345678")
_LONGEST_LINE = 1 << 16
_PROBE = len("\r@99999 hello *12345678\r")
_PROMPT = b">>> "
_FRAME_START = re.compile(rb"([+=])(\d{1,5}) (?=\{)")

Reply = dict[str, Any]


@dataclass(eq=False)
class Request:
    text: str
    reply: Reply | None = None
    tries: int = 0

    def __post_init__(self) -> None:
        if not re.fullmatch(f"[ -~]{{1,{_LONGEST_REQUEST}}}", self.text):
            raise InputError(
                f"a board takes 1 to {_LONGEST_REQUEST} ASCII characters, not {self.text[:300]!r}"
            )


@dataclass
class _Sent:
    id: int
    size: int
    request: Request | None  # None for a probe
    parts: dict[int, Reply] = field(default_factory=dict)


def seal(text: bytes) -> bytes:
    return b"%s *%08x" % (text, zlib.crc32(text))


def unseal(line: bytes) -> tuple[bool, int, Reply] | None:
    """The frame that ends a line, if it is whole: is it a final reply, its id, its content."""
    for start in _FRAME_START.finditer(line):
        if seal(line[start.start() : -10]) == line[start.start() :]:
            try:
                return start[1] == b"=", int(start[2]), json.loads(line[start.end() : -10])
            except ValueError:
                return None
    return None


class Link:
    def __init__(self, name: str, device: str, patience: float | None = None) -> None:
        self.name = name
        self.hello: Reply = {}
        self.at_repl = False
        self.closing = threading.Event()  # Another thread sets this to end any wait.
        self.requests: list[Request] = []  # Taken on, and not answered yet
        self._device = device
        self._usb = scan.describe(device)
        self._patience = patience or PATIENCE
        self._line = wire.open_serial(device)
        self._sent: deque[_Sent] = deque()
        self._id = secrets.randbelow(99999)  # Unlike the ids in an earlier run's stale output
        self._tail = b""  # The unfinished line
        self._crash = ""  # The last exception that the board printed
        self._noise = self._greeted = self._rebooted = False
        self._alive = self._active = time.monotonic()  # The last frame; the last byte either way
        self._recoveries = 0

    def __enter__(self) -> "Link":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        wire.close_serial(self._line)

    def synchronise(self) -> None:
        """Get the console to answer, whatever state the board is in."""
        try:
            if not self._greet(self._patience / 2):
                self._restart()
        except OSError as error:
            self._recover(error)

    def look(self, seconds: float | None = None) -> bool:
        """Whether the console answers as things stand. It interrupts no program."""
        try:
            if not self._greet(seconds or self._patience / 2) and self.at_repl:
                self._line.write(b"\r\r")  # The REPL has taken the hello for a decorator.
            return self._greeted
        except OSError as error:
            raise BoardError(f"lost {self.name}: {error}") from error

    def interrupt(self) -> None:
        """Stop whatever runs, and leave the board at the REPL."""
        try:
            if not any(self._reach_prompt() for _ in range(10)):
                raise self._no_answer()
        except OSError as error:
            raise BoardError(f"lost {self.name}: {error}") from error

    def ask(self, text: str) -> Reply:
        request = Request(text)
        self.requests.append(request)
        while request.reply is None:
            self.work()
        return request.reply

    def work(self) -> None:
        """Move `requests` along for a tick at most, unless the link needs mending."""
        try:
            self._send_requests()
            self._listen()
            if (
                self.at_repl
                or time.monotonic() - self._alive > self._patience * 2**self._recoveries
            ):
                self._recover(None)
            elif self.requests:
                self._probe_if_in_doubt()
        except OSError as error:
            self._recover(error)

    def _room(self) -> int:
        return _WINDOW - sum(sent.size for sent in self._sent)

    def _send(self, request: Request | None) -> None:
        self._id = self._id % 99999 + 1
        line = seal(f"@{self._id} {request.text if request else 'hello'}".encode()) + b"\r"
        if request is None:
            line = b"\r" + line  # Ends any half line that the board holds
        self._sent.append(_Sent(self._id, len(line), request))
        self._active = time.monotonic()
        self._line.write(line)

    def _send_requests(self) -> None:
        under_way = [sent.request for sent in self._sent if sent.request]
        for request in self.requests:
            if request in under_way:
                continue
            size = len(request.text) + 250 - _LONGEST_REQUEST + 1
            if self._sent and size + 2 * _PROBE > self._room():
                if not under_way and time.monotonic() - self._active > self._patience / 6:
                    self._sent.clear()  # Only lost probes are in the way.
                    self._alive = time.monotonic()
                return
            if request.tries == _TRIES:
                raise BoardError(
                    f"{self.name} lost the same request {_TRIES} times. Check the cable and the "
                    f"board's power.{self._crash}"
                )
            if not under_way:
                self._alive = time.monotonic()
            request.tries += 1
            under_way.append(request)
            self._send(request)

    def _probe_if_in_doubt(self) -> None:
        probes = sum(sent.request is None for sent in self._sent)
        wait = self._patience / (100 if self._noise else 6) * (probes + 1)
        if time.monotonic() - self._active > wait and self._room() >= _PROBE:
            self._noise = False
            self._send(None)

    def _listen(self) -> bool:
        """Take in what has arrived, and say whether anything had."""
        if self.closing.is_set():
            raise BoardError(f"{self.name} was closed")
        data = wire.read_some(self._line)
        if data:
            self._active = time.monotonic()
            *lines, tail = re.split(rb"[\r\n]", self._tail + data)
            self._tail = tail[-_LONGEST_LINE:]
            for line in filter(None, lines):
                if frame := unseal(line):
                    self._accept(*frame)
                else:
                    self._overhear(line)
            self.at_repl |= self._tail.endswith(_PROMPT)
        return bool(data)

    def _overhear(self, line: bytes) -> None:
        self._noise = True
        self.at_repl |= _PROMPT in line
        if b"soft reboot" in line:
            self._rebooted, self.at_repl, self._crash = True, False, ""
        elif re.match(rb"(?!Syntax)\w+Error: ", line):
            self._crash = f"\nThe board said: {line[:200].decode(errors='replace')}"

    def _accept(self, final: bool, id: int, content: Reply) -> None:
        if all(sent.id != id for sent in self._sent):
            self._noise = True  # Stale output, or the board's word that a request was damaged
            return
        while self._sent[0].id != id:
            self._sent.popleft()
        sent = self._sent[0]
        self._alive, self._noise, self.at_repl = time.monotonic(), False, False
        if not final:
            if "part" in content:
                sent.parts[content["part"]] = content
            return
        self._sent.popleft()
        if sent.request is None:
            self._check_hello(content)
        elif len(sent.parts) == content.get("parts", 0):
            if "parts" in content:
                content["parts"] = [sent.parts[number] for number in sorted(sent.parts)]
            self.requests.remove(sent.request)
            sent.request.reply = content
            self._recoveries = 0

    def _check_hello(self, hello: Reply) -> None:
        if hello.get("protocol") != PROTOCOL:
            raise BoardError(
                f"{self.name} speaks protocol {hello.get('protocol')}, and this tool {PROTOCOL}. "
                f"Put the matching firmware on it with: nanodoku deploy --port {self.name}"
            )
        self.hello, self._greeted = hello, True

    def _wait(self, done: Callable[[bool], bool], seconds: float) -> bool:
        """Listen until `done`, which is told whether the board is still talking."""
        deadline = time.monotonic() + seconds
        while not done(self._listen()):
            if time.monotonic() > deadline:
                return False
        return True

    def _greet(self, seconds: float) -> bool:
        def settled(talking: bool) -> bool:
            if not (self._greeted or self.at_repl):
                self._probe_if_in_doubt()
            return self._greeted or self.at_repl

        self._sent.clear()
        self._greeted = False
        self._send(None)
        self._wait(settled, seconds)
        return self._greeted

    def _reach_prompt(self) -> bool:
        self._sent.clear()
        self._tail = b""
        self._line.write(b"\x03\x02")  # Interrupt, and leave the raw REPL
        return self._wait(
            lambda talking: not talking and self._tail.endswith(_PROMPT), self._patience / 6
        )

    def _reboot(self) -> bool:
        self._rebooted = False
        if self._reach_prompt():
            self._line.write(b"\x04")
            self._wait(lambda _: self._rebooted, self._patience / 6)
        return self._rebooted

    def _restart(self) -> None:
        for _ in range(3):
            rebooted = any(self._reboot() for _ in range(6))
            if self._greet(self._patience * (3 if rebooted else 1)):
                return
            if not self.at_repl:
                break
        if self.hello:
            raise BoardError(f"{self.name} stopped answering. Reset it.{self._crash}")
        if rebooted or self.at_repl:
            raise BoardError(
                f"{self.name} runs MicroPython but not nanodoku. Install it with: "
                f"nanodoku deploy --port {self.name}{self._crash}"
            )
        raise self._no_answer()

    def _no_answer(self) -> BoardError:
        return BoardError(
            f"{self.name} does not answer. Reset the board, or if it has no MicroPython yet, "
            "install that with: nanodoku flash"
        )

    def _recover(self, port_error: OSError | None) -> None:
        while self._recoveries < _RECOVERIES:
            self._recoveries += 1
            try:
                if port_error:
                    self._reopen()
                if not (port_error and self._greet(self._patience)):
                    self._restart()
                return
            except OSError as error:
                port_error = error
        cause = port_error or "it keeps stopping without an answer"
        raise BoardError(f"gave up on {self.name}: {cause}{self._crash}")

    def _reopen(self) -> None:
        wire.close_serial(self._line)
        self._tail, self.at_repl = b"", False
        deadline = time.monotonic() + RETURN_WITHIN
        while not self.closing.wait(0.1) and time.monotonic() < deadline:
            try:
                self._line = wire.open_serial(self._present_device())
                return
            except BoardError:
                continue
        raise BoardError(f"{self.name} went away and did not come back. Check the cable.")

    def _present_device(self) -> str:
        """A USB board may return under another name, and another device may take its old one."""
        if self._usb is None:
            return self._device
        for port in scan.attached():
            same_kind = (port.usb, port.serial_number) == (self._usb.usb, self._usb.serial_number)
            if same_kind and (port.certain or port.device == self._usb.device):
                return port.device
        raise BoardError(f"{self.name} is not attached")

"""The host's side of docs/protocol.md: it gets each request answered by one board.

When the link is in doubt it sends a hello as a probe, whose reply settles all that went before. If
that fails too, it restarts the console through the REPL.
"""

import time
from collections.abc import Callable

from nanodoku_host.errors import BoardError
from nanodoku_host.link import wire
from nanodoku_host.link.channel import Channel
from nanodoku_host.link.frames import ENVELOPE, PROBE, Ledger, Reply, Request

__all__ = ["Link", "Reply", "Request"]

PROTOCOL = 1
PATIENCE = 3.0  # Seconds without a sign of life before a board counts as stuck
_TRIES = 12  # For one request
_RECOVERIES = 4  # Restarts and reopenings with no answer in between


class Link:
    def __init__(self, name: str, locate: Callable[[], str], patience: float | None = None) -> None:
        self.name, self.patience = name, patience or PATIENCE
        self.hello: Reply = {}
        self.requests: list[Request] = []  # Taken on, and not answered yet
        self.channel = Channel(name, locate, self._accept)
        self.closing = self.channel.closing
        self._sent = Ledger()
        self._alive = time.monotonic()  # The last frame
        self._greeted, self._recoveries = False, 0

    def __enter__(self) -> "Link":
        return self

    def __exit__(self, *_: object) -> None:
        wire.close_serial(self.channel.line)

    def synchronise(self) -> None:
        """Get the console to answer, whatever state the board is in."""
        try:
            if not self._greet(self.patience / 2):
                self._restart()
        except OSError as error:
            self._recover(error)

    def look(self, seconds: float | None = None) -> bool:
        """Whether the console answers as things stand. It interrupts no program."""
        try:
            if not self._greet(seconds or self.patience / 2) and self.channel.at_repl:
                self.channel.write(b"\r\r")  # The REPL has taken the hello for a decorator.
            return self._greeted
        except OSError as error:
            raise BoardError(f"lost {self.name}: {error}") from error

    def interrupt(self) -> None:
        """Stop whatever runs, and leave the board at the REPL."""
        for tries in range(10):
            try:
                if tries >= 6:  # Not at once, since a first boot must make its filesystem in peace.
                    self.channel.pester(self.patience / 2)
                if self.channel.reach_prompt(self.patience / 6):
                    return
            except OSError:
                self.channel.reopen()
        raise self._no_answer()

    def ask(self, text: str) -> Reply:
        self.requests.append(request := Request(text))
        while request.reply is None:
            self.work()
        return request.reply

    def work(self) -> None:
        """Move `requests` along for a tick at most, unless the link needs mending."""
        try:
            self._send_requests()
            self.channel.listen()
            silence = time.monotonic() - self._alive
            if self.channel.at_repl or silence > self.patience * 2**self._recoveries:
                self._recover(None)
            elif self.requests:
                self._probe_if_in_doubt()
        except OSError as error:
            self._recover(error)

    def _send_requests(self) -> None:
        for request in self.requests:
            under_way = [sent.request for sent in self._sent if sent.request]
            if request in under_way:
                continue
            if self._sent and len(request.text) + ENVELOPE + 2 * PROBE > self._sent.room():
                if not under_way and time.monotonic() - self.channel.active > self.patience / 6:
                    self._sent.clear()  # Only lost probes are in the way.
                    self._alive = time.monotonic()
                return
            if request.tries == _TRIES:
                raise BoardError(
                    f"{self.name} lost the same request {_TRIES} times. Check the cable and the "
                    f"board's power.{self.channel.crash}"
                )
            if not under_way:
                self._alive = time.monotonic()
            request.tries += 1
            self.channel.write(self._sent.enter(request))

    def _probe_if_in_doubt(self) -> None:
        probes = sum(sent.request is None for sent in self._sent)
        wait = self.patience / (100 if self.channel.noise else 6) * (probes + 1)
        if time.monotonic() - self.channel.active > wait and self._sent.room() >= PROBE:
            self.channel.noise = False
            self.channel.write(self._sent.enter(None))

    def _accept(self, final: bool, id: int, content: Reply) -> None:
        sent = self._sent.reach(id)
        self.channel.noise = sent is None  # Stale output, or word that a request was damaged
        if sent is None:
            return
        self._alive, self.channel.at_repl = time.monotonic(), False
        if not final:
            if "part" in content:
                sent.parts[content["part"]] = content
            return
        self._sent.popleft()
        if sent.request is None:
            if content.get("protocol") != PROTOCOL:
                raise BoardError(
                    f"{self.name} speaks protocol {content.get('protocol')}, and this tool "
                    f"{PROTOCOL}. To match them: nanodoku deploy --port {self.name}"
                )
            self.hello, self._greeted = content, True
        elif len(sent.parts) == content.get("parts", 0):
            if "parts" in content:
                content["parts"] = [sent.parts[number] for number in sorted(sent.parts)]
            self.requests.remove(sent.request)
            sent.request.reply, self._recoveries = content, 0

    def _greet(self, seconds: float) -> bool:
        def settled(talking: bool) -> bool:
            if not (done := self._greeted or self.channel.at_repl):
                self._probe_if_in_doubt()
            return done

        self._sent.clear()
        self._greeted = False
        self.channel.write(self._sent.enter(None))
        self.channel.wait(settled, seconds)
        return self._greeted

    def _restart(self) -> None:
        for _ in range(3):
            self._sent.clear()
            rebooted = any(self.channel.reboot(self.patience / 6) for _ in range(6))
            if self._greet(self.patience * (3 if rebooted else 1)):
                return
            if not self.channel.at_repl:
                break
        if self.hello:
            raise BoardError(f"{self.name} stopped answering. Reset it.{self.channel.crash}")
        if rebooted or self.channel.at_repl:
            raise BoardError(
                f"{self.name} runs MicroPython but not nanodoku. Install it with: "
                f"nanodoku deploy --port {self.name}{self.channel.crash}"
            )
        raise self._no_answer()

    def _no_answer(self) -> BoardError:
        if "Guru Meditation" in self.channel.crash:
            return BoardError(
                f"{self.name} keeps crashing. If nanodoku is the cause, this mends it: "
                f"nanodoku deploy --port {self.name}{self.channel.crash}"
            )
        return BoardError(
            f"{self.name} does not answer. Reset the board, or if it has no MicroPython yet, "
            "install that with: nanodoku flash"
        )

    def _recover(self, port_error: OSError | None) -> None:
        while self._recoveries < _RECOVERIES:
            self._recoveries += 1
            try:
                if port_error:
                    self.channel.reopen()
                if not (port_error and self._greet(self.patience)):
                    self._restart()
                return
            except OSError as error:
                port_error = error
        cause = port_error or "it keeps stopping without an answer"
        raise BoardError(f"gave up on {self.name}: {cause}{self.channel.crash}")

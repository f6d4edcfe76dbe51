"""The host's side of docs/protocol.md: it gets each request answered by one board.

When the link is in doubt it sends a hello as a probe, whose reply settles all that went before. If
that fails too, it restarts the console through the REPL. Every wait is a share of its patience.
"""

import time
from collections.abc import Callable

from nanodoku_host.errors import BoardError
from nanodoku_host.link import wire
from nanodoku_host.link.channel import Channel
from nanodoku_host.link.frames import ENVELOPE, PROBE, Frame, Ledger, Reply, Request, Sent

__all__ = ["Link", "Reply", "Request"]

PROTOCOL = 1
PATIENCE = 3.0  # Seconds without a sign of life before a board counts as stuck
_TRIES = 12  # For one request
_TRIES_TOGETHER = 2  # After these its members go one by one, as noise spares short lines
_RECOVERIES = 4  # Restarts and reopenings with no answer in between
_START_CONSOLE = b"from nanodoku.console import run; run()"


class Link:
    """Without `break_in`, it interrupts no program but our console, and never resets the board."""

    def __init__(self, name: str, locate: Callable[[], str], patience: float | None = None) -> None:
        self.name = name
        self.patience = patience or PATIENCE
        self.break_in = True
        self.hello: Reply = {}
        self.requests: list[Request] = []  # Taken on, and not answered yet
        self.channel = Channel(name, locate, self._accept)
        self.closing = self.channel.closing
        self._sent = Ledger()
        self._alive = time.monotonic()  # The last frame
        self._greeted = False
        self._recoveries = 0

    def __enter__(self) -> "Link":
        return self

    def __exit__(self, *_: object) -> None:
        wire.close_serial(self.channel.line)

    def synchronise(self) -> None:
        """Get the console to answer, whatever state the board is in."""
        try:
            self._reach_console(self.patience / 2)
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
                self._send_requests()  # A reply may have made room, and the board be waiting.
                self._probe_if_in_doubt()
        except OSError as error:
            self._recover(error)

    def _send_requests(self) -> None:
        in_pieces = [request for request in self.requests if request.in_pieces]
        for request in self.requests:
            under_way = self._sent.requests()
            if request in under_way or request in in_pieces[1:]:  # A board holds one at a time.
                continue
            room_needed = len(request.next_line()) + ENVELOPE + 2 * PROBE
            if self._sent and room_needed > self._sent.room():
                if not under_way and time.monotonic() - self.channel.active > self.patience / 6:
                    self._sent.clear()  # Only lost probes are in the way.
                    self._alive = time.monotonic()
                return
            if request.members and request.tries == _TRIES_TOGETHER:
                self.requests.remove(request)
                self.requests += request.members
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
        first_wait = self.patience / 100 if self.channel.noise else self.patience / 6
        wait = first_wait * (self._sent.probes() + 1)
        if time.monotonic() - self.channel.active > wait and self._sent.room() >= PROBE:
            self.channel.noise = False
            self.channel.write(self._sent.enter(None))

    def _accept(self, frame: Frame) -> None:
        sent = self._sent.reach(frame.id)
        self.channel.noise = sent is None  # Stale output, or word that a request was damaged
        if sent is None:
            return
        self._alive = time.monotonic()
        self.channel.at_repl = False
        if frame.final:
            self._sent.popleft()
            self._accept_reply(sent, frame.content)
        elif "part" in frame.content:
            sent.parts[frame.content["part"]] = frame.content

    def _accept_reply(self, sent: Sent, reply: Reply) -> None:
        request = sent.request
        if request is None:
            if reply.get("protocol") != PROTOCOL:
                raise BoardError(
                    f"{self.name} speaks protocol {reply.get('protocol')}, and this tool "
                    f"{PROTOCOL}. To match them: nanodoku deploy --port {self.name}"
                )
            self.hello, self._greeted = reply, True
        elif request.in_pieces and "held" in reply:
            if reply["held"] > request.held:  # Otherwise the board has lost the pieces so far.
                request.tries -= 1
            request.held = reply["held"]
        elif request.in_pieces and not request.held:
            raise BoardError(
                f"the nanodoku on {self.name} is too old for a puzzle this long. "
                f"Upgrade it with: nanodoku deploy --port {self.name}"
            )
        elif len(sent.parts) == reply.get("parts", 0):  # Otherwise the request goes again.
            if "parts" in reply:
                reply["parts"] = [sent.parts[number] for number in sorted(sent.parts)]
            self.requests.remove(request)
            self.requests += request.settle(reply)
            self._recoveries = 0

    def _reach_console(self, seconds: float) -> None:
        """Greet it, and start it if it does not answer within so long."""
        # A program that never reads would keep our greetings, and a full buffer hides Ctrl-C.
        worth_greeting = self.break_in or any(self.channel.knock(seconds / 2) for _ in range(4))
        if not (worth_greeting and self._greet(seconds)):
            self._start_console()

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

    def _start_console(self) -> None:
        for _ in range(3):
            self._sent.clear()
            started = self._reboot() if self.break_in else self._start_at_prompt()
            if self._greet(3 * self.patience if started else self.patience):
                return
            if not self.channel.at_repl:
                break
        if self.hello:
            raise BoardError(f"{self.name} stopped answering. Reset it.{self.channel.crash}")
        if started or self.channel.at_repl:
            raise BoardError(
                f"{self.name} runs MicroPython but not nanodoku. Install it with: "
                f"nanodoku deploy --port {self.name}{self.channel.crash}"
            )
        raise self._no_answer()

    def _reboot(self) -> bool:
        return any(self.channel.reboot(self.patience / 6) for _ in range(6))

    def _start_at_prompt(self) -> bool:
        """With no reset, since that would start whatever main.py holds."""
        channel, seconds = self.channel, self.patience / 6
        if channel.heard_console:
            if not any(channel.reach_prompt(seconds) for _ in range(6)):
                return False
        else:
            said = f"It said {channel.last_line!r}" if channel.last_line else "It said nothing"
            if channel.at_repl:
                channel.write(b"\r\r")  # The REPL has taken the hello for a decorator.
                channel.wait(lambda _: False, seconds)
            if not any(channel.find_prompt(seconds) for _ in range(2)):
                raise BoardError(
                    f"{self.name} is running another program, which was left alone. {said}.\n"
                    f"To stop it and use that board: --port {self.name}\n"
                    "To work without a board: --port virtual"
                )
        channel.run_at_prompt(_START_CONSOLE)
        return True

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
                    self._reach_console(self.patience)
                else:
                    self._start_console()
                return
            except OSError as error:
                port_error = error
        cause = port_error or "it keeps stopping without an answer"
        raise BoardError(f"gave up on {self.name}: {cause}{self.channel.crash}")

"""A simulated gadget in the browser: one static page, served to this computer alone.

The page follows /events, where each event is the gadget's whole state, and posts to /key.
"""

import base64
import contextlib
import io
import json
import os
import re
import sys
import threading
import webbrowser
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any

from PIL import Image

from nanodoku_host.connect import gadget
from nanodoku_host.connect.gadget.person import Person
from nanodoku_host.connect.gadget.script import read_key
from nanodoku_host.connect.program import Board
from nanodoku_host.errors import BoardError
from nanodoku_host.terminal import say

_PAGE = Path(__file__).with_name("browser.html")
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")  # At any port, which a tunnel may change
_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; "
    "connect-src 'self'; frame-ancestors 'none'"
)
_LONGEST_KEY = 32  # Bytes
_ON, _OFF = "power-on", "power-off"
_BACKSPACE = "\x7f"


def has_desktop() -> bool:
    if os.environ.get("SSH_CONNECTION") or os.environ.get("SSH_TTY"):
        return False
    return sys.platform == "darwin" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


class Browser(Person):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.state: dict[str, Any] = {"title": title, "on": True, "ended": False, "buttons": {}}
        self.changed = threading.Condition()

    def play(self, board: Board) -> int:
        with _Server(self) as server, ThreadPoolExecutor() as threads:
            address = f"http://127.0.0.1:{server.server_address[1]}/"
            threads.submit(server.serve_forever, 0.1)
            playing = threads.submit(self._run, board)
            try:
                with contextlib.suppress(KeyboardInterrupt):
                    say(f"The gadget is at {address}  Ctrl-C ends it.")
                    if has_desktop():  # Some browsers do not return until they are closed.
                        threading.Thread(None, webbrowser.open, args=[address], daemon=True).start()
                    playing.exception()
                self.is_stopping = True
                self._update()
                playing.exception()  # It may yet draw, as it saves its work.
            finally:
                self.is_stopping = True
                self._update(ended=True)
                server.shutdown()
        return playing.result()

    def _run(self, board: Board) -> int:
        while True:
            with self.changed:
                self.changed.wait_for(lambda: self.state["on"] or self.is_stopping)
            if self.is_stopping:
                return 0
            self.keys.clear()
            try:
                if (status := gadget.switch_on(board, self)) is not None:
                    return status
            except BoardError:
                if self.state["on"]:  # Or else it was stuck, and has been switched off.
                    raise

    def see(self, picture: Image.Image) -> None:
        super().see(picture)
        png = io.BytesIO()
        picture.save(png, "PNG", compress_level=1)
        self._update(picture=base64.b64encode(png.getvalue()).decode(), buttons=self.buttons)

    def next_key(self, resting: bool) -> gadget.Key | None:
        if self.buttons != self.state["buttons"]:
            self._update(buttons=self.buttons)
        return super().next_key(resting)

    def has_patience(self, silent_seconds: int) -> bool:
        return self.state["on"] and super().has_patience(silent_seconds)

    def obey(self, word: str) -> bool:
        """Whether the page's word is a key."""
        if word in (_ON, _OFF):
            if word == _OFF:
                self.keys.appendleft(gadget.RESET)
            self._update(on=word == _ON)
        elif word in (gadget.RELEASE, _BACKSPACE) or word.removeprefix(gadget.HOLD) in self.buttons:
            self.press(word)
        elif key := read_key(word):
            self.press(key)
        else:
            return False
        return True

    def _update(self, **news: object) -> None:
        with self.changed:
            self.state = self.state | news
            self.changed.notify_all()


class _Server(ThreadingTCPServer):
    """http.server's own would look its address up in the DNS, which can take half a minute."""

    daemon_threads = True

    def __init__(self, browser: Browser) -> None:
        super().__init__(("127.0.0.1", 0), _Request)
        self.browser = browser


class _Request(BaseHTTPRequestHandler):
    server: _Server

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # The page has been closed.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass

    def parse_request(self) -> bool:
        """Another site may send requests here, or point a name of its own at this address."""
        if not super().parse_request():
            return False
        host = self.headers.get("Host", "")
        own = f"http://{host}"
        if _LOOPBACK.fullmatch(host) and self.headers.get("Origin", own) == own:
            return True
        self.send_error(HTTPStatus.FORBIDDEN)
        return False

    def do_GET(self) -> None:
        if self.path == "/":
            self._start("text/html; charset=utf-8")
            self.wfile.write(_PAGE.read_bytes())
        elif self.path == "/events":
            self._start("text/event-stream")
            self._follow(self.server.browser)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if self.path != "/key":
            self.send_error(HTTPStatus.NOT_FOUND)
        elif not length.isdecimal() or int(length) > _LONGEST_KEY:
            self.send_error(HTTPStatus.BAD_REQUEST)
        elif self.server.browser.obey(self.rfile.read(int(length)).decode(errors="replace")):
            self._start("text/plain")
        else:
            self.send_error(HTTPStatus.BAD_REQUEST)

    def _start(self, kind: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Security-Policy", _POLICY)
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()

    def _follow(self, browser: Browser) -> None:
        sent: dict[str, Any] = {"ended": False}
        while not sent["ended"]:
            with browser.changed:
                while browser.state is sent:
                    browser.changed.wait()
                sent = browser.state
            self.wfile.write(f"data: {json.dumps(sent)}\n\n".encode())

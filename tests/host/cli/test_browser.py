"""`nanodoku run --web`, in a real browser."""

import contextlib
import http.client
import io
import os
import re
import shutil
import signal
import subprocess
import threading

import pytest
from PIL import Image

from nanodoku import Game
from nanodoku_host.connect.gadget import browser
from nanodoku_host.link import tools
from samples import SOLUTION

BLANKS = (39, 40, 41)  # The cursor starts in the second.
PROGRAM = """
from machine import Pin
from nanodoku.app import App, Buttons, Panel, Touch
pins = [Pin(gpio, Pin.IN, Pin.PULL_UP) for gpio in range(4)]
buttons = Buttons(pins[0], pins[1], a=pins[2], b=pins[3], labels="X <b> A B")
app = App(Panel(320, 240, lambda *rectangle: None), buttons, Touch(lambda: None))
step, game, told = app.step, None, None
def telling():
    global game, told
    game = app.game or game
    if game and game.digits != told:
        told = game.digits
        print(told)
    return step()
app.step = telling
print("on")
app.run()
"""


@contextlib.contextmanager
def served(folder, *words):
    """The process and its port. It has no desktop, so it opens no browser of its own."""
    command = [*tools.python("nanodoku_host.cli"), "run", *words, "--web"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A job in the background inherits an ignored Ctrl-C.
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    over_ssh = os.environ | {"SSH_TTY": "/dev/null"}
    with subprocess.Popen(command, cwd=folder, env=over_ssh, **options) as process:
        watchdog = threading.Timer(120, process.terminate)  # So that no readline waits for ever
        watchdog.start()
        try:
            yield process, int(re.search(r"http://127.0.0.1:(\d+)/", process.stderr.readline())[1])
        finally:
            watchdog.cancel()
            process.terminate()


@pytest.fixture
def page():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("no chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium).new_page()


def test_a_game_is_played_by_buttons_keys_and_touch_through_a_power_cut(tmp_path, page):
    puzzle = "".join("." if cell in BLANKS else digit for cell, digit in enumerate(SOLUTION))
    (tmp_path / "flash").mkdir()
    Game(puzzle).save_file(str(tmp_path / "flash" / "sudoku.sav"))
    (tmp_path / "p.py").write_text(PROGRAM)
    asked, faults = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))

    with served(tmp_path, "p.py", "--files", "flash", "--screenshot", "s.png") as (process, port):

        def filled():
            digits = process.stdout.readline().strip()
            assert all(digit in (".", right) for digit, right in zip(digits, SOLUTION, strict=True))
            return [cell for cell in BLANKS if digits[cell] != "."]

        def button(name):
            return page.get_by_role("button", name=name, exact=True)

        page.goto(f"http://127.0.0.1:{port}/")
        button("a").click()  # Continue
        assert process.stdout.readline() == "on\n" and filled() == []
        assert page.get_by_role("button").all_inner_texts() == ["▲\nX", "▼\n<b>", "A", "B"]
        page.keyboard.press(SOLUTION[40])
        assert filled() == [40]

        page.get_by_role("switch").uncheck()  # Before that move has been saved
        page.get_by_role("switch").check()
        assert process.stdout.readline() == "on\n"
        page.keyboard.press("Enter")
        assert filled() == []
        page.keyboard.press(SOLUTION[40])
        assert filled() == [40]

        page.keyboard.press("ArrowLeft")  # The gadget has no such button.
        page.keyboard.press(SOLUTION[39])
        assert filled() == [39, 40]

        screen = page.locator("#screen")
        scale = screen.bounding_box()["width"] / 320
        screen.click(position={"x": 145 * scale, "y": 118 * scale})
        page.keyboard.press(SOLUTION[41])
        assert filled() == [39, 40, 41]

        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
    page.get_by_text("The program has ended").wait_for()

    page.evaluate("document.body.className = ''")
    shown = Image.open(io.BytesIO(screen.screenshot())).convert("RGB")
    last = Image.open(tmp_path / "s.png").convert("RGB")
    assert scale == 2
    assert shown.tobytes() == last.resize((640, 480), Image.Resampling.NEAREST).tobytes()
    assert not (tmp_path / "flash" / "sudoku.sav").exists()  # It is solved.
    assert not faults and all(
        url.startswith((f"http://127.0.0.1:{port}/", "data:")) for url in asked
    )


def test_only_the_pages_own_origin_is_served(tmp_path):
    with served(tmp_path, "--gadget", "tufty2040") as (_, port):

        def status(method, path, body=None, **headers):
            with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
                connection.request(method, path, body, headers)
                return connection.getresponse().status

        for request in ("GET", "/"), ("GET", "/events"), ("POST", "/key", "a"):
            assert status(*request) == status(*request, Origin=f"http://127.0.0.1:{port}") == 200
            assert status(*request, Host="localhost:8000", Origin="http://localhost:8000") == 200
            for host in f"example.org:{port}", f"127.0.0.1.example.org:{port}":
                assert status(*request, Host=host) == 403
            for origin in "http://example.org", "null", f"http://127.0.0.1:{port + 1}":
                assert status(*request, Origin=origin) == 403
        assert status("GET", "/../browser.py") == 404
        for key in "stop", "", "hold-nothing", 100 * "a", b"\xff":
            assert status("POST", "/key", key) == 400


@pytest.mark.parametrize(
    ("variables", "has_desktop"),
    [({"DISPLAY": ":0"}, True), ({"DISPLAY": ":10", "SSH_CONNECTION": "x"}, False), ({}, False)],
)
def test_the_browser_is_for_a_desktop_and_not_for_ssh(monkeypatch, variables, has_desktop):
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr(os, "environ", variables)
    assert browser.has_desktop() == has_desktop

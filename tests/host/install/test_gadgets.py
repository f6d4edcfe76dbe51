"""What `deploy` and `flash` put beside the library: gadgets, their drivers, and packs."""

import functools
import http.server
import threading
from unittest.mock import Mock

import pytest

from cable import cabled, command, usb_bus
from nanodoku_host.connect import ports
from nanodoku_host.errors import BoardError
from nanodoku_host.install import boards, build, disk, drivers, gadgets, trial
from oracle import reshuffled
from samples import BUILT_IN, SOLUTION

CYD = gadgets.KNOWN["cheap-yellow-display"]
THEIRS = b"print('mine')\n"


@pytest.fixture(scope="module")
def installed():
    return build.tree(boards.named("generic"))


def beside_the_library(cable):
    paths = [path for path in cable.folder.rglob("*") if path.is_file() and path.name[0] != "."]
    files = {path.relative_to(cable.folder).as_posix(): path.read_bytes() for path in paths}
    return {name: content for name, content in files.items() if "lib/nanodoku/" not in name}


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder on a loopback server, from which the Cheap Yellow Display's drivers come."""
    folder = tmp_path / "site"
    folder.mkdir()
    for name in "ili9341", "xpt2046", "demo":
        (folder / f"{name}.py").write_text(f"NAME = {name!r}\n")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        host = f"http://127.0.0.1:{server.server_port}"
        addresses = tuple(f"{host}/{address.rpartition('/')[2]}" for address in CYD.drivers)
        monkeypatch.setitem(gadgets.KNOWN, CYD.name, CYD._replace(drivers=addresses))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield folder
        server.shutdown()


def test_mip_installs_just_the_drivers_that_the_board_lacks(tmp_path, site, capsys, installed):
    (site / "xpt2046.py").rename(site / "away")
    with cabled(tmp_path / "port", installed | {"main.py": THEIRS}) as cable:
        deploy = capsys, "deploy", "--gadget", CYD.name, "--port", cable.port
        status, text = command(*deploy)
        assert status == 3 and "xpt2046.py" in text and "network" in text, text
        assert beside_the_library(cable) == {"main.py": THEIRS}

        (cable.folder / "xpt2046.py").write_bytes(THEIRS)
        status, text = command(*deploy)
        assert status == 0 and "Keeping the board's xpt2046.py" in text, text
        assert beside_the_library(cable) == {
            "main.py": CYD.program,
            "main.py.bak": THEIRS,
            "xpt2046.py": THEIRS,
            "lib/ili9341.py": b"NAME = 'ili9341'\n",
        }
        assert not list(cable.folder.rglob("*.new"))

        assert command(capsys, "deploy", "--port", cable.port)[0] == 0
        assert "main.py.bak2" not in beside_the_library(cable)  # The gadget's program is ours.


def test_a_pico_gets_its_drivers_compiled(emulated, site):
    with ports.powered(emulated, files={}) as device:
        port = ports.reach(emulated, device)
        lacking = drivers.lacking(gadgets.KNOWN[CYD.name], disk.listing(port))
        drivers.install(port, boards.named("pico"), lacking)
        assert set(disk.listing(port).files) == {"lib/ili9341.mpy", "lib/xpt2046.mpy"}
        assert disk.ask(port, "import xpt2046; print(repr(xpt2046.NAME))") == "xpt2046"


@pytest.mark.parametrize(
    ("platform", "machine", "is_refused"),
    [
        ("esp32", "Generic ESP32 module with ESP32", False),
        ("esp32", "ESP32C3 module with ESP32C3", True),  # Its flash is on the display's GPIOs.
        ("esp32", "Generic ESP32S3 module with ESP32S3", True),
        ("rp2", "Raspberry Pi Pico with RP2040", True),
        ("pyboard", "PYBv1.1 with STM32F405RG", True),
    ],
)
def test_a_gadget_is_deployed_only_to_its_own_chip(
    tmp_path, capsys, monkeypatch, platform, machine, is_refused
):
    about = {"interpreter": "micropython", "version": (1, 27), "mpy": 0x306, "frozen": False}
    about |= {"platform": platform, "machine": machine, "record": "", "barred": []}
    monkeypatch.setattr(disk, "ask", lambda port, code: about)
    monkeypatch.setattr(disk, "listing", Mock(side_effect=BoardError("it went on")))
    with cabled(tmp_path / "port", {}) as cable:
        status, text = command(capsys, "deploy", "--gadget", CYD.name, "--port", cable.port)
    assert ("is no Cheap Yellow Display" if is_refused else "it went on") in text, text
    assert status == (2 if is_refused else 3)


def test_another_chip_is_not_erased_for_a_gadget(capsys):
    for gadget, board in (CYD.name, "pico"), (CYD.name, "esp32-c3"), ("picocalc", "esp32"):
        status, text = command(capsys, "flash", "--gadget", gadget, "--board", board, "--dry-run")
        assert status == 2 and f"--board {board} is no" in text, text
    assert command(capsys, "flash", "--gadget", "picocalc", "--board", "pico2", "--dry-run")[0] == 0


def test_a_gadget_that_needs_its_makers_build_is_refused_on_the_stock_one(tmp_path, capsys):
    with cabled(tmp_path / "port", {"main.py": THEIRS, "picographics.py": b""}) as cable:
        for verb in "deploy", "flash":
            status, text = command(capsys, verb, "--gadget", "tufty2040", "--port", cable.port)
            assert status == 3 and "pimoroni-pico/releases" in text and "--image" in text, text
        assert beside_the_library(cable) == {"main.py": THEIRS, "picographics.py": b""}


def test_a_makers_build_is_never_replaced_by_the_stock_one(
    tmp_path, capsys, monkeypatch, installed
):
    """Unix MicroPython has `termios` built in, as Pimoroni's has `picographics`."""
    own = gadgets.KNOWN["tufty2040"].build._replace(module="termios")
    tufty = gadgets.KNOWN["tufty2040"]._replace(build=own)
    monkeypatch.setitem(gadgets.BUILDS, "termios", own)
    monkeypatch.setitem(gadgets.KNOWN, "tufty2040", tufty)
    monkeypatch.setattr("nanodoku_host.install.images.fetch", pytest.fail)
    monkeypatch.setattr("nanodoku_host.install.by_drive._MOUNTS", [])
    status, text = command(capsys, "flash", "--gadget", "tufty2040", "--yes")
    assert status == 2 and "--image" in text
    with cabled(tmp_path / "port", installed) as cable:
        usb_bus(monkeypatch)[cable] = 0x2E8A, 5
        for words in ["--board", "pico", "--no-backup"], ["--gadget", "waveshare-lcd-1.3"]:
            status, text = command(capsys, "flash", *words, "--yes")
            assert status == 2 and "Pimoroni's own MicroPython" in text, text
        status, text = command(capsys, "flash", "--gadget", "tufty2040", "--yes")
        assert status == 0 and beside_the_library(cable) == {"main.py": tufty.program}, text


@pytest.mark.parametrize("verb", ["deploy", "flash", "run"])
def test_a_wrong_name_lists_the_right_ones(capsys, verb):
    status, text = command(capsys, verb, "--gadget", "tufty")
    assert status == 2 and all(name in text for name in gadgets.KNOWN)


def test_packs_hold_the_good_puzzles_and_nothing_of_the_users_is_lost(tmp_path, capsys, installed):
    first, second = (reshuffled(BUILT_IN, seed) for seed in range(2))
    rows = "\n".join(first[at : at + 9] for at in range(0, 81, 9))
    (tmp_path / "my week's.sdk").write_text(rows, "utf-16")
    table = f'name,puzzle\n"Ünë \x1b[2J\nday",{second}\nopen,{81 * "."}\nfull,{SOLUTION}\n'
    (tmp_path / "mixed.csv").write_text(table, "utf-8")
    (tmp_path / "killer.txt").write_text(trial._KILLER)
    theirs = {"main.py": THEIRS, "puzzles/mixed.done": b"ticks", "puzzles/other.txt": THEIRS}
    with cabled(tmp_path / "port", installed | theirs | {"puzzles/mixed.txt": THEIRS}) as cable:
        files = [tmp_path / name for name in ("my week's.sdk", "mixed.csv", "killer.txt")]
        status, text = command(capsys, "deploy", "--puzzles", *files, "--port", cable.port)
        assert status == 1 and "more than one solution" in text and "no empty cell" in text, text
        packs = beside_the_library(cable)
        [line] = packs.pop("puzzles/mixed.txt").decode().splitlines()
        assert line.startswith(f"{second} Ünë") and line.isprintable()
        assert packs == theirs | {
            "puzzles/my week-s.txt": f"{first}\n".encode(),
            "puzzles/killer.txt": f"{trial._KILLER}\n".encode(),
            "puzzles/mixed.txt.bak": THEIRS,
        }

        (tmp_path / "killer.txt").write_text(f"{trial._KILLER}\n{first}\n")
        assert command(capsys, "deploy", "--port", cable.port, "--puzzles", files[2])[0] == 0
        packs = beside_the_library(cable)
        assert packs["puzzles/killer.txt"] == files[2].read_bytes()
        assert "puzzles/killer.txt.bak" not in packs  # It has only grown.


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["empty.txt"], "no puzzle"),
        (["gone"], "no such file"),
        (["a.txt", "A.sdm"], "another file"),
    ],
)
def test_a_file_that_makes_no_pack_stops_the_deploy_before_it_starts(
    tmp_path, capsys, names, cause
):
    build.write({"empty.txt": b"", "a.txt": BUILT_IN.encode(), "A.sdm": b""}, tmp_path)
    files = [tmp_path / name for name in names]
    status, text = command(capsys, "deploy", "--port", tmp_path / "none", "--puzzles", *files)
    assert status == 2 and cause in text

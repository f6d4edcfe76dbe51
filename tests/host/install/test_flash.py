"""Fetching images and flashing them. A virtual board plays the chip once it has MicroPython."""

import dataclasses
import errno
import hashlib
import http.server
import io
import random
import re
import struct
import threading

import pytest
import serial

import rom
from cable import cabled, command, usb_bus
from nanodoku_host.errors import BoardError
from nanodoku_host.install import boards, by_drive, cache, images, scan
from nanodoku_host.link import link, tools

RP2040, ABSOLUTE, RP2350 = 0xE48BFF56, 0xE48BFF57, 0xE48BFF59
ESP_CHIPS = {"esp32": (0, 0x1000), "esp32-s3": (9, 0), "esp32-c3": (5, 0)}  # Its id and offset


def uf2(family, blocks=4, code=b"; Raspberry Pi Pico with RP2040"):
    layout, magic = struct.Struct("<8I476sI"), (0x0A324655, 0x9E5D5157, 0x2000)
    return b"".join(
        layout.pack(*magic, 0x10000000 + 256 * n, 256, n, blocks, family, code, 0x0AB16F30)
        for n in range(blocks)
    )


def esp(chip_id, name=b"Generic ESP32 module with ESP32\0"):
    header = struct.pack("<BBBBI4xHBHH5x", 0xE9, 0, 2, 0x20, 0, chip_id, 0, 0, 0xFFFF)
    return header + bytes(64) + name + random.Random(0).randbytes(70_000)


def saved(folder, content):
    (folder / "image").write_bytes(content)
    return folder / "image"


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    """A loopback server in micropython.org's place, and an empty cache of images."""

    class Site(http.server.BaseHTTPRequestHandler):
        content, missing_bytes, asked = None, 0, []

        def do_GET(self):
            self.asked.append(self.path)
            self.send_response(404 if self.content is None else 200)
            self.send_header("Content-Length", len(self.content or b"") + self.missing_bytes)
            self.end_headers()
            self.wfile.write(self.content or b"")

        def log_message(self, *arguments):
            pass

    usual = cache.folder
    monkeypatch.setattr(cache, "folder", lambda n: tmp_path / n if n == "images" else usual(n))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with http.server.HTTPServer(("127.0.0.1", 0), Site) as server:
        monkeypatch.setattr(images, "SITE", f"http://127.0.0.1:{server.server_port}/")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield Site
        server.shutdown()


@pytest.fixture
def pico_image(site, monkeypatch):
    site.content = uf2(RP2040)
    pico = dataclasses.replace(boards.named("pico"), sha256=hashlib.sha256(uf2(RP2040)).hexdigest())
    monkeypatch.setitem(boards.known(), "pico", pico)
    return images.cached(pico)


@pytest.fixture
def drive(tmp_path):
    folder = tmp_path / "media" / "RPI-RP2"
    folder.mkdir(parents=True)
    (folder / "INFO_UF2.TXT").write_text("UF2 Bootloader v3.0\nBoard-ID: RPI-RP2\n")
    return folder


@pytest.fixture
def cable(tmp_path):
    with cabled(tmp_path / "port", {}) as cable:
        yield cable


def test_an_image_is_downloaded_once_and_again_if_it_rots(site, pico_image, capsys):
    for _ in range(2):
        assert command(capsys, "flash", "--board", "pico", "--download")[0] == 0
    assert site.asked == [f"/{pico_image.name}"]
    pico_image.write_bytes(uf2(RP2040, 3))
    assert images.fetch(boards.named("pico")).read_bytes() == uf2(RP2040)


@pytest.mark.parametrize(
    ("board", "content", "missing_bytes", "message"),
    [
        ("pico", uf2(RP2040, 3), 0, "not the expected"),
        ("pico", uf2(RP2040)[:1024], 1024, "ended early"),
        ("pico", None, 0, "Not Found"),
        ("pico2", b"<html>Log in to use this network</html>", 0, "not a whole .uf2"),
    ],
    ids=["wrong hash", "cut short", "missing", "no hash known"],
)
def test_a_bad_download_is_not_kept(
    site, pico_image, capsys, board, content, missing_bytes, message
):
    site.content, site.missing_bytes = content, missing_bytes
    status, text = command(capsys, "flash", "--board", board, "--download")
    assert status and message in text
    assert not list(pico_image.parent.glob("*"))


@pytest.mark.parametrize(
    ("board", "content", "message"),
    [
        ("pico", uf2(ABSOLUTE, 2)[:512] + uf2(RP2350), "an image for rp2350"),
        ("pico2", uf2(RP2040), "an image for rp2040"),
        ("pico2", uf2(RP2350 + 1), "an image for another chip"),
        ("pico", uf2(RP2040)[:1536], "not a whole .uf2"),
        ("pico", esp(0), "an image for esp32"),
        ("esp32", esp(5), "an image for esp32c3"),
        ("esp32-s3", uf2(RP2040), "an image for rp2040"),
        ("esp32", esp(0)[:32] + b"\x32\x54\xcd\xab" + esp(0)[36:], "lacks the bootloader"),
        ("esp32", b"", "not a whole .bin"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_image_for_another_chip_is_refused(tmp_path, capsys, board, content, message):
    image = saved(tmp_path, content)
    status, text = command(capsys, "flash", "--board", board, "--image", image, "--yes")
    assert status == 2 and message in text


def test_a_drive_of_another_chip_is_refused(tmp_path, drive, capsys):
    flash = "flash", "--board", "pico2", "--image", saved(tmp_path, uf2(RP2350)), "--yes", "--drive"
    status, text = command(capsys, *flash, drive)
    assert status == 2 and "belongs to RPI-RP2" in text
    status, text = command(capsys, *flash, tmp_path)
    assert status == 2 and "not a UF2 drive" in text
    assert len(list(drive.iterdir())) == 1


@pytest.mark.parametrize("board", ["pico", "esp32"])
@pytest.mark.parametrize("answer", ["n\n", "\n", "", None], ids=["no", "enter", "none", "dry run"])
def test_nothing_is_written_without_a_yes(
    tmp_path, cable, drive, monkeypatch, capsys, board, answer
):
    written = []
    cable.to_board = lambda data: written.append(data) or data
    image = saved(tmp_path, uf2(RP2040) if board == "pico" else esp(0))
    target = ["--drive", drive] if board == "pico" else ["--port", cable.port]
    options = ["--dry-run", "--yes"] if answer is None else []
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    status, text = command(capsys, "flash", "--board", board, "--image", image, *target, *options)
    assert (status, "Erase" in text) == ((0, False) if options else (2, True))
    assert not written and len(list(drive.iterdir())) == 1


def test_a_dry_run_shows_the_steps_and_downloads_nothing(site, capsys):
    status, text = command(capsys, "flash", "--board", "esp32", "--port", "COM3", "--dry-run")
    assert status == 0 and not site.asked
    assert [line.split()[0] for line in text.splitlines()] == ["download", "esptool", "nanodoku"]
    assert "--chip esp32 --port COM3" in text and " 0x1000 " in text


@pytest.mark.parametrize("running", [False, True], ids=["in BOOTSEL", "running MicroPython"])
def test_a_pico_is_flashed_through_its_drive(
    cable, drive, pico_image, monkeypatch, capsys, running
):
    def boot_rom():
        while not (drive / "micropython.uf2").exists():
            if done.wait(0.01):
                return
        cable.plug()

    def mpremote(device, *arguments, **options):
        if arguments != ("bootloader",):
            return real_mpremote(device, *arguments, **options)
        cable.unplug()  # Unix MicroPython has no loader to go to.
        unmounted.rename(drive)

    real_mpremote, done = tools.mpremote, threading.Event()
    unmounted = drive.parent.with_name("unmounted")
    monkeypatch.setattr(tools, "mpremote", mpremote)
    monkeypatch.setattr(by_drive, "_MOUNTS", [f"{drive.parent}/*"])
    usb_bus(monkeypatch)[cable] = 0x2E8A, 5
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    if running:
        drive.rename(unmounted)
    else:
        cable.unplug()
    threading.Thread(target=boot_rom, daemon=True).start()
    deployed = []
    monkeypatch.setattr("nanodoku_host.cli.flash.deploy_to", deployed.append)
    status, text = command(capsys, "flash", "--board", "pico")
    done.set()
    assert status == 0 and deployed == [cable.port], text
    assert (drive / "micropython.uf2").read_bytes() == uf2(RP2040)


def call_itself(cable, machine):
    """Give the virtual board another name in the banner of its REPL."""

    def rename(data):
        held.extend(data)
        if b"MicroPy" in held and not held.endswith((b">>> ", b"reboot\r\n")):
            return b""
        data, held[:] = bytes(held), b""
        return re.sub(rb"; \w+ \[.*\] version", b"; " + machine.encode(), data)

    held, cable.to_host = bytearray(), rename


@pytest.mark.parametrize(
    ("board", "machine", "keeps"),
    [
        ("pico", "Raspberry Pi Pico with RP2040", None),
        ("pico", "Raspberry Pi Pico W with RP2040", "pico-w"),
        ("pico2", "Raspberry Pi Pico 2 W with RP2350", "pico2-w"),
        ("pico2", "Raspberry Pi Pico2 with RP2350-RISCV", None),
        ("pico2-w", "Raspberry Pi Pico2 with RP2350", "pico2"),
        ("pico", "Adafruit Feather RP2040 with RP2040", ""),
    ],
)
def test_the_question_says_whether_the_files_will_go(
    tmp_path, cable, monkeypatch, capsys, board, machine, keeps
):
    call_itself(cable, machine)
    name = b"Raspberry Pi Pico%s with RP2350" % (b"2" if board == "pico2" else b" 2 W")
    image = saved(tmp_path, uf2(RP2040) if board == "pico" else uf2(RP2350, code=name))
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    status, text = command(
        capsys, "flash", "--board", board, "--image", image, "--port", cable.port
    )
    assert status == 2 and ("ALL ITS FILES WILL BE ERASED" in text) == (keeps is not None), text
    assert ("but not the files" if keeps is None else f"runs as {machine},") in text
    assert re.findall(r"--board (\S+) keeps them", text) == ([keeps] if keeps else [])


def test_a_pico_in_its_loader_may_lose_its_files(drive, pico_image, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    status, text = command(capsys, "flash", "--board", "pico", "--drive", drive)
    assert status == 2 and "ALL ITS FILES WILL BE ERASED" in text and "with W" in text


def test_a_pico_that_cannot_be_reached_is_named_with_its_cure(
    cable, drive, pico_image, monkeypatch, capsys
):
    def forbidden(self):
        raise serial.SerialException(errno.EACCES, "could not open port")

    def refused(*arguments, **options):
        raise BoardError("mpremote's own words")

    flash = capsys, "flash", "--board", "pico", "--yes"
    usb_bus(monkeypatch)[cable] = 0x2E8A, 5
    monkeypatch.setattr(by_drive, "_MOUNTS", [])
    monkeypatch.setattr(scan, "_GRACE", 0)
    with serial.Serial(cable.port, exclusive=True):
        for port in [], ["--port", cable.port]:
            status, text = command(*flash, *port)
            assert status == 3 and "Thonny" in text and "drive" not in text, text

    monkeypatch.setattr(tools, "mpremote", refused)
    status, text = command(*flash)
    assert status == 3 and "mpremote's own words" in text

    monkeypatch.setattr(link, "PATIENCE", 0.1)
    cable.to_board = cable.to_host = lambda data: b""  # Its last prompt may still be on the way.
    status, text = command(*flash)
    assert status == 3 and "does not answer. Hold BOOTSEL" in text

    monkeypatch.setattr(serial.Serial, "open", forbidden)
    status, text = command(*flash)
    assert status == 3 and "dialout" in text
    status, text = command(*flash, "--drive", drive, "--port", cable.port)
    assert status == 3 and "dialout" in text and "MicroPython is installed" in text


@pytest.mark.parametrize(
    ("chip", "advice"),
    [({"cores": 1}, "one core.*GENERIC-UNICORE-2"), ({"megabytes": 2}, "2 MB.*GENERIC-D2WD-2")],
)
def test_an_esp32_that_needs_a_variant_is_not_erased(tmp_path, cable, capfd, chip, advice):
    pytest.importorskip("esptool")
    cable.to_board = chip = rom.Loader(cable, 0, **chip)
    flash = "flash", "--board", "esp32", "--port", cable.port, "--yes", "--image"
    status, text = command(capfd, *flash, saved(tmp_path, esp(0)))
    assert status == 2 and re.search(advice, text), text
    assert chip.flash == b"old" * 50_000


@pytest.mark.parametrize("board", ESP_CHIPS)
def test_esptool_erases_and_writes_at_the_offset_of_the_chip(
    tmp_path, cable, monkeypatch, capfd, board
):
    pytest.importorskip("esptool")
    chip_id, offset = ESP_CHIPS[board]
    bus, port, deployed = usb_bus(monkeypatch), cable.port, []
    monkeypatch.setattr("nanodoku_host.cli.flash.deploy_to", deployed.append)
    if board == "esp32":  # With one core, behind a CH340
        bus[cable], content = (0x1A86, 0x7523), esp(0, b"Generic ESP32 module with ESP32-UNICORE")
        chip = cable.to_board = rom.Loader(cable, chip_id, cores=1)
    else:  # On its own USB
        bus[cable], content = (0x303A, 0x1001), esp(chip_id, b"")
        chip = cable.to_board = rom.Loader(cable, chip_id, button=True)
    if board == "esp32-s3":  # It runs MicroPython, and its loader gets a port of another name.

        def mpremote(device, *arguments, **options):
            assert (device, *arguments) == (port, "bootloader")
            cable.unplug()
            cable.port, bus[cable], cable.to_board = f"{port}2", (0x303A, 0x1001), chip
            cable.plug()

        bus[cable], cable.to_board = (0x303A, 0x4001), bytes
        monkeypatch.setattr(tools, "mpremote", mpremote)
    image = saved(tmp_path, content)
    status, text = command(
        capfd, "flash", "--board", board, "--image", image, "--port", port, "--yes"
    )
    assert status == 0 and deployed == [cable.port], text
    assert chip.flash == (b"\xff" * offset + content).ljust(len(chip.flash), b"\xff")


def test_esptool_leaves_another_chip_alone(tmp_path, cable, capfd):
    pytest.importorskip("esptool")
    cable.to_board = chip = rom.Loader(cable, chip_id=5)
    image = saved(tmp_path, esp(0))
    status, text = command(
        capfd, "flash", "--board", "esp32", "--image", image, "--port", cable.port, "--yes"
    )
    assert status == 3 and "ESP32-C3" in text and "could not flash" in text
    assert chip.flash == b"old" * 50_000

"""Fetching images and flashing them. A virtual board plays the chip once it has MicroPython."""

import dataclasses
import errno
import functools
import hashlib
import http.server
import io
import operator
import random
import re
import shutil
import struct
import threading

import pytest
import serial

import rom
from cable import cabled, command, usb_bus
from nanodoku_host.errors import BoardError
from nanodoku_host.install import backup, boards, build, by_drive, cache, images, scan
from nanodoku_host.link import link, tools

RP2040, ABSOLUTE, RP2350 = 0xE48BFF56, 0xE48BFF57, 0xE48BFF59
ESP_CHIPS = {"esp32": (0, 0x1000), "esp32-s3": (9, 0), "esp32-c3": (5, 0)}  # Its id and offset


def uf2(family, blocks=4, code=b"; Raspberry Pi Pico with RP2040"):
    layout, magic = struct.Struct("<8I476sI"), (0x0A324655, 0x9E5D5157, 0x2000)
    return b"".join(
        layout.pack(*magic, 0x10000000 + 256 * n, 256, n, blocks, family, code, 0x0AB16F30)
        for n in range(blocks)
    )


def program(chip_id, code):
    """A bootloader or an application in one segment, with its checksum and its SHA-256."""
    header = struct.pack("<BBBBI4xHBHH4xB", 0xE9, 1, 2, 0x20, 0, chip_id, 0, 0, 0xFFFF, 1)
    code += bytes(-len(code) % 16)
    body = header + struct.pack("<II", 0x3FFB0000, len(code)) + code
    body += bytes(15) + bytes([functools.reduce(operator.xor, code, 0xEF)])
    return body + hashlib.sha256(body).digest()


def application(chip_id, name=b""):
    return program(chip_id, b"\x32\x54\xcd\xab" + name + random.Random(0).randbytes(20_000))


def esp(chip_id, name=b"Generic ESP32 module with ESP32\0"):
    offset = 0 if chip_id else 0x1000
    table = struct.pack("<2sBBII16sI", b"\xaa\x50", 0, 0, 0x10000, 0x100000, b"factory", 0)
    table += b"\xeb\xeb".ljust(16, b"\xff") + hashlib.md5(table).digest()
    bootloader = program(chip_id, bytes(512)).ljust(0x8000 - offset, b"\xff")
    return bootloader + table.ljust(0x8000, b"\xff") + application(chip_id, name)


def flipped(content, at):
    return content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]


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


@pytest.fixture(autouse=True)
def backups(tmp_path, monkeypatch):
    monkeypatch.setattr(backup, "home", lambda: tmp_path / "backups")
    return tmp_path / "backups"


@pytest.fixture
def deployed(monkeypatch):
    """The ports that flash goes on to deploy to. Deploying has tests of its own."""
    ports = []
    monkeypatch.setattr("nanodoku_host.cli.flash.deploy_to", lambda port, load: ports.append(port))
    return ports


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
        ("pico", uf2(RP2040, 3), 0, "does not match"),
        ("pico", uf2(RP2040)[:1024], 1024, "cannot download"),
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
        ("pico", uf2(RP2040)[:1536] + uf2(RP2040)[:512], "not a whole .uf2"),
        ("esp32", application(0), "lacks the bootloader"),
        ("esp32", b"", "not a whole .bin"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_image_for_another_chip_is_refused(tmp_path, capsys, board, content, message):
    image = saved(tmp_path, content)
    status, text = command(capsys, "flash", "--board", board, "--image", image, "--yes")
    assert status == 2 and message in text


@pytest.mark.parametrize(
    ("content", "part"),
    [
        (esp(0)[:70_000], "application"),
        (esp(0)[:-1], "application"),
        (esp(0)[:0xF000], "application"),
        (flipped(esp(0), 70_000), "application"),
        (esp(0)[:0x5000], "partition table"),
        (flipped(esp(0), 0x7009), "partition table"),
        (flipped(esp(0), 100), "bootloader"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_cut_or_damaged_esp32_image_is_refused(tmp_path, capsys, content, part):
    pytest.importorskip("esptool")
    image = saved(tmp_path, content)
    status, text = command(capsys, "flash", "--board", "esp32", "--image", image, "--dry-run")
    assert status == 2 and f"cut short or damaged, in its {part}" in text, text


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
    if board == "esp32":
        pytest.importorskip("esptool")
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
    steps = ["download", "save", "esptool", "restore", "nanodoku"]
    assert [line.split()[0] for line in text.splitlines()] == steps
    assert "--chip esp32 --port COM3" in text and " 0x1000 " in text


@pytest.fixture
def pico(cable, drive, pico_image, monkeypatch):
    """A Pico that runs MicroPython. Once its drive has an image, `formats` says what it does."""

    def boot_rom():
        while not (drive / "micropython.uf2").exists():
            if done.wait(0.01):
                return
        if cable.formats:
            erase(cable.folder)
        cable.plug()

    def enter_loader():
        cable.unplug()  # Unix MicroPython has no loader to go to.
        unmounted.rename(drive)

    def mpremote(device, *arguments, **options):
        if arguments == ("bootloader",):
            return enter_loader()
        return real_mpremote(device, *arguments, **options)

    real_mpremote, done = tools.mpremote, threading.Event()
    unmounted = drive.rename(drive.parent.with_name("unmounted"))
    monkeypatch.setattr(tools, "mpremote", mpremote)
    monkeypatch.setattr(by_drive, "_MOUNTS", [f"{drive.parent}/*"])
    usb_bus(monkeypatch)[cable] = 0x2E8A, 5
    cable.enter_loader, cable.formats = enter_loader, True
    threading.Thread(target=boot_rom, daemon=True).start()
    yield cable
    done.set()


def erase(folder):
    for path in folder.iterdir():
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()


def contents(folder):
    """Each file's content, and False for each folder. The REPL's history does not count."""
    paths = [path for path in folder.rglob("*") if "history" not in path.name]
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in paths}


def fill(folder):
    files = {
        "main.py": b"print('mine')",
        "secrets.py": b"PASSWORD = 'ZZ top'\r\n",
        'lib/it\'s a "file" + \u6708.bin': bytes(range(256)) * 3,
        "lib/deep/empty": b"",
    }
    build.write(files, folder)
    (folder / "logs").mkdir()
    return contents(folder)


def test_a_new_pico_is_flashed_through_its_drive(pico, drive, deployed, monkeypatch, capsys):
    pico.enter_loader()
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    status, text = command(capsys, "flash", "--board", "pico")
    assert status == 0 and deployed == [pico.port], text
    assert (drive / "micropython.uf2").read_bytes() == uf2(RP2040)


@pytest.mark.parametrize("formats", [True, False], ids=["another variant", "the same"])
def test_a_picos_files_are_saved_and_put_back(pico, drive, backups, deployed, capsys, formats):
    before, pico.formats = fill(pico.folder), formats
    status, text = command(capsys, "flash", "--board", "pico", "--yes")
    assert status == 0 and deployed == [pico.port], text
    assert (drive / "micropython.uf2").read_bytes() == uf2(RP2040)
    (copy,) = backups.iterdir()
    assert str(copy) in text and ("has kept its files" in text) != formats
    assert contents(pico.folder) == contents(copy) == before


@pytest.mark.parametrize("fault", ["no room here", "a damaged copy"])
def test_nothing_is_erased_without_a_copy_unless_told(
    pico, drive, backups, deployed, capsys, fault
):
    before = fill(pico.folder)
    if fault == "no room here":
        backups.touch()
    else:
        pico.to_host = lambda data: data.replace(b"Z", b"Y")
    status, text = command(capsys, "flash", "--board", "pico", "--yes")
    assert status == 3 and "Nothing was erased" in text and "--no-backup" in text, text
    assert not drive.exists() and contents(pico.folder) == before

    status, text = command(capsys, "flash", "--board", "pico", "--yes", "--no-backup")
    assert status == 0 and "ERASED" in text and not contents(pico.folder), text


def test_a_flash_that_fails_midway_says_where_the_files_are(
    pico, backups, deployed, monkeypatch, capsys
):
    before = fill(pico.folder)
    monkeypatch.setattr(pico, "plug", lambda: None)
    monkeypatch.setattr(scan, "PATIENCE", 1)
    status, text = command(capsys, "flash", "--board", "pico", "--yes")
    (copy,) = backups.iterdir()
    assert status == 3 and f"safe in {copy}" in text and contents(copy) == before, text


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
    for backing_up in [], ["--no-backup"]:
        status, text = command(*flash, *backing_up)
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
    flash = "flash", "--board", "esp32", "--port", cable.port, "--yes", "--no-backup", "--image"
    status, text = command(capfd, *flash, saved(tmp_path, esp(0)))
    assert status == 2 and re.search(advice, text), text
    assert chip.flash == b"old" * 50_000


@pytest.mark.parametrize("board", ESP_CHIPS)
def test_esptool_erases_and_writes_at_the_offset_of_the_chip(
    tmp_path, cable, deployed, monkeypatch, capfd, board
):
    pytest.importorskip("esptool")
    chip_id, offset = ESP_CHIPS[board]
    bus, port = usb_bus(monkeypatch), cable.port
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
        capfd, "flash", "--board", board, "--image", image, "--port", port, "--yes", "--no-backup"
    )
    assert status == 0 and deployed == [cable.port], text
    assert chip.flash == (b"\xff" * offset + content).ljust(len(chip.flash), b"\xff")


def test_esptool_leaves_another_chip_alone(tmp_path, cable, capfd):
    pytest.importorskip("esptool")
    cable.to_board = chip = rom.Loader(cable, chip_id=5)
    image = saved(tmp_path, esp(0))
    status, text = command(
        capfd,
        "flash",
        "--board",
        "esp32",
        "--image",
        image,
        "--port",
        cable.port,
        "--yes",
        "--no-backup",
    )
    assert status == 3 and "ESP32-C3" in text and "could not flash" in text
    assert chip.flash == b"old" * 50_000


def test_an_esp32s_files_are_saved_and_put_back(tmp_path, cable, backups, deployed, capfd):
    def board(data):
        """esptool's first packet stands for its reset into the loader."""
        if data.startswith(rom.END):
            erase(cable.folder)
            cable.to_board = chip
            return chip(data)
        return data

    pytest.importorskip("esptool")
    before, chip = fill(cable.folder), rom.Loader(cable, 0)
    cable.to_board = board
    flash = "flash", "--board", "esp32", "--port", cable.port, "--yes", "--image"
    status, text = command(capfd, *flash, saved(tmp_path, esp(0)))
    assert status == 0 and chip.verified and "Files to put back: " in text, text
    assert contents(cable.folder) == contents(*backups.iterdir()) == before


def test_an_esp32_that_does_not_answer_is_erased_only_on_a_second_yes(
    tmp_path, cable, monkeypatch, capfd
):
    pytest.importorskip("esptool")
    cable.to_board = chip = rom.Loader(cable, 0)
    monkeypatch.setattr(link, "PATIENCE", 0.1)
    monkeypatch.setattr("sys.stdin", io.StringIO("y\nn\n"))
    flash = "flash", "--board", "esp32", "--port", cable.port, "--image"
    status, text = command(capfd, *flash, saved(tmp_path, esp(0)))
    assert status == 2 and "cannot be copied" in text and chip.flash == b"old" * 50_000, text


def test_an_esp32_with_files_that_does_not_answer_is_not_erased(
    tmp_path, cable, monkeypatch, capfd
):
    pytest.importorskip("esptool")
    filesystem = pytest.importorskip("littlefs").LittleFS(block_size=4096, block_count=16)
    cable.to_board = chip = rom.Loader(cable, 0)
    before = bytes(0x200000) + filesystem.context.buffer
    chip.flash[:] = before
    monkeypatch.setattr(link, "PATIENCE", 0.1)
    flash = "flash", "--board", "esp32", "--port", cable.port, "--yes", "--image"
    status, text = command(capfd, *flash, saved(tmp_path, esp(0)))
    assert status == 3 and "has files" in text and chip.flash == before, text

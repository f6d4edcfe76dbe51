"""The emulated Pico's own parts: its fast lane, its flash cache and its flash chip."""

import json
import subprocess
from pathlib import Path

import pytest

from nanodoku_host.connect import emulator, ports
from samples import on_board
from terminal import Terminal


def test_the_fast_lane_does_what_rp2040js_does_in_the_same_cycles():
    pytest.importorskip("rp2040py")
    command = emulator.command(Path(__file__).with_name("lockstep.mjs"))
    taken, differing = json.loads(subprocess.check_output(command))
    assert taken > 40_000 and not differing


def test_a_read_of_flash_costs_56_cycles_more_unless_one_of_two_ways_holds_it(emulated):
    code = """
import time
@micropython.viper
def read(at: ptr8, ways: int):
    for _ in range(60_000 // ways):
        for way in range(3):
            at[(way if way < ways else 0) << 13]
def cycles(at, ways):
    start = time.ticks_us()
    read(at, ways)
    return 125 * (time.ticks_us() - start)
for ways in 2, 3:
    give(round((cycles(0x10000000, ways) - cycles(0x20000000, ways)) / 60_000))
"""
    assert on_board(emulated, code) == [0, 56]


def test_a_file_can_be_rewritten_and_outlasts_a_reset(emulated):
    main = b"""
import machine, time
with open('count') as file:
    count = len(file.read()) // 5000
if count < 3:
    with open('count', 'w') as file:
        file.write((count + 1) * 5000 * str(count))
    if count:
        machine.reset()
    machine.WDT(timeout=10)
    time.sleep(600)
while True:
    print(set(open('count').read()), '#')
    time.sleep(0.1)
"""
    with ports.powered(emulated, {"main.py": main, "count": b""}) as device:
        terminal = Terminal(device)
        assert "{'2'}" in terminal.type("", "#", 2)
        terminal.line.close()


def test_a_long_write_to_spi_ends(emulated):
    script = "from machine import SPI\nSPI(1).write(bytes(4096))\nprint('sent')"
    assert ports.run_script(emulated, script, timeout=120) == "sent\n"

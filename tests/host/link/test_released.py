"""Protocol 1 both ways, against what the tool and the board of 0.2.0 sent each other."""

import socket
import threading
from pathlib import Path

from cable import command
from nanodoku_host.connect import ports
from nanodoku_host.link.frames import seal, unseal
from other_grids import KILLER
from samples import BUILT_IN, CLASH, EMPTY, ESCARGOT
from terminal import Terminal

LINES = Path(__file__).with_name("released.txt").read_bytes().splitlines()
EXCHANGES = list(zip(LINES[::2], LINES[1::2], strict=True))
OF_THE_MOMENT = set("us guesses clock version kernel passed_over machine micropython".split())


def test_the_board_gives_the_old_tool_the_old_replies(port):
    with ports.powered(port) as device:
        terminal = Terminal(device)
        terminal.type("\r")
        for request, reply in EXCHANGES:
            old = unseal(reply)
            heard = terminal.type(request + b"\r", f"={old.id} {{")
            while not heard.endswith("\n"):
                heard += terminal.type("", "\n")
            new = unseal(heard.splitlines()[-1].encode()).content
            assert set(old.content) <= set(new)
            for key in set(old.content) - OF_THE_MOMENT:
                assert new[key] == old.content[key], key
        terminal.line.close()


def test_the_tool_asks_an_old_board_only_what_the_old_tool_did(capsys):
    def between_tag_and_seal(line):
        return line.partition(b" ")[2].rpartition(b" ")[0]

    def old_board():
        with server.accept()[0] as cable, cable.makefile(newline="\r") as lines:
            for line in filter(None, map(str.strip, lines)):
                reply = replies.get(between_tag_and_seal(line.encode()), b'{"error": "new"}')
                cable.sendall(seal(b"=%s %s" % (line[1:].split()[0].encode(), reply)) + b"\r\n")

    replies = dict(map(between_tag_and_seal, exchange) for exchange in EXCHANGES)
    with socket.create_server(("127.0.0.1", 0)) as server:
        for expected, *words in (
            (1, "solve", BUILT_IN, ESCARGOT, CLASH, KILLER),
            (0, "count", EMPTY, "--limit=3"),
            (0, "rate", BUILT_IN),
            (0, "hint", BUILT_IN),
            (0, "generate", "--seed=7", "--level=easy"),
        ):
            threading.Thread(target=old_board, daemon=True).start()
            address = f"socket://127.0.0.1:{server.getsockname()[1]}"
            status, said = command(capsys, *words, "--port", address)
            assert status == expected, said

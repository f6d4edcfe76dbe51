"""The firmware's console under this Python, for a computer without unix MicroPython.

python -m nanodoku_host.connect.hosted prints a loopback port, and serves one connection there.
"""

import contextlib
import io
import socket
import sys

if __name__ == "__main__":
    with contextlib.suppress(OSError):  # The host has gone.
        with socket.create_server(("127.0.0.1", 0)) as server:
            print(server.getsockname()[1], flush=True)
            server.settimeout(600)
            cable = server.accept()[0]
        cable.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        sys.stdin = cable.makefile("r")
        sys.stdout = io.TextIOWrapper(
            cable.makefile("wb", 0), "utf-8", newline="\r\n", write_through=True
        )
        from nanodoku.console import run  # Only now, since it binds the streams.

        run()

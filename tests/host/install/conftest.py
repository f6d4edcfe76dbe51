import pytest

from nanodoku_host.link import tools

# mpremote naps for 10 ms before each reply, which is most of the time that a virtual board takes.
HASTY_MPREMOTE = """
import runpy, time
sleep = time.sleep
time.sleep = lambda seconds: sleep(0.001 if seconds == 0.01 else seconds)
runpy.run_module("mpremote", run_name="__main__")
"""


@pytest.fixture(autouse=True)
def hasty_mpremote(request, monkeypatch):
    """On the emulator it keeps its own pace."""
    usual = tools.python

    def python(module):
        command = usual(module)
        return [*command[:-2], "-c", HASTY_MPREMOTE] if module == "mpremote" else command

    if "emulated" not in request.fixturenames:
        monkeypatch.setattr(tools, "python", python)

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from nanodoku_host.connect import ports, simulated
from nanodoku_host.install import boards, images

settings.register_profile(
    "nanodoku",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("nanodoku")

# No test, and no command that a test starts, goes looking for attached boards.
os.environ["NANODOKU_SCAN"] = "0"


def pytest_addoption(parser):
    parser.addoption("--port", help="run the Pico tests on the board at this port, after a deploy")


def pytest_configure(config):
    if config.getoption("--port") and config.getoption("numprocesses", None):
        raise pytest.UsageError("one board serves one process: use --port without -n")


@pytest.fixture(scope="session")
def emulated():
    """The emulated Pico's port, for tests that must not run on a user's board."""
    if not simulated.has_emulator():
        pytest.skip(f"no emulator. Install it with: {simulated.GET_EMULATOR}")
    if not (os.environ.get("NANODOKU_PICO_IMAGE") or images.cached(boards.named("pico")).exists()):
        pytest.skip("no Pico image yet. Get it with: nanodoku flash --board pico --download")
    return ports.EMULATED


@pytest.fixture(scope="session")
def pico(request):
    """The board that --port names, or else the emulated Pico, with the current firmware."""
    device = request.config.getoption("--port")
    if device in (None, ports.EMULATED):
        return request.getfixturevalue("emulated")
    from nanodoku_host.cli.deploy import deploy_to

    deploy_to(device)
    return device


@pytest.fixture(scope="session", params=["virtual", "pico"])
def port(request):
    return ports.VIRTUAL if request.param == "virtual" else request.getfixturevalue("pico")


@pytest.fixture(scope="session")
def puzzles():
    """The folder of public puzzle sets."""
    folder = os.environ.get("NANODOKU_PUZZLES")
    if not folder:
        pytest.skip("the public puzzle sets are not at hand: name their folder in NANODOKU_PUZZLES")
    return Path(folder).resolve()

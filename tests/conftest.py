import gc
from contextlib import ExitStack, nullcontext

import pytest
from hypothesis import HealthCheck, settings

from tests.players import PEAR_UNO, Player
from tests.posix import skipping_what_windows_lacks
from tests.virtual_time import threads_inline

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    with skipping_what_windows_lacks():
        return (yield)


@pytest.fixture(autouse=True)
def private_world(monkeypatch, tmp_path):
    """No test reaches past loopback or touches the developer's own files."""
    monkeypatch.setenv("PEAR_UNO_NETWORK", "local")
    monkeypatch.setenv("PEAR_UNO_HOME", str(tmp_path / "home"))
    for name in ("HOME", "USERPROFILE"):  # What `~` stands for, on POSIX and on Windows.
        monkeypatch.setenv(name, str(tmp_path / "user"))
    for name in ("PEAR_UNO_DHT", "PEAR_UNO_PEERS", "PEAR_UNO_PASSWORD", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def no_threads_on_a_virtual_clock(request):
    with threads_inline() if "autojump_clock" in request.fixturenames else nullcontext():
        yield


@pytest.fixture
def start(tmp_path):
    """Starts `pear-uno ARGS --json`. Each `home` stands for another person's machine."""
    with ExitStack() as running:

        def start(*args, home="home"):
            player = Player(*PEAR_UNO, *args, "--json", PEAR_UNO_HOME=str(tmp_path / home))
            return running.enter_context(player)

        yield start


def pytest_collection_finish():
    gc.freeze()  # Or every full collection would walk all the modules and tests again.

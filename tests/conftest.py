from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from tests.players import PEAR_UNO, Player

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_world(monkeypatch, tmp_path):
    """No test reaches past loopback or touches the developer's own files."""
    monkeypatch.setenv("PEAR_UNO_NETWORK", "local")
    monkeypatch.setenv("PEAR_UNO_HOME", str(tmp_path / "home"))
    for name in ("PEAR_UNO_DHT", "PEAR_UNO_PEERS", "PEAR_UNO_PASSWORD", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def start(tmp_path):
    """Starts `pear-uno ARGS --json`. Each `home` stands for another person's machine."""
    with ExitStack() as running:

        def start(*args, home="home"):
            player = Player(*PEAR_UNO, *args, "--json", PEAR_UNO_HOME=str(tmp_path / home))
            return running.enter_context(player)

        yield start

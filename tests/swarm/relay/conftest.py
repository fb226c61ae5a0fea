import random

import pytest

from pear_uno.swarm.relay.events import Author
from tests.room.world import seeded


@pytest.fixture(autouse=True)
def repeatable(request):
    """On a virtual clock, so that a run that fails can be had again."""
    if "autojump_clock" in request.fixturenames:
        random.seed(2)
        with seeded(2):
            yield
    else:
        yield


@pytest.fixture
def unsigned(monkeypatch):
    """For relays that check no signatures. Making them would take most of the time."""
    monkeypatch.setattr(Author, "_sign", lambda self, digest: bytes(64))

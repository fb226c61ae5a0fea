import pytest

from pear_uno.swarm.relay.events import Author


@pytest.fixture
def unsigned(monkeypatch):
    """For relays that check no signatures. Making them would take most of the time."""
    monkeypatch.setattr(Author, "_sign", lambda self, digest: bytes(64))

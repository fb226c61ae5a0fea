import pytest

from pear_uno.ui.phone import address
from tests.room.world import seeded
from tests.ui.phone.house import House


@pytest.fixture
def seed():
    with seeded(3):
        yield


@pytest.fixture
def house(seed, nursery, monkeypatch):
    house = House(nursery)
    monkeypatch.setattr(address, "listen", house.wifi.listen)
    monkeypatch.setattr(address, "own_addresses", lambda scope: ["192.168.1.2", "10.8.0.2"])
    return house

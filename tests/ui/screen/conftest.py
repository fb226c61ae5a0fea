from unittest.mock import patch

import pytest

from pear_uno.room.session import Room
from pear_uno.ui.phone import address
from tests.ui.screen.stage import Friends


@pytest.fixture(autouse=True)
def no_system_clipboard(monkeypatch):
    """Over SSH the program leaves this machine's clipboard alone."""
    monkeypatch.setenv("SSH_CONNECTION", "a test")


@pytest.fixture(autouse=True)
def phones_on_loopback(monkeypatch):
    """A simulated room has the LAN's scope, but its phones would be served by this machine."""
    monkeypatch.setattr(address, "own_addresses", lambda scope: [address.LOOPBACK])


@pytest.fixture
async def friends(nursery):
    return Friends(nursery)


@pytest.fixture
async def one_lan(friends):
    """Rooms that the menu opens, and its list of rooms, are on the friends' simulated network."""
    machines = (friends.net.host(f"machine {number}") for number in range(40))
    with (
        patch("pear_uno.swarm.machine.ThisMachine", lambda scope: next(machines)._machine),
        patch(
            "pear_uno.ui.screen.pages.game.open_session",
            lambda plan: Room(plan, None, next(machines).open_swarm),
        ),
    ):
        yield

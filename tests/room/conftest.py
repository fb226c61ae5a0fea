from contextlib import nullcontext

import pytest

from tests.players import new_room
from tests.room.world import seeded


@pytest.fixture(autouse=True)
def simulations_repeat(request):
    """Real processes keep real chance, since their room names must differ from run to run."""
    simulated = "autojump_clock" in request.fixturenames
    with seeded(request.node.name) if simulated else nullcontext():
        yield


@pytest.fixture
def room(start):
    """`room("ann")` hosts and any other name joins, each from a home of their own."""
    name = new_room()

    def enter(who, *args):
        command = "host" if who == "ann" else "join"
        return start(command, name, "--name", who, "--fast", *args, home=who)

    enter.name = name
    return enter

from contextlib import nullcontext

import pytest

from tests.table.room.world import seeded


@pytest.fixture(autouse=True)
def simulations_repeat(request):
    """Real processes keep real chance, since their room names must differ from run to run."""
    simulated = "autojump_clock" in request.fixturenames
    with seeded(request.node.name) if simulated else nullcontext():
        yield

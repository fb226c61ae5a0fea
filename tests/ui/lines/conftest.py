from functools import partial

import pytest

from pear_uno.ui.words.language import use_language
from tests.room.world import seeded
from tests.ui.lines.program import Program, on_a_simulated_lan


@pytest.fixture
def run(nursery, request):
    """`run(*args)` starts a `Program`. The test itself must ask for `autojump_clock`."""
    with seeded(request.node.name), on_a_simulated_lan():
        yield partial(Program, nursery)
    use_language("en")

from functools import partial

import pytest

from pear_uno.ui.words.language import use_language
from tests.ui.lines.program import Program, on_a_simulated_lan


@pytest.fixture
def run(nursery, autojump_clock):
    """`run(*args)` starts a `Program`."""
    with on_a_simulated_lan():
        yield partial(Program, nursery)
    use_language("en")

import re
from contextlib import contextmanager

import pytest

from pear_uno.errors import Refusal
from pear_uno.ui.words.reasons import explain


@contextmanager
def says(words, kind=Refusal):
    """Like `pytest.raises`, but it looks for `words` in the sentence that a player would read."""
    with pytest.raises(kind) as raised:
        yield
    assert words in explain(raised.value.reason)


@contextmanager
def raises(kind, match):
    """`pytest.raises`, with `match` searched for in the sentence that a player would read."""
    with pytest.raises(kind) as raised:
        yield
    assert re.search(match, explain(raised.value.reason))

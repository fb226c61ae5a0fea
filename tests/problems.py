import re
from contextlib import contextmanager

import pytest

from pear_uno.errors import Refusal
from pear_uno.ui.words.reasons import explain


def says(words, kind=Refusal):
    """`raises`, for words that are no pattern."""
    return raises(kind, re.escape(words))


@contextmanager
def raises(kind, match):
    """`pytest.raises`, with `match` searched for in the sentence that a player would read."""
    with pytest.raises(kind) as raised:
        yield
    assert re.search(match, explain(raised.value.reason))

import pytest

from pear_uno.ui.words.language import use_language


@pytest.fixture
def speak():
    """Chooses the language for one test."""
    yield use_language
    use_language("en")

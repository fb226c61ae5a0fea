import pytest

from tests.release.helpers import Author


@pytest.fixture
def author():
    return Author()


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def target(tmp_path):
    return tmp_path.resolve() / "bin" / "pear-uno"

import pytest

from pear_uno.release.installer import target_in
from tests.release.helpers import Author


@pytest.fixture
def author():
    return Author()


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def target(tmp_path):
    return target_in(tmp_path / "bin")

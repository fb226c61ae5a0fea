import pytest

from pear_uno.errors import Failure, Refusal
from pear_uno.release.manifest import PLATFORM_LIMIT, SIZE_LIMIT
from pear_uno.release.publish import key_path, own_publisher, stage
from pear_uno.release.store import Store
from tests.posix import WINDOWS
from tests.problems import raises
from tests.release.helpers import at_home, program


@pytest.fixture
def staged(tmp_path):
    def staged(version, platform="linux-x86_64", data=None):
        (tmp_path / "file").write_bytes(program(version) if data is None else data)
        return stage(tmp_path / "file", version, platform)[0]

    return staged


def held(publisher):
    return sorted(map(str, Store(publisher).newest().values()))


def test_the_key_is_made_once_for_each_home_and_is_private(staged, tmp_path):
    assert own_publisher() is None
    publisher = staged("1.9")
    assert staged("1.10") == own_publisher() == publisher
    assert WINDOWS or key_path().stat().st_mode & 0o077 == 0
    with at_home(tmp_path / "other"):
        assert staged("1.10") != publisher


def test_each_platform_keeps_only_its_newest(staged, home):
    staged("1.9")
    staged("1.9", "macos-arm64")
    assert held(staged("1.10")) == ["1.10 for linux-x86_64", "1.9 for macos-arm64"]
    assert len(list(home.glob("releases/*/*"))) == 2


def test_a_version_means_one_file_and_never_goes_down(staged):
    publisher = staged("1.10")
    assert staged("1.10") == publisher
    for version, data in [("1.9", None), ("1.10", b"another file"), ("1.10.0", None)]:
        with raises(Refusal, match="already staged"):
            staged(version, data=data)
    assert held(publisher) == ["1.10 for linux-x86_64"]


def test_an_empty_or_oversized_file_is_refused_before_a_key_is_made(tmp_path):
    for size in (0, SIZE_LIMIT + 1):
        with (tmp_path / "file").open("wb") as file:
            file.truncate(size)
        with raises(Refusal, match="512 MiB"):
            stage(tmp_path / "file", "1.0", "linux-x86_64")
    assert own_publisher() is None


def test_no_more_platforms_than_a_fetcher_will_hear_of(staged):
    for number in range(PLATFORM_LIMIT):
        staged("1.0", f"system{number}", b"x")
    with raises(Refusal, match="at most 16 platforms"):
        staged("1.0", "another", b"x")


def test_a_damaged_key_is_not_replaced(staged):
    staged("1.0")
    key_path().write_bytes(b"\xff half")
    with raises(Failure, match="damaged"):
        staged("1.1")
    assert key_path().read_bytes() == b"\xff half"

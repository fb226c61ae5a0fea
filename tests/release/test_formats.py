"""What earlier copies wrote and said must go on working, or they can never be updated."""

import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from pear_uno.release import installation, installer, protocol, publish
from pear_uno.release.link import SCHEME, parse_link
from pear_uno.release.protocol import GetPiece, ListReleases, NoMore, Offer, Piece
from pear_uno.release.store import Store

KEY_FILE = bytes(range(32)).hex() + "\n"  # Counting bytes: nobody's key.
PUBLISHER = "03a107bff3ce10be1d70dd18e74bc09967e4d6309ba50d5f1ddc8664125531b8"


@pytest.fixture
def old_home(home):
    """It staged and installed 1.0, then 1.1."""
    shutil.copytree(Path(__file__).with_name("format-1"), home)
    (home / "publisher.key").write_text(KEY_FILE)


def test_an_old_key_signs_as_it_did(old_home, tmp_path):
    (tmp_path / "file").write_bytes(b"version 1.1\n")
    held = Store(PUBLISHER).checked("linux-x86_64")
    assert publish.stage(tmp_path / "file", "1.1", "linux-x86_64") == (PUBLISHER, held)


def test_an_old_installation_rolls_back(old_home, target, monkeypatch):
    record = installation.load()
    assert (record.publisher, record.path) == (PUBLISHER, "/opt/bin/pear-uno")
    assert (record.highest, record.auto, record.looked) == ("1.1", False, 1700000000.5)
    target.parent.mkdir()
    target.write_bytes(b"version 1.1\n")
    installation.save(replace(record, path=str(target)))
    monkeypatch.setattr(installer, "this_platform", lambda: "linux-x86_64")
    installer.rollback()
    assert target.read_bytes() == b"version 1.0\n"


def test_an_old_link_leads_to_the_same_seeders():
    publisher = parse_link(SCHEME + "aoqqpp7tzyil4hlq3umoos6atft6jvrqtosq2xy53sdgiesvgg4fmr22")
    assert publisher == PUBLISHER
    assert protocol.room_key(publisher).topic.hex().startswith("a51fe81c7b4759a83c935b1ad4ebf5be")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\x91\xacListReleases", ListReleases()),
        (b"\x93\xa8GetPiece\xa2ab\x01", GetPiece("ab", 1)),
        (b"\x92\xa5Offer\xc4\x01x", Offer(b"x")),
        (b"\x92\xa5Piece\xc4\x01x", Piece(b"x")),
        (b"\x91\xa6NoMore", NoMore()),
    ],
)
def test_an_old_copy_is_understood_and_understands(data, message):
    assert (protocol.decode(data), protocol.encode(message)) == (message, data)

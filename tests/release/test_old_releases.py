"""Today's program beside each released version."""

import sys

import pytest

from tests.players import PEAR_UNO, Player, new_room
from tests.release.helpers import Author, at_home, program, read_until, started, version_run
from tests.release.old_releases import COMMITS, unpack_release


@pytest.fixture(scope="module", params=COMMITS)
def old_program(request, tmp_path_factory):
    folder = unpack_release(request.param, tmp_path_factory.mktemp("release"))
    command = ["env", f"PYTHONPATH={folder / 'src'}", sys.executable]
    where = version_run(*command, "-c", "import pear_uno; print(pear_uno.__file__)")
    assert where.startswith(str(folder))
    return [*command, "-m", "pear_uno"]


def test_it_installs_and_updates_from_a_seeder_of_today(old_program, tmp_path, home, target):
    author, publisher = Author(), tmp_path / "publisher"

    def old(*arguments):
        with started(home, *arguments, "--wait", 10, program=old_program) as process:
            said = process.stdout.read()
            assert process.wait() == 0, said

    with at_home(publisher):
        author.put("1.0")
    with started(publisher, "seed", author.link) as seeder:
        read_until(seeder, "Seeding 1.0")
        old("install", author.link, "--bin", target.parent)
        with at_home(publisher):
            author.put("1.1", program("1.1", pieces=12))
        read_until(seeder, "Seeding 1.1")
        old("update")
    assert target.read_bytes() == program("1.1", pieces=12)


@pytest.mark.parametrize("old_one", ["host", "guest"])
def test_both_players_are_told_that_their_versions_differ(old_program, old_one, tmp_path):
    room = new_room()

    def enter(role, verb):
        command = old_program if role == old_one else PEAR_UNO
        return Player(*command, verb, room, "--json", PEAR_UNO_HOME=str(tmp_path / role))

    with enter("host", "host") as host:
        host.expect("lobby")
        with enter("guest", "join") as guest:
            assert "another version" in guest.expect("error")["message"]
            assert guest.wait() == 1
        assert "another version" in host.expect("notice")["message"]

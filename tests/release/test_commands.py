"""The commands as a user runs them, with real seeders on loopback."""

import os
import re
import signal
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from pear_uno.cli import releases
from pear_uno.errors import Failure, Refusal
from pear_uno.release import installation
from pear_uno.release.installer import target_in
from pear_uno.release.service import parse_listen
from tests.posix import WINDOWS
from tests.problems import raises
from tests.release.helpers import at_home, program, read_until, started, version_run


def run(home, *arguments):
    with started(home, *arguments) as process:
        return process.stdout.read(), process.wait()


def invoke(command, *arguments, input=""):
    """In this process, which saves a start-up."""
    words = list(map(str, arguments))
    return CliRunner().invoke(command, words, input, catch_exceptions=False).output


def test_publish_install_update_and_roll_back(tmp_path, home, target):
    publisher, file = tmp_path / "publisher", tmp_path / "file"

    def stage(version):
        file.write_bytes(program(version))
        with at_home(publisher):
            return invoke(releases.stage, file, "--version", version).splitlines()[-1]

    link = stage("1.9")
    with started(publisher, "seed") as seeder:
        read_until(seeder, "Seeding 1.9")
        said, status = run(home, "install", f" {link.upper()}\r\n", "--bin", target.parent)
        assert status == 0, said
        assert "Fetching 1.9" in said
        assert "not on your PATH" in said
        assert re.search("once a day.*--no-auto", said)
        assert version_run(target) == "1.9"

        assert stage("1.10") == link
        read_until(seeder, "Seeding 1.10")
        assert "from 1.9 to 1.10" in invoke(releases.update)
        assert version_run(target) == "1.10"
        assert "1.10 is up to date" in invoke(releases.update, "--wait", 5)

        assert "Went back to 1.9" in invoke(releases.update, "--rollback")
        assert "Staying on 1.9" in invoke(releases.update, "--wait", 5)
        assert version_run(target) == "1.9"

        if not WINDOWS:  # There Ctrl-C cannot be sent to one process.
            seeder.send_signal(signal.SIGINT)
            assert (seeder.stdout.read(), seeder.wait()) == ("", 0)


def test_with_no_seeder_it_fails_and_suggests_a_peer(author, target):
    with raises(Failure, match=r"No seeder found.*--peer"):
        invoke(releases.install, author.link, "--bin", target.parent, "--wait", 1)
    assert not target.exists()


@pytest.mark.parametrize("answer", ["", "\n", "n\n"])
def test_it_asks_before_replacing_pips_launcher(author, target, answer):
    target.parent.mkdir()
    target.write_text("pip's")
    with raises(Refusal, match=r"Left .* alone"):
        invoke(releases.install, author.link, "--bin", target.parent, input=answer)
    assert target.read_text() == "pip's"


def test_by_default_it_installs_in_the_users_bin_folder(author, tmp_path, monkeypatch):
    ours, other = target_in(Path.home() / ".local/bin"), target_in(tmp_path / "other")
    for launcher in (ours, other):
        launcher.parent.mkdir(parents=True)
        launcher.touch(0o755)
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, [other.parent, ours.parent])))
    author.put("1.0")
    said = invoke(releases.install, author.link, "--wait", 1, input=" Y\r\n")
    assert "Replace it?" in said
    assert "Going on with 1.0, which is here" in said
    assert f"{other} comes earlier on your PATH" in said
    assert version_run(ours) == "1.0"


def test_looking_stays_off_across_updates_until_it_is_turned_on(author, target):
    author.install("1.0", target)
    assert "will not look" in invoke(releases.update, "--no-auto")
    author.put("1.1")
    assert "to 1.1" in invoke(releases.update)
    assert not installation.load().auto
    invoke(releases.update, "--auto")
    assert installation.load().auto


def test_a_failed_look_counts_as_the_days_look(author, target, monkeypatch):
    monkeypatch.setattr("pear_uno.release.newest.default_patience", lambda network: 0.1)
    author.install("1.0", target)
    with raises(Failure, match="No seeder"):
        invoke(releases.update, "--background")
    assert invoke(releases.update, "--background") == ""


def test_a_pip_copy_says_how_to_upgrade(home):
    said, status = run(home, "update")
    assert status == 1
    assert "pip install --upgrade" in said
    assert len(said.splitlines()) == 1


def test_seed_needs_something_to_do():
    with raises(Refusal, match="Nothing to seed"):
        invoke(releases.seed)
    with raises(Refusal, match="another system"):
        invoke(releases.seed, "pear://keet")


def udp_sockets(pid):
    inodes = {line.split()[9] for line in Path("/proc/net/udp").read_text().splitlines()}
    files = {str(path.readlink()) for path in Path(f"/proc/{pid}/fd").iterdir()}
    return files & {f"socket:[{inode}]" for inode in inodes}


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's list of sockets")
def test_a_bootstrap_peer_joins_no_swarm_until_something_is_staged(home, tmp_path):
    with started(home, "seed", "--listen", "127.0.0.1:0") as peer:
        address = read_until(peer, "--peer ws://127.0.0.1:").split("//")[1].strip()
        with raises(Failure, match="Cannot listen"):
            invoke(releases.seed, "--listen", address)
        assert not udp_sockets(peer.pid)
        (tmp_path / "file").write_bytes(b"x")
        invoke(releases.stage, tmp_path / "file", "--version", "1")
        read_until(peer, "Seeding 1")
        assert udp_sockets(peer.pid)
        peer.terminate()
        assert (peer.stdout.read(), peer.wait()) == ("", 0)


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" LocalHost:80\n", ("localhost", 80)),
        ("ws://[::1]:80/", ("::1", 80)),
        (":80", ("0.0.0.0", 80)),
        ("80", ("0.0.0.0", 80)),
    ],
)
def test_a_listening_address_as_people_type_it(typed, address):
    assert parse_listen(typed) == address


@pytest.mark.parametrize("typed", ["", "host", "host:port", "host:70000", "[::1", "wss://host:1"])
def test_a_bad_listening_address_is_refused(typed):
    with raises(Refusal, match="HOST:PORT"):
        parse_listen(typed)

"""The daily look. A script that starts the program from source stands in for the binary."""

import os
import shlex
import subprocess
import sys
import time

import pytest
import trio
from msgspec.structs import replace

from pear_uno.errors import Failure
from pear_uno.release import installation, installer, updates
from pear_uno.swarm.network import PUBLIC, Network
from pear_uno.ui.words.reasons import explain
from tests.posix import needs_posix
from tests.problems import raises
from tests.release.helpers import (
    PEAR_UNO,
    at_home,
    change_a_byte,
    read_until,
    started,
    stored_data,
    version_run,
)

LOCAL = Network("local")


@pytest.fixture
def be_installed(author, target, tmp_path, monkeypatch):
    """Returns a function that lists how the binary was run."""
    needs_posix("a shell script to stand in for the binary")
    runs = tmp_path / "runs"
    runs.touch()

    def be_installed(then=":", network=PUBLIC):
        script = f'#!/bin/sh\necho "$$ $*" >> {shlex.quote(str(runs))}\n{then}\n'
        release = author.put("1.0", script.encode())
        installer.install(author.id, release, target, agreed=False, network=network)
        monkeypatch.setattr(sys, "frozen", True, raising=False)
        monkeypatch.setattr(sys, "executable", str(target))
        return lambda: runs.read_text().splitlines()

    return be_installed


def note(**changes):
    installation.save(replace(installation.load(), **changes))


async def test_a_look_fetches_once_and_only_the_key_switches(
    author, be_installed, target, tmp_path
):
    runs = be_installed(f'exec {shlex.join(PEAR_UNO)} "$@"')
    with at_home(tmp_path / "seeder"):
        author.put("1.1")
    with started(tmp_path / "seeder", "seed", author.link) as seeder:
        read_until(seeder, "Seeding 1.1")
        assert await updates.look_for_update(LOCAL) == "1.1"
    assert await updates.look_for_update(LOCAL) == "1.1"
    assert installation.load().current.version == "1.0"
    assert "Updated to 1.1" in explain(updates.switch())
    assert version_run(target) == "1.1"
    assert await updates.look_for_update(LOCAL) is None
    installer.rollback()
    assert await updates.look_for_update(LOCAL) is None
    assert len(runs()) == 1


@pytest.mark.parametrize(("hours", "looks"), [(0, 0), (23, 0), (25, 1), (-1000, 1)])
async def test_it_looks_at_most_once_a_day(be_installed, hours, looks):
    runs = be_installed()
    note(looked=time.time() - hours * 3600)
    assert await updates.look_for_update(LOCAL) is None
    assert len(runs()) == looks


@pytest.mark.parametrize("why", ["turned off", "installed by pip", "another copy", "no record"])
async def test_it_does_nothing_at_all(be_installed, monkeypatch, tmp_path, home, target, why):
    runs = be_installed()
    match why:
        case "turned off":
            installer.set_auto(False)
        case "installed by pip":
            monkeypatch.delattr(sys, "frozen")
        case "another copy":
            copy = tmp_path / "copy"
            copy.write_bytes(target.read_bytes())
            copy.chmod(0o755)
            monkeypatch.setattr(sys, "executable", str(copy))
        case "no record":
            (home / "installed.json").write_text("{")
    assert await updates.look_for_update(LOCAL) is None
    assert runs() == []


async def test_the_look_keeps_to_the_games_network_and_ends_with_the_game(be_installed):
    runs = be_installed("exec sleep 100")
    async with trio.open_nursery() as nursery:
        nursery.start_soon(updates.look_for_update, Network("local", (), ("ws://127.0.0.1:1",)))
        while not runs() or os.getpriority(os.PRIO_PROCESS, int(runs()[0].split()[0])) != 19:
            await trio.sleep(0.01)
        nursery.cancel_scope.cancel()
    pid, arguments = runs()[0].split(" ", 1)
    assert arguments == "update --background --network local --dht  --peer ws://127.0.0.1:1"
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid), 0)


@pytest.mark.parametrize(
    ("game", "look"),
    [(PUBLIC, "lan --dht  --peer ws://127.0.0.1:1"), (LOCAL, "local --dht  --peer")],
)
async def test_the_look_stays_where_the_install_was(author, be_installed, game, look):
    runs = be_installed(network=Network("lan", (), ("ws://127.0.0.1:1",)))  # It only notes its run.
    await updates.look_for_update(game)
    assert runs()[0].strip().endswith(f"--network {look}")
    author.put("1.1")
    assert installer.update().network.scope == "lan"


async def test_disk_trouble_is_not_the_games_problem(be_installed, target):
    be_installed()
    target.chmod(0o644)
    assert await updates.look_for_update(LOCAL) is None
    target.unlink()
    assert await updates.look_for_update(LOCAL) is None


async def test_an_update_damaged_while_it_waited_is_withdrawn(author, be_installed, home):
    be_installed()
    change_a_byte(stored_data(home, author.put("1.1")))
    note(ready="1.1")
    with raises(Failure, match="No good copy"):
        updates.switch()
    assert await updates.look_for_update(LOCAL) is None


def test_the_game_pays_for_no_heavy_import():
    code = "import sys, pear_uno.release.updates; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"aioquic", "cryptography", "trio_websocket", "filelock"} & set(loaded)

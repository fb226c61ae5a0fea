"""The one file that `make binary` builds, on one machine."""

import os
import random
import re
import signal
import subprocess
import tomllib
from contextlib import ExitStack, suppress
from itertools import count

import pytest
import trio
import trio.testing
from packaging.utils import canonicalize_name

from pear_uno import __version__
from pear_uno.release import installation, installer
from tests import players
from tests.release import bad_seeders
from tests.release.binary import built, next_version, old_release_built, on_a_bare_machine
from tests.release.helpers import Author, at_home, read_until, started, version_run
from tests.release.old_releases import COMMITS
from tests.ui.terminal import Terminal

pytestmark = [pytest.mark.lab, pytest.mark.timeout(400)]


@pytest.fixture
def binary(tmp_path_factory):
    return built(tmp_path_factory)


@pytest.fixture
def bare(binary, tmp_path):
    return on_a_bare_machine(binary, tmp_path / "root")


def install(binary, folder):
    author, target = Author(), folder.resolve() / "bin" / "pear-uno"
    installer.install(author.id, author.put("1.0", binary.read_bytes()), target, agreed=False)
    return author, target


def works(target):
    return version_run(target, "--version").startswith("pear-uno, version")


def test_it_plays_with_no_python(bare, tmp_path):
    with Terminal(command=bare) as menu:
        menu.wait_for("Create room")
        menu.press("ctrl c")
        assert (menu.wait_exit(), menu.restored) == (0, True)
    laid = ("--bots", "1", "--cards", "1", "--deck", "R5 G1 R9")
    with Terminal("solo", "--name", "ann", *laid, command=bare) as solo:
        solo.wait_for("YOUR TURN")
        solo.press("enter")
        solo.wait_for("rematch")
        solo.signal()
        assert (solo.wait_exit(), solo.restored) == (128 + signal.SIGTERM, True)
    status, rounds = players.run("war", "ann", "bob", "--seed", "1", program=bare)
    assert (status, rounds[-1]["type"]) == (0, "result")
    with players.Player(
        *bare, "host", "--network", "local", "--bots", "2", "--fast", "--json"
    ) as host:
        assert players.play_hand(host)[0]["audit"] == "verified"
        assert host.quit() == 0
    assert not list(tmp_path.glob("root/tmp/_MEI*"))


def test_its_simulator_runs_on_several_cores_with_no_python(bare):
    line = ("sim", "simple", "random", "--hands", "2000", "--seed", "1", "--jobs", "2")
    assert players.run(*line, program=bare) == players.run(*line)


def test_it_carries_the_licence_of_every_dependency(bare, request):
    notices = subprocess.check_output([*bare, "notices"], text=True).lower()
    project = tomllib.loads((request.config.rootpath / "pyproject.toml").read_text())["project"]
    names = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    listed = re.findall(r"^={79}\n(\S+) \S+\n={79}$", notices, re.M)
    assert {"python", *map(canonicalize_name, names)} <= set(map(canonicalize_name, listed))
    assert "gnu lesser general public license\n" in notices.partition("\nurwid ")[2]


def test_a_seeder_ends_on_ctrl_c_and_with_its_launcher(binary, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))  # A killed launcher leaves what it unpacked.
    seed = ("seed", "--listen", "127.0.0.1:0")
    with Terminal(*seed, command=[binary]) as terminal:
        terminal.wait_for("Listening")
        terminal.press("ctrl c")
        assert terminal.wait_exit() == 0
    with started(tmp_path, *seed, program=[binary]) as seeder:
        read_until(seeder, "Listening")
        seeder.kill()
        assert seeder.communicate(timeout=30)[0] == ""  # The pipe ends when both have gone.


async def test_each_refusal_leaves_the_old_binary_working(binary, tmp_path, nursery):
    kinds = [
        "changed byte",
        "another key",
        "older version",
        "another platform",
        "oversized release",
        "endless pieces",
        "path in the version",
    ]
    targets = {}
    for kind in kinds:  # This blocks the seeders, so it comes before any update looks for them.
        with at_home(tmp_path / kind):
            author, targets[kind] = install(binary, tmp_path / kind)
        nursery.start_soon(bad_seeders.run, kind, author)
    await trio.testing.wait_all_tasks_blocked()
    with ExitStack() as stack:
        updating = []
        for kind, target in targets.items():
            update = stack.enter_context(started(tmp_path / kind, "update", program=[target]))
            updating.append((kind, target, update))
        for kind, target, update in updating:
            said = await trio.to_thread.run_sync(update.stdout.read, abandon_on_cancel=True)
            assert re.search(bad_seeders.REFUSALS[kind], said.splitlines()[-1]), said
            assert update.wait() == 1
            assert target.read_bytes() == binary.read_bytes()
    assert works(target)
    assert not list(tmp_path.rglob("escaped*"))


@pytest.mark.parametrize("released", COMMITS)
def test_an_old_binary_updates_itself_and_keeps_its_games(released, binary, tmp_path):
    old = old_release_built(released, tmp_path)
    publisher, target = tmp_path / "p", tmp_path / "pear-uno"

    def publish(program, version):
        with at_home(publisher):
            link = version_run(program, "stage", program, "--version", version).split()[-1]
        return link, started(publisher, "seed", program=[program])

    link, old_seeder = publish(old, released)
    with old_seeder as seeder:
        read_until(seeder, "Seeding")
        version_run(old, "install", link, "--bin", tmp_path)
    assert version_run(target, "--version") == f"pear-uno, version {released}"
    with players.Player(target, "solo", "--to", "500", "--fast", "--json") as before:
        result = players.play_hand(before)[0]
        assert before.quit() == 0

    with publish(binary, __version__)[1] as seeder:
        read_until(seeder, "Seeding")
        version_run(target, "update")
    assert version_run(target, "--version") == f"pear-uno, version {__version__}"
    with players.Player(target, "resume", "--json") as after:
        scores = {each["name"]: each["score"] for each in after.expect("view")["players"]}
    assert scores[result["winner"]] == result["points"]


def test_kill_9_at_random_points_of_an_update(binary, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    author, target = install(binary, tmp_path)
    files = {"1.0": binary.read_bytes(), "2.0": next_version(binary)}
    with at_home(tmp_path / "seeder"):
        author.put("2.0", files["2.0"])
    chance = random.Random(7)
    with started(tmp_path / "seeder", "seed", author.link) as seeder:
        read_until(seeder, "Seeding")
        for kills in count():
            with subprocess.Popen(
                [target, "update"], stdout=subprocess.PIPE, start_new_session=True
            ) as victim:
                victim.stdout.readline()  # It has started.
                # Ever later, so that even a slow machine gets to the end.
                with suppress(subprocess.TimeoutExpired):
                    assert victim.wait(chance.uniform(0, 1.3**kills)) == 0
                    break
                os.killpg(victim.pid, signal.SIGKILL)
            assert target.read_bytes() == files[installation.load().current.version]
    print(f"Killed {kills} times")
    assert kills >= 3
    assert target.read_bytes() == files["2.0"]
    assert list(target.parent.iterdir()) == [target]
    assert "Went back to 1.0" in version_run(target, "update", "--rollback")
    assert works(target)

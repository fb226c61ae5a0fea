"""Releases between homes behind routers."""

import re
from subprocess import STDOUT, check_output

import pytest

from pear_uno.swarm.room_names import make_room_name
from tests.lab.lab import PEAR_UNO, PUBLIC_HOST, Lab
from tests.players import Player, play_hand
from tests.release.binary import built, next_version
from tests.release.helpers import Author, at_home, program, read_until, version_run
from tests.ui.terminal import Terminal

pytestmark = [pytest.mark.lab, pytest.mark.timeout(400)]


def test_the_binary_spreads_from_home_to_home_and_plays(tmp_path_factory, tmp_path):
    binary, newer = built(tmp_path_factory), tmp_path / "newer"
    newer.write_bytes(next_version(binary))
    second, third, fourth = (tmp_path / name / "pear-uno" for name in ("second", "third", "fourth"))

    with Lab("cone", "cone", "cone", "cone") as lab:
        lab.start_dht()

        def stage(file, version):
            return lab.run("home1", binary, "stage", file, "--version", version).splitlines()[-1]

        def install(host, target):
            return lab.command(host, binary, "install", link, "--bin", target.parent)

        link = stage(binary, "1.0")
        publisher = lab.start("home1", binary, "seed")
        with (
            Terminal(command=install("home2", second)) as one,
            Terminal(command=install("home4", fourth)) as other,
        ):
            for terminal in (one, other):
                terminal.wait_for("Installed 1.0", patience=120)
                assert re.search(r"Fetching 1\.0 .*#\] +100%", terminal.text)
                assert terminal.wait_exit() == 0
        assert second.read_bytes() == binary.read_bytes()

        mirror = lab.start("home2", second, "seed", link)
        read_until(mirror, "Seeding 1.0")
        assert stage(newer, "1.1") == link
        read_until(mirror, "Seeding 1.1")
        publisher.terminate()
        assert publisher.wait() == 0
        lab.cut(1)

        # The second home's binary is replaced under its running seeder.
        assert "from 1.0 to 1.1" in lab.run("home2", second, "update")
        with (
            Terminal(command=lab.command("home4", fourth)) as menu,
            Terminal(command=install("home3", third)) as terminal,
        ):
            terminal.wait_for("Installed 1.1", patience=120)
            # The daily look runs at the lowest priority.
            menu.wait_for("Version 1.1 is ready", patience=180)
            assert fourth.read_bytes() == binary.read_bytes()
            menu.press("u")
            menu.wait_for("Updated to 1.1")
            menu.press("q")
            assert (menu.wait_exit(), terminal.wait_exit()) == (0, 0)
        assert all(copy.read_bytes() == newer.read_bytes() for copy in (second, third, fourth))
        mirror.terminate()
        assert mirror.wait() == 0

        lab.restore(1)
        room = (make_room_name(), "--fast", "--json")
        with (
            Player(*lab.command("home3", third, "host", *room)) as host,
            Player(*lab.command("home1", *PEAR_UNO, "join", *room)) as guest,
        ):
            ours, theirs = play_hand(host, guest)
            assert (ours, ours["audit"]) == (theirs, "verified")
            assert (guest.quit(), host.quit()) == (0, 0)


def test_a_seeder_out_of_direct_reach_is_named_and_the_advice_works(tmp_path):
    author, peer = Author(), f"{PUBLIC_HOST}:7777"
    install = (*PEAR_UNO, "install", author.link, "--bin", tmp_path)
    with Lab("symmetric", "symmetric") as lab:
        lab.start_relays("open")
        with at_home(lab.folder / "home1"):
            author.put("1.0")
        read_until(lab.start("home1", *PEAR_UNO, "seed", author.link), "Seeding")
        stuck = lab.start("home2", *install, "--wait", 10, stderr=STDOUT)
        assert re.search("cannot reach it directly.*--peer", stuck.stdout.read())
        assert stuck.wait() == 1

        between = lab.start("pub", *PEAR_UNO, "seed", author.link, "--listen", peer)
        read_until(between, "Seeding 1.0")
        lab.run("home2", *install, "--peer", f"ws://{peer}")
    assert (tmp_path / "pear-uno").read_bytes() == program("1.0")
    assert version_run(tmp_path / "pear-uno") == "1.0"


def sent(capture):
    """The kernel has chatter of its own, but none of it is UDP or TCP."""
    return check_output(["tcpdump", "-Z", "root", "-nr", capture, "udp or tcp"])


def test_a_pip_copys_offline_game_sends_nothing_even_when_a_look_is_due(tmp_path):
    with Lab("cone") as lab:
        lab.start_relays("open")
        with at_home(lab.folder / "home1"):
            Author().install("1.0", tmp_path / "pear-uno")
        solo = lab.command("home1", *PEAR_UNO, "solo", "--name", "ann", "--seed", 1, "--deck", "R5")
        with lab.capture("home1") as packets, Terminal(command=solo) as game:
            game.wait_for("YOUR TURN")
            game.press("d")
            game.wait_for("You drew")
            game.press("ctrl c")
            assert game.wait_exit() == 0
        assert not sent(packets)
        with lab.capture("home1") as packets:
            lab.start("home1", *PEAR_UNO, "update", "--wait", 1).wait()
        assert sent(packets)

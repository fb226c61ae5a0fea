"""Rooms of real programs, each on a real pty."""

import re
import secrets
import signal
import sys

from tests.ui.terminal import Terminal, play_out

HOSTILE = "a\x1b]0;owned\x07\x1b[2J\x9b31m\u202e\nb"
# A host that lies on the wire about the secret that it shuffled with.
RIGGED_HOST = """
import sys
from functools import partial

from pear_uno.cli import main
from pear_uno.room import session
from pear_uno.swarm.swarm import open_swarm
from tests.room.test_cheats import reveal_another_secret

lying = reveal_another_secret().around(open_swarm)
session.Room = partial(session.Room, open_swarm=lying)
sys.exit(main())
"""


def test_a_room_on_two_real_screens(tmp_path):
    room = secrets.token_hex(6)
    there = {"PEAR_UNO_HOME": str(tmp_path / "guest")}
    with Terminal("join", room, "--name", HOSTILE, env=there, size=(39, 11)) as guest:
        guest.wait_for("looking for players")
        assert room in guest.text
        with Terminal("host", room, "--name", "ann", "--cards", "2", "--fast") as host:
            host.wait_for(f"pear-uno join {room}")
            guest.wait_for("Waiting for ann to deal")
            host.wait_for("a]0;owned[2J31")

            guest.paste("qy")
            guest.press("t")
            guest.paste("one\r\nqy \u202etwo\n")
            guest.press("enter")
            host.wait_for("one qy two")

            host.press("enter")
            play_out(host, guest)
            host.wait_for("Deal verified")
            guest.wait_for("Deal verified")
            for term in (host, guest):
                assert b"\x1b]0;owned" not in term.output and b"\xc2\x9b" not in term.output
                assert "\u202e".encode() not in term.output
            host.press("q", "y")
            assert host.wait_exit() == 0 and host.restored
            guest.wait_for("Enter rematch")


def test_a_stalled_terminal_holds_up_nobody_else():
    room = secrets.token_hex(6)
    with (
        Terminal("host", room, "--name", "ann") as host,
        Terminal("join", room, "--name", "bob") as guest,
    ):
        host.wait_for("Enter: deal")
        guest.wait_for("Waiting for ann to deal")
        host.stall()
        for word in ("one", "two", "three"):  # Each comes back by way of the host.
            guest.press("t", word, "enter")
            guest.wait_for(f"bob: {word}")
        host.stall(False)
        host.wait_for("bob: three")


def test_a_rigged_host_fails_on_every_guests_screen_even_if_it_deals_again():
    room, rigged = secrets.token_hex(6), (sys.executable, "-c", RIGGED_HOST)
    with (
        Terminal("host", room, "--name", "ann", "--cards", "2", "--fast", command=rigged) as host,
        Terminal("join", room, "--name", "bob") as bob,
        Terminal("join", room, "--name", "cat", size=(39, 11)) as cat,
    ):
        host.wait_for("Players: 3 of 4")
        host.press("enter")
        play_out(host, bob, cat)
        for guest in (bob, cat):
            guest.wait_for("AUDIT FAILED")
        host.press("enter")
        for guest in (bob, cat):
            guest.wait_for("A deal failed its audit")


def test_a_killed_host_is_offered_its_room_again():
    room = secrets.token_hex(6)
    with Terminal("host", room, "--name", "ann", "--bots", "1", "--password", "pw") as host:
        host.click("Enter: deal")
        host.wait_for("to draw")
    with Terminal("host") as host:
        host.wait_for("Last played today")
        assert "ann" in host.text and "Anjou" in host.text
        host.click(f"Reopen {room}")
        host.wait_for("password again")
        host.press("pw", "enter")
        host.wait_for("to draw")
        assert "hand 1" in host.text and "as you" in host.text


def players(room, tmp_path, *names):
    """The first hosts. Each has a home of their own."""
    for name in names:
        how = ("host", room, "--cards", "2", "--fast") if name == names[0] else ("join", room)
        yield Terminal(*how, "--name", name, env={"PEAR_UNO_HOME": str(tmp_path / name)})


def test_a_table_that_all_have_left_is_carried_on_by_another_of_its_players(tmp_path):
    room = secrets.token_hex(6)
    ann, bob = players(room, tmp_path, "ann", "bob")
    with ann, bob:
        ann.click("Enter: deal")
        play_out(ann, bob)
        winner = "ann" if "You win" in ann.text else "bob"
        points = re.search(r"and (\d+) point", ann.text)[1]
        ann.press("enter")
        ann.wait_for("hand 2")
        ann.press("q")
        ann.wait_for("bob becomes the host")
        assert "A bot takes your seat" in ann.text
        ann.press("y")
        bob.wait_for("the host")
        bob.press("q")
        bob.wait_for("The table is kept")
        bob.press("y")
        assert ann.wait_exit() == bob.wait_exit() == 0
    with Terminal(
        "host", room, "--name", "bob", env={"PEAR_UNO_HOME": str(tmp_path / "bob")}
    ) as bob:
        bob.wait_for("Start anew")
        totals = re.findall(r"\w+\s\d+", bob.text)
        assert "Last played today" in bob.text and [winner, points] in map(str.split, totals)
        bob.press("enter")
        bob.wait_for("hand 2")


def test_guests_vote_out_an_idle_host_and_the_last_one_chooses_to_carry_on(tmp_path):
    ann, bob, cat = players(secrets.token_hex(6), tmp_path, "ann", "bob", "cat")
    with ann, bob, cat:
        ann.wait_for("Players: 3 of 4")
        for guest in (bob, cat):
            guest.wait_for("Players: 3 of 4")
            guest.press("p")
            guest.click("Ask for another host")
        bob.wait_until(lambda: cat.read() is None or "Turn timer" in bob.text + cat.text)
        heir, other = (bob, cat) if "Turn timer" in bob.text else (cat, bob)
        ann.wait_for("to deal")
        heir.press("esc")
        heir.click("Enter: deal")
        heir.wait_for("to draw")
        for gone in (ann, other):
            gone.signal(signal.SIGKILL)
        heir.wait_for("Wait for them")
        heir.watch(0.5)  # A question that comes up by itself takes no key before it can be read.
        heir.press("y")
        play_out(heir)

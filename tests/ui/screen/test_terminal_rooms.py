"""Rooms of real programs, each on a real pty."""

import secrets
import sys

from tests.ui.terminal import Terminal, play_out

HOSTILE = "a\x1b]0;owned\x07\x1b[2J\x9b31m\u202e\nb"
STACKS_THE_DECK = """
from pear_uno.cli import main
from pear_uno.table.table import Table

deal = Table.deal
Table.deal = lambda self, _, now, shares: deal(self, bytes(32), now, (), shares)
main()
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
    room, rigged = secrets.token_hex(6), (sys.executable, "-c", STACKS_THE_DECK)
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

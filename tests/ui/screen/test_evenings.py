"""What is remembered from one run to the next, with real programs on real ptys."""

import re
from collections import Counter

from tests.players import new_room, run
from tests.ui.terminal import Terminal, play_out

QUICK = ("--name", "ann", "--cards", "2", "--fast")


def play_a_hand_and_leave(ann, bob):
    """Gives the winner."""
    ann.wait_for("Enter: deal")
    ann.press("enter")
    play_out(ann, bob)
    winner = "bob" if re.search("bob wins the hand", ann.text) else "ann"
    for term in (bob, ann):
        term.wait_for("Deal verified")
    for term in (bob, ann):
        term.press("q")
        term.wait_for("Stay", "Keep playing")
        term.press("y")
        assert term.wait_exit() == 0
    return winner


def row(name, won, hands):
    return re.compile(rf"{name} +{won} +{hands} ")


def test_two_evenings_in_one_room(tmp_path, monkeypatch):
    room, there = new_room(), {"PEAR_UNO_HOME": str(tmp_path / "bob")}
    with (
        Terminal("host", room, *QUICK) as ann,
        Terminal("join", room, "--name", "bob", env=there) as bob,
    ):
        bob.wait_for("Waiting for ann to deal")
        assert "All time" not in bob.text
        first = play_a_hand_and_leave(ann, bob)

    with Terminal("host", room, *QUICK) as ann, Terminal("join", env=there) as bob:
        ann.click("Start anew")
        bob.click(room)
        for term in (ann, bob):
            term.wait_until(lambda term=term: row(first, 1, 1).search(term.text), "the table")
        wins = Counter([first, play_a_hand_and_leave(ann, bob)])
        for term in (ann, bob):
            printed = term.output.rpartition(b"\x1b[?1049l")[2].decode()
            assert "Totals: " in printed and f"All time, in the room {room}" in printed
            assert all(row(name, wins[name], 2).search(printed) for name in ("ann", "bob"))

    with Terminal(env=there) as menu:
        menu.click("Stats")
        menu.wait_for("All games: 2 hands")
        assert "Rejoin" not in menu.output.decode()
    anns = run("stats", "--room", room)
    monkeypatch.setenv("PEAR_UNO_HOME", there["PEAR_UNO_HOME"])
    assert run("stats", "--room", room) == anns
    assert {player["name"]: player["hands_won"] for player in anns[1][0]["players"]} == {
        name: wins[name] for name in ("ann", "bob")
    }


def test_after_a_crash_the_menu_leads_back_to_the_same_cards(start, tmp_path):
    room, password = new_room(), "correct-horse"
    ann = start("host", room, "--name", "ann", "--password", password, home="ann")
    with Terminal("join", room, "--name", "bob", "--password", password, size=(39, 11)) as bob:
        bob.wait_for("Waiting for ann to deal")
        ann.send("deal")
        dealt = ann.expect("view", phase="turn")
        cards = bob.wait_until(lambda: _cards(bob), "bob's cards")
    stored = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert not any(password.encode() in data for data in stored)

    with Terminal(size=(39, 11)) as bob:
        bob.wait_for(f"> Rejoin {room}")
        bob.press("enter")
        bob.wait_for("password again")
        bob.press(password, "enter")
        bob.wait_until(lambda: _cards(bob) == cards, "the same cards")
        assert ann.view["players"] == dealt["players"]
        bob.press("q")
        bob.wait_for("A bot takes")
        bob.press("y")
        bob.wait_for("> Create room")
        assert "Rejoin" not in bob.text


def _cards(term):
    """The five of the hand, once they have all been drawn."""
    hand = "\n".join(term.lines[5:9])  # A playable card stands a row higher.
    cards = re.findall(r"\b(?:[RYGB](?:\d|\+2|»|⇄)|W(?:\+4)?)(?!\w)", hand)
    return sorted(cards) if len(cards) == 5 else None

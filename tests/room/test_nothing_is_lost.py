"""Ways in which real evenings have lost hands and points, each with real processes."""

import base64
import shutil
import signal
from pathlib import Path

import pytest

from pear_uno.table.saves.saved_game import read_save
from tests.players import new_room
from tests.room.processes import deal, finish, seat

FORMAT_1 = Path(__file__).parent.parent / "table" / "format-1"
SHORT = ("--cards", "2")


def totals(view):
    return {player["name"]: player["score"] for player in view["players"]}


def play_hands(count, host, *guests):
    for _ in range(count):
        host.send("deal")
        assert "failed" not in finish([host, *guests])
    return totals(host.view)


def meet_again(players, points):
    """All are at one table, with these totals, and play a hand that adds to them."""

    def together(view):
        return view["host"] and not (view["away"] or view["paused"]) and totals(view) == points

    views = [player.expect("view", together) for player in players]
    (host,) = [player for player in players if player.view["you"] == views[0]["host"]]
    for player in players:
        player.autoplay()
    host.send("deal")
    after = host.expect("view", lambda v: v["phase"] == "scoring" and totals(v) != points)
    assert all(totals(after)[name] >= points[name] for name in points)
    assert not any(line["audit"] == "failed" for player in players for line in player.all("result"))


def test_a_host_that_wakes_after_its_heir_has_quit_takes_the_new_totals(room):
    ann, bob, cat = seat(room, 3, *SHORT)
    play_hands(1, ann, bob, cat)
    ann.process.send_signal(signal.SIGSTOP)
    for player in bob, cat:
        player.expect("view", host="bob", paused=False)
    points = play_hands(6, bob, cat)
    bob.quit()
    ann.process.send_signal(signal.SIGCONT)
    meet_again([ann, cat, room("bob")], points)


def test_so_does_the_host_of_two(room):
    ann, bob = seat(room, 2, *SHORT)
    play_hands(1, ann, bob)
    ann.process.send_signal(signal.SIGSTOP)
    bob.expect("status", stage="reconnecting")
    bob.send("carry on")
    bob.expect("view", host="bob")
    points = play_hands(3, bob)
    bob.quit()
    ann.process.send_signal(signal.SIGCONT)
    meet_again([ann, room("bob")], points)


def test_so_does_an_old_host_when_all_are_killed_and_run_their_first_commands(room):
    ann, bob, cat = players = seat(room, 3, *SHORT)
    play_hands(1, ann, bob, cat)
    ann.process.send_signal(signal.SIGSTOP)
    for player in bob, cat:
        player.expect("view", host="bob", paused=False)
    points = play_hands(3, bob, cat)
    for player in players:
        player.kill()
    meet_again([room("ann", *SHORT), room("bob"), room("cat")], points)


def test_a_host_that_sleeps_in_the_lobby_wakes_into_the_same_lobby(room):
    ann, bob, cat = players = seat(room, 3, *SHORT)
    ann.process.send_signal(signal.SIGSTOP)
    cat.expect("lobby", players=["bob", "cat"])
    ann.process.send_signal(signal.SIGCONT)
    for player in players:
        player.expect("lobby", players=["bob", "cat", "ann"])
    bob.send("deal")
    assert finish(players) == ["verified"] * 3


def test_a_host_whose_save_is_behind_rewinds_nothing_and_fails_no_audit(room, tmp_path):
    ann, bob = seat(room, 2, *SHORT)
    play_hands(1, ann, bob)
    shutil.copytree(tmp_path / "ann", tmp_path / "earlier")
    points = play_hands(2, ann, bob)
    bob.autoplay(None)
    ann.autoplay(None)
    before, _ = deal([ann, bob])
    ann.kill()
    shutil.rmtree(tmp_path / "ann")
    (tmp_path / "earlier").rename(tmp_path / "ann")
    ann = room("ann")
    after = ann.expect("view", phase="turn")
    assert (after["hand"], totals(after)) == (before["hand"], points)
    assert finish([ann, bob]) == ["verified"] * 2


def test_a_match_goes_on_after_all_have_quit_for_the_night(room):
    players = seat(room, 3, *SHORT, "--to", "5000")
    points = play_hands(2, *players)
    for player in players:
        player.send("quit")
    assert [player.wait() for player in players] == [0] * 3
    meet_again([room("ann", "--continue"), room("bob"), room("cat")], points)


def test_the_totals_outlast_everyone_being_killed_at_the_scores(room):
    players = seat(room, 3, *SHORT)
    points = play_hands(2, *players)
    for player in players:
        player.kill()
    meet_again([room("cat"), room("bob"), room("ann")], points)


def test_a_new_table_can_be_had_after_terminals_were_closed_in_mid_match(room, tmp_path):
    players = seat(room, 2, *SHORT, "--to", "5000")
    play_hands(1, *players)
    for player in players:
        player.process.send_signal(signal.SIGHUP)
        player.wait()
    bob, ann = room("bob"), room("ann")
    bob.expect("view", lambda view: any(totals(view).values()), host="ann")
    assert "quit and host again" in ann.expect("notice", code="table_carried_on")["message"]
    ann.quit(), bob.quit()
    room("ann")
    assert totals(room("bob").expect("view", phase="lobby")) == {"ann": 0, "bob": 0}
    assert len(list(tmp_path.glob("ann/saves/*.jsonl"))) == 2


def test_the_match_after_its_winner_has_quit_starts_from_nothing(room):
    players = dict(zip(("ann", "bob", "cat"), seat(room, 3, *SHORT, "--to", "20"), strict=True))
    while not players["ann"].all("match"):
        play_hands(1, *players.values())
        players["ann"].send("say that was a hand")
        players["ann"].expect("chat")
    winner = players["ann"].all("match")[0]["winner"]
    players.pop(winner).quit()
    first, second = players.values()
    first.expect("view", away=[winner], host=first.view["you"], paused=False)
    first.send("lobby")
    first.expect("view", phase="lobby")
    first.autoplay(None), second.autoplay(None)
    assert all(set(totals(view).values()) == {0} for view in deal([first, second]))


@pytest.mark.parametrize("people", [2, 3])
def test_the_hand_goes_on_when_its_host_quits(room, people):
    ann, *guests = players = seat(room, people)
    _, *before = deal(players)
    ann.quit()
    for guest, dealt in zip(guests, before, strict=True):
        view = guest.expect("view", host="bob")
        assert view["abandoned"] == 0 and set(dealt["hand"]) <= set(view["hand"])
    assert finish(guests) == ["verified"] * len(guests)


def test_no_folder_holds_what_would_deal_the_cards(room, tmp_path):
    players = seat(room, 3)
    deal(players)
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"deck_key" not in stored
    finish(players)
    secrets = read_save(next(tmp_path.glob("ann/saves/*.jsonl"))).state.deal.secrets
    for secret in secrets.seed, secrets.host, *secrets.guests.values():
        assert base64.b64encode(secret) not in stored and secret not in stored


def test_a_room_of_format_1_carries_on_with_its_totals_and_cards(start, tmp_path):
    for name in ("ann", "bob"):
        shutil.copytree(FORMAT_1, tmp_path / name)
    before = {path: path.read_bytes() for path in tmp_path.glob("*/saves/*.jsonl")}
    secret = ("--password", new_room())  # The room's name is fixed, and tests share one loopback.
    ann = start("host", "aleph", "--name", "ann", *secret, home="ann")
    bob = start("join", "aleph", "--name", "bob", *secret, home="bob")
    views = [player.expect("view", phase="turn", paused=False) for player in (ann, bob)]
    assert [view["hand"] for view in views] == [["G3", "B5"], ["R1", "W14"]]
    assert totals(views[1]) == {"ann": 0, "bob": 19}
    assert finish([ann, bob]) == ["verified", "unaudited"]
    assert all(path.read_bytes() == data for path, data in before.items())

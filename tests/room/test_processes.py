"""Rooms of real processes, over real sockets on loopback."""

import os
import stat

from tests.players import play_hand, simple_move
from tests.room.processes import NAMES, deal, finish, seat


def test_three_processes_finish_two_hands_and_agree(room):
    guests = [room(name) for name in NAMES[1:3]]
    guests[0].expect("status", stage="looking")
    players = [room("ann"), *guests]
    for _ in range(2):
        first, *others = play_hand(*players)
        assert first["audit"] == "verified" and others == [first] * 2
    for player in players:
        assert player.view["players"] == players[0].view["players"]
        assert not player.all("error")
    assert sum(p["score"] for p in player.view["players"]) == sum(
        r["points"] for r in player.all("result")
    )
    assert [(line["peer"], line["path"]) for line in guests[0].all("link")] == [("ann", "direct")]
    guests[0].send("say good \x1b[2Jgame")
    assert guests[1].expect("chat")["text"] == "good [2Jgame"
    assert [player.quit() for player in players] == [0] * 3


def test_only_the_same_password_and_letter_case_meet(room, start):
    host = room("ann", "--password", "sesame")
    strangers = [
        room("cat", "--password", "Sesame"),
        start("join", room.name.upper(), "--password", "sesame", home="eve"),
    ]
    for stranger in strangers:
        stranger.expect("status", stage="looking")
    friend = start("join", f" {room.name}\r", "--password", "sesame\r", "--name", "dan", home="dan")
    play_hand(host, friend)
    assert host.all("lobby")[-1]["players"] == ["ann", "dan"]
    assert all(len(stranger.lines) == 1 for stranger in strangers)


def test_a_killed_host_carries_on_from_the_last_move(room, tmp_path):
    ann, bob = players = seat(room, 2)
    dealt, _ = deal(players)
    mover = players[NAMES.index(dealt["turn"])]
    mover.send(simple_move(mover.view))
    before, _ = (player.expect("view") for player in players)
    ann.kill()
    ann = room("ann")
    after = ann.expect("view", phase=before["phase"])
    assert all(after[key] == before[key] for key in ("hand", "top", "turn", "draw_pile"))
    assert after["seq"] > before["seq"]
    assert finish([ann, bob]) == ["verified"] * 2
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert os.name == "nt" or {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}


def test_the_host_ends_the_evening_and_a_guest_carries_it_on(room, start):
    ann, _ = players = seat(room, 2, "--to", "5000")
    deal(players)
    finish(players)
    for player in players:
        player.autoplay(None)
    _, before = deal(players)
    ann.send("end")
    scores = {player["name"]: player["score"] for player in before["players"]}
    for player in players:
        assert player.expect("ended")["scores"] == scores and player.wait() == 0

    bob = start("host", room.name, "--name", "bob", "--continue", home="bob")
    bob.expect("lobby", players=["ann", "bob"])
    ann = start("join", room.name, "--name", "ann", home="ann")
    assert bob.expect("view", phase="turn")["hand"] == before["hand"]
    assert finish([ann, bob]) == ["verified"] * 2

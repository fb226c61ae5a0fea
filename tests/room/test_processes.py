"""Rooms of real processes, over real sockets on loopback."""

import signal
import stat

from tests.players import play_hand, simple_move
from tests.room.processes import NAMES, deal, finish, seat


def test_four_processes_finish_two_hands_and_agree(room):
    guests = [room(name) for name in NAMES[1:]]
    guests[0].expect("status", stage="looking")
    players = [room("ann"), *guests]
    for _ in range(2):
        first, *others = play_hand(*players)
        assert first["audit"] == "verified" and others == [first] * 3
    for player in players:
        assert player.view["players"] == players[0].view["players"]
        assert not player.all("error")
    assert sum(p["score"] for p in player.view["players"]) == sum(
        r["points"] for r in player.all("result")
    )
    assert [(line["peer"], line["path"]) for line in guests[0].all("link")] == [("ann", "direct")]
    guests[0].send("say good \x1b[2Jgame")
    assert guests[1].expect("chat")["text"] == "good [2Jgame"
    assert [player.quit() for player in players] == [0] * 4


def test_someone_turned_away_and_a_second_host_are_told(room, start):
    host, _ = seat(room, 2, "--cards", "37")
    cat, second_host = room("cat"), start("host", room.name, home="x")
    host.expect("knock", name="cat", full=True)
    host.send("remove cat")
    for late, words in [(cat, "did not let you in"), (second_host, "already hosted")]:
        assert words in late.expect("error")["message"]
        assert late.wait() == 1


def test_only_the_same_password_and_letter_case_meet(room, start):
    host = room("ann", "--password", "sesame")
    strangers = [
        room("bob"),
        room("cat", "--password", "Sesame"),
        start("join", room.name.upper(), "--password", "sesame", home="eve"),
    ]
    for stranger in strangers:
        stranger.expect("status", stage="looking")
    friend = start("join", f" {room.name}\r", "--password", "sesame\r", "--name", "dan", home="dan")
    play_hand(host, friend)
    assert host.all("lobby")[-1]["players"] == ["ann", "dan"]
    assert all(len(stranger.lines) == 1 for stranger in strangers)


def test_a_second_copy_in_one_home_is_a_new_player_and_a_closed_window_frees_the_seat(
    room, tmp_path
):
    host, _ = seat(room, 2)
    twin = room("bob")
    host.expect("lobby", players=["ann", "bob", "bob 2"])
    twin.process.send_signal(signal.SIGHUP)
    host.expect("lobby", players=["ann", "bob"])
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert files and {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}


def test_a_killed_guest_gets_seat_and_cards_back(room):
    ann, bob = seat(room, 2)
    _, before = deal([ann, bob])
    bob.kill()
    bob = room("bob")
    assert bob.expect("view").items() >= {"you": "bob", "hand": before["hand"]}.items()
    assert finish([ann, bob]) == ["verified", "unaudited"]


def test_a_killed_guest_who_stays_away_is_covered(room):
    ann, bob, cat = seat(room, 3)
    deal([ann, bob, cat])
    cat.kill()
    assert finish([ann, bob]) == ["verified"] * 2
    assert bob.view["players"][2]["bot"] and bob.view["covered_moves"]["cat"] > 0


def test_a_killed_host_carries_on_from_the_last_move(room):
    ann, bob = players = seat(room, 2)
    dealt, _ = deal(players)
    mover = players[NAMES.index(dealt["turn"])]
    mover.send(simple_move(mover.view))
    before, _ = (player.expect("view") for player in players)
    ann.kill()
    ann = room("ann")
    after = ann.expect("view")
    assert all(after[key] == before[key] for key in ("hand", "top", "turn", "draw_pile"))
    assert after["seq"] > before["seq"]
    bob.expect("view", lambda view: view["seq"] > after["seq"])
    assert finish([ann, bob]) == ["verified"] * 2


def test_a_killed_host_who_stays_away_is_replaced_and_returns_as_a_guest(room):
    ann, bob, cat = players = seat(room, 3)
    _, _, before = deal(players)
    ann.kill()
    view = cat.expect("view", host="bob")
    assert (view["abandoned"], view["players"][0]["bot"]) == (0, True)
    assert set(before["hand"]) <= set(view["hand"])  # The bot may have made her draw already.
    ann = room("ann")
    assert not ann.expect("view", you="ann", host="bob")["players"][0]["bot"]
    assert finish([ann, bob, cat]) == ["unaudited", "verified", "verified"]

"""What the plain mode remembers, through real processes."""

from pear_uno.table.saves.archive.games import Archive
from tests.players import new_room, play_hand, run
from tests.table.past import damaged_save
from tests.ui.plain.listener import Listener, piped

ONE_CARD = ("--cards", "1", "--deck", "R1 G2 R5")


def test_a_saved_game_is_chosen_or_deleted_by_its_number():
    run("hotseat", "ann", "bob", *ONE_CARD)
    run("solo", "--name", "cat", "--fast")
    damaged_save()
    with Listener("resume") as listener:
        assert "is damaged" in listener.hear("1: Can't be opened")
        listener.hear("2: cat and 3 bots, today")
        listener.type("Delete 2.")
        listener.hear("Delete it, yes or no?")
        listener.type("yes")
        listener.hear("2: ann and bob")
        listener.type("2")
        listener.hear("ann")
        listener.type("ann: red 1")
        listener.hear("ann wins the hand")
        listener.type("stats")
        listener.hear("ann has won 1 of 1 hand. That made 2 points.")
        listener.type("quit")
        assert listener.hear("all time") == "Hands won, all time: ann, 1; bob, 0."
    assert len(Archive().games) == 1


def test_hot_seat_offers_last_times_players_but_not_to_a_pipe():
    piped("hotseat", "ann", "bob")
    with Listener("hotseat") as listener:
        listener.hear("Last time ann and bob played.")
        listener.type("y")
        listener.hear("Hand 1")
        listener.type("scores")
        listener.hear("ann, 0; bob, 0")
    assert "cat, 0; dan, 0" in piped("hotseat", lines=["2", "cat", "dan", "scores"])


def test_a_room_is_rejoined_after_a_crash_and_is_a_recent_one_next_time(start):
    room = new_room()
    ann = start("host", room, "--name", "ann", "--fast", "--cards", "2", home="ann")
    bob = start("join", room, "--name", "bob")
    result, _ = play_hand(ann, bob)
    bob.kill()
    with Listener() as bob:
        bob.hear(f"You were cut off from the room {room}.")
        bob.type("rejoin")
        bob.hear(f"You are bob, in the room {room}.")
        bob.type("quit")
        bob.wait_exit()
    ann.send("lobby")
    with Listener("join") as bob:
        bob.hear(f"recent room: 1, {room}.")
        bob.type("1")
        bob.hear(f"Hands won, all time: {result['winner']}, 1;")

"""The plain mode in rooms, through real processes."""

from tests.players import new_room, play_hand
from tests.ui.plain.listener import SPANISH, Listener
from tests.ui.terminal import Terminal, take_turn


def test_a_hand_is_played_by_ear_in_spanish_with_an_english_screen(tmp_path):
    room = new_room()
    there = {"PEAR_UNO_HOME": str(tmp_path / "bea")}
    with (
        Terminal("host", room, "--name", "ann", "--cards", "2", "--fast") as ann,
        Listener("join", room, "--name", "bea", "--lang", "es", **there) as bea,
    ):
        bea.hear("Esperando a que el anfitrión reparta.")
        bea.type("decir ¡hola!")
        ann.wait_for("¡hola!")
        ann.press("enter")

        def both_play():
            ann.read()
            take_turn(ann)
            return bea.answer(SPANISH)

        bea.wait_until(both_play, "the end of the hand", patience=100)
        ann.wait_for("Deal verified")
        bea.wait_for("El reparto quedó verificado.")


def test_a_host_lets_a_latecomer_in_and_is_told_what_quitting_does(start):
    room = new_room()
    with Listener("host", room, "--name", "ann", "--fast") as ann:
        ann.hear(f"Friends join with: pear-uno join {room}")
        start("join", room, "--name", "bob", home="bob")
        ann.hear("bob sat down.")
        ann.type("deal")
        ann.hear("You hold 5 cards")
        start("join", room, "--name", "cat", home="cat")
        ann.hear("cat knocks.")
        ann.type("admit cat")
        ann.hear("cat is watching.")
        ann.type("room")
        ann.hear("bob becomes the host.")
        ann.type("quit")
        assert "A bot takes your seat" in ann.hear("Goodbye.")
        assert ann.wait_exit() == 0


def test_an_unfinished_table_is_asked_about_unless_a_flag_answers(start):
    room = new_room()
    host = start("host", room, "--name", "ann", "--bots", "1", "--fast", "--to", "500")
    (result,) = play_hand(host)
    host.quit()
    total = f"{result['winner']}, {result['points']}"
    with Listener("host", room) as ann:
        assert total in ann.hear("This room has an unfinished table")
        ann.type("continue")
        ann.hear("You are ann")
        ann.type("scores")
        assert total in ann.hear("The scores are")
        ann.type("quit")
        ann.wait_exit()
    with Listener("host", room, "--new") as ann:
        ann.hear("You are ann")
        ann.type("scores")
        assert ann.hear("The scores are") == "The scores are: ann, 0."


def test_a_made_up_name_joins_as_it_was_heard_and_a_slip_gets_a_suggestion(start):
    room = start("host").expect("lobby")["room"]
    words = room.upper().split("-")
    with Listener("join", *words[:-1], f"{words[-1]}.", "--name", "bob") as bob:
        bob.hear(f"You are bob, in the room {room}.")
    with Listener("join", f"{room}x", "--name", "bob") as bob:
        bob.hear(f"Did you mean the room {room}?")


def test_carrying_on_a_room_that_had_a_password_asks_for_it(start):
    room = new_room()
    host = start("host", room, "--name", "ann", "--bots", "1", "--to", "500", "--password", "pw")
    host.send("deal")
    host.expect("view", phase="turn")
    host.kill()
    with Listener("host", "--continue") as ann:
        ann.hear("password")
        ann.type("pw")
        ann.hear(f"You are ann, in the room {room}.")


def test_a_new_house_rule_keeps_the_chosen_number_of_cards():
    with Listener("host", new_room(), "--name", "ann", "--cards", "3") as ann:
        ann.hear("3 cards each")
        ann.type("rules pear no-call")
        assert "3 cards each" in ann.hear("cards each")

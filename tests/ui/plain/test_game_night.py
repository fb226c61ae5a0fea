"""Getting in and table talk in the plain mode and the JSON mode, through real processes."""

from base64 import b64encode

from pear_uno.table.plans import RoomPlan
from pear_uno.table.updates import Nudged
from pear_uno.ui.json_mode.writing import Transcript
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.plain.narrator import Narrator
from tests.players import new_room
from tests.room.world import LAN
from tests.ui.plain.listener import Listener
from tests.ui.screen.stage import lobby


def test_a_guest_corrects_the_name_and_the_password_while_waiting(start):
    room = new_room()
    host = start("host", room, "--password", "open  sesame", "--name", "ann", home="ann")
    with Listener("join", room.capitalize(), "--name", "bob", "--password", "PASSWORD") as bob:
        bob.hear("This room has a password")
        bob.type("wrong")
        bob.hear(f"Did you mean the room {room}? Type yes")
        bob.type("yes")
        bob.hear(f"Looking for the room {room}.")
        bob.type("Password open  sesame")
        bob.hear(f"You are bob, in the room {room}.")
        bob.type("room elsewhere")
        bob.hear("can change only until you have met someone")
        assert len(host.expect("lobby", lambda line: "bob" in line["players"])["players"]) == 2


def test_a_listed_room_is_joined_by_its_number_and_all_get_ready(start):
    room = new_room()
    ann = start("host", room, "--name", "ann", "--fast", home="ann")
    ann.send("List on")
    ann.expect("listed", listed=True)
    with Listener("--name", "bea", "--lang", "es") as bea:
        bea.type("unirse")
        bea.type(bea.hear(f"es {room}, de ann").split()[2])
        bea.type("")
        bea.hear("Escribe listo")
        bea.type("¡Ay!")
        ann.expect("reaction", reaction="ouch", **{"from": "bea"})
        ann.send("react gg")
        bea.hear("ann dice: ¡Buena partida!")
        ann.send("react rudely")
        ann.expect("error", code="not_a_reaction")
        bea.type("lista")
        bea.hear("Se reparte cuando ann esté a punto.")
        assert "ready" not in ann.expect("view", ready=["bea"])["legal"]
        ann.send("ready")
        assert ann.expect("view", phase="turn")["ready"] == []


def test_a_host_copies_the_invitation_and_seats_a_fifth_friend(start):
    room = new_room()
    with Listener("host", room, "--name", "ann", "--plain", TERM="xterm") as ann:
        ann.hear("Friends join with")
        ann.type("copy")
        line = f"pear-uno join {room}"
        assert ann.hear("Copied").startswith(f"\x1b]52;c;{b64encode(line.encode()).decode()}\a")
        for name in ("bob", "cat", "dan"):
            start("join", room, "--name", name, home=name)
        ann.wait_until(lambda: sum("sat down" in line for line in ann.said) == 3)
        eve = start("join", room, "--name", "eve", home="eve")
        ann.hear("eve knocks, but the table is full. Type seat eve")
        ann.type("seat eve")
        eve.expect("view", rules="classic", you="eve")
        eve.send("nudge")
        eve.expect("error", code="nobody_to_nudge")
        eve.send("ready")
        ann.hear("eve is ready.")


def test_a_nudge_tells_a_listener_what_the_table_waits_for_and_a_script_who_is_meant():
    plan, nudge = RoomPlan("aleph", "ann", LAN), Nudged("bob", ("ann", "cat"))
    heard = {}
    for seat, name in enumerate(["ann", "bob"]):
        model = GameModel(plan, 0)
        model.take(lobby(["ann", "bob", "cat"], mine=seat), 0)
        heard[name] = list(Narrator(model, discreet=False).lines(nudge, model.take(nudge, 0)))
    assert heard == {
        "ann": ["bob nudges you: the table is waiting.", "Type deal when everyone is here."],
        "bob": ["bob nudges ann and cat."],
    }
    (line,) = Transcript(plan).lines(nudge, [])
    assert line == {"type": "nudge", "from": "bob", "to": ("ann", "cat")}

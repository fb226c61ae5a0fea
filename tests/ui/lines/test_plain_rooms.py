"""The plain mode in rooms, on a simulated LAN."""

import re
from functools import partial

import pytest
import trio

from pear_uno.swarm.network import Network
from pear_uno.table.plans import RoomPlan
from pear_uno.table.updates import RoomStatus
from pear_uno.ui.model.seat import Preferences, Seat
from pear_uno.ui.plain.room import connection
from tests.ui.lines.listener import SPANISH, play_by_ear


@pytest.fixture
def host(run):
    return partial(run, "host", "aleph", "--name", "ann")


@pytest.fixture
def join(run):
    return lambda name, *more: run("join", "aleph", "--name", name, *more)


async def seat(ann, guest, name):
    await ann.hear(f"{name} sat down.")
    return guest


async def test_a_hand_is_played_by_ear_and_the_host_ends_the_evening(host, join, autojump_clock):
    ann = host("--cards", "2", "--fast", "--to", "500")
    await ann.hear("Friends join with: pear-uno join aleph")
    bob = await seat(ann, join("bob"), "bob")
    assert re.search(
        r"Your fingerprint is: .*\nbob's fingerprint is", await ann.type("fingerprints")
    )
    ann.send("deal")
    async with trio.open_nursery() as nursery:
        nursery.start_soon(play_by_ear, ann)
        nursery.start_soon(play_by_ear, bob)
    await bob.hear("The deal was verified.")
    scores = await bob.hear("The scores are")
    assert ann.rings and bob.rings
    assert await ann.type("end", "no", "end") == "\n".join(
        ["End the evening for everyone, yes or no?"] * 2
    )
    ann.send("yes")
    for player in ann, bob:
        await player.wait()
        await player.hear("ann has ended the evening.")
        assert (await player.hear("The scores are"), player.said[-1]) == (scores, "Goodbye.")

    ann = host()
    await ann.hear("This room has an unfinished table")
    ann.send("continue")
    await ann.hear("Not here yet: bob.")
    assert await ann.type("scores") == scores


async def test_an_unfinished_hand_goes_on_when_everyone_is_back(host, join, autojump_clock):
    ann = host()
    bob = await seat(ann, join("bob"), "bob")
    ann.send("deal")
    cards = await ann.hear("You hold")
    await bob.hear("You hold")
    ann.send("end", "yes")
    await ann.wait()
    await bob.wait()
    ann = host("--continue")
    await ann.hear("Not here yet: bob.")
    join("bob")
    assert await ann.hear("You hold") == cards
    assert not re.search("dealt again|when everyone is here", "".join(ann.said))


async def test_a_host_sets_the_game_and_keeps_what_was_chosen(host, autojump_clock):
    ann = host("--cards", "3", "--house", "no-call")
    await ann.hear("Wait for a friend")
    said = await ann.type("rules classic")
    assert "Classic, with 3 cards each. House rules: No UNO call." in said
    assert "Now off: Stacking" in said
    assert "The match goes to 500." in await ann.type("match 500")
    said = await ann.type("rules no mercy, jump in, cards 9")
    assert "No Mercy, with 9 cards each. House rules: Jump in. The match goes to 500." in said
    assert (await ann.type("house none match off")) == "The rules are No Mercy, with 9 cards each."
    assert "from 1 to 54" in await ann.type("cards 0")


async def test_a_host_lets_a_latecomer_in_and_is_told_what_quitting_does(
    host, join, autojump_clock
):
    ann = host("--fast")
    await seat(ann, join("bob"), "bob")
    ann.send("deal")
    await ann.hear("You hold 5 cards")
    await trio.sleep(1)
    rings = ann.rings
    cat = join("Catalina Pérez", "--json")
    knocking = await cat.expect("status", stage="knocking", host="ann")
    assert (await ann.hear("Catalina Pérez knocks")).endswith(f"words: {knocking['words']}.")
    ann.send("admit catalina")
    await ann.hear("Catalina Pérez is watching.")
    assert not any("stopped knocking" in line for line in ann.said)
    assert ann.rings == rings + 1 and "bob becomes the host." in await ann.type("room")
    await ann.quit()
    assert "A bot takes your seat" in ann.said[-1]


async def test_a_knock_is_said_again_at_the_scores_and_its_end_is_told(host, join, autojump_clock):
    ann = host("--bots", "1", "--cards", "2", "--fast")
    ann.send("deal")
    await ann.hear("You hold")
    bob = join("bob")
    await bob.hear("This is ann's table.")
    assert await bob.type("say hello") == "You have not been let in yet."
    ann.send("cover ann")
    await ann.hear("The scores are")
    assert "A knock lasts a minute." in await ann.hear("bob knocks")
    await ann.hear("bob has stopped knocking.")


async def test_a_nudge_rings_and_says_what_is_awaited_unless_it_is_muted(
    host, join, autojump_clock
):
    ann = host()
    bob = await seat(ann, join("bob"), "bob")
    await bob.hear("Type ready when you are.")
    bob.send("ready")
    await ann.hear("bob is ready.")
    await trio.sleep(11)
    bob.send("nudge")
    await ann.hear("bob nudges you: the table is waiting.")
    assert (await ann.next_line(), ann.rings) == ("Type deal when everyone is here.", 1)
    await ann.type("mute")
    await trio.sleep(11)
    bob.send("nudge", "say hurry up", "ouch")
    await bob.hear("bob says: Ouch!")
    await ann.type("unmute")
    bob.send("say hello")
    assert (await ann.hear("bob"), ann.rings) == ("bob says: hello", 1)


async def test_table_talk_and_a_hand_in_spanish(host, join, autojump_clock):
    ann = host("--json", "--cards", "2", "--fast")
    bea = join("bea", "--lang", "es")
    await bea.hear("Escribe listo")
    bea.send("¡Ay!", "decir ¡hola!", "lista")
    await ann.expect("reaction", reaction="ouch", **{"from": "bea"})
    await ann.expect("chat", text="¡hola!")
    await bea.hear("Se reparte cuando ann esté a punto.")
    ann.send("react gg", "ready")
    await bea.hear("ann dice: ¡Buena partida!")
    await ann.expect("view", phase="turn", ready=[])
    ann.send("cover ann")
    await play_by_ear(bea, SPANISH)
    await bea.hear("El reparto quedó verificado.")


async def test_the_moves_that_a_bot_made_are_told_with_the_result(host, join, autojump_clock):
    ann = host("--cards", "2", "--fast")
    await seat(ann, join("bob"), "bob")
    ann.send("deal")
    await ann.hear("You hold 2 cards")
    ann.send("cover bob")
    await play_by_ear(ann)
    assert re.fullmatch(r"Moves made by a bot: \d+ for bob\.", await ann.hear("Moves made"))


async def test_a_guest_corrects_the_name_and_the_password_while_waiting(run, host, autojump_clock):
    host("--password", "open  sesame")
    bob = run("join", "Aleph", "--name", "bob", "--password", "PASSWORD")
    await bob.hear("This room has a password")
    bob.send("wrong")
    await bob.hear("Did you mean the room aleph? Type yes")
    bob.send("yes")
    await bob.hear("Looking for the room aleph.")
    bob.send("password", "also wrong")
    await bob.hear("Looking for the room aleph.")
    bob.send("Password open  sesame")
    await bob.hear("You are bob, in the room aleph.")
    assert "can change only until you have met someone" in await bob.type("room elsewhere")
    assert bob.secrets_asked == 2


async def test_a_host_seats_a_fifth_friend(host, join, autojump_clock):
    ann = host()
    for name in "bob", "cat", "dan":
        await seat(ann, join(name), name)
    eve = join("eve")
    words = (await eve.hear("This is ann's table.")).partition("check words: ")[2]
    knock = await ann.hear("eve knocks")
    assert "Type seat eve" in knock and len(words) > 10 and knock.endswith(words)
    ann.send("seat eve")
    await eve.hear("You are eve")
    await eve.hear("The rules are Classic")
    assert not any("stopped knocking" in line for line in ann.said)


async def test_a_host_arranges_the_pairs_by_ear(host, autojump_clock):
    ann = host("--house", "teams", "--bots", "2")
    await ann.hear("Teams need 4 players, not 3.")
    assert "The pairs are: ann with Bosc; Anjou with Comice." in await ann.type("bot")
    assert "ann with Comice; Anjou with Bosc." in await ann.type("pair ann and comice")
    ann.send("deal")
    await ann.hear("Your partner is Comice. Comice holds")


async def test_a_room_is_rejoined_after_a_crash(run, host, join, autojump_clock):
    ann = host("--password", "pw", "--to", "500")
    bob = await seat(ann, join("bob", "--password", "pw"), "bob")
    ann.send("deal")
    cards = await bob.hear("You hold")
    await bob.crash()
    bob = run("--name", "bob")
    await bob.hear("You were cut off from the room aleph.")
    assert "This room has a password" in await bob.type("rejoin")
    bob.send("pw")
    assert await bob.hear("You hold") == cards


async def test_a_new_table_is_started_if_the_host_says_so(host, autojump_clock):
    ann = host("--bots", "1", "--fast", "--to", "500", "--cards", "1")
    ann.send("deal")
    await play_by_ear(ann)
    await ann.quit()
    ann = host()
    await ann.hear("This room has an unfinished table")
    ann.send("new")
    await ann.hear("You are ann")
    assert await ann.type("scores") == "The scores are: ann, 0."


async def test_trouble_with_the_connection_is_explained_once():
    seat = Seat(RoomPlan("aleph", "bob", Network("local")), print, Preferences())

    def heard(stage, **fields):
        before, seat.status = seat.status, RoomStatus("aleph", stage, 0, **fields)
        return list(connection(seat, seat.status, before))

    found, why = heard("connecting", obstacle="packets_lost")
    assert found == "Found the host. Connecting." and "Switch off any VPN" in why
    assert heard("connecting", obstacle="packets_lost") == []
    assert "Play waits for ann and cat." in heard("reconnecting", missing=("ann", "cat"))[1]
    assert heard("connected") == ["Connected again."]

"""Real players finish a hand whatever happens to the network."""

import re
import time
from base64 import b64decode

import pytest
import trio

from pear_uno.fsm.moves import Draw
from pear_uno.room import wire
from pear_uno.swarm.keys import derive_room_key
from pear_uno.swarm.room_names import make_room_name
from tests.lab.games import FIVE_RELAYS, GameLab, await_path, deal, finish, play

pytestmark = pytest.mark.lab
MIXED = ("cone", "cone", "symmetric", "noudp")


def four(lab):
    return lab.host("home1"), lab.join("home2"), lab.join("home3"), lab.join("home4")


@pytest.mark.timeout(300)
@pytest.mark.parametrize("fault", ["loss", "delay", "relays", "dht"])
def test_four_on_mixed_networks_finish_a_hand(fault):
    with GameLab(*MIXED, loss=15 if fault == "loss" else 0) as lab:
        lab.start_dht(dead=0.2 if fault == "dht" else 0)
        bad = ("dead", "refusing", "open", "open", "open")
        lab.start_relays(*(bad if fault == "relays" else FIVE_RELAYS))
        if fault == "delay":
            lab.delay(1, 150)  # The host's uplink, which everything crosses.
        players = four(lab)
        play(*players, timeout=240)
        assert await_path(players[1], "direct") == "internet"


def test_a_rate_limit_on_real_relays_only_slows_play():
    with GameLab("noudp", "noudp") as lab:
        lab.start_relays("stingy", "stingy", "open", "open", "open")
        play(lab.host("home1"), lab.join("home2"))


def test_udp_is_cut_in_mid_hand_and_comes_back():
    with GameLab(*MIXED) as lab:
        lab.start_dht()
        lab.start_relays(*FIVE_RELAYS)
        players = four(lab)
        await_path(players[1], "direct")
        deal(*players)
        lab.cut_udp(1)
        assert finish(*players) == ["verified"] * 4
        await_path(players[1], "relayed")
        lab.restore(1)
        await_path(players[1], "direct")
        for guest in players[1:]:
            assert "reconnecting" not in [line["stage"] for line in guest.all("status")]


@pytest.mark.timeout(240)
def test_a_minute_with_no_network_and_the_games_go_on():
    """Two rooms share the wait: one is direct with no relay to help, the other relayed."""
    with GameLab("cone", "cone", "noudp") as lab:
        lab.start_dht()
        direct = lab.host("home1"), lab.join("home2")
        lab.start_relays(*FIVE_RELAYS)
        lab.room = make_room_name()
        relayed = lab.host("home1"), lab.join("home3")
        for players in direct, relayed:
            deal(*players)
        lab.cut(1)
        time.sleep(60)
        lab.restore(1)
        for host, guest in direct, relayed:
            guest.expect("status", stage="reconnecting")
            guest.expect("status", stage="connected")
            assert "failed" not in finish(host, guest)
            assert guest.view["abandoned"] == 0


@pytest.mark.parametrize("relays", [FIVE_RELAYS, ()], ids=["relays", "dht only"])
def test_a_guest_changes_network_in_mid_hand(relays):
    with GameLab("cone", "cone", "cone") as lab:
        lab.start_dht()
        lab.start_relays(*relays)
        host, guest = lab.host("home1"), lab.join("home2")
        await_path(guest, "direct")
        deal(host, guest)
        lab.move("home2", 3)
        assert "failed" not in finish(host, guest)
        await_path(guest, "direct")
        assert guest.view["you"] == "home2" and guest.view["abandoned"] == 0


def test_a_capture_holds_no_room_name_player_name_or_card():
    with GameLab("cone", "cone", "noudp") as lab:
        lab.start_dht()
        lab.start_relays(*FIVE_RELAYS)
        names = ("Wilhelmina", "Bartholomew", "Anastasia")
        with lab.capture("router1") as at_router, lab.capture("pub") as at_relays:
            host = lab.host("home1", name=names[0])
            play(host, lab.join("home2", name=names[1]), lab.join("home3", name=names[2]))
        captured = at_router.read_bytes() + at_relays.read_bytes()

    payloads = [b64decode(text) for text in re.findall(rb'"content":"([\w+/=]+)"', captured)]
    key = trio.run(derive_room_key, lab.room, "")
    opened = [plain for plain in map(key.open, payloads) if plain]
    assert len(opened) > 10 and names[0].encode() in b"".join(opened), "this is the game's traffic"

    for secret in (lab.room, *names):
        assert secret.encode() not in captured + b"".join(payloads)
    # Cards stay hidden even from somebody who knows the room. In MessagePack, or in JSON:
    cards = rb'(\xa2[RYGB]\d){2}|"[RYGB]\d", ?"|\xa7propose|\xa6append'
    for in_the_clear in ["R5", "G2"], wire.Propose(Draw(), (1, 0)), wire.Append([], 0, None):
        assert re.search(cards, wire.encode(in_the_clear))
    assert not re.search(cards, captured + b"".join(payloads + opened))

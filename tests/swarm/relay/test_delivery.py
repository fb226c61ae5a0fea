"""Relays are judged by what they deliver. Real swarms with no UDP, on a virtual clock."""

import logging
import math
from itertools import pairwise

import pytest
import trio

from pear_uno.swarm.relay.client import Relay
from pear_uno.swarm.relay.server import RelayServer
from pear_uno.ui.words.network import relay_hint
from tests.swarm.relay.peers import dialer
from tests.swarm.relay.play import play, relayed_room, seat
from tests.swarm.relay.public import BAN_AFTER, PublicRelay, as_reported
from tests.swarm.rooms import until

pytestmark = pytest.mark.usefixtures("unsigned")


async def test_players_are_seated_as_soon_when_the_stingy_relay_has_nothing_left(
    nursery, autojump_clock
):
    relays = as_reported(nursery)
    relays["wss://stingy.example"].limits[60] = 0
    await seat(relayed_room(nursery, relays), "guest")
    assert trio.current_time() < 7  # Of the 8 s, one is left for the program to start.


async def test_a_crowd_behind_one_address_is_not_banned(nursery, autojump_clock):
    relays = as_reported(nursery)
    table = await seat(relayed_room(nursery, relays), *(f"office-{n}" for n in range(5)))
    await play(*table, 70)
    assert max(relay.longest_run for relay in relays.values()) < BAN_AFTER


async def test_more_relays_of_one_speed_cost_no_more_events(nursery, autojump_clock):
    async def events_over(count):
        relays = [PublicRelay(nursery, math.inf) for _ in range(count)]
        table = await seat(relayed_room(nursery, relays), "ann", "bob")
        await trio.sleep(1)
        for relay in relays:
            relay.offered.clear()
        await play(*table, 130)
        return sum(len(times) for relay in relays for times in relay.offered.values())

    assert await events_over(5) <= 1.03 * await events_over(1)


async def test_the_search_and_the_log_tell_of_delivery(nursery, autojump_clock, caplog):
    caplog.set_level(logging.INFO)
    alone = await relayed_room(nursery, as_reported(nursery)).enter("host")
    await trio.sleep(45)
    assert (alone.search().relays_up, relay_hint(alone.search())) == (2, "")
    for line in [
        "open.example: delivering in 0.60 s",
        "refusing.example: refused Policy violated",
        "swallowing.example: undelivered",
        "behind.example: slow in 35.08 s",
    ]:
        assert line in caplog.text


async def test_a_waiting_player_is_told_when_no_relay_delivers(nursery, autojump_clock):
    relays = as_reported(nursery)
    del relays["wss://open.example"], relays["wss://stingy.example"]
    alone = await relayed_room(nursery, relays).enter("host")
    assert relay_hint(alone.search()) == ""
    await until(alone, lambda: alone.search().relay_trouble, seconds=6)
    assert alone.search().relays_up == 0
    assert relay_hint(alone.search()).startswith("No relay delivers. swallowing.example takes")


FAULTS = {
    "stalls": {"lag": 35},
    "swallows": {"echoes": False, "delivers_to": lambda host: False},
    "refuses": {"refusal": "error: the disk is full"},
    "bans": {"refusal": "banned: go away"},
    "echoes but fails one player": {"delivers_to": lambda host: host != "guest"},
}


@pytest.mark.parametrize("fault", FAULTS)
async def test_play_leaves_the_best_relay_when_it_turns_bad(nursery, autojump_clock, fault):
    near, far = PublicRelay(nursery, math.inf), PublicRelay(nursery, math.inf, delay=0.4)
    table = await seat(relayed_room(nursery, [far, near]), "guest")
    assert max(await play(*table, 20)) < 0.3
    vars(near).update(FAULTS[fault])
    near.offered.clear()
    took = await play(*table, 180)
    assert max(took[:2]) < (6 if fault == "echoes but fails one player" else 3)
    assert max(took[2:]) < 1
    assert len(near.offered["host"]) <= 6


async def test_play_returns_to_a_relay_that_has_recovered(nursery, autojump_clock):
    near, far = PublicRelay(nursery, math.inf), PublicRelay(nursery, math.inf, delay=0.4)
    near.lag = 35
    table = await seat(relayed_room(nursery, [far, near]), "guest")
    await play(*table, 40)
    near.lag = 0
    await play(*table, 130)  # Two peers announce every two minutes.
    assert max(await play(*table, 20)) < 0.3


async def test_a_relay_that_sends_no_echo_is_judged_by_receipts(nursery, autojump_clock):
    quiet, far = PublicRelay(nursery, math.inf), PublicRelay(nursery, math.inf, delay=0.8)
    quiet.echoes = False
    table = await seat(relayed_room(nursery, [far, quiet]), "guest")
    assert max(await play(*table, 100)) < 0.3
    assert [swarm.search().relays_up for swarm in table[0]] == [2, 2]


async def test_a_relay_that_takes_only_short_events_carries_long_messages(nursery, autojump_clock):
    relay = PublicRelay(nursery)
    relay.longest_content = 4096
    _, [(outward, inward)] = await seat(relayed_room(nursery, [relay]), "guest")
    outward.send(bytes(30_000))
    with trio.fail_after(3):
        assert await anext(inward) == bytes(30_000)
    assert 0 < relay.refusals <= 2


async def test_a_seed_hears_an_announcement_every_five_seconds(nursery, autojump_clock):
    seed, heard = RelayServer(), []
    serve = {"ws://seed.example": lambda host, stream: nursery.start_soon(seed.serve, stream)}
    room = relayed_room(nursery, serve)

    def hear(payload):
        heard.append(trio.current_time())

    listener = Relay("ws://seed", room.key.topic, hear, lambda: None, dialer(nursery, seed.serve))
    nursery.start_soon(listener.run)
    await trio.sleep(1)
    await room.enter("host")
    await trio.sleep(61)
    assert [later - first for first, later in pairwise(heard)] == pytest.approx([5] * 12, abs=0.01)

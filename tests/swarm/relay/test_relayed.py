"""Play over public relays, and moving on and off them, on a virtual clock."""

import random
from itertools import count

import pytest
import trio

from pear_uno.swarm.relay.events import Author, frame
from pear_uno.swarm.transport.link import Unreachable
from tests.swarm.relay.play import MOVE, play, relayed_room, seat
from tests.swarm.relay.public import BAN_AFTER, PublicRelay
from tests.swarm.rooms import abouts, exchange, link_up, rest_of, until
from tests.swarm.simnet import SimNet

pytestmark = pytest.mark.usefixtures("unsigned")


def room_and_relays(nursery, allowances=(60,) * 5, net=None):
    """One relay for each allowance, in events a minute."""
    relays = [PublicRelay(nursery, most) for most in allowances]
    return relayed_room(nursery, relays, net), relays


async def test_four_players_stay_well_under_sixty_events_a_minute(nursery, autojump_clock):
    room, relays = room_and_relays(nursery)
    took = await play(*await seat(room, *"abc"), 300)
    assert max(took) < 0.5
    assert max(relay.most(60) for relay in relays) <= 45


@pytest.mark.parametrize(("guests", "most"), [("a", 2.2), ("abc", 3)])
async def test_a_move_costs_few_events(nursery, autojump_clock, guests, most):
    room, relays = room_and_relays(nursery)
    table = await seat(room, *guests)
    await trio.sleep(5)
    for relay in relays:
        relay.offered.clear()
    moves = len(await play(*table, 240))
    assert sum(len(times) for relay in relays for times in relay.offered.values()) <= most * moves


async def test_those_behind_one_address_heed_a_refusal_that_one_of_them_met(
    nursery, autojump_clock
):
    relays = [PublicRelay(nursery, per_hour=60), PublicRelay(nursery, delay=0.3)]
    table = await seat(relayed_room(nursery, relays), *(f"office-{n}" for n in range(4)))
    await play(*table, 170)
    assert 0 < relays[0].longest_run <= 3


async def test_play_moves_on_when_a_relays_hourly_limit_is_reached(nursery, autojump_clock):
    relays = [PublicRelay(nursery, per_hour=40), PublicRelay(nursery, delay=0.3)]
    took = await play(*await seat(relayed_room(nursery, relays), "a"), 400)
    assert max(took) < 1
    assert 0 < relays[0].longest_run <= 4


async def test_rate_limits_on_some_relays_cost_next_to_nothing(nursery, autojump_clock):
    room, relays = room_and_relays(nursery, (2, 0, 60, 60, 60))
    relays[0].delay = relays[1].delay = 0.01  # The fastest, and so the first to be chosen.
    took = await play(*await seat(room, *"ab"), 120)
    assert max(took) < 1
    assert all(relay.refusals and relay.most(60) < 10 for relay in relays[:2])


@pytest.mark.parametrize("allowances", [(3,) * 5, (6,)], ids=["five", "one"])
async def test_rate_limits_on_every_relay_only_slow_play(nursery, autojump_clock, allowances):
    room, relays = room_and_relays(nursery, allowances)
    took = await play(*await seat(room, "a"), 300)
    assert all(0 < relay.longest_run < BAN_AFTER / 2 for relay in relays)
    assert len(took) > 10


async def test_a_loss_after_a_very_slow_trip_is_soon_made_good(
    nursery, autojump_clock, monkeypatch
):
    room, [relay] = room_and_relays(nursery, (60,))
    _, [(outward, inward)] = await seat(room, "a")
    relay.delay = 12
    await exchange(outward, inward)
    relay.delay = 0.08
    await trio.sleep(15)
    with monkeypatch.context() as swallowing:
        swallowing.setattr(relay, "delivers_to", lambda host: False)
        outward.send(MOVE)
        await trio.sleep(1)
    with trio.fail_after(10):
        assert await anext(inward) == MOVE


async def test_a_direct_game_sends_a_relay_one_hello_a_minute(nursery, autojump_clock):
    room, relays = room_and_relays(nursery)
    room.net.udp = True
    table = await seat(room, "a")
    await trio.sleep(10)
    for relay in relays:
        relay.offered.clear()
    await play(*table, 360)
    assert [sum(map(len, relay.offered.values())) for relay in relays] == [6] * 5


@pytest.mark.parametrize("seed", range(2))
async def test_nothing_is_lost_or_doubled_as_the_path_changes(nursery, autojump_clock, seed):
    net = SimNet(seed, loss=0.1, duplicate=0.1, delay=(0.005, 0.1))
    room, relays = room_and_relays(nursery, net=net)
    (_, guest), [(outward, inward)] = await seat(room, "a")
    chance, sent = random.Random(seed), []

    async def talk():
        for number in count():
            sent.append(b"%d" % number + bytes(chance.choice([30, 700, 3000])))
            outward.send(sent[-1])
            await trio.sleep(chance.uniform(0, 2))

    async def echo():
        async for message in inward:
            inward.send(message)

    nursery.start_soon(echo)
    async with trio.open_nursery() as talking:
        talking.start_soon(talk)
        for path in ["direct", "relayed"] * 3:
            net.udp = path == "direct"
            await until(guest, lambda path=path: outward.status().path == path, seconds=20)
            chance.choice(relays).hang_up()
            await trio.sleep(chance.uniform(0, 10))
        talking.cancel_scope.cancel()
    with trio.fail_after(10):
        assert [await anext(outward) for _ in sent] == sent
    inward.close()
    assert await rest_of(outward) == []


async def test_a_move_made_as_udp_dies_arrives_within_seconds(nursery, autojump_clock):
    room, _ = room_and_relays(nursery)
    room.net.udp = True
    _, [(outward, inward)] = await seat(room, "a")
    await trio.sleep(100)
    room.net.udp = False
    await exchange(outward, inward, seconds=6)
    assert outward.status().relay in {f"r{number}.example" for number in range(5)}


async def test_a_leaver_goes_at_once_and_a_crashed_peer_expires(nursery, autojump_clock):
    room, _ = room_and_relays(nursery)
    (host, *_), _ = await seat(room, *"ab")
    await trio.sleep(100)
    room.net.host("a").crash()
    await room.leave("b")
    await until(host, lambda: abouts(host) == ["a"], seconds=0.5)
    await until(host, lambda: not host.peers(), seconds=35.5)


async def test_junk_from_a_relay_harms_nothing(nursery, autojump_clock):
    room, relays = room_and_relays(nursery, (60, 60))
    table, chance, stranger = await seat(room, "a"), random.Random(0), Author()
    for _ in range(50):
        junk = chance.randbytes(chance.randrange(200))
        for payload in junk, room.key.seal(junk):
            relays[0].tell_all(frame("EVENT", "room", stranger.event(room.key.topic, payload, 1)))
        for message in junk, junk.hex(), frame("OK", junk.hex(), True), frame("EOSE", "room"):
            relays[0].tell_all(message)
    relays[0].tell_all("[" * 100_000)
    await trio.sleep(0.5)
    assert [swarm.search().relays_up for swarm in table[0]] == [2, 2]
    assert max(await play(*table, 40)) < 1


async def test_bulk_never_travels_over_a_relay(nursery, autojump_clock):
    room, _ = room_and_relays(nursery)
    one, other = await room.gather("one", "other", bulk=True)
    with pytest.raises(Unreachable):
        await one.connect(other.id)
    room.net.udp = True
    outward, _ = await link_up(one, other)
    assert outward.status().path == "direct"

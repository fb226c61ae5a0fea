"""Play over public relays, and moving on and off them, on a virtual clock."""

import random
from itertools import count

import pytest
import trio

from pear_uno.swarm.network import Network
from pear_uno.swarm.relay.events import Author, frame
from pear_uno.swarm.transport.link import Unreachable
from tests.swarm.relay.peers import PublicRelay
from tests.swarm.rooms import Room, abouts, exchange, link_up, rest_of, until
from tests.swarm.simnet import SimNet

MOVE, VIEW, PACE = bytes(30), bytes(700), 4


@pytest.fixture(autouse=True)
def unsigned(monkeypatch):
    """These relays check no signatures, and making them would take most of the time."""
    monkeypatch.setattr(Author, "_sign", lambda self, digest: bytes(64))


def relayed_room(nursery, allowances=(60,) * 5, net=None):
    """One relay for each allowance, in events a minute. UDP is blocked."""
    net = net or SimNet()
    net.udp = False
    net.relays = {
        f"wss://r{n}.example": PublicRelay(nursery, most) for n, most in enumerate(allowances)
    }
    return Room(nursery, net, Network("lan", (), tuple(net.relays))), list(net.relays.values())


async def seat(room, guests):
    host, *others = await room.gather("host", *"abc"[:guests], seconds=120)
    return [host, *others], [await link_up(guest, host, seconds=120) for guest in others]


async def play(swarms, pairs, seconds):
    """A move every 4 s by each player in turn. Gives how long each took to reach everybody."""
    took, end = [], trio.current_time() + seconds
    while (began := trio.current_time()) < end:
        number = len(took)
        mover = number % len(swarms)
        with trio.fail_after(150):
            if mover:
                pairs[mover - 1][0].send(MOVE)
                assert await anext(pairs[mover - 1][1]) == MOVE
            for _, inward in pairs:
                inward.send(VIEW)
            for outward, _ in pairs:
                assert await anext(outward) == VIEW
        if number % 25 == 24:
            swarms[mover].announce(b"hand %d" % number)
        took.append(trio.current_time() - began)
        await trio.sleep_until(began + PACE)
    return took


@pytest.mark.parametrize(("guests", "minutes"), [(1, 60), (3, 5)])
async def test_steady_play_keeps_well_within_the_limits(nursery, autojump_clock, guests, minutes):
    room, relays = relayed_room(nursery)
    took = await play(*await seat(room, guests), 60 * minutes)
    assert max(took) < 0.5
    for relay in relays:
        # With room to spare, so it is not the budget that holds us back.
        assert 0 < relay.most(60) <= 60 / 2
        assert relay.most(3600) <= 720 / 2


async def test_rate_limits_on_some_relays_cost_next_to_nothing(nursery, autojump_clock):
    room, relays = relayed_room(nursery, (60, 60, 60, 2, 0))
    took = await play(*await seat(room, 2), 120)
    assert max(took) < 1
    assert all(relay.refusals and relay.most(60) < 10 for relay in relays[3:])


@pytest.mark.parametrize("allowances", [(3,) * 5, (6,)], ids=["five", "one"])
async def test_rate_limits_on_every_relay_only_slow_play(nursery, autojump_clock, allowances):
    room, relays = relayed_room(nursery, allowances)
    took = await play(*await seat(room, 1), 300)
    assert all(relay.refusals for relay in relays)
    assert len(took) > 10


async def test_a_loss_after_a_very_slow_trip_is_soon_made_good(
    nursery, autojump_clock, monkeypatch
):
    room, [relay] = relayed_room(nursery, (60,))
    _, [(outward, inward)] = await seat(room, 1)
    relay.delay = 12
    await exchange(outward, inward)
    relay.delay = 0.08
    await trio.sleep(15)
    with monkeypatch.context() as swallowing:
        swallowing.setattr(relay, "tell_all", lambda message: None)
        outward.send(MOVE)
        await trio.sleep(1)
    with trio.fail_after(10):
        assert await anext(inward) == MOVE


async def test_a_direct_game_only_says_hello_once_a_minute(nursery, autojump_clock):
    room, relays = relayed_room(nursery)
    room.net.udp = True
    table = await seat(room, 1)
    await trio.sleep(10)
    for relay in relays:
        relay.offered.clear()
    await play(*table, 300)
    assert [relay.most(300) for relay in relays] == [5] * 5


@pytest.mark.parametrize("seed", range(2))
async def test_nothing_is_lost_or_doubled_as_the_path_changes(nursery, autojump_clock, seed):
    net = SimNet(seed, loss=0.1, duplicate=0.1, delay=(0.005, 0.1))
    room, relays = relayed_room(nursery, net=net)
    (_, guest), [(outward, inward)] = await seat(room, 1)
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
    room, _ = relayed_room(nursery)
    room.net.udp = True
    _, [(outward, inward)] = await seat(room, 1)
    await trio.sleep(100)
    room.net.udp = False
    await exchange(outward, inward, seconds=6)
    assert outward.status().relay == "r0.example"


async def test_a_leaver_goes_at_once_and_a_crashed_peer_expires(nursery, autojump_clock):
    room, _ = relayed_room(nursery)
    (host, *_), _ = await seat(room, 2)
    await trio.sleep(100)
    room.net.host("a").crash()
    await room.leave("b")
    await until(host, lambda: abouts(host) == ["a"], seconds=0.5)
    await until(host, lambda: not host.peers(), seconds=35.5)


async def test_junk_from_a_relay_harms_nothing(nursery, autojump_clock):
    room, relays = relayed_room(nursery, (60, 60))
    table, chance, stranger = await seat(room, 1), random.Random(0), Author()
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
    room, _ = relayed_room(nursery)
    one, other = await room.gather("one", "other", bulk=True)
    with pytest.raises(Unreachable):
        await one.connect(other.id)
    room.net.udp = True
    outward, _ = await link_up(one, other)
    assert outward.status().path == "direct"

"""Networks that lose large packets, links that cannot come up, and machines that sleep."""

import random
from dataclasses import replace
from itertools import count

import pytest
import trio

from pear_uno.swarm.network import Network
from pear_uno.swarm.packets import LINK_LIMIT
from pear_uno.swarm.transport.link import Unreachable
from pear_uno.swarm.transport.multiplexer import Multiplexer
from tests.swarm.relay.public import PublicRelay
from tests.swarm.rooms import Room, exchange, link_up, session_of, until
from tests.swarm.simnet import SimNet

LARGE = random.Random(0).randbytes(20_000)
TOO_SMALL_FOR_A_FRAGMENT = 600


def narrow(mtu, **faults):
    net = SimNet(**faults)
    net.mtu = mtu
    return net


def add_relay(room, nursery):
    relay = room.net.relays["wss://r.example"] = PublicRelay(nursery)
    room.network = replace(room.network, relays=("wss://r.example",))
    return relay


async def carry_large(one, other, seconds):
    one.send(LARGE)
    with trio.fail_after(seconds):
        assert await anext(other) == LARGE


async def obstacle(caller, called):
    with trio.fail_after(21), pytest.raises(Unreachable) as failure:
        await caller.connect(called.id)
    return failure.value.obstacle


@pytest.mark.parametrize("bulk", [False, True])
@pytest.mark.parametrize("mtu", [1252, 900])
async def test_a_link_opens_at_once_where_large_packets_vanish(nursery, autojump_clock, mtu, bulk):
    host, guest = await Room(nursery, narrow(mtu)).gather("host", "guest", bulk=bulk)
    outward, inward = await link_up(guest, host, seconds=0.2)
    for _ in range(5):
        await carry_large(outward, inward, seconds=0.5)
        await carry_large(inward, outward, seconds=0.5)
        await trio.sleep(3)


async def test_fragments_survive_loss_and_reordering(nursery, autojump_clock):
    net = narrow(1252, seed=1, loss=0.15, duplicate=0.1, delay=(0.005, 0.1))
    host, guest = await Room(nursery, net).gather("host", "guest")
    await carry_large(*await link_up(guest, host), seconds=20)


async def test_fragments_are_not_split_again_when_long_link_numbers_swell_them(
    nursery, autojump_clock
):
    host, guest = await Room(nursery, narrow(1252)).gather("host", "guest")
    session_of(guest).numbers = count(2**61)
    for _ in range(LINK_LIMIT):
        outward, inward = await link_up(guest, host)
    await carry_large(inward, outward, seconds=1)


async def test_a_path_that_narrows_in_mid_game_is_noticed(nursery, autojump_clock):
    room = Room(nursery, SimNet())
    host, guest = await room.gather("host", "guest")
    outward, inward = await link_up(guest, host)
    await trio.sleep(60)
    room.net.mtu = 1252
    await carry_large(outward, inward, seconds=3)


async def test_a_wide_path_is_used_whole_and_an_idle_one_gets_no_padding(nursery, autojump_clock):
    room, sizes = Room(nursery, SimNet()), []
    host, guest = await room.gather("host", "guest")
    outward, inward = await link_up(guest, host)
    await trio.sleep(20)
    room.net.tap = lambda source, to, data, ttl: sizes.append(len(data))
    await trio.sleep(60)
    assert max(sizes) < 400
    await carry_large(outward, inward, seconds=0.1)
    assert sum(size > 1200 for size in sizes) >= len(LARGE) // 1200


async def test_another_player_forwards_large_frames_over_narrow_paths(nursery, autojump_clock):
    room = Room(nursery, narrow(1252))
    room.net.partition({"host"}, {"guest"})
    host, guest, _ = await room.gather("host", "guest", "friend")
    await carry_large(*await link_up(guest, host, seconds=1), seconds=1)


async def test_a_path_that_passes_only_pings_is_left_for_a_relay(nursery, autojump_clock):
    room = Room(nursery, narrow(TOO_SMALL_FOR_A_FRAGMENT))
    add_relay(room, nursery)
    host, guest = await room.gather("host", "guest")
    outward, inward = await link_up(guest, host, seconds=8)
    assert outward.status().path == "relayed"
    await trio.sleep(120)
    await exchange(outward, inward, seconds=2)
    room.net.mtu = 1472
    await until(guest, lambda: outward.status().path == "direct", seconds=10)


async def test_with_no_other_path_the_lost_packets_are_named(nursery, autojump_clock):
    host, guest = await Room(nursery, narrow(TOO_SMALL_FOR_A_FRAGMENT)).gather("host", "guest")
    assert await obstacle(guest, host) == "packets_lost"


async def test_a_peer_that_takes_no_link_is_named(nursery, autojump_clock, monkeypatch):
    monkeypatch.setattr(Multiplexer, "_may_accept", lambda self: False)
    host, guest = await Room(nursery, SimNet()).gather("host", "guest")
    assert await obstacle(guest, host) == "no_answer"


async def test_a_peer_that_has_crashed_is_named(nursery, autojump_clock):
    room = Room(nursery, SimNet())
    host, guest = await room.gather("host", "guest")
    room.net.host("host").crash()
    assert await obstacle(guest, host) == "gone"


@pytest.mark.parametrize(
    ("bulk", "expected"), [(False, "relays_failing"), (True, "no_direct_path")]
)
async def test_a_relay_that_is_no_way_through_is_named(nursery, autojump_clock, bulk, expected):
    room = Room(nursery, SimNet())
    room.net.udp = False
    relay = add_relay(room, nursery)
    host, guest = await room.gather("host", "guest", bulk=bulk)
    await trio.sleep(1)
    relay.delivers_to = lambda host: False
    assert await obstacle(guest, host) == expected


async def test_a_peer_that_is_heard_and_hears_nothing_is_named_until_it_does(
    nursery, autojump_clock
):
    room = Room(nursery, SimNet())
    room.net.firewalled = {"host"}
    await room.enter("host")
    guest = await room.enter("guest")
    await until(guest, lambda: guest.search().obstacle == "one_way", seconds=26)
    room.net.firewalled = set()
    await until(guest, guest.peers)
    assert guest.search().obstacle is None


async def test_a_relay_that_delivers_one_way_is_named(nursery, autojump_clock):
    room = Room(nursery, SimNet())
    room.net.udp = False
    add_relay(room, nursery).delivers_to = lambda host: host == "guest"
    guest = await room.enter("guest")
    await trio.sleep(1)
    await room.enter("host")
    await until(guest, lambda: guest.search().obstacle == "relays_failing", seconds=90)


async def test_a_peer_that_said_one_hello_and_crashed_is_no_obstacle(nursery, autojump_clock):
    room = Room(nursery, SimNet())
    room.net.firewalled = {"host"}
    guest = await room.enter("guest")
    await room.enter("host")
    await trio.sleep(1)
    room.net.host("host").crash()
    await trio.sleep(120)
    assert guest.search().obstacle is None


async def test_a_slow_relay_gets_more_time_while_the_handshake_advances(nursery, autojump_clock):
    room = Room(nursery, SimNet())
    room.net.udp = False
    relay = add_relay(room, nursery)
    host, guest = await room.gather("host", "guest")
    await trio.sleep(1)
    relay.delay, began = 7, trio.current_time()
    await link_up(guest, host, seconds=90)
    assert trio.current_time() - began > 20


@pytest.mark.parametrize("by", ["lan", "relay"])
async def test_a_machine_that_wakes_finds_its_peers_within_seconds(nursery, autojump_clock, by):
    """For an hour each side is silent to the other, and both give up the search."""
    room = Room(nursery, SimNet(), Network("lan"))
    if by == "relay":
        room.net.multicast = False
        relay = add_relay(room, nursery)
    host, guest = await room.gather("host", "guest")
    room.net.partition({"host"}, {"guest"})
    if by == "relay":
        relay.delivers_to = lambda host: False
    await trio.sleep(3600 + 10)
    room.net.heal()
    if by == "relay":
        relay.delivers_to = lambda host: True
    room.net.host("guest").slept += 3600
    await until(guest, guest.peers, seconds=3.5)
    await exchange(*await link_up(guest, host, seconds=2))


async def test_a_release_crosses_a_long_lossy_line_quickly(nursery, autojump_clock):
    """In virtual time, so this measures the protocol and not the machine."""
    net = SimNet(loss=0.01, delay=(0.15, 0.15))
    seeder, fetcher = await Room(nursery, net).gather("seeder", "fetcher", bulk=True)
    inward, outward = await link_up(fetcher, seeder)
    for _ in range(10):
        outward.send(bytes(200_000))
    with trio.fail_after(2_000_000 / (3 * 44_000)):
        for _ in range(10):
            await anext(inward)

"""Links, on a simulated network and a virtual clock."""

import random

import pytest
import trio

from pear_uno.swarm.packets import LINK_LIMIT, Frame
from pear_uno.swarm.transport import link as link_module
from pear_uno.swarm.transport import quic
from pear_uno.swarm.transport.link import MESSAGE_LIMIT, Unreachable
from tests.swarm.rooms import (
    Room,
    abouts,
    exchange,
    identity,
    link_up,
    remote,
    rest_of,
    session_of,
    until,
)
from tests.swarm.simnet import SimNet


async def pair(nursery, net=None, **options):
    room = Room(nursery, net or SimNet())
    host, guest = await room.gather("host", "guest", **options)
    return room, host, guest, *await link_up(guest, host)


@pytest.mark.parametrize("seed", range(4))
async def test_messages_come_once_and_in_order_on_a_bad_network(nursery, autojump_clock, seed):
    net = SimNet(seed, loss=0.25, duplicate=0.1, delay=(0.005, 0.2))
    _, _, _, outward, inward = await pair(nursery, net)
    chance = random.Random(seed)
    messages = [chance.randbytes(chance.choice([0, 30, 700, 5000])) for _ in range(60)]
    for message in messages:
        outward.send(message)
        await trio.sleep(chance.random() / 2)
    outward.close()
    assert await rest_of(inward) == messages


async def test_an_idle_link_lasts(nursery, autojump_clock):
    _, _, _, outward, inward = await pair(nursery, SimNet(1, loss=0.15, delay=(0.01, 0.15)))
    await trio.sleep(600)
    assert trio.current_time() - inward.last_heard < 8
    await exchange(outward, inward)


async def test_closing_ends_the_other_side_at_once(nursery, autojump_clock):
    _, _, _, outward, inward = await pair(nursery)
    outward.close()
    outward.send(b"too late")
    assert await rest_of(inward, seconds=0.1) == []
    assert await rest_of(outward, seconds=0.1) == []


async def test_a_crash_ends_the_link_after_eight_seconds_of_silence(nursery, autojump_clock):
    room, _, guest, outward, _ = await pair(nursery)
    room.net.host("host").crash()
    assert await rest_of(outward) == []
    assert trio.current_time() - outward.last_heard == pytest.approx(8, abs=0.1)
    assert guest.peers() == []


async def test_a_link_outlives_a_short_outage_and_catches_up_quickly(nursery, autojump_clock):
    room, _, _, outward, inward = await pair(nursery)
    room.net.partition({"host"}, {"guest"})
    outward.send(b"move")
    await trio.sleep(4.5)
    room.net.heal()
    with trio.fail_after(0.5):
        assert await anext(inward) == b"move"


async def test_a_link_that_one_side_gave_up_ends_on_the_other(nursery, autojump_clock):
    room, host, _, outward, inward = await pair(nursery)
    room.net.loss = 1
    inward._stream.abort()
    room.net.loss = 0
    assert await rest_of(outward, seconds=3) == []
    assert abouts(host) == ["guest"]


async def test_a_restarted_peer_is_linked_again_at_once(nursery, autojump_clock):
    room, _, guest, outward, _ = await pair(nursery)
    room.net.host("host").crash()
    with trio.fail_after(0.5):
        host = await room.enter("host")
        assert await rest_of(outward) == []
        await exchange(*await link_up(guest, host))
    assert abouts(guest) == ["host"]


async def test_peers_can_call_each_other_at_the_same_time(nursery, autojump_clock):
    _, host, guest, outward, inward = await pair(nursery)
    await exchange(*await link_up(host, guest))
    await exchange(outward, inward)


async def test_calling_nobody_fails_at_once(nursery, autojump_clock):
    guest = await Room(nursery, SimNet()).enter("guest")
    with trio.fail_after(0.01), pytest.raises(Unreachable):
        await guest.connect(identity("host").id)


async def test_calling_a_dead_peer_fails_in_bounded_time(nursery, autojump_clock):
    room = Room(nursery, SimNet())
    host, guest = await room.gather("host", "guest")
    room.net.host("host").crash()
    with trio.fail_after(9), pytest.raises(Unreachable):
        await guest.connect(host.id)


async def test_cancelled_calls_leave_nothing_behind(nursery, autojump_clock):
    host, guest = await Room(nursery, SimNet(delay=(0.05, 0.05))).gather("host", "guest")
    for _ in range(2 * LINK_LIMIT):
        with trio.move_on_after(0.07):
            await guest.connect(host.id)
    await exchange(*await link_up(guest, host))


async def test_nobody_accepts_under_anothers_id(nursery, autojump_clock, monkeypatch):
    host, guest = await Room(nursery, SimNet()).gather("host", "guest")
    # Its announcement was genuine, but it answers with a certificate for some other key.
    session_of(host).identity = identity("impostor")
    with pytest.raises(Unreachable):
        await guest.connect(host.id)


async def test_nobody_calls_under_anothers_id(nursery, autojump_clock):
    host, guest = await Room(nursery, SimNet()).gather("host", "guest")
    session_of(guest).identity = identity("impostor")
    assert await rest_of(await guest.connect(host.id)) == []
    with trio.move_on_after(30) as waiting:
        await host.accept()
    assert waiting.cancelled_caught


async def test_a_message_over_the_limit_ends_the_link(nursery, autojump_clock):
    _, _, _, outward, inward = await pair(nursery)
    outward._outbox.send_nowait(bytes(MESSAGE_LIMIT + 1))  # As a peer would that has no such check.
    outward.send(b"after")
    assert await rest_of(inward) == []
    assert await rest_of(outward) == []


@pytest.fixture
def small_buffers(monkeypatch):
    monkeypatch.setattr(quic, "BUFFER_LIMIT", 20_000)
    monkeypatch.setattr(link_module, "OUTBOX_LIMIT", 100_000)


async def test_a_peer_that_stops_reading_is_dropped(nursery, autojump_clock, small_buffers):
    _, _, _, outward, _ = await pair(nursery)
    for _ in range(40):
        outward.send(bytes(10_000))
        await trio.sleep(0.1)
    assert await rest_of(outward, seconds=0.1) == []


async def test_draining_towards_a_peer_that_stops_reading_comes_to_an_end(
    nursery, autojump_clock, small_buffers
):
    _, _, _, outward, inward = await pair(nursery, bulk=True)
    with trio.fail_after(quic.STALL_SECONDS + 5):
        for _ in range(100):
            outward.send(bytes(10_000))
            await outward.drain()
    assert await rest_of(outward) == []
    assert len(await rest_of(inward)) < 20


async def test_a_slow_reader_slows_a_bulk_sender_and_loses_nothing(
    nursery, autojump_clock, small_buffers
):
    _, _, _, outward, inward = await pair(nursery, bulk=True)
    sent = 0

    async def send():
        nonlocal sent
        for sent in range(60):
            outward.send(bytes([sent]) * 10_000)
            await outward.drain()
        outward.close()

    nursery.start_soon(send)
    received = []
    async for message in inward:
        received.append(message[0])
        assert sent - len(received) < 25
        await trio.sleep(0.2)
    assert received == list(range(60))


async def test_junk_in_place_of_quic_harms_no_other_link(nursery, autojump_clock):
    room = Room(nursery, SimNet())
    host, guest, vandal = await room.gather("host", "guest", "vandal")
    outward, inward = await link_up(guest, host)
    chance = random.Random(0)
    for number in range(1, 200):
        junk = bytes([chance.choice([0x40, 0xC0]), 0, 0, 0, 1, 8]) + chance.randbytes(1200)
        remote(vandal, host).send(Frame({number: [junk[: chance.choice([0, 7, 1200])]]}))
        await trio.sleep(0.01)
    await exchange(outward, inward, seconds=0.1)


async def test_a_link_moves_to_another_player_and_back(nursery, autojump_clock):
    room = Room(nursery, SimNet(delay=(0.01, 0.02)))
    host, guest, _ = await room.gather("host", "guest", "friend")
    outward, inward = await link_up(guest, host)
    await trio.sleep(5)
    room.net.partition({"host"}, {"guest"})
    await exchange(outward, inward, seconds=7)
    await until(guest, lambda: outward.status().via == "player", seconds=2)
    assert outward.status().path == "relayed"
    await trio.sleep(60)
    room.net.heal()
    await until(guest, lambda: outward.status().path == "direct", seconds=5)
    await exchange(outward, inward)

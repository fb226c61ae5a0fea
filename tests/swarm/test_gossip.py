"""Who is heard in a room, on a simulated network and a virtual clock."""

import os
import random
from itertools import count

import pytest
import trio

from pear_uno.swarm import packets, peer
from pear_uno.swarm.keys import RoomKey
from pear_uno.swarm.packets import Frame, Packet, SealedFrame, SignedAnnouncement, encode
from pear_uno.swarm.session import LocalSession
from pear_uno.swarm.transport.link import Unreachable
from pear_uno.swarm.transport.udp import BEACON
from tests.swarm.rooms import (
    Room,
    abouts,
    exchange,
    identity,
    link_up,
    remote,
    sealed,
    session_of,
    until,
)
from tests.swarm.simnet import SimNet

ELSEWHERE = ("10.0.9.9", 999)


def address_of(swarm):
    return swarm._discovery._endpoint.port.address


async def test_a_newcomer_and_the_room_hear_each_other_at_once(nursery, autojump_clock):
    room = Room(nursery, SimNet())
    first = await room.enter("first")
    await trio.sleep(61)
    second = await room.enter("second")
    await until(second, second.peers, seconds=0.01)
    await until(first, first.peers, seconds=0.01)
    assert [(peer.id, peer.near) for peer in second.peers()] == [(first.id, True)]


async def test_another_room_is_not_heard(nursery, autojump_clock):
    room = Room(nursery, SimNet())
    one = await room.enter("one")
    other = await room.enter("other", key=RoomKey(os.urandom(64)))
    await trio.sleep(20)
    assert one.peers() == other.peers() == []


@pytest.mark.parametrize("seed", range(5))
async def test_an_announcement_spreads_within_two_seconds_despite_loss(
    nursery, autojump_clock, seed
):
    net = SimNet(seed, loss=0.2, duplicate=0.1, delay=(0.005, 0.1))
    speaker, *others = await Room(nursery, net).gather("a", "b", "c", "d")
    for about in (b"stale", b"x" * packets.ABOUT_LIMIT):
        speaker.announce(about)
    with trio.fail_after(2):
        for other in others:
            await until(other, lambda other=other: about.decode() in abouts(other))


async def test_an_announcement_has_a_limit(nursery, autojump_clock):
    swarm = await Room(nursery, SimNet()).enter("a")
    with pytest.raises(ValueError, match="512"):
        swarm.announce(bytes(513))


async def test_a_leaver_goes_at_once_and_a_crashed_peer_expires(nursery, autojump_clock):
    room = Room(nursery, SimNet())
    stayer, _, _ = await room.gather("stayer", "leaver", "crasher")
    room.net.host("crasher").crash()
    await room.leave("leaver")
    await until(stayer, lambda: abouts(stayer) == ["crasher"], seconds=0.01)
    await until(stayer, lambda: not stayer.peers(), seconds=8.01)


async def test_leaving_takes_at_most_a_second_when_nobody_answers(nursery, autojump_clock):
    room = Room(nursery, SimNet())
    host, guest = await room.gather("host", "guest")
    await link_up(guest, host)
    room.net.loss = 1
    began = trio.current_time()
    await room.leave("guest")
    assert trio.current_time() - began <= 1


async def test_peers_who_cannot_hear_each_other_are_introduced(nursery, autojump_clock):
    room = Room(nursery, SimNet())
    room.net.partition({"a"}, {"b"})
    a, b, _ = await room.gather("a", "b", "host")
    assert trio.current_time() < 1
    assert not next(peer for peer in a.peers() if peer.id == b.id).near
    b.announce(b"news")
    await until(a, lambda: "news" in abouts(a), seconds=0.5)


@pytest.mark.parametrize("seconds", [15, 900])
async def test_a_split_room_comes_together_again(nursery, autojump_clock, seconds):
    room = Room(nursery, SimNet())
    a, b = await room.gather("a", "b")
    room.net.partition({"a"}, {"b"})
    await trio.sleep(seconds)
    assert a.peers() == b.peers() == []
    room.net.heal()
    await until(a, a.peers, seconds=5.1)
    await exchange(*await link_up(a, b))


async def test_another_version_is_seen_but_not_linked(nursery, autojump_clock):
    room = Room(nursery, SimNet())
    old = await room.enter("old")
    new = await room.enter("new", version=2)
    for swarm in old, new:
        await until(swarm, swarm.peers)
        assert [(peer.compatible, peer.near) for peer in swarm.peers()] == [(False, True)]
    with pytest.raises(Unreachable, match="other_version"):
        await old.connect(new.id)


async def test_a_recording_changes_nothing(nursery, autojump_clock):
    room = Room(nursery, SimNet())
    recording = []
    room.net.tap = lambda source, address, data, ttl: recording.append((data, source, address))
    listener, speaker, _ = await room.gather("listener", "speaker", "ghost")
    await trio.sleep(3)
    room.net.host("ghost").crash()
    speaker.announce(b"newer")
    await trio.sleep(10)
    for data, source, address in list(recording):
        room.net.inject(data, source, address)
        room.net.inject(data, ELSEWHERE, address)
    for _ in range(50):
        await trio.sleep(0.1)
        assert abouts(listener) == ["newer"]


async def test_a_member_cannot_speak_for_another(nursery, autojump_clock):
    room = Room(nursery, SimNet())
    host, guest, vandal = await room.gather("host", "guest", "vandal")
    outward, inward = await link_up(guest, host)
    theirs, victim = session_of(vandal), session_of(guest)
    forged = encode(
        [
            *(getattr(victim.announcement, f) for f in ("version", "identity", "exchange_key")),
            99,
            b"forged",
            (),
        ]
    )
    goodbye = sealed(remote(vandal, host), Frame(goodbye=True)).frames[0]
    for packet in (
        Packet(SignedAnnouncement(forged, theirs.identity.sign(theirs._as_signed(forged)))),
        Packet(SignedAnnouncement(forged, victim.signed_announcement.signature)),
        Packet(None, (SealedFrame(victim.id, goodbye.recipient, goodbye.number, goodbye.sealed),)),
    ):
        room.net.inject(theirs.seal(packet), address_of(guest), address_of(host))
    await trio.sleep(0.1)
    assert abouts(host) == ["guest", "vandal"]
    await exchange(outward, inward)


async def test_junk_harms_nothing(nursery, autojump_clock):
    room = Room(nursery, SimNet())
    host, guest = await room.gather("host", "guest")
    outward, inward = await link_up(guest, host)
    chance = random.Random(0)
    hello = room.key.open(session_of(guest).hello())
    for _ in range(1000):
        junk = chance.randbytes(chance.randrange(100))
        spoilt = bytearray(hello)
        spoilt[chance.randrange(len(hello))] = chance.randrange(256)
        for data in junk, b"\x13" + junk, room.key.seal(junk), room.key.seal(bytes(spoilt)):
            room.net.inject(data, ELSEWHERE, address_of(host))
    await exchange(outward, inward)
    assert abouts(host) == ["guest"]


async def test_a_flood_of_announcements_is_bounded_and_shuts_nobody_out(nursery, autojump_clock):
    room = Room(nursery, SimNet())
    host, _ = await room.gather("host", "guest")
    probes = []
    room.net.tap = lambda source, to, data, ttl: to[0] == ELSEWHERE[0] and probes.append(to)
    for number in range(500):
        session = LocalSession(room.key, identity(f"fake {number}"), b"")
        room.net.inject(
            session.seal(Packet(session.signed_announcement)), (ELSEWHERE[0], number), BEACON
        )
        await trio.sleep(0.02)
    assert len(host._gossip._peers) == packets.PEER_LIMIT
    assert len(probes) <= 2 * (peer.PROBE_BURST + 10 / peer.PROBE_INTERVAL + 1)
    await room.enter("late")
    await until(host, lambda: abouts(host) == ["guest", "late"], seconds=6)


async def test_a_flooder_is_not_answered_past_its_rate_limit(nursery, autojump_clock, monkeypatch):
    monkeypatch.setattr(peer, "FRAME_BURST", 100)
    room = Room(nursery, SimNet())
    host, guest, vandal = await room.gather("host", "guest", "vandal")
    outward, inward = await link_up(guest, host)
    answers = []
    room.net.tap = lambda source, to, data, ttl: to == address_of(vandal) and answers.append(to)
    for number in range(1, 1000):
        remote(vandal, host).send(Frame(ping=number, knows=session_of(vandal).knows))
    await exchange(outward, inward, seconds=0.1)
    assert 50 < len(answers) < 120


def packets_to(net, swarm):
    sent = []
    net.tap = lambda source, to, data, ttl: to == address_of(swarm) and sent.append(data)
    return sent


async def test_frames_sent_out_of_order_count_too(nursery, autojump_clock, monkeypatch):
    monkeypatch.setattr(peer, "FRAME_BURST", 100)
    room = Room(nursery, SimNet())
    host, guest, vandal = await room.gather("host", "guest", "vandal")
    passed_on = packets_to(room.net, guest)
    parcel = sealed(remote(vandal, guest), Frame())
    session_of(vandal).numbers = count(10**6, -1)
    for _ in range(300):
        remote(vandal, host).send(Frame(please_forward=parcel))
    await trio.sleep(0.01)
    assert 50 < len(passed_on) < 120


async def test_a_recorded_frame_is_passed_on_once(nursery, autojump_clock):
    room = Room(nursery, SimNet())
    host, guest, friend = await room.gather("host", "guest", "friend")
    await trio.sleep(0.1)
    passed_on = packets_to(room.net, guest)
    parcel = sealed(remote(friend, guest), Frame(padding=bytes(500)))
    request = sealed(remote(friend, host), Frame(please_forward=parcel))
    for _ in range(100):
        room.net.inject(session_of(friend).seal(request), ELSEWHERE, address_of(host))
    await trio.sleep(0.01)
    assert sum(len(data) > 600 for data in passed_on) == 1


async def test_passing_on_a_flood_does_not_spend_our_own_rate_limit(
    nursery, autojump_clock, monkeypatch
):
    for name in "FRAME_BURST", "FORWARD_BURST":
        monkeypatch.setattr(peer, name, getattr(peer, name) // 40)
    room = Room(nursery, SimNet())
    host, guest, *vandals = await room.gather("host", "guest", "vandal", "another")
    outward, inward = await link_up(guest, host)
    for vandal in vandals:
        parcel = sealed(remote(vandal, guest), Frame())
        for _ in range(90):
            remote(vandal, host).send(Frame(please_forward=parcel))
    await trio.sleep(0.0011)
    inward.send(b"move")
    with trio.fail_after(0.005):
        assert await anext(outward) == b"move"

"""The parsers of packets, and what the swarm does with anything that they let in."""

import os

import msgspec
import pytest
import trio
import trio.testing
from hypothesis import given, settings
from hypothesis import strategies as st

from pear_uno.swarm.keys import RoomKey
from pear_uno.swarm.network import Network
from pear_uno.swarm.packets import (
    Announcement,
    Fragment,
    Frame,
    Packet,
    SealedFrame,
    SignedAnnouncement,
    decode,
    encode,
)
from tests.swarm.rooms import Room, abouts, exchange, link_up, remote, session_of
from tests.swarm.simnet import SimNet

numbers = st.integers(0, 3) | st.integers(0, 2**62 - 1)
blobs = st.binary(max_size=40)
keys, ids = (st.binary(min_size=size, max_size=size) for size in (32, 8))
hosts = st.ip_addresses().map(str) | st.text(max_size=45) | st.just("10.0.9.9")
addresses = st.lists(st.tuples(hosts, st.integers(0, 65535)), max_size=8).map(tuple)
announcements = st.builds(Announcement, numbers, keys, keys, numbers, blobs, addresses)
signed_announcements = st.none() | st.builds(
    SignedAnnouncement, announcements.map(encode) | blobs, blobs
)
sealed_frames = st.lists(st.builds(SealedFrame, ids, ids, numbers, blobs), max_size=2).map(tuple)
packets = st.builds(Packet, signed_announcements, sealed_frames)
links = st.dictionaries(st.integers(-9, 9), st.lists(blobs, max_size=2), max_size=4)
passed_on = st.none() | packets
fragments = st.none() | st.builds(Fragment, numbers, st.integers(0, 2), st.integers(1, 3), blobs)
frames = st.builds(
    Frame,
    links,
    numbers,
    numbers,
    blobs,
    signed_announcements,
    passed_on,
    passed_on,
    fragment=fragments,
)
KEY = RoomKey(bytes(64))


@given(announcements | packets | frames, st.data())
def test_what_is_written_is_read_and_damage_never_raises(value, data):
    kind, encoded = type(value), encode(value)
    assert decode(encoded, kind) == value
    at = data.draw(st.integers(0, len(encoded) - 1))
    assert decode(encoded[:at], kind) is None
    damaged = encoded[:at] + data.draw(blobs) + encoded[at + 1 :]
    assert isinstance(decode(damaged, kind), kind | None)


@settings(max_examples=20)
@given(announcements | packets | frames)
def test_a_field_from_a_later_version_is_skipped(value):
    assert decode(encode([*msgspec.structs.astuple(value), {"new": 1}]), type(value)) == value


@pytest.mark.parametrize(
    "junk",
    [b"\x93\xc0\x90" + b"\x91" * 20_000, b"\x92\xc0\xdd\xff\xff\xff\xff", b"\x93\xc0\x90\xc1"],
    ids=["deep", "long", "unused code"],
)
def test_junk_is_no_packet(junk):
    assert decode(junk, Packet) is None


@given(blobs, st.integers(0, 28))
def test_only_what_the_room_sealed_opens(plain, at):
    sealed = KEY.seal(plain)
    assert KEY.open(sealed) == plain
    assert KEY.open(sealed[:at]) is None
    assert KEY.open(sealed[:at] + bytes([sealed[at] ^ 1]) + sealed[at + 1 :]) is None
    assert RoomKey(os.urandom(64)).open(sealed) is None


@settings(max_examples=15)
@given(st.lists(frames, min_size=3, max_size=10), addresses)
def test_nothing_that_a_member_writes_harms_the_others(written, claimed):
    async def main():
        async with trio.open_nursery() as nursery:
            room = Room(nursery, SimNet(), Network("internet"))
            host, guest, member = await room.gather("host", "guest", "member")
            pair = await link_up(guest, host)
            session_of(member).revise(b"member", claimed)
            for frame in written:
                remote(member, host).paths.ping_now()
                remote(member, host).send(frame)
                await trio.sleep(0.1)
            room.net.host("member").crash()  # So that the addresses which it claimed are tried.
            await trio.sleep(12)
            await exchange(*pair, seconds=0.1)
            assert abouts(host) == ["guest"]
            nursery.cancel_scope.cancel()

    trio.run(main, clock=trio.testing.MockClock(autojump_threshold=0))

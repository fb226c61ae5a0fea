"""Coverage-guided fuzzing of the swarm's parsers, outside CI. It needs atheris.

python -m tests.fuzz.swarm packets|announcements|frames|dht|relay|seed|settings -max_total_time=60
"""

import sys
import tempfile
from contextlib import suppress
from ipaddress import IPv4Interface
from pathlib import Path
from unittest import mock
from urllib.parse import quote, urlsplit

import atheris
import trio
import trio.testing

with atheris.instrument_imports(include=["pear_uno.swarm"]):
    from pear_uno.errors import Failure
    from pear_uno.swarm.addresses import Reach, realm
    from pear_uno.swarm.discovery.dht.table import NodeTable
    from pear_uno.swarm.discovery.dht.wire import K, parse_reply
    from pear_uno.swarm.keys import RoomKey
    from pear_uno.swarm.network import Network, parse_network
    from pear_uno.swarm.packets import (
        Announcement,
        Frame,
        Packet,
        SealedFrame,
        SignedAnnouncement,
        decode,
        encode,
    )
    from pear_uno.swarm.relay import server
    from pear_uno.swarm.relay.client import Relay
    from pear_uno.swarm.relay.events import KIND, SEED_GREETING, Author, frame
    from pear_uno.swarm.session import LocalSession
    from pear_uno.swarm.websocket import SocketClosed
    from tests.swarm.rooms import Room, identity, link_up, remote

from tests.swarm.dht.nodes import listed, reply
from tests.swarm.simnet import SimNet

KEY, TOPIC = RoomKey(bytes(64)), bytes(32)
ME = LocalSession(KEY, identity("me"), b"")
ME.revise(b"about", [("10.0.0.9", 4), ("198.51.100.1", 0)])
PACKET = Packet(ME.signed_announcement, (SealedFrame(b"a" * 8, b"b" * 8, 3, b"sealed"),))
DATAGRAMS = {1: [b"\x40" + bytes(40)], 2: [b"\xc0\0\0\0\1\x08" + bytes(60)]}
FRAME = Frame(DATAGRAMS, 1, 2, b"tags", ME.signed_announcement, PACKET, PACKET)
EVENT = Author().event(TOPIC, b"hello", 1)


def packets():
    def feed(data):
        assert ME.open(data) is None
        ME.open(KEY.seal(data))
        for kind in Packet, Frame:
            if value := decode(data, kind):
                assert decode(encode(value), kind) == value

    return feed, map(encode, [PACKET, FRAME])


def announcements():
    reach = Reach(Network("internet"), [IPv4Interface("10.0.0.2/24")])

    def feed(data):
        if announcement := decode(data, Announcement):
            ME.is_genuine(SignedAnnouncement(data, bytes(64)), announcement)
            for address in announcement.addresses:
                host = address[0]
                assert not reach.may_probe(host) or not host.startswith(("0.", "127.", "::", "f"))
            ME.secret_with(announcement)

    return feed, [ME.signed_announcement.announcement]


def frames():
    """A member's frame, handed to a running swarm."""

    async def deliver(received):
        async with trio.open_nursery() as nursery:
            host, member = await Room(nursery, SimNet()).gather("host", "member")
            await link_up(member, host)
            remote(member, host).send(received)
            await trio.sleep(1)
            nursery.cancel_scope.cancel()

    def feed(data):
        if received := decode(data, Frame):
            trio.run(deliver, received, clock=trio.testing.MockClock(autojump_threshold=0))

    return feed, map(encode, [FRAME, Frame()])


def dht():
    node = "203.0.113.1", 1

    def feed(data):
        if parsed := parse_reply(data):
            assert len(parsed.closer) <= K and len(parsed.records) <= K
            table = NodeTable(TOPIC)
            table.hint(node, parsed.closer, 0)
            while hinted := table.next_to_ask(0):
                assert realm(hinted[0]) == "public"

    records = [bytes(32) + listed([node])]
    return feed, [reply(b"ask?", node, node, closer=[node] * 3, error=2, records=records)]


class Lines:
    """A socket that says one line of the input at a time."""

    def __init__(self, data):
        self._lines = data.decode(errors="replace").split("\n")

    async def receive(self):
        if not self._lines:
            raise SocketClosed
        return self._lines.pop(0)


def relay():
    mock.patch("trio.current_time", lambda: 0).start()

    def feed(data):
        client = Relay("ws://relay.invalid", TOPIC, ME.open, lambda: None)
        client.deliveries.add(EVENT.id, 5)
        with suppress(StopIteration, SocketClosed):
            client._read(Lines(data), trio.CancelScope()).send(None)
        assert "\x1b" not in client.status.reason

    talk = [
        frame("NOTICE", SEED_GREETING),
        frame("EOSE", "room"),
        frame("EVENT", "room", EVENT),
        frame("OK", EVENT.id, False, "rate-limited: slow down"),
        frame("CLOSED", "room", "blocked: go away"),
    ]
    return feed, ["\n".join(talk).encode()]


def seed():
    mock.patch("trio.current_time", lambda: 0).start()

    def feed(data):
        served, client = server.RelayServer(), server._Client(None, server.Limits())
        served._clients.add(client)
        for line in data.split(b"\n"):
            served._handle(client, line)
        served._drop(client)
        assert not served._backlog and not served._subscriptions._by_tag

    wanted = {"kinds": [KIND], "#t": [TOPIC.hex()], "authors": [EVENT.pubkey]}
    talk = [frame("REQ", "room", wanted), frame("EVENT", EVENT), frame("CLOSE", "room")]
    return feed, ["\n".join(talk).encode()]


def settings():
    def feed(data):
        text = data.decode(errors="surrogateescape")
        for lists in (text, None), (None, text):
            with suppress(Failure):
                for parts in map(urlsplit, parse_network("internet", *lists).relays):
                    assert parts.hostname and parts.port != 0 and quote(parts.path or "/")

    return feed, [b"ws://a.example:1/x?y,wss://[::1]:4 host:7"]


TARGETS = {f.__name__: f for f in (packets, announcements, frames, dht, relay, seed, settings)}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus:
        feed, samples = TARGETS[sys.argv.pop(1)]()
        for number, sample in enumerate(samples):
            Path(corpus, str(number)).write_bytes(sample)
        atheris.Setup([*sys.argv, corpus], feed)
        atheris.Fuzz()

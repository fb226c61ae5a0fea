"""The swarm on real sockets."""

import hashlib
import os
from unittest.mock import Mock

import ifaddr
import pytest
import trio

from pear_uno.errors import Failure
from pear_uno.swarm.addresses import Reach
from pear_uno.swarm.keys import RoomKey
from pear_uno.swarm.machine import ThisMachine
from pear_uno.swarm.network import Network
from pear_uno.swarm.reasons import NoUdpPort
from pear_uno.swarm.relay.server import RelayServer
from pear_uno.swarm.swarm import open_swarm
from pear_uno.swarm.transport import udp
from pear_uno.swarm.transport.link import MESSAGE_LIMIT
from tests.swarm.rooms import Room, abouts, exchange, identity, link_up, rest_of, until


async def test_four_peers_meet_link_and_part(nursery):
    room = Room(nursery)
    host, *guests = await room.gather("host", "a", "b", "c")
    assert abouts(guests[0]) == ["b", "c", "host"]
    assert all(peer.near and peer.compatible for peer in host.peers())

    pairs = [await link_up(guest, host) for guest in guests]
    for guest, (outward, inward) in zip(guests, pairs, strict=True):
        assert (outward.peer, inward.peer) == (host.id, guest.id)
        await exchange(outward, inward)
        assert (outward.status().path, outward.status().via) == ("direct", "machine")

    for _, inward in pairs:
        inward.send(b"goodbye")
    await room.leave("host")
    for guest, (outward, _) in zip(guests, pairs, strict=True):
        assert await rest_of(outward) == [b"goodbye"]
        await until(guest, lambda guest=guest: "host" not in abouts(guest))


async def test_a_bulk_link_carries_the_longest_messages(nursery):
    one, other = await Room(nursery).gather("one", "other", bulk=True)
    outward, inward = await link_up(one, other)
    sent = hashlib.sha256()

    async def send():
        for _ in range(8):
            block = os.urandom(MESSAGE_LIMIT)
            sent.update(block)
            outward.send(block)
            await outward.drain()
        outward.close()

    nursery.start_soon(send)
    received = b"".join(await rest_of(inward))
    assert len(received) == 8 * MESSAGE_LIMIT
    assert hashlib.sha256(received).digest() == sent.digest()


async def test_peers_with_no_multicast_meet_through_a_seed_and_go_direct(nursery, monkeypatch):
    monkeypatch.setattr(udp.UdpSocket, "multicast", lambda *_: None)
    listeners = await trio.open_tcp_listeners(0, host="127.0.0.1")
    nursery.start_soon(trio.serve_listeners, RelayServer().serve, listeners)
    url = f"ws://127.0.0.1:{listeners[0].socket.getsockname()[1]}"
    one, other = await Room(nursery, network=Network("local", (), (url,))).gather("one", "other")
    outward, inward = await link_up(one, other)
    await exchange(outward, inward)
    await until(one, lambda: outward.status().path == "direct")
    assert one.search().relays_up == 1


async def test_local_scope_listens_on_loopback_only(nursery):
    machine = ThisMachine("local")
    port = machine.open_port()
    nursery.start_soon(port.serve, print)
    assert port._socket.getsockname()[0] == "127.0.0.1"
    assert [str(interface.ip) for interface in machine.interfaces()] == ["127.0.0.1"]


async def test_a_machine_with_no_udp_port_to_spare_gives_a_typed_reason(monkeypatch):
    def refuse(self, ipv6=False):
        raise OSError(24, "Too many open files")

    monkeypatch.setattr(ThisMachine, "open_port", refuse)
    with pytest.raises(Failure) as failure:
        async with open_swarm(RoomKey(bytes(64)), identity("ann"), Network("local"), b""):
            pass
    assert failure.value.reason == NoUdpPort("Too many open files")


async def test_an_error_inside_comes_out_as_itself():
    with pytest.raises(Failure, match="ours"):
        async with open_swarm(RoomKey(os.urandom(64)), identity("a"), Network("local"), b""):
            raise Failure("ours")


def adapters(*addresses):
    return [ifaddr.Adapter("if", "if", [ifaddr.IP(ip, prefix, "if")]) for ip, prefix in addresses]


def test_odd_adapters_neither_crash_us_nor_crowd_out_the_real_one(monkeypatch):
    # Windows gives 255 for a prefix that it does not know, and 169.254 to what is unplugged.
    odd = adapters(("169.254.3.4", 16), ("10.8.0.2", 255), ("192.168.1.5", 24))
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: odd)
    reach = Reach(Network("lan"), ThisMachine("lan").interfaces())
    assert reach.own_hosts() == ["10.8.0.2", "192.168.1.5"]


def test_interfaces_that_cannot_be_listed_are_taken_as_unchanged(monkeypatch):
    answers = [PermissionError, adapters(("192.168.1.5", 24)), OSError]
    monkeypatch.setattr(ifaddr, "get_adapters", Mock(side_effect=answers))
    machine = ThisMachine("lan")
    seen = [str(own) for _ in answers for own in machine.interfaces()]
    assert seen == ["127.0.0.1/8", "192.168.1.5/24", "192.168.1.5/24"]

"""What a stranger's word can make us send."""

import random
from collections import Counter
from dataclasses import replace

import pytest
import trio

from pear_uno.swarm.addresses import realm
from pear_uno.swarm.discovery import punch
from pear_uno.swarm.network import Network
from tests.swarm.dht.nodes import Net, listed, reply
from tests.swarm.relay.public import PublicRelay
from tests.swarm.rooms import Room, exchange, link_up, until
from tests.swarm.simnet import SimNet

NOT_PUBLIC = ["127.0.0.1", "10.0.7.7", "192.168.0.1", "169.254.0.1", "224.0.0.1", "0.0.0.0"]


def forged_dht(nursery, records, seen_as):
    """A room whose DHT nodes list `records()`. Also gives the probes sent, by address."""
    net, dht, probes = SimNet(), Net(nursery, size=4), Counter()

    def tap(source, to, data, ttl):
        if to in dht.nodes:
            net.inject(reply(data, to, seen_as(to), records=records()), to, source)
        elif to[0] != "239.255.80.85" and not to[0].startswith("10.0.0."):
            probes[to] += 1

    net.tap = tap
    return Room(nursery, net, Network("internet", tuple(dht.nodes))), probes


def cone(node):
    return "203.0.113.1", 4000


def symmetric(node):
    return "203.0.113.1", 4000 + int(node[0].rpartition(".")[2])


def inventions(ports):
    chance = random.Random(0)

    def records():
        hosts = [chance.choice(NOT_PUBLIC), f"198.19.{chance.randrange(256)}.7"]
        return [chance.randbytes(32) + listed([(h, chance.choice(ports)) for h in hosts])] * 2

    return records


async def test_endless_forged_records_cost_a_stated_number_of_probes(nursery, autojump_clock):
    room, probes = forged_dht(nursery, inventions([0, 53, 80, 443]), cone)
    host = await room.enter("host")
    await trio.sleep(40)
    most = punch.PROBE_BURST + punch.GUESS_BURST
    assert most / 2 < probes.total() <= most + 40 / punch.PROBE_INTERVAL + 40 / punch.GUESS_INTERVAL
    assert {realm(host) for host, _ in probes} == {"public"}
    guest = await room.enter("guest", Network("lan"))
    await trio.sleep(1)
    await exchange(*await link_up(guest, host))


async def test_behind_a_symmetric_nat_they_open_only_so_many_ports(nursery, autojump_clock):
    room, probes = forged_dht(nursery, inventions([80]), symmetric)
    await room.enter("host")
    await trio.sleep(10)
    most = punch.PROBE_BURST + punch.GUESS_BURST
    assert most / 2 < probes.total() <= most + 10 / punch.PROBE_INTERVAL + 10 / punch.GUESS_INTERVAL
    assert sum(map(len, room.net._ports.values())) == punch.FAN_PORTS + 2


async def test_a_stale_record_gets_a_few_probes_and_then_only_a_trickle(nursery, autojump_clock):
    record = bytes(32) + listed([("198.19.0.1", 4000)])
    room, probes = forged_dht(nursery, lambda: [record], cone)
    await room.enter("host")
    await trio.sleep(150)
    assert 10 < probes.total() < 45
    probes.clear()
    await trio.sleep(60)
    assert probes.total() == 3


async def test_guessing_gives_up_and_starts_again_after_an_outage(
    nursery, autojump_clock, monkeypatch
):
    monkeypatch.setattr(punch, "GUESSES", 50)
    record = bytes(32) + listed([("198.19.0.1", punch.ANY_PORT)])
    room, probes = forged_dht(nursery, lambda: [record], cone)
    await room.enter("host")
    await trio.sleep(punch.ROUNDS * punch.ROUND_SECONDS + 5)
    assert probes.total() == 150
    tap, room.net.tap = room.net.tap, lambda *_: None
    await trio.sleep(10)
    room.net.tap = tap
    await trio.sleep(15)
    assert probes.total() == 200


async def test_forged_records_do_not_keep_real_players_on_a_relay(nursery, autojump_clock):
    invent = inventions([443])
    room, _ = forged_dht(nursery, lambda: [invent()[0] for _ in range(8)], cone)
    room.net.multicast = False
    room.net.relays["wss://r.example"] = PublicRelay(nursery)
    room.network = replace(room.network, relays=("wss://r.example",))
    host = await room.enter("host")
    await trio.sleep(10)
    guest = await room.enter("guest", replace(room.network, dht=()))
    # As behind a router, its own probes are not enough.
    guest._discovery._puncher.punch = lambda *arguments, **options: None
    await until(guest, guest.peers)
    outward, _ = await link_up(guest, host)
    await until(guest, lambda: outward.status().path == "direct", seconds=1)


@pytest.mark.parametrize(("relays", "obstacle"), [((), "no_path"), (("wss://r.example",), None)])
async def test_a_record_that_never_answers_is_named_unless_a_relay_shows_it_stale(
    nursery, autojump_clock, relays, obstacle
):
    record = bytes(32) + listed([("198.19.0.1", punch.ANY_PORT)])
    room, _ = forged_dht(nursery, lambda: [record], symmetric)
    room.net.relays["wss://r.example"] = PublicRelay(nursery)
    guest = await room.enter("guest", replace(room.network, relays=relays))
    await trio.sleep(25)
    assert guest.search().obstacle is None
    await trio.sleep(10)
    assert guest.search().obstacle == obstacle

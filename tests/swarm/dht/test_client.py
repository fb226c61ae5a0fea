import random
import socket
import threading
from collections import Counter

import pytest
import trio

from pear_uno.home import home
from pear_uno.swarm import node_cache
from pear_uno.swarm.addresses import realm
from pear_uno.swarm.discovery.dht.client import Dht
from tests.swarm.dht.nodes import Net, reply

TOPIC = bytes(range(32))
ANN, BOB = ("198.51.100.1", 1111), ("198.51.100.2", 2222)


class Player:
    def __init__(self, nursery, net, address, eager=True):
        self.address = address
        self.found = []
        self.dht = net.client(lambda node: self.address)
        self._eager = eager
        self._meeting, self._left = trio.CancelScope(), trio.Event()
        nursery.start_soon(self._meet)

    async def _meet(self):
        with self._meeting:
            await self.dht.meet(
                TOPIC,
                lambda: [self.dht.public_address()],
                lambda key, addresses: self.found.extend(addresses),
                lambda: self._eager,
            )
        self._left.set()

    async def leave(self):
        self._meeting.cancel()
        await self._left.wait()


async def meeting_time(one, other):
    began = trio.current_time()
    with trio.fail_after(60):
        while other.address not in one.found or one.address not in other.found:
            await trio.sleep(0.05)
    return trio.current_time() - began


@pytest.mark.parametrize("head_start", [0, 10])
@pytest.mark.parametrize(("faults", "limit"), [({}, 1), ({"dead": 0.2}, 1), ({"loss": 0.15}, 1.5)])
async def test_two_meet_quickly(faults, limit, head_start, nursery, autojump_clock):
    times = []
    for seed in range(3):
        net = Net(nursery, seed=seed, **faults)
        ann = Player(nursery, net, ANN)
        await trio.sleep(head_start)
        bob = Player(nursery, net, BOB)
        times.append(await meeting_time(ann, bob))
        assert (ann.found, bob.found) == ([BOB], [ANN])
        await ann.leave()
        await bob.leave()
    assert sorted(times)[1] < limit


async def test_leaving_takes_the_record_back_though_tokens_have_expired(nursery, autojump_clock):
    net = Net(nursery, dead=0.2)
    ann = Player(nursery, net, ANN, eager=False)
    await trio.sleep(60)
    assert 15 <= len(net.keys()) <= 30
    del net.nodes[next(node.address for node in net.nodes.values() if node.records)]
    await ann.leave()
    assert trio.current_time() < 60.7
    assert net.keys() == []


async def test_a_new_address_replaces_the_old_under_a_new_key(nursery, autojump_clock):
    net = Net(nursery)
    ann = Player(nursery, net, ANN)
    await trio.sleep(5)
    (old,) = set(net.keys())
    ann.address = ("198.51.100.9", 9999)
    await trio.sleep(5)
    (new,) = set(net.keys())
    assert new != old
    assert ann.found == []
    assert await meeting_time(ann, Player(nursery, net, BOB)) < 2


async def test_a_renewed_record_is_news_to_those_who_knew_the_old(nursery, autojump_clock):
    net = Net(nursery, size=30)
    ann, bob = Player(nursery, net, ANN), Player(nursery, net, BOB)
    await trio.sleep(5)
    ann.dht.renew()
    await trio.sleep(5)
    assert bob.found == [ANN, ANN]
    assert len(set(net.keys())) == 2


async def test_a_long_game_stays_announced_and_is_a_light_guest(nursery, autojump_clock):
    net = Net(nursery, size=40)
    ann = Player(nursery, net, ANN, eager=False)
    await trio.sleep(14 * 60)
    assert len(net.sent) < 14 * 60 * 0.7
    assert await meeting_time(ann, Player(nursery, net, BOB)) < 3


async def test_nodes_that_forget_are_told_again(nursery, autojump_clock):
    net = Net(nursery, size=40)
    Player(nursery, net, ANN)
    await trio.sleep(5)
    for node in net.everyone:
        node.records.clear()
    await trio.sleep(6)
    assert len(net.keys()) == 20


async def test_an_outage_is_reported_and_outlived(nursery, autojump_clock):
    net = Net(nursery, loss=1)
    ann = Player(nursery, net, ANN)
    assert ann.dht.state == "starting"
    for loss, state in [(1, "unreachable"), (0, "ready"), (1, "unreachable"), (0, "ready")]:
        net.loss = loss
        await trio.sleep(30)
        assert ann.dht.state == state
    assert await meeting_time(ann, Player(nursery, net, BOB)) < 2


@pytest.mark.parametrize("kind", ["cone", "symmetric"])
async def test_the_router_is_named_though_one_node_lies(kind, nursery, autojump_clock):
    net = Net(nursery)

    def seen_as(node):
        if node == net.bootstrap[0]:
            return BOB
        return ANN if kind == "cone" else (ANN[0], random.Random(str(node)).randrange(1, 65536))

    dht = net.client(seen_as)
    assert (dht.nat(), dht.public_address()) == ("unknown", None)
    assert await dht.bootstrap()
    assert (dht.nat(), dht.public_address()[0]) == (kind, ANN[0])


async def test_a_symmetric_router_does_not_make_us_announce_for_ever(nursery, autojump_clock):
    net = Net(nursery)
    dht = net.client(lambda node: (ANN[0], random.Random(str(node)).randrange(1, 65536)))
    nursery.start_soon(dht.meet, TOPIC, lambda: [dht.public_address()], print, lambda: True)
    await trio.sleep(2)
    keys = set(net.keys())
    await trio.sleep(20)
    assert len(keys) == 1
    assert set(net.keys()) == keys


async def test_forged_hints_cost_few_datagrams_and_none_go_to_private_addresses(
    nursery, autojump_clock
):
    net = Net(nursery, size=10)
    rng = random.Random(1)

    def forge(node):
        def answer(request, source):
            hosts = ["127.0.0.1", "192.168.0.1", "169.254.0.1", "224.0.0.1", "203.0.113.7"]
            hosts += [f"198.19.{rng.randrange(256)}.{rng.randrange(256)}" for _ in range(14)]
            closer = [(host, rng.randrange(65536)) for host in hosts] + [net.everyone[5].address]
            return reply(request, node.address, source, closer=closer)

        node.answer = answer

    for node in net.everyone[:2]:
        forge(node)
    ann = Player(nursery, net, ANN)
    await trio.sleep(60)
    bystanders = Counter(to[0] for to in net.sent if to not in net.nodes)
    assert {realm(host) for host in bystanders} == {"public"}
    assert 100 < bystanders.total() <= 4 * (150 + 60 / 2)
    assert bystanders["203.0.113.7"] <= 4 * 4
    assert await meeting_time(ann, Player(nursery, net, BOB)) < 5


async def test_only_the_node_that_was_asked_is_believed(autojump_clock):
    asked, other = ("203.0.113.1", 49737), ("203.0.113.2", 49737)

    def send(request, to):
        dht.receive(reply(request, other, ANN), other)
        dht.receive(reply(bytes(byte ^ 1 for byte in request), asked, ANN), asked)
        dht.receive(b"\x13junk", asked)

    dht = Dht(send, [asked])
    assert not await dht.bootstrap()
    assert (dht.state, dht.public_address()) == ("unreachable", None)


async def test_a_failed_or_stuck_resolver_holds_nothing_up(monkeypatch):
    resolve, released = socket.getaddrinfo, threading.Event()

    def resolver(host, port, family=0, type=0, proto=0, flags=0):
        if host == b"stuck.invalid" and not flags:
            released.wait()
        return resolve(host, port, family, type, proto, flags | socket.AI_NUMERICHOST)

    monkeypatch.setattr(socket, "getaddrinfo", resolver)
    assert not await Dht(print, [("unknown.invalid", 1)]).bootstrap()
    with trio.CancelScope() as meeting:
        dht = Dht(lambda *_: meeting.cancel(), [("stuck.invalid", 1), ("203.0.113.1", 1)])
        await dht.meet(TOPIC, list, print, lambda: True)
    released.set()
    assert meeting.cancelled_caught


def test_nodes_are_remembered_for_their_own_dht_and_a_damaged_file_is_ignored():
    bootstrap = [("node.example", 49737)]
    node_cache.save(bootstrap, [ANN, ("not an address\0", 1), BOB])
    assert node_cache.load(bootstrap) == [ANN, BOB]
    assert node_cache.load([("other.example", 49737)]) == []
    (home() / "dht-nodes.json").write_bytes(b"\xff{")
    assert node_cache.load(bootstrap) == []

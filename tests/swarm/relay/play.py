"""The messages of a game, between bare swarms that only relays can join."""

import trio

from pear_uno.swarm.network import Network
from tests.swarm.rooms import Room, until
from tests.swarm.simnet import SimNet

MOVE, VIEW, PACE = bytes(30), bytes(700), 4


def relayed_room(nursery, relays, net=None):
    """UDP is blocked. `relays` is a list, or a dict by URL."""
    net = net or SimNet()
    net.udp = False
    if not isinstance(relays, dict):
        relays = {f"wss://r{number}.example": relay for number, relay in enumerate(relays)}
    net.relays = relays
    return Room(nursery, net, Network("lan", (), tuple(relays)))


async def seat(room, *guests):
    """All start at once. A guest is seated when it has knocked and been answered."""
    host, *others = [await room.enter(name) for name in ("host", *guests)]
    outward, inward = {}, {}

    async def knock(guest):
        await until(guest, lambda: host.id in {peer.id for peer in guest.peers()}, 120)
        outward[guest.id] = await guest.connect(host.id)
        outward[guest.id].send(MOVE)
        assert await anext(outward[guest.id]) == VIEW

    async def admit():
        link = await host.accept()
        inward[link.peer] = link
        assert await anext(link) == MOVE
        link.send(VIEW)

    with trio.fail_after(120):
        async with trio.open_nursery() as nursery:
            for guest in others:
                nursery.start_soon(knock, guest)
                nursery.start_soon(admit)
    pairs = [(outward[guest.id], inward[guest.id]) for guest in others]
    return [host, *others], pairs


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

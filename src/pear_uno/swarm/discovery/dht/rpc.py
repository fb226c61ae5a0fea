"""Requests to DHT nodes: resent over loss, matched with their replies, and held to a rate limit."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field

import trio

from pear_uno.swarm.addresses import realm
from pear_uno.swarm.discovery.dht.nat import Sightings
from pear_uno.swarm.discovery.dht.wire import DhtCommand, DhtReply, encode_request, parse_reply
from pear_uno.swarm.network import Address
from pear_uno.swarm.rate_limit import RateLimit

WAITS = (0.25, 0.25, 0.5, 1.0)  # After each sending of a request.
DATAGRAM_BURST, DATAGRAMS_PER_SECOND = 600, 20


@dataclass
class _PendingRequest:
    answered: trio.Event = field(default_factory=trio.Event)
    reply: DhtReply | None = None


class Rpc:
    def __init__(self, send: Callable[[bytes, Address], None]) -> None:
        self.sightings = Sightings()
        self._send = send
        self._pending: dict[tuple[Address, int], _PendingRequest] = {}
        self._rate_limit = RateLimit(DATAGRAM_BURST, 1 / DATAGRAMS_PER_SECOND)

    def receive(self, data: bytes, source: Address) -> None:
        reply = parse_reply(data)
        if reply and (pending := self._pending.pop((source, reply.number), None)):
            if realm(reply.seen_as[0]) == realm(source[0]) and reply.seen_as[1]:
                self.sightings.add(source, reply.seen_as)
            pending.reply = reply
            pending.answered.set()

    async def ask(
        self,
        node: Address,
        command: DhtCommand,
        topic: bytes,
        token: bytes = b"",
        value: bytes = b"",
    ) -> DhtReply | None:
        number = secrets.randbits(16)
        request = encode_request(number, node, command, topic, token, value)
        pending = self._pending[node, number] = _PendingRequest()
        try:
            for wait in WAITS:
                with trio.move_on_after(wait):
                    if self._rate_limit.spend(trio.current_time()):
                        self._send(request, node)
                    await pending.answered.wait()
                if pending.reply:
                    break
            return pending.reply
        finally:
            self._pending.pop((node, number), None)

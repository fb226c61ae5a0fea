"""Peers tell each other which events they have received.

An echo shows that a relay works for us, but not that it works for the peer, whose connection may
be failing. Receipts show that. They ride on events that are sent anyway.
"""

from collections import Counter, deque
from dataclasses import dataclass

import trio

from pear_uno.swarm.relay.client import Relay
from pear_uno.swarm.relay.delivery import Publication

_SIZE = 4  # A receipt is the last bytes of a payload, which sealing has made random.
_RECEIPTS_SENT = 32
_EVENTS_REMEMBERED = 128


@dataclass
class _Sent:
    receipt: bytes
    relay: Relay
    publication: Publication
    awaited_from: set[bytes]  # Session ids.


class Receipts:
    def __init__(self) -> None:
        self._received: deque[bytes] = deque(maxlen=_RECEIPTS_SENT)
        self._sent: deque[_Sent] = deque(maxlen=_EVENTS_REMEMBERED)

    def note_received(self, payload: bytes) -> None:
        self._received.append(payload[-_SIZE:])

    def to_send(self) -> bytes:
        return b"".join(self._received)

    def note_sent(
        self, payload: bytes, relay: Relay, publication: Publication, recipients: set[bytes]
    ) -> None:
        self._sent.append(_Sent(payload[-_SIZE:], relay, publication, recipients))

    def take_from(self, peer: bytes, receipts: bytes) -> None:
        """A receipt also makes up for those that were missing before it on the same relay."""
        listed = {receipts[start : start + _SIZE] for start in range(0, len(receipts), _SIZE)}
        working: set[Relay] = set()
        for sent in reversed(self._sent):
            if sent.receipt in listed:
                sent.relay.confirm(sent.publication)
                working.add(sent.relay)
            if sent.relay in working:
                sent.awaited_from.discard(peer)

    def missing(self, patience: float) -> Counter[tuple[bytes, Relay]]:
        """For each peer and relay, the events that were echoed but whose receipt is overdue."""
        due = trio.current_time() - patience
        return Counter(
            (peer, sent.relay)
            for sent in self._sent
            if sent.awaited_from and sent.publication.delivered and sent.publication.sent_at < due
            for peer in sent.awaited_from
        )

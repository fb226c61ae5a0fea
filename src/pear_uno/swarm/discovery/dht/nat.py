"""What our router does, judged from the addresses at which the latest nodes saw us."""

from collections import Counter
from typing import Literal

from pear_uno.swarm.network import Address

NatKind = Literal["unknown", "cone", "symmetric"]

_NODES_COUNTED = 9


class Sightings:
    def __init__(self) -> None:
        self.kind: NatKind = "unknown"
        self.address: Address | None = None
        self._seen: dict[Address, Address] = {}

    def add(self, node: Address, seen_as: Address) -> None:
        self._seen.pop(node, None)
        self._seen[node] = seen_as
        if len(self._seen) > _NODES_COUNTED:
            del self._seen[next(iter(self._seen))]
        votes = Counter(self._seen.values())
        address, count = votes.most_common(1)[0]
        # A third is enough, so that a move to another network never looks like a symmetric NAT.
        if count >= 2 and 3 * count > len(self._seen):
            self.kind = "cone"
            if self.address is None or count > votes[self.address]:
                self.address = address
            return
        if len(self._seen) >= 3:
            self.kind = "symmetric"
        # No port is better than another, and each change costs a fresh announcement.
        hosts = Counter(host for host, _ in self._seen.values())
        margin = len(self._seen) // 4
        if self.address is None or hosts[seen_as[0]] > hosts[self.address[0]] + margin:
            self.address = seen_as

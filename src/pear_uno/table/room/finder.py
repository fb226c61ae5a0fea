"""Which host a guest should call, among those that it hears."""

import math

from pear_uno.errors import Failure, Refusal
from pear_uno.swarm.status import PeerId
from pear_uno.table.room.role import Venue
from pear_uno.table.room.wire import About, short
from pear_uno.table.state import TableState
from pear_uno.table.updates import HostChoice
from pear_uno.text import clean_name

NAMESAKE_WAIT = 0.25  # After the first far host is heard, for others and for a near one.
VERSION_WAIT = 4.0  # After a peer of another version is heard, for a host of ours.
MAX_CHOICES = 9


class Finder:
    def __init__(self, venue: Venue) -> None:
        self.choices: tuple[HostChoice, ...] = ()
        self.due = math.inf
        self._venue = venue
        self._chosen: PeerId | None = None
        self._quit: set[tuple[PeerId, float]] = set()
        self._far_since = self._other_version_since = math.inf

    def choose(self, key: PeerId) -> None:
        if key not in (choice.key for choice in self.choices):
            raise Refusal("That host is not there")
        self._chosen = key

    def forget(self, host: PeerId, opened: float) -> None:
        """It said goodbye, though its announcement may linger."""
        self._quit.add((host, opened))

    def find(self, state: TableState | None, now: float) -> PeerId | None:
        self.choices, self.due = (), math.inf
        hosts = {
            peer: about
            for peer, about in self._venue.hosts.items()
            if (peer, about.opened) not in self._quit
        }
        if state:
            ours = [
                peer
                for peer in hosts
                if peer == state.room.host or self._venue.carries_on(peer, state)
            ]
            if ours or state.hand:
                return max(ours, key=lambda peer: (hosts[peer].term, peer), default=None)
            hosts = {  # A lobby is given up for another, but never for a far-away stranger's.
                peer: about
                for peer, about in hosts.items()
                if peer in self._venue.near or short(self._venue.me) in about.seats
            }
        return self._find_first(hosts, now)

    def _find_first(self, hosts: dict[PeerId, About], now: float) -> PeerId | None:
        venue = self._venue
        if self._chosen in hosts:
            return self._chosen
        if not hosts:
            self._far_since = math.inf
            self._check_versions(now)
            return None
        seated = [
            peer
            for peer, about in hosts.items()
            if short(venue.me) in about.seats or venue.hosted(about.table)
        ]
        near = [peer for peer in hosts if peer in venue.near]
        best = [peer for peer in near if peer in seated] or near or seated
        if not best:
            self._far_since = min(self._far_since, now)
            if now < self._far_since + NAMESAKE_WAIT:
                self.due = self._far_since + NAMESAKE_WAIT
                return None
        ranked = sorted(best or hosts, key=lambda peer: (hosts[peer].term, peer))
        by_table = sorted({hosts[peer].table: peer for peer in ranked}.values())
        if len(by_table) == 1:
            return by_table[0]
        self.choices = tuple(
            HostChoice(peer, clean_name(hosts[peer].name)) for peer in by_table[:MAX_CHOICES]
        )
        return None

    def _check_versions(self, now: float) -> None:
        since = min(self._other_version_since, now) if self._venue.other_version else math.inf
        self._other_version_since, self.due = since, since + VERSION_WAIT
        if now >= self.due:
            raise Failure(
                f"'{self._venue.plan.room}' is on another version of pear-uno, which cannot play"
                " with this one: both of you should update"
            )

"""After a hand, the guests compare their audits. They do it by gossip, which no host can alter."""

import math

from msgspec.structs import replace

from pear_uno.table.proof import Opening, digest
from pear_uno.table.room.absence import present
from pear_uno.table.room.role import Venue
from pear_uno.table.room.wire import Ballot
from pear_uno.table.table import result_of
from pear_uno.table.updates import Revised, Scene, Verdict

PATIENCE = 8.0


def record_hash(scene: Scene, opening: Opening | None) -> bytes:
    return digest((scene.state.hand, opening))[:16]


class Jury:
    def __init__(
        self, venue: Venue, scene: Scene, record: bytes, verdict: Verdict, reason: str, now: float
    ) -> None:
        state, charter, result = scene.state, scene.state.room, result_of(scene)
        assert result
        self._venue = venue
        self._result = replace(result, audit=verdict, reason=reason)
        self._ballot = Ballot(digest((charter.id, charter.host, state.hand))[:8], record, verdict)
        # Those marked away are heard too: a rigged host would mark its victim so.
        self._guests = {
            p.key: p.name for p in state.players if p.key not in (venue.me, charter.host) and p.key
        }
        self._awaited = present(state) & self._guests.keys()
        self.deadline = now + PATIENCE
        venue.ballot = self._ballot

    @property
    def out(self) -> bool:
        return self.deadline < math.inf

    def review(self, now: float) -> None:
        before = self._result
        self._awaited &= self._venue.others.keys()
        for key, name in self._guests.items():
            about = self._venue.others.get(key)
            if about and about.ballot and about.ballot.case == self._ballot.case:
                self._awaited.discard(key)
                self._compare(name, about.ballot)
        if self.out and (not self._awaited or now >= self.deadline):
            self.deadline = math.inf
            self._venue.tell(self._result)
        elif not self.out and self._result != before:
            self._venue.tell(Revised(self._result))

    def _compare(self, name: str, theirs: Ballot) -> None:
        if self._result.audit == "failed":
            return
        if theirs.verdict == "failed":
            self._result = replace(self._result, audit="failed", reason=f"It failed {name}'s check")
        elif theirs.record != self._ballot.record:
            reason = f"{name} was given another record of the hand"
            self._result = replace(self._result, audit="failed", reason=reason)

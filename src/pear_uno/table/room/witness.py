"""The guest's side of a checked deal, from hand to hand: share, audit, verdict and save."""

import math

from msgspec.structs import replace

from pear_uno.swarm.link import Link
from pear_uno.table.journal import Journal, Stood
from pear_uno.table.proof import Opening, to_sign
from pear_uno.table.room import wire
from pear_uno.table.room.audit import Audit
from pear_uno.table.room.jury import Jury, record_hash
from pear_uno.table.room.role import Venue
from pear_uno.table.updates import Notice, Scene


class Witness:
    def __init__(self, venue: Venue) -> None:
        self.opening: Opening | None = None  # Of the hand on show, if it passed.
        self._venue = venue
        self._audit: Audit | None = None
        self._jury: Jury | None = None
        self._journal: Journal | None = None
        self._shared = False
        self._abandoned = 0

    @property
    def deliberating(self) -> bool:
        return self.due < math.inf

    @property
    def due(self) -> float:
        return self._jury.deadline if self._jury else math.inf

    def see(self, scene: Scene, show: wire.Show, link: Link, now: float) -> Scene:
        """Gives the scene to show: the host is not trusted to count its own abandoned deals."""
        pledge = None if scene.phase == "lobby" else show.pledge
        if pledge is None and scene.phase != "lobby":
            raise wire.Junk("a hand with no pledge")
        if pledge != (self._audit.pledge if self._audit else None):
            self._begin(pledge, scene)
        if audit := self._audit:
            if scene.phase == "deal" and scene.mine and not self._shared:
                self._shared = True
                link.send(wire.encode(wire.Share(self._venue.identity.sign(to_sign(audit.pledge)))))
            if not audit.closed:
                audit.saw(scene)
                if scene.phase == "scoring":
                    self._judge(audit, scene, show.opening, now)
            elif scene.phase != "scoring":
                raise wire.Junk("a hand that was already scored")
        self._abandoned = max(self._abandoned, scene.standing.abandoned)
        return replace(scene, standing=replace(scene.standing, abandoned=self._abandoned))

    def sent(self, proposal: wire.Propose) -> None:
        if self._audit:
            self._audit.sent(proposal.move, proposal.stamp[1])

    def link_broke(self) -> None:
        self._shared = False
        if self._audit:
            self._audit.link_broke()

    def review(self, now: float) -> None:
        if self._jury:
            self._jury.review(now)

    def close(self) -> None:
        if self._journal:
            self._journal.close()

    def _begin(self, pledge: bytes | None, scene: Scene) -> None:
        if self._audit and (self._audit.abandoned or scene.standing.abandoned > self._abandoned):
            self._abandoned += 1
            self._venue.tell(Notice("A deal was abandoned before it was scored", warning=True))
        self._audit = Audit(pledge, scene) if pledge else None
        self._shared, self.opening = False, None

    def _judge(self, audit: Audit, scene: Scene, opening: Opening | None, now: float) -> None:
        venue, record = self._venue, record_hash(scene, opening)
        verdict, reason = audit.judge(scene, opening)
        if opening and verdict != "failed":
            self.opening = opening
            self._journal = self._journal or venue.new_journal("guest")
            self._journal.write(Stood(scene.seq, "scoring", scene.standing))
            self._journal.write_hand(scene.seq, opening)
        if not (venue.finding and venue.finding.record == record):
            self._jury = Jury(venue, scene, record, verdict, reason, now)

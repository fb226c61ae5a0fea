"""The guest's side of a checked deal, from hand to hand: share, audit, verdict and save."""

import math

from msgspec.structs import replace

from pear_uno.swarm.transport.link import Link
from pear_uno.table.journal import Journal, Stood
from pear_uno.table.proof import Opening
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
        self._last: Scene | None = None  # On this link.
        self._answer: wire.Seal | wire.Reveal | None = None  # The last that we sent on it.
        self._scored: object = None  # What the audit closed on.
        self._abandoned = 0
        self._totals_changed = False  # Outside any hand; it fails the next one.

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
            self._begin(pledge, scene, on_time=bool(self._last) or _awaits_seals(scene, show))
        audit = self._audit
        if audit and not audit.closed and scene.phase == "scoring":
            audit.saw(scene)
            self._judge(audit, scene, show.opening, now)
        else:
            self._totals_changed |= bool(self._last and not _totals_follow(self._last, scene))
            if audit:
                self._follow(audit, scene, show, link)
        self._last = scene
        self._abandoned = max(self._abandoned, scene.state.abandoned)
        return replace(scene, state=replace(scene.state, abandoned=self._abandoned))

    def sent(self, proposal: wire.Propose) -> None:
        if self._audit:
            self._audit.sent(proposal.move, proposal.stamp[1])

    def link_broke(self) -> None:
        self._last = self._answer = None
        if self._audit:
            self._audit.link_broke()

    def review(self, now: float) -> None:
        if self._jury:
            self._jury.review(now)

    def close(self) -> None:
        if self._journal:
            self._journal.close()

    def _begin(self, pledge: bytes | None, scene: Scene, on_time: bool) -> None:
        state, last = scene.state, self._audit
        if last and (last.was_abandoned(state) or state.abandoned > self._abandoned):
            self._abandoned += 1
            self._venue.tell(Notice("A deal was abandoned before it was scored", warning=True))
        self._audit = Audit(pledge, scene, on_time) if pledge else None
        self.opening = None

    def _follow(self, audit: Audit, scene: Scene, show: wire.Show, link: Link) -> None:
        if audit.closed:
            if (scene.phase, scene.state.names, scene.views) != self._scored:
                raise wire.Junk("a change to a hand that was already scored")
            return
        audit.saw(scene)
        answer = audit.share.answer(show.seals) if audit.share and scene.phase == "deal" else None
        if answer and answer != self._answer:
            self._answer = answer
            link.send(wire.encode(answer))

    def _judge(self, audit: Audit, scene: Scene, opening: Opening | None, now: float) -> None:
        venue, record = self._venue, record_hash(scene, opening)
        verdict, reason = audit.judge(scene, opening)
        if self._totals_changed and verdict != "failed":
            verdict, reason = "failed", "The host changed the totals between hands"
        self._totals_changed, self._scored = False, (scene.phase, scene.state.names, scene.views)
        if opening and verdict != "failed":
            self.opening = opening
            self._journal = self._journal or venue.new_journal("guest")
            self._journal.write(Stood(scene.seq, "scoring", scene.state))
            self._journal.write_hand(scene.seq, opening)
        if not (venue.ballot and venue.ballot.record == record):
            self._jury = Jury(venue, scene, record, verdict, reason, now)


def _awaits_seals(scene: Scene, show: wire.Show) -> bool:
    return scene.phase == "deal" and show.seals is None


def _totals_follow(last: Scene, scene: Scene) -> bool:
    """Only a hand's end changes them, or a new match."""
    before = {player.name: player.score for player in last.players}
    afresh = last.state.champion and not any(player.score for player in scene.players)
    return bool(afresh) or all(p.score == before.get(p.name, 0) for p in scene.players)

"""What our player is shown, in every role. Each scene passes the audit on its way."""

import trio
from msgspec.structs import replace

from pear_uno.errors import Reason, Refusal
from pear_uno.fsm.moves import is_turn_action
from pear_uno.room import reasons
from pear_uno.room.deal.audit import Audit, totals_before_result
from pear_uno.room.roster import Roster
from pear_uno.room.wire import AuditReport
from pear_uno.swarm.status import PeerId
from pear_uno.table.commands import Act
from pear_uno.table.log.deal_secrets import digest
from pear_uno.table.log.state import TableState
from pear_uno.table.session import Session
from pear_uno.table.updates import Notice, Result, Revised, Scene, Talk, result_of

REPORT_PATIENCE = 8.0


class Presenter:
    def __init__(
        self,
        nursery: trio.Nursery,
        session: Session,
        roster: Roster,
        me: PeerId,
    ) -> None:
        self.scene: Scene | None = None
        self.report: AuditReport | None = None  # Our verdict on the last hand, for the others.
        self.changed = roster.changed
        self.warn_unsaved = session.warn_unsaved
        self._nursery = nursery
        self._session = session
        self._tell = session.tell
        self._roster = roster
        self._me = me
        self._unanswered: Act | None = None  # Our last turn action, until it is made or refused.
        self._resend = False
        self._audit: Audit | None = None
        self._untold: Result | None = None
        self._comparing = trio.CancelScope()

    @property
    def awaits_reports(self) -> bool:
        return self._untold is not None

    def audit(self, state: TableState) -> Audit:
        """That of the deal on the table."""
        if self._audit is None or self._audit.deal != state.deal.commitment:
            self._audit = Audit(state, self._me)
        return self._audit

    def note_move(self, act: Act) -> Act:
        """Our player's move, on its way out. Gives it with the stamp of the scene that they saw."""
        if self.scene is None or self.scene.seat is None:
            raise Refusal(reasons.Watching() if self.scene else reasons.NoSeatYet())
        stamp = act.stamp or self.scene.stamp
        self.audit(self.scene.state).sent(act.move, stamp[1])
        act = replace(act, stamp=stamp)
        if is_turn_action(act.move):
            self._unanswered = act
        return act

    def resend_move_on_next_scene(self) -> None:
        """The link or the host has changed, so a move that was on its way may have been lost."""
        self._resend = True

    def refuse(self, reason: Reason) -> None:
        self._unanswered = None
        self._session.refuse(reason)

    def notify(self, reason: Reason) -> None:
        self._tell(Notice(reason))

    def warn(self, reason: Reason) -> None:
        self._tell(Notice(reason, warning=True))

    def tell_talk(self, talk: Talk) -> None:
        self._tell(talk)

    def show(self, scene: Scene) -> None:
        before, self.scene, state = self.scene, scene, scene.state
        if before:
            if before.state.deal.commitment != state.deal.commitment:
                self._tell_result()  # It must come before anything that follows its hand.
            self._tell_what_changed(before, scene)
        self.audit(state).saw(scene)
        self._tell(scene)
        result = result_of(scene)
        is_new_result = bool(result and not (self.report and self.report.hand == _hand_id(state)))
        if result and is_new_result:
            self._judge(scene, result)
        if before and _totals_jumped(before.state, state, is_new_result):
            self.notify(reasons.TotalsChanged())
        self._check_unanswered(before, scene)
        self.changed.notify()

    def _check_unanswered(self, before: Scene | None, scene: Scene) -> None:
        act = self._unanswered
        if act and before and (act.stamp != scene.stamp or scene.steps < before.steps):
            self._unanswered = None
        if self._resend and not scene.paused:
            self._resend = False
            if self._unanswered:
                self._session.send(self._unanswered)

    def _tell_what_changed(self, before: Scene, scene: Scene) -> None:
        state = scene.state
        if (
            before.state.host not in (None, state.host)
            and not scene.in_charge
            and scene.host is not None
        ):
            self.notify(reasons.NewHost(state.names[scene.host]))
        if state.abandoned > before.state.abandoned:
            self.warn(reasons.DealAbandoned())

    def _judge(self, scene: Scene, result: Result) -> None:
        state, deal = scene.state, scene.state.deal
        self._tell_result()
        verdict, reason = self.audit(state).judge(state, hosted=scene.in_charge)
        record = digest((state.record(deal.seed or b""), state.sheet[-1:], state.totals))[:8]
        self.report = AuditReport(_hand_id(state), record, verdict)
        self._untold = replace(result, audit=verdict, reason=reason)
        self._comparing.cancel()
        self._comparing = trio.CancelScope()
        self._nursery.start_soon(self._compare, state, self.report, self._untold, self._comparing)

    async def _compare(
        self, state: TableState, ours: AuditReport, result: Result, scope: trio.CancelScope
    ) -> None:
        """The players compare their audits in their announcements, which no host can alter."""
        others = [player for player in state.players if player.key and player.key != self._me]

        def report_of(key: PeerId | None) -> AuditReport | None:
            about = self._roster.others.get(key or "")
            return (
                about.report if about and about.report and about.report.hand == ours.hand else None
            )

        def all_are_in() -> bool:
            # Those marked away are listened to but not waited for.
            here = (who.key for who in others if who.presence == "here" and who.key != state.host)
            return all(report_of(key) for key in here if key in self._roster.others)

        def objection() -> Reason | None:
            for player in others if result.audit != "failed" else ():
                if (theirs := report_of(player.key)) and theirs.verdict == "failed":
                    return reasons.FailedElsewhere(player.name)
                if theirs and theirs.record != ours.record:
                    return reasons.OtherRecord(player.name)
            return None

        with scope:
            with trio.move_on_after(REPORT_PATIENCE):
                await self.changed.until(lambda: all_are_in() or objection())
            if not objection():
                self._tell_result()
                await self.changed.until(objection)
            failed = replace(result, audit="failed", reason=objection())
            if self._untold:
                self._untold = failed
                self._tell_result()
            else:
                self._tell(Revised(failed))

    def _tell_result(self) -> None:
        if self._untold:
            self._tell(self._untold)
            self._untold = None
            self.changed.notify()


def _hand_id(state: TableState) -> bytes:
    """Two branches may each have a hand of one number, but never score it in one era."""
    return digest((state.hand, state.deal.scored_in))[:8]


def _totals_jumped(before: TableState, state: TableState, is_new_result: bool) -> bool:
    """Whether anybody's points have changed, other than by a new match or the result on show."""
    is_new_match = before.champions and state.hand > before.hand
    had = {} if is_new_match else {who.key: who.score for who in (*before.players, *before.former)}
    totals = totals_before_result(state) if is_new_result and state.sheet else state.totals
    people = zip(state.players, totals, strict=True)
    return any(who.key and total != had.get(who.key, 0) for who, total in people)

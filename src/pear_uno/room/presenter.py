"""What one person is shown, in every role. Each scene passes the audit on its way.

A peer has a presenter for its own player, and one for each of its phones.
"""

import trio
from msgspec.structs import replace

from pear_uno.errors import Reason, Refusal
from pear_uno.fsm.moves import is_turn_action
from pear_uno.room import reasons, wire
from pear_uno.room.deal.audit import Auditor, totals_before_result
from pear_uno.room.roster import Roster
from pear_uno.room.wire import AuditReport
from pear_uno.swarm.status import fingerprint
from pear_uno.table.commands import Act
from pear_uno.table.log.state import Finding, TableState
from pear_uno.table.session import Session
from pear_uno.table.updates import (
    Notice,
    Nudged,
    Reacted,
    Result,
    Revised,
    RoomStatus,
    Said,
    Scene,
    Talk,
    result_of,
)
from pear_uno.text import clean, clean_name

_FAULTS: dict[Finding, Reason] = {
    "deck": reasons.DeckNotFromSecrets(),
    "left_out": reasons.LeftOutOfShuffle(),
    "record": reasons.RecordBreaksRules(),
    "cards": reasons.ShownFalseCards(),
    "move": reasons.MoveForged(),
    "totals": reasons.TotalsWrong(),
}


class Presenter:
    def __init__(
        self, nursery: trio.Nursery, session: Session, roster: Roster, auditor: Auditor
    ) -> None:
        self.scene: Scene | None = None
        self.auditor = auditor
        self.changed = roster.changed
        self.tell = session.tell
        self.warn_unsaved = session.warn_unsaved
        self._nursery, self._session, self._roster = nursery, session, roster
        self._known: TableState | None = None  # The table as this person last saw it.
        self._unanswered: Act | None = None  # Their last turn action, until it is made or refused.
        self._resend = False
        self._judged: object = None  # The last hand whose result was told.
        self._listening = trio.CancelScope()

    @property
    def report(self) -> AuditReport | None:
        return self.auditor.report

    @property
    def backlog(self) -> int:
        """The updates that the front end has not yet taken."""
        return self._session.updates.statistics().current_buffer_used

    def remember(self, saved: TableState) -> None:
        """The table as an earlier run of this program left it."""
        if self.scene is None:
            self._known = saved
            self.auditor.of(saved).is_from_save = True

    def note_move(self, act: Act) -> Act:
        """A move on its way out. Gives it with the stamp of the scene that its player saw."""
        if self.scene is None or self.scene.seat is None:
            raise Refusal(reasons.Watching() if self.scene else reasons.NoSeatYet())
        stamp = act.stamp or self.scene.stamp
        self.auditor.of(self.scene.state).sent(self.scene.seat, act.move, stamp[1])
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
        self.tell(Notice(reason))

    def warn(self, reason: Reason) -> None:
        self.tell(Notice(reason, warning=True))

    def show(self, scene: Scene) -> None:
        before, self.scene, state = self.scene, scene, scene.state
        if before:
            self._tell_what_changed(before, scene)
        self.auditor.of(state).saw(scene)
        self.tell(scene)
        result = result_of(scene)
        is_new_result = bool(result) and self._judged != (state.hand, state.deal.scored_in)
        if result and is_new_result:
            self._judged = state.hand, state.deal.scored_in
            self._tell_result(state, result)
        if self._known and (missed := _missed_hands(self._known, state, is_new_result)):
            self.notify(missed)
        self._known = state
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
        if state.abandoned > before.state.abandoned and before.unfinished_hand:
            self.notify(reasons.HandDealtAgain())
        elif state.abandoned > before.state.abandoned:
            self.warn(reasons.DealAbandoned())
        elif before.unfinished_hand and not state.gathering:
            self.notify(reasons.HandResumed())
        if state.deal.unstored and not before.state.deal.unstored:
            self.warn(reasons.ResultNotStored())

    # Results

    def _tell_result(self, state: TableState, result: Result) -> None:
        ours, me = self.auditor.judge(state), self.auditor.identity.id
        self._listening.cancel()
        if fault := self._fault(state, ours):
            self._tell_objections(state, ours)
            self.tell(replace(result, audit="failed", reason=fault))
            return
        if state.host == me or self.auditor.of(state).is_whole(state):
            result = replace(result, audit="verified")
        else:
            result = replace(result, audit="unaudited", reason=reasons.MissedPartOfHand())
        self.tell(result)
        self._listening = trio.CancelScope()
        self._nursery.start_soon(self._revise, state, ours, result, self._listening)

    async def _revise(
        self, state: TableState, ours: AuditReport, result: Result, scope: trio.CancelScope
    ) -> None:
        """A host can leave an objection out of the log, but not out of a peer's announcement."""
        with scope:
            await self.changed.until(lambda: self._fault(state, ours))
            self._tell_objections(state, ours)
            self.tell(Revised(replace(result, audit="failed", reason=self._fault(state, ours))))

    def _fault(self, state: TableState, ours: AuditReport) -> Reason | None:
        findings, reports = self._findings(state, ours), self._reports(state, ours)
        if finding := findings.get(self.auditor.identity.id, ours.finding):
            return _FAULTS[finding]
        if findings:
            return reasons.FailedElsewhere(state.name_of_peer(next(iter(findings))))
        others = [peer for peer, report in reports.items() if report.record != ours.record]
        return reasons.OtherRecord(state.name_of_peer(others[0])) if others else None

    def _tell_objections(self, state: TableState, ours: AuditReport) -> None:
        for peer, finding in self._findings(state, ours).items():
            self.warn(reasons.Objected(state.name_of_peer(peer), finding))
        if state.deal.void:
            self.warn(reasons.HandIsVoid())

    def _findings(self, state: TableState, ours: AuditReport) -> dict[str, Finding]:
        """By peer: what the log or its announcement says that it has found."""
        announced = {peer: report.finding for peer, report in self._reports(state, ours).items()}
        logged = {peer: said.objection for peer, said in state.deal.objections.items()}
        return {peer: finding for peer, finding in (announced | logged).items() if finding}

    def _reports(self, state: TableState, ours: AuditReport) -> dict[str, AuditReport]:
        """What the seated peers have announced about this hand."""
        announced = {key: about.report for key, about in self._roster.others.items()}
        announced[self.auditor.identity.id] = self.auditor.report
        return {
            key: report
            for key, report in announced.items()
            if report and report.hand == ours.hand and state.seats_of(key)
        }


def knocking_status(status: RoomStatus, knocked: wire.Knocked, key: str) -> RoomStatus:
    """The check words are the fingerprint of the key that knocks, which the host is shown too."""
    host, is_full = clean_name(knocked.host), knocked.table_is_full
    return replace(status, host=host, table_is_full=is_full, check_words=fingerprint(key))


def talk_of(message: wire.TalkMessage) -> Talk:
    """What the host passed on, made safe to show."""
    name = clean_name(message.name)
    match message:
        case wire.Chat(text):
            return Said(name, clean(text))
        case wire.ReactMessage(reaction):
            return Reacted(name, reaction)
        case wire.NudgeMessage(_, targets):
            return Nudged(name, tuple(map(clean_name, targets)))


def _missed_hands(
    known: TableState, state: TableState, is_new_result: bool
) -> reasons.TotalsChanged | None:
    """Any results since `known`, apart from one that has just been told."""
    hands = _results_in(state) - _results_in(known)
    if is_new_result and not state.deal.void:
        hands -= 1
    if hands <= 0 and not _totals_jumped(known, state, is_new_result):
        return None
    signers = state.signed[-1].signatures if state.signed else ()
    return reasons.TotalsChanged(max(hands, 1), tuple(map(state.name_of_peer, signers)))


def _results_in(state: TableState) -> int:
    return state.signed[-1].standing.number if state.signed else 0


def _totals_jumped(known: TableState, state: TableState, is_new_result: bool) -> bool:
    """Another branch may have as many results as ours, and other totals."""
    is_new_match = known.champions and state.hand > known.hand
    had = {} if is_new_match else {who.key: who.score for who in (*known.players, *known.former)}
    was_known = (known.hand, known.stage) == (state.hand, state.stage)
    totals = totals_before_result(state) if is_new_result and not was_known else state.totals
    people = zip(state.players, totals, strict=True)
    return any(who.key and total != had.get(who.key, 0) for who, total in people)

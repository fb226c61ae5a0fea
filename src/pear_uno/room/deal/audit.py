"""A peer's check of each hand: it notes what its people sent and saw, then replays the deal.

An audit belongs to the deal and not to a link, so it judges a new host as it did the old one. It
covers the peer's own player and its phones alike.
"""

import hmac
import secrets
from collections import defaultdict
from typing import TypeAlias

from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm.events import Event
from pear_uno.fsm.game import replay
from pear_uno.fsm.hand import Hand
from pear_uno.fsm.moves import Move, Uno
from pear_uno.fsm.record import Record, Step
from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View, view_of
from pear_uno.room import wire
from pear_uno.swarm.keys import Identity
from pear_uno.table.log.deal_secrets import Commitments, Secrets, digest, guest_commitment
from pear_uno.table.log.fold import standing_after
from pear_uno.table.log.signatures import sign
from pear_uno.table.log.state import Finding, TableState, Testimony
from pear_uno.table.updates import RECENT_EVENTS, Scene

MAX_VIEWS = 24  # Of one position. An honest host shows each seat two at most: paused and not.

_ShownView: TypeAlias = tuple[View, tuple[Event, ...], bool]


class _Cheat(Exception):
    def __init__(self, finding: Finding) -> None:
        self.finding = finding


class Auditor:
    """Keeps the audit of the deal on the table, through every change of role."""

    def __init__(self, identity: Identity) -> None:
        self.identity = identity
        self.report: wire.AuditReport | None = None  # On the last hand, for our announcement.
        self._audit: Audit | None = None

    def of(self, state: TableState) -> "Audit":
        if self._audit is None or self._audit.deal != state.deal.commitment:
            self._audit = Audit(state, self.identity)
        return self._audit

    def testify(self, state: TableState, deal_secrets: Secrets) -> Testimony:
        finding = self.of(state).find_fault(state, deal_secrets)
        return sign(self.identity, standing_after(state), finding)

    def judge(self, state: TableState) -> wire.AuditReport:
        """For a hand that has been revealed."""
        deal = state.deal
        # Two branches may each have a hand of one number, but never score it in one era.
        hand = digest((state.hand, deal.scored_in))[:8]
        record = digest((state.record(deal.seed or b""), deal.points, state.totals))[:8]
        self.report = wire.AuditReport(hand, record, self.of(state).find_fault(state, deal.secrets))
        return self.report


class Audit:
    def __init__(self, state: TableState, identity: Identity) -> None:
        self.deal = state.deal.commitment
        self.left_out = False  # The commitments were fixed without ours, though we were linked.
        self.is_from_save = False  # An earlier run of this program began it.
        self._identity = identity
        self._seats = state.seats_of(identity.id)
        self._from_the_start = state.stage == "shuffling"
        # A summary that the host sends later must not change these.
        self._conditions = _conditions(state)
        self._totals_before = totals_before_result(state)
        self._commitments: Commitments | None = None
        self._secret = new_secret(identity, state.hand)
        self._steps: tuple[Step, ...] = ()
        self._seen: defaultdict[int, set[_ShownView]] = defaultdict(set)  # By moves made so far.
        self._sent: set[tuple[SeatNumber, int | None, Move]] = set()
        self._replayed: tuple[Record, Hand] | None = None

    @property
    def has_revealed(self) -> bool:
        return self._commitments is not None

    def shuffle_message(self, state: TableState) -> wire.Commit | wire.Reveal | None:
        """A guest's next step in the shuffle: see `host/dealer.py`."""
        if not self._seats or self.deal is None or state.stage != "shuffling":
            return None
        seat, fixed = self._seats[0], state.deal.commitments
        ours = guest_commitment(self.deal, seat, self._secret)
        if fixed is None:
            return wire.Commit(self.deal, ours)
        if self._commitments is None and fixed.get(seat) == ours:
            self._commitments = fixed
        return wire.Reveal(self._secret) if self._commitments else None

    def sent(self, seat: SeatNumber, move: Move, actions: int) -> None:
        self._sent.add(_as_sent(seat, move, actions))

    def saw(self, scene: Scene) -> None:
        steps = scene.state.deal.steps
        if self._steps != steps[: len(self._steps)]:  # A lost host's moves were taken back.
            pairs = enumerate(zip(self._steps, steps, strict=False))
            kept = next((done for done, (old, new) in pairs if old != new), len(steps))
            for done in range(kept + 1, len(self._steps) + 1):
                self._seen.pop(done, None)
        self._steps = steps
        shown = self._seen[len(steps)]
        if scene.view and len(shown) < MAX_VIEWS:
            shown.add(_shown_view(scene.view, scene.events, scene.paused))

    def find_fault(self, state: TableState, deal_secrets: Secrets | None) -> Finding | None:
        """What the host must have got wrong. What we may merely have missed is no fault."""
        if not state.deal.winners:  # An old save has only the totals of its last hand.
            return None
        try:
            seed = self._check_shuffle(state, deal_secrets)
            self._check_score(state, self._check_play(state, seed))
        except _Cheat as cheat:
            return cheat.finding
        except Refusal:
            return "record"
        return None

    def is_whole(self, state: TableState) -> bool:
        """Whether we know that nobody chose the deck: we watched the shuffle, or were in it."""
        if not self._seats:
            return self._from_the_start
        revealed = state.deal.secrets
        all_secrets = (revealed.host, *revealed.guests.values()) if revealed else ()
        was_in_it = any(_is_ours(each, self._identity, state.hand) for each in all_secrets)
        return was_in_it and (self._from_the_start or self.is_from_save)

    def _check_shuffle(self, state: TableState, deal_secrets: Secrets | None) -> bytes:
        deal = state.deal
        if not deal_secrets or deal_secrets.commitments != (deal.commitment, deal.commitments):
            raise _Cheat("deck")
        if self._commitments not in (None, deal.commitments):
            raise _Cheat("deck")
        if deal.seed not in (None, deal_secrets.seed):
            raise _Cheat("deck")
        if self.left_out:
            raise _Cheat("left_out")
        return deal_secrets.seed

    def _check_play(self, state: TableState, seed: bytes) -> Hand:
        if _conditions(state) != self._conditions:
            raise _Cheat("record")
        record = state.record(seed)
        # We sign before the last view is shown, and then need to check only that one.
        if self._replayed is None or self._replayed[0] != record:
            for done, hand in enumerate(replay(record)):
                self._check_views(done, hand)
                if done < len(record.steps):
                    self._check_own(record.steps[done], hand)
            self._replayed = record, hand
        hand = self._replayed[1]
        self._check_views(len(record.steps), hand)
        return hand

    def _check_views(self, done: int, hand: Hand) -> None:
        for view, events, paused in self._seen.get(done, ()):
            truth = view_of(hand, view.seat), tuple(hand.events[-RECENT_EVENTS:])
            if (view, events, paused) != _shown_view(*truth, paused):
                raise _Cheat("cards")

    def _check_own(self, step: Step, hand: Hand) -> None:
        # If we came late, an earlier run of this program may have sent the move.
        if self.is_from_save or not self._from_the_start:
            return
        ours = step.seat in self._seats and not step.covered
        if ours and _as_sent(step.seat, step.move, hand.actions) not in self._sent:
            raise _Cheat("move")

    def _check_score(self, state: TableState, hand: Hand) -> None:
        deal, target, before = state.deal, state.options.target, totals_before_result(state)
        if hand.outcome is None:
            raise _Cheat("record")
        winners, points = hand.outcome.winners, hand.outcome.points
        ends_match = bool(target and max(before[seat] for seat in winners) + points >= target)
        if (deal.winners, deal.points, deal.ends_match) != (winners, points, ends_match):
            raise _Cheat("totals")
        if before != self._totals_before:
            raise _Cheat("totals")


def new_secret(identity: Identity, hand: int) -> bytes:
    """For the shuffle. It is never stored, so it has a mark by which we know it after a restart."""
    chance = secrets.token_bytes(32)
    return chance + _mark(chance, identity, hand)


def _is_ours(secret: bytes, identity: Identity, hand: int) -> bool:
    return hmac.compare_digest(secret[32:], _mark(secret[:32], identity, hand))


def _mark(chance: bytes, identity: Identity, hand: int) -> bytes:
    key = identity.private_key.private_bytes_raw()
    return hmac.digest(key, digest(("pear-uno shuffle", hand, chance)), "sha256")[:16]


def totals_before_result(state: TableState) -> tuple[int, ...]:
    """By seat, without the points of the hand on the table."""
    deal = state.deal
    winners = deal.winners if state.stage == "revealed" and not deal.void else ()
    seats = enumerate(state.totals)
    return tuple(total - deal.points if seat in winners else total for seat, total in seats)


def _conditions(state: TableState) -> object:
    """What the hand is played under. With the seed, it decides who gets which cards."""
    return state.hand, state.options.rules, state.options.target, state.names, state.dealer


def _shown_view(view: View, events: tuple[Event, ...], paused: bool) -> _ShownView:
    """A pause and the UNO window hold back moves by the clock, which the log does not have."""
    return replace(view, legal=()) if paused or view.exposed is not None else view, events, paused


def _as_sent(seat: SeatNumber, move: Move, actions: int) -> tuple[SeatNumber, int | None, Move]:
    return seat, None if isinstance(move, Uno) else actions, move

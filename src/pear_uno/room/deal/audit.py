"""One peer's check of one hand: it notes what it sent and saw, then replays the revealed deal.

The audit belongs to the deal and not to a link, so it judges a new host as it did the old one.
"""

import secrets
from collections import defaultdict
from typing import TypeAlias

from msgspec.structs import replace

from pear_uno.errors import Reason, Refusal
from pear_uno.fsm.events import Event
from pear_uno.fsm.game import replay
from pear_uno.fsm.hand import Hand
from pear_uno.fsm.moves import Move, Uno
from pear_uno.fsm.record import Step
from pear_uno.fsm.view import View, view_of
from pear_uno.room import reasons, wire
from pear_uno.table.log.deal_secrets import Commitments, guest_commitment
from pear_uno.table.log.state import TableState
from pear_uno.table.updates import RECENT_EVENTS, Scene, Verdict

MAX_VIEWS = 8  # Of one position. An honest host shows two at most: paused and not.

_ShownView: TypeAlias = tuple[View, tuple[Event, ...], bool]


class _Cheat(Exception):
    def __init__(self, reason: Reason) -> None:
        self.reason = reason


class Audit:
    def __init__(self, state: TableState, me: str) -> None:
        self.deal = state.deal.commitment
        self.left_out = False  # The commitments were fixed without ours, though we were linked.
        self._seat = state.seat_of(me)
        self._from_the_start = state.stage == "shuffling"
        self._dealt_it = self._from_the_start and state.host == me
        # A summary that the host sends later must not change these.
        self._conditions = _conditions(state)
        self._totals_before = state.totals if state.stage in ("shuffling", "playing") else None
        self._secret = secrets.token_bytes(32)
        self._revealed_under: Commitments | None = None
        self._steps: tuple[Step, ...] = ()
        self._seen: defaultdict[int, set[_ShownView]] = defaultdict(set)  # By moves made so far.
        self._sent: set[tuple[int | None, Move]] = set()

    @property
    def has_revealed(self) -> bool:
        return self._revealed_under is not None

    def shuffle_message(self, state: TableState) -> wire.Commit | wire.Reveal | None:
        """A guest's next step in the shuffle: see `deal.py`."""
        if self._seat is None or self.deal is None or state.stage != "shuffling":
            return None
        ours, fixed = guest_commitment(self.deal, self._seat, self._secret), state.deal.commitments
        if fixed is None:
            return wire.Commit(self.deal, ours)
        if self._revealed_under is None and fixed.get(self._seat) == ours:
            self._revealed_under = fixed
        return wire.Reveal(self._secret) if self._revealed_under else None

    def sent(self, move: Move, actions: int) -> None:
        self._sent.add(_as_sent(move, actions))

    def saw(self, scene: Scene) -> None:
        steps = scene.state.deal.steps
        while self._steps != steps[: len(self._steps)]:  # A lost host's moves were taken back.
            self._seen.pop(len(self._steps), None)
            self._steps = self._steps[:-1]
        self._steps = steps
        shown = self._seen[len(steps)]
        if scene.view and len(shown) < MAX_VIEWS:
            shown.add(_shown_view(scene.view, scene.events, scene.paused))

    def judge(self, state: TableState, hosted: bool) -> tuple[Verdict, Reason | None]:
        """What the host must have got wrong fails. What we may have missed leaves it unaudited."""
        try:
            self._check_shuffle(state)
            self._check_score(state, self._check_play(state))
        except _Cheat as cheat:
            return "failed", cheat.reason
        except Refusal:
            return "failed", reasons.RecordBreaksRules()
        watched = self._seat is None and self._from_the_start
        if hosted or watched or self._revealed_under or self._dealt_it:
            return "verified", None
        return "unaudited", reasons.MissedPartOfHand()

    def _check_shuffle(self, state: TableState) -> None:
        deal = state.deal
        if not deal.secrets or deal.secrets.commitments != (deal.commitment, deal.commitments):
            raise _Cheat(reasons.DeckNotFromSecrets())
        if self._revealed_under not in (None, deal.commitments) or deal.seed != deal.secrets.seed:
            raise _Cheat(reasons.DeckNotFromSecrets())
        if self.left_out:
            raise _Cheat(reasons.LeftOutOfShuffle())

    def _check_play(self, state: TableState) -> Hand:
        if _conditions(state) != self._conditions:
            raise _Cheat(reasons.RecordBreaksRules())
        record = state.record(state.deal.seed or b"")
        for done, hand in enumerate(replay(record)):
            if self._seen[done]:
                truth = view_of(hand, self._seat), tuple(hand.events[-RECENT_EVENTS:])
                if self._seen[done] - {_shown_view(*truth, paused) for paused in (False, True)}:
                    raise _Cheat(reasons.ShownFalseCards())
            if done < len(record.steps):
                self._check_own(record.steps[done], hand)
        return hand

    def _check_own(self, step: Step, hand: Hand) -> None:
        # If we came late, an earlier run of this program may have sent the move.
        ours = step.seat == self._seat and not step.covered and self._from_the_start
        if ours and _as_sent(step.move, hand.actions) not in self._sent:
            raise _Cheat(reasons.MoveForged())

    def _check_score(self, state: TableState, hand: Hand) -> None:
        if hand.outcome is None or not state.sheet:
            raise _Cheat(reasons.RecordBreaksRules())
        winners = tuple(state.names[seat] for seat in hand.outcome.winners)
        best = max(state.players[seat].score for seat in hand.outcome.winners)
        champions = winners if state.options.target and best >= state.options.target else ()
        row = state.sheet[-1]
        if (row.winners, row.points, state.champions) != (winners, hand.outcome.points, champions):
            raise _Cheat(reasons.TotalsWrong())
        if self._totals_before not in (None, totals_before_result(state)):
            raise _Cheat(reasons.TotalsWrong())


def totals_before_result(state: TableState) -> tuple[int, ...]:
    """By seat, without the points of the last row on the sheet."""
    row = state.sheet[-1]
    return tuple(who.score - row.points * (who.name in row.winners) for who in state.players)


def _conditions(state: TableState) -> object:
    """What the hand is played under. With the seed, it decides who gets which cards."""
    return state.hand, state.options.rules, state.options.target, state.names, state.dealer


def _shown_view(view: View, events: tuple[Event, ...], paused: bool) -> _ShownView:
    """A pause and the UNO window hold back moves by the clock, which the log does not have."""
    return replace(view, legal=()) if paused or view.exposed is not None else view, events, paused


def _as_sent(move: Move, actions: int) -> tuple[int | None, Move]:
    return None if isinstance(move, Uno) else actions, move

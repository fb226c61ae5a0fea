"""A guest's check of one hand: it notes what it sent and saw, then replays the opened record."""

from typing import TypeAlias

from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm.events import Event
from pear_uno.fsm.game import replay
from pear_uno.fsm.hand import Hand
from pear_uno.fsm.moves import Move, Uno
from pear_uno.fsm.record import Setup, Step
from pear_uno.fsm.view import View, view_of
from pear_uno.table.proof import Opening, make_pledge
from pear_uno.table.room.share import Share
from pear_uno.table.room.wire import Junk
from pear_uno.table.state import TableState
from pear_uno.table.updates import RECENT_EVENTS, Scene, Verdict

MAX_SIGHTS = 50_000  # Far beyond any hand; it bounds what a host can make us remember.

_Sight: TypeAlias = tuple[View, tuple[Event, ...], bool]


class _Cheat(Exception):
    pass


class Audit:
    def __init__(self, pledge: bytes, first: Scene, on_time: bool) -> None:
        """`on_time`: we were linked before the seals were fixed, so we are owed the whole hand."""
        self.pledge = pledge
        self.closed = False
        self._seat = first.mine[0] if first.mine else None
        self.share = None if self._seat is None else Share(pledge, self._seat)
        self._number = first.state.hand
        self._terms: TableState | None = first.state if first.phase == "deal" else None
        self._unbroken = on_time  # And on one link ever since.
        self._seen: dict[int, set[_Sight]] = {}  # By moves made so far.
        self._sights = 0
        self._covered: set[int] = set()  # Moves made so far, whenever a bot was shown in our seat.
        self._sent: set[tuple[int | None, Move]] = set()

    def was_abandoned(self, since: TableState) -> bool:
        """Asked when another hand begins. After a break, this one may have ended without us."""
        on_sheet = any(row.hand == self._number for row in since.sheet)
        new_match = since.options.target and all(row.hand > self._number for row in since.sheet)
        return not self.closed and (self._unbroken or not (on_sheet or new_match))

    def saw(self, scene: Scene) -> None:
        self._sights += 1
        if self._sights > MAX_SIGHTS:
            raise Junk("an endless hand")
        for view in scene.views:
            sight = _sight(view, scene.events, scene.paused)
            self._seen.setdefault(scene.steps, set()).add(sight)
        if self._seat in scene.mine and scene.players[scene.mine[0]].bot:
            self._covered.add(scene.steps)

    def sent(self, move: Move, actions: int) -> None:
        self._sent.add(_as_sent(move, actions))

    def link_broke(self) -> None:
        self._unbroken = False

    def judge(self, scene: Scene, opening: Opening | None) -> tuple[Verdict, str]:
        """What the host must have got wrong fails. What we may have missed leaves it unaudited."""
        self.closed = True
        try:
            if opening is None:
                raise _Cheat("The host did not open its deal")
            seats = len(opening.record.setup.names)
            if seats != len(scene.players) or (self._seat or 0) >= seats:
                raise _Cheat("The host's record is of another table")
            self._check_deal(opening)
            self._check_scores(scene, opening, self._check_play(opening))
            shared = bool(self.share.seals if self.share else self._terms)
            seen = all(done in self._seen for done in range(len(opening.record.steps) + 1))
            if self._unbroken and not shared:
                raise _Cheat("The host left your share out of the shuffle")
            if self._unbroken and not seen:
                raise _Cheat("The host hid moves from you")
        except _Cheat as cheat:
            return "failed", str(cheat)
        except Refusal:
            return "failed", "The host's record breaks the rules"
        if shared and seen:
            return "verified", ""
        return "unaudited", "You missed part of this hand"

    def _check_deal(self, opening: Opening) -> None:
        shares, setup, terms = opening.shares, opening.record.setup, self._terms
        if shares.pledge != self.pledge or setup.seed != shares.seed or setup.top:
            raise _Cheat("The deck was not shuffled from everyone's shares")
        if terms is None:
            return
        agreed = Setup(terms.options.rules, terms.names, terms.dealer or 0, setup.seed)
        if make_pledge(terms, shares.secret) != self.pledge or setup != agreed:
            raise _Cheat("The host changed what it had pledged")
        if self.share and self.share.seals not in (None, shares.seals):
            raise _Cheat("The host changed the shares of the shuffle")

    def _check_play(self, opening: Opening) -> Hand:
        steps = opening.record.steps
        for done, hand in enumerate(replay(opening.record)):
            if done in self._seen:
                truth = view_of(hand, self._seat), tuple(hand.events[-RECENT_EVENTS:])
                if self._seen[done] - {_sight(*truth, paused) for paused in (False, True)}:
                    raise _Cheat("You were shown cards or moves that the record does not give")
            if done < len(steps) and steps[done].seat == self._seat:
                self._check_own(steps[done], done, hand)
        if hand.outcome is None or max(self._seen) != len(steps):
            raise _Cheat("The record does not end where the hand did")
        return hand

    def _check_own(self, step: Step, done: int, hand: Hand) -> None:
        if step.covered:
            forged = self._unbroken and done not in self._covered
        else:  # Without the terms we joined late, and our former self may have sent it.
            forged = bool(self._terms) and _as_sent(step.move, hand.actions) not in self._sent
        if forged:
            raise _Cheat("The host made a move in your name")

    def _check_scores(self, scene: Scene, opening: Opening, hand: Hand) -> None:
        if scene.covered_moves != opening.record.covered_moves:
            raise _Cheat("The host hid moves that a bot made for somebody")
        if self._terms and hand.outcome:
            due = self._terms.banked(hand.outcome.winner, hand.outcome.points)
            if [p.score for p in due.players] != [p.score for p in scene.players]:
                raise _Cheat("The totals do not add up")


def _sight(view: View, events: tuple[Event, ...], paused: bool) -> _Sight:
    """A pause and the UNO window hold back moves, by the clock, which the record does not have."""
    return replace(view, legal=()) if paused or view.exposed is not None else view, events, paused


def _as_sent(move: Move, actions: int) -> tuple[int | None, Move]:
    return None if isinstance(move, Uno) else actions, move

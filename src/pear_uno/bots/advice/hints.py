"""What `hard` would play in a person's place, and why: hints, and the marks in a replay."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from pear_uno.bots.advice import why
from pear_uno.bots.advice.attribution import why_preferred
from pear_uno.bots.advice.why import Why
from pear_uno.bots.hard.decision import Decision
from pear_uno.bots.position import cards_shed_by_swap, giver, neighbour, plays
from pear_uno.bots.shortlist import last_plays, without_futile
from pear_uno.fsm.cards import FACE
from pear_uno.fsm.events import Event
from pear_uno.fsm.game import replay
from pear_uno.fsm.legal import check
from pear_uno.fsm.moves import Challenge, Move, NameColour, Play, is_turn_action
from pear_uno.fsm.record import Record
from pear_uno.fsm.view import View, view_of

EVEN_LUCK = 0.5  # `hard` challenges by chance. Its advice is what it does more often than not.


class Advice(NamedTuple):
    move: Move
    reason: Why


def hint(view: View, events: Sequence[Event]) -> Advice:
    """For the seat whose turn it is. A play carries the UNO call if one is due."""
    decision = Decision(view, events)
    move = decision.move(EVEN_LUCK)
    reason = _why(decision, move, _runner_up(decision, move))
    return Advice(_with_call(view, move), reason)


def review(record: Record) -> Iterator[tuple[int, Advice]]:
    """The turns of every seat where `hard` would have played otherwise, by their step's index.

    Each is judged from what that seat could see at the time. A false record raises `Refusal`.
    """
    for index, (step, hand) in enumerate(zip(record.steps, replay(record), strict=False)):
        if step.seat == hand.turn and is_turn_action(step.move):
            check(hand, step.seat, step.move)
            if advice := second_opinion(view_of(hand, step.seat), hand.events, step.move):
                yield index, advice


def second_opinion(view: View, events: Sequence[Event], made: Move) -> Advice | None:
    """None if `hard` would have made this legal turn action too, or one that it rates the same."""
    decision = Decision(view, events)
    move, other = decision.move(EVEN_LUCK), _without_call(made)
    if not _as_good(decision, move, other):
        return Advice(_with_call(view, move), _why(decision, move, other))
    called = _with_call(view, other)
    return Advice(called, why.CallsUno()) if called not in (other, made) else None


def _as_good(decision: Decision, move: Move, other: Move) -> bool:
    if other == move:
        return True
    if isinstance(other, NameColour):
        return other.colour in decision.best_colours()
    if not isinstance(move, Play) or decision.ways_out:
        return other in decision.ways_out
    return other in decision.shortlist and decision.preferences[other] == decision.preferences[move]


def _runner_up(decision: Decision, move: Move) -> Move | None:
    """The move that a hint is best explained against: another card, if there is one."""
    if not plays(decision.view) or decision.ways_out:
        return None
    weighed = [other for other in decision.shortlist if other != move]
    if not weighed:
        return next((other for other in plays(decision.view) if other != move), None)
    preferences = decision.preferences
    return max(weighed, key=lambda other: (_card(other) != _card(move), preferences[other]))


def _why(decision: Decision, move: Move, other: Move | None) -> Why:
    """Goes through the steps of `Decision.move` in the same order."""
    view = decision.view
    if isinstance(move, NameColour):
        reason = why.NamesLikeliestColour if view.naming == "roulette" else why.NamesLongestColour
        return reason(move.colour)
    if not plays(view):
        return _why_no_card(view, move)
    if decision.ways_out:
        if len(view.hand) == 1:
            return why.GoesOut()
        return why.ShedsSeveral(len(view.hand)) if move in last_plays(view) else why.RunsOut()
    if other is None or other not in decision.shortlist or _swap_gains(view, move):
        return _why_shortlisted(view, move, other)
    return why_preferred(decision, move, other)


def _why_no_card(view: View, move: Move) -> Why:
    if Challenge() in view.turn_moves:
        accused = neighbour(view, -1)
        return (why.LikelyBluff if move == Challenge() else why.LikelyHonest)(accused)
    return why.CannotAnswer() if view.pending else why.NothingFits()


def _why_shortlisted(view: View, move: Move, other: Move | None) -> Why:
    if isinstance(other, Play) and other not in without_futile(view, plays(view)):
        return why.PilesAreDry()
    if isinstance(move, Play) and _swap_gains(view, move):
        seat = giver(view, move)
        assert seat is not None
        return why.TakesSmallerHand(seat)
    if isinstance(other, Play):
        return why.SavesCard(other.card) if FACE[other.card].wild else why.AvoidsLargerHand()
    if view.pending:
        return why.PassesOnPenalty()
    return why.OnlyCardThatFits() if other is None else why.ShedsCard()


def _swap_gains(view: View, move: Move) -> bool:
    return isinstance(move, Play) and cards_shed_by_swap(view, move) > 0


def _card(move: Move) -> str | None:
    return move.card if isinstance(move, Play) else None


def _with_call(view: View, move: Move) -> Move:
    return (
        replace(move, uno=True) if isinstance(move, Play) and view.needs_call(move.card) else move
    )


def _without_call(move: Move) -> Move:
    return replace(move, uno=False) if isinstance(move, Play) else move

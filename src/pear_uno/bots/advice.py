"""What `hard` would play in a person's place, and why: hints, and the marks in a replay."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from pear_uno.bots import why
from pear_uno.bots.attribution import why_preferred
from pear_uno.bots.hard import Decision
from pear_uno.bots.position import (
    Position,
    call_is_due,
    cards_shed_by_swap,
    giver,
    longest_colours,
    seat_after,
)
from pear_uno.bots.shortlist import plays, without_futile
from pear_uno.bots.why import Why
from pear_uno.fsm.cards import points
from pear_uno.fsm.game import replay
from pear_uno.fsm.legal import check
from pear_uno.fsm.moves import Challenge, Move, NameColour, Play, is_turn_action
from pear_uno.fsm.record import Record
from pear_uno.fsm.view import View, view_of

EVEN_LUCK = 0.5  # `hard` challenges by chance. Its advice is what it does more often than not.


class Advice(NamedTuple):
    move: Move
    reason: Why


def hint(position: Position) -> Advice:
    """For the seat whose turn it is. A play carries the UNO call if one is due."""
    decision = Decision(position)
    move = decision.move(EVEN_LUCK)
    reason = _why(decision, move, _runner_up(decision, move))
    return Advice(_with_call(position.view, move), reason)


def review(record: Record, in_match: bool = False) -> Iterator[tuple[int, Advice]]:
    """The turns of every seat where `hard` would have played otherwise, by their step's index.

    Each is judged from what that seat could see at the time. A false record raises `Refusal`.
    """
    for index, (step, hand) in enumerate(zip(record.steps, replay(record), strict=False)):
        if step.seat == hand.turn and is_turn_action(step.move):
            check(hand, step.seat, step.move)
            position = Position(view_of(hand, step.seat), hand.events, in_match)
            if advice := second_opinion(position, step.move):
                yield index, advice


def second_opinion(position: Position, made: Move) -> Advice | None:
    """None if `hard` would have made this legal turn action too, or one that it rates the same."""
    view, decision = position.view, Decision(position)
    move, other = decision.move(EVEN_LUCK), _without_call(made)
    if not _as_good(decision, move, other):
        return Advice(_with_call(view, move), _why(decision, move, other))
    called = _with_call(view, other)
    return Advice(called, why.CallsUno()) if called not in (other, made) else None


def _as_good(decision: Decision, move: Move, other: Move) -> bool:
    if other == move:
        return True
    if isinstance(other, NameColour):
        return other.colour in longest_colours(decision.view)
    if not isinstance(move, Play) or decision.ways_out:
        return other in decision.ways_out
    return other in decision.shortlist and decision.rank(other) == decision.rank(move)


def _runner_up(decision: Decision, move: Move) -> Move | None:
    """The move that a hint is best explained against: another card, if there is one."""
    if not plays(decision.view) or decision.ways_out:
        return None
    weighed = [other for other in decision.shortlist if other != move]
    if not weighed:
        return next((other for other in plays(decision.view) if other != move), None)
    return max(weighed, key=lambda other: (_card(other) != _card(move), decision.rank(other)))


def _why(decision: Decision, move: Move, other: Move | None) -> Why:
    """Goes through the steps of `Decision.move` in the same order."""
    view = decision.view
    if isinstance(move, NameColour):
        return why.NamesLongestColour(move.colour)
    if not plays(view):
        return _why_no_card(view, move)
    if decision.ways_out:
        return why.GoesOut() if len(view.hand) == 1 else why.RunsOut()
    if other is None or other not in decision.shortlist or _swap_gains(view, move):
        return _why_shortlisted(view, move, other)
    if isinstance(move, Play) and decision.rank(move)[0] > decision.rank(other)[0]:
        return why.ShedsPoints(points([move.card]))
    return why_preferred(decision, move, other)


def _why_no_card(view: View, move: Move) -> Why:
    if Challenge() in view.legal:
        accused = seat_after(view, -1)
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
        return why.AvoidsLargerHand()
    if view.pending:
        return why.PassesOnPenalty()
    return why.OnlyCardThatFits() if other is None else why.ShedsCard()


def _swap_gains(view: View, move: Move) -> bool:
    return isinstance(move, Play) and cards_shed_by_swap(view, move) > 0


def _card(move: Move) -> str | None:
    return move.card if isinstance(move, Play) else None


def _with_call(view: View, move: Move) -> Move:
    return replace(move, uno=True) if isinstance(move, Play) and call_is_due(view, move) else move


def _without_call(move: Move) -> Move:
    return replace(move, uno=False) if isinstance(move, Play) else move

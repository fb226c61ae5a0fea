"""When a hand is over, who has won, and what they score."""

from msgspec.structs import replace

from pear_uno.fsm.cards import in_order
from pear_uno.fsm.hand import Hand, Outcome
from pear_uno.fsm.rules import SeatNumber


def settle(hand: Hand) -> None:
    """After a move, once somebody has finished or is out."""
    if hand.finished and not hand.scored:
        hand.scored = _won_by(hand, hand.finished[0])
    if is_decided(hand):
        finish(hand)


def is_decided(hand: Hand) -> bool:
    if hand.finished and not hand.rules.places:
        return True
    sides = {min(hand.rules.side_of(seat, len(hand.hands))) for seat in hand.seats_in}
    return len(sides) <= 1


def finish(hand: Hand) -> None:
    """Among those who still hold cards, the fewest points come first, and then the earlier seat."""
    outcome = hand.scored
    if hand.rules.places or not outcome:
        still_in = sorted(hand.seats_in, key=lambda seat: -_won_by(hand, seat).points)
        places = (*hand.finished, *still_in, *reversed(hand.out))
        if not outcome:
            last_in = is_decided(hand)
            outcome = replace(_won_by(hand, places[0]), last_in=last_in, blocked=not last_in)
        if hand.rules.places:
            outcome = replace(outcome, places=places)
    hand.outcome, hand.naming = outcome, None


def _won_by(hand: Hand, winner: SeatNumber) -> Outcome:
    """The winner banks what the other sides are worth, and so does their partner."""
    rules, side = hand.rules, hand.rules.side_of(winner, len(hand.hands))
    worth = tuple(
        rules.edition.out_points if seat in hand.out else rules.points(held)
        for seat, held in enumerate(hand.hands)
    )
    return Outcome(
        winner,
        points=sum(points for seat, points in enumerate(worth) if seat not in side),
        leftovers=tuple(map(in_order, hand.hands)),
        partner=hand.partner_of(winner),
        worth=worth,
    )

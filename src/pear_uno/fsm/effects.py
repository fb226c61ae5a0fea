"""What each move does. The move must be legal: the chart checks, and bots pick from the list."""

from pear_uno.fsm import events
from pear_uno.fsm.cards import (
    COLOUR,
    DRAW_FOUR,
    PENALTY,
    RANK,
    REVERSE,
    SKIP,
    Card,
    fits,
    in_order,
    points,
)
from pear_uno.fsm.hand import Evidence, Hand, Outcome
from pear_uno.fsm.moves import Catch, Challenge, Draw, Move, NameColour, Pass, Play, Uno
from pear_uno.fsm.rules import Seat


def apply(hand: Hand, seat: Seat, move: Move) -> None:
    hand.exposed = None  # A call, a catch and a turn action each end a lapse.
    if isinstance(move, Uno):
        _call(hand, seat)
    elif isinstance(move, Catch):
        hand.events.append(events.Caught(move.target, seat))
        hand.take(move.target, 2, "caught")
    else:
        _take_turn(hand, seat, move)


def _take_turn(hand: Hand, seat: Seat, move: Play | Draw | Pass | Challenge | NameColour) -> None:
    evidence, hand.evidence, hand.drawn = hand.evidence, None, None
    hand.actions += 1
    hand.shown.pop(seat, None)
    if isinstance(move, Play):
        _play(hand, seat, move)
    elif isinstance(move, Draw):
        _draw(hand, seat)
    elif isinstance(move, Pass):
        hand.events.append(events.Passed(seat))
        hand.turn = hand.after(seat)
    elif isinstance(move, NameColour):
        hand.colour = move.colour
        hand.events.append(events.Named(seat, move.colour))
    else:
        assert evidence
        _challenge(hand, seat, evidence)


def _play(hand: Hand, seat: Seat, play: Play) -> None:
    held, rank, rules = hand.hands[seat], RANK[play.card], hand.rules
    held.remove(play.card)
    if rank == DRAW_FOUR and rules.challenges:
        guilty = any(COLOUR[card] == hand.colour for card in held)
        hand.evidence = Evidence(seat, in_order(held), guilty)
    colour = COLOUR[play.card] or play.colour
    assert colour
    hand.events.append(events.Played(seat, play.card, colour, jumped=seat != hand.turn))
    hand.discards.append(play.card)
    hand.colour, hand.turn = colour, hand.after(seat)
    hand.pending += PENALTY.get(rank, 0)
    hand.empty_draws = 0
    hand.fresh.pop(seat, None)

    # Nobody answers a last card, nor a +2 without stacking.
    if hand.pending and not (held and (rules.stacking or rank == DRAW_FOUR)):
        _take_penalty(hand, hand.turn)
    if not held:
        _finish(hand, seat)
    elif "seven-zero" in rules.house and rank in (0, 7):
        _move_hands(hand, seat, play.target)
    else:
        if len(held) == 1 and "no-call" not in rules.house:
            if play.uno:
                _call(hand, seat)
            else:
                hand.exposed = seat
        _steer(hand, seat, rank)


def _steer(hand: Hand, seat: Seat, rank: int) -> None:
    if rank == SKIP or (rank == REVERSE and len(hand.hands) == 2):
        hand.events.append(events.Skipped(hand.turn))
        hand.turn = hand.after(hand.turn)
    elif rank == REVERSE:
        hand.direction = -1 if hand.direction == 1 else 1
        hand.turn = hand.after(seat)
        hand.events.append(events.Reversed())


def _move_hands(hand: Hand, seat: Seat, target: Seat | None) -> None:
    """A 7 has a target and a 0 has none."""
    hands, moved = hand.hands, range(len(hand.hands)) if target is None else (seat, target)
    if target is None:
        hand.hands = [hands[(to - hand.direction) % len(hands)] for to in moved]
        hand.events.append(events.Rotated(hand.direction))
    else:
        hands[seat], hands[target] = hands[target], hands[seat]
        hand.events.append(events.Swapped(seat, target))
    for other in moved:
        hand.called.discard(other)
        hand.fresh.pop(other, None)


def _draw(hand: Hand, seat: Seat) -> None:
    if hand.pending:
        _take_penalty(hand, seat)
        return
    cards: list[Card] = []
    while card := hand.next_card():
        cards.append(card)
        if fits(card, hand.top, hand.colour):
            hand.drawn = card
        if hand.drawn or "draw-to-match" not in hand.rules.house:
            break
    hand.receive(seat, cards, "turn")
    if not hand.drawn:
        hand.turn = hand.after(seat)
    hand.empty_draws = 0 if cards else hand.empty_draws + 1
    if hand.empty_draws == len(hand.hands):
        totals = [points(held) for held in hand.hands]
        _finish(hand, totals.index(min(totals)))


def _take_penalty(hand: Hand, seat: Seat) -> None:
    hand.take(seat, hand.pending, "penalty")
    hand.pending, hand.turn = 0, hand.after(seat)


def _challenge(hand: Hand, seat: Seat, evidence: Evidence) -> None:
    hand.events.append(events.Challenged(seat, evidence.seat, evidence.guilty))
    hand.shown[seat] = evidence
    if evidence.guilty:
        hand.take(evidence.seat, hand.pending, "challenge")
    else:
        hand.take(seat, hand.pending + 2, "challenge")
        hand.turn = hand.after(seat)
    hand.pending = 0


def _call(hand: Hand, seat: Seat) -> None:
    hand.called.add(seat)
    hand.events.append(events.Called(seat))


def _finish(hand: Hand, winner: Seat) -> None:
    banked = sum(points(held) for seat, held in enumerate(hand.hands) if seat != winner)
    leftovers = tuple(map(in_order, hand.hands))
    hand.outcome = Outcome(winner, banked, leftovers, blocked=bool(leftovers[winner]))

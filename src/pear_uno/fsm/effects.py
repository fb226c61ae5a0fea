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
)
from pear_uno.fsm.hand import Evidence, Hand, Outcome
from pear_uno.fsm.moves import Catch, Challenge, Draw, Move, NameColour, Pass, Play, Uno
from pear_uno.fsm.rules import SeatNumber


def apply(hand: Hand, seat: SeatNumber, move: Move) -> None:
    hand.exposed = None  # A call, a catch and a turn action each end a lapse.
    if isinstance(move, Uno):
        _call(hand, seat)
    elif isinstance(move, Catch):
        hand.events.append(events.Caught(move.target, seat))
        hand.take(move.target, 2, "caught")
    else:
        _take_turn(hand, seat, move)


def _take_turn(
    hand: Hand, seat: SeatNumber, move: Play | Draw | Pass | Challenge | NameColour
) -> None:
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


def _play(hand: Hand, seat: SeatNumber, play: Play) -> None:
    held, rank, rules = hand.hands[seat], RANK[play.card], hand.rules
    held.remove(play.card)
    for seen in hand.seen.get(seat, {}).values():
        if play.card in seen:
            seen.remove(play.card)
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
    elif play.target is not None:
        hand.events.append(events.Swapped(seat, play.target))
        _move_hands(hand, {seat: play.target, play.target: seat})
    elif rules.rotates_hands(play.card):
        hand.events.append(events.Rotated(hand.direction))
        _move_hands(hand, {giver: hand.after(giver) for giver in range(len(hand.hands))})
    else:
        if len(held) == 1 and rules.calls:
            if play.uno:
                _call(hand, seat)
            else:
                hand.exposed = seat
        _steer(hand, seat, rank)


def _steer(hand: Hand, seat: SeatNumber, rank: int) -> None:
    if rank == SKIP or (rank == REVERSE and len(hand.hands) == 2):
        hand.events.append(events.Skipped(hand.turn))
        hand.turn = hand.after(hand.turn)
    elif rank == REVERSE:
        hand.direction = -1 if hand.direction == 1 else 1
        hand.turn = hand.after(seat)
        hand.events.append(events.Reversed())


def _move_hands(hand: Hand, takers: dict[SeatNumber, SeatNumber]) -> None:
    """`takers` says who gets each giver's cards. Whoever could see them still knows them."""
    hands, seen = hand.hands.copy(), hand.seen.copy()
    for giver, taker in takers.items():
        side = hand.rules.side_of(giver, len(hands))
        hand.hands[taker] = hands[giver]
        hand.seen[taker] = seen.get(giver, {}) | {seat: hands[giver].copy() for seat in side}
        hand.called.discard(giver)
        hand.fresh.pop(giver, None)


def _draw(hand: Hand, seat: SeatNumber) -> None:
    if hand.pending:
        _take_penalty(hand, seat)
        return
    cards: list[Card] = []
    while card := hand.next_card():
        cards.append(card)
        if fits(card, hand.top, hand.colour):
            hand.drawn = card
        if hand.drawn or not hand.rules.draw_to_match:
            break
    hand.receive(seat, cards, "turn")
    if not hand.drawn:
        hand.turn = hand.after(seat)
    hand.empty_draws = 0 if cards else hand.empty_draws + 1
    if hand.empty_draws == len(hand.hands):
        _finish(hand, hand.rules.winner_when_blocked(hand.hands))


def _take_penalty(hand: Hand, seat: SeatNumber) -> None:
    hand.take(seat, hand.pending, "penalty")
    hand.pending, hand.turn = 0, hand.after(seat)


def _challenge(hand: Hand, seat: SeatNumber, evidence: Evidence) -> None:
    hand.events.append(events.Challenged(seat, evidence.seat, evidence.guilty))
    hand.shown[seat] = evidence
    hand.seen.setdefault(evidence.seat, {})[seat] = list(evidence.cards)
    if evidence.guilty:
        hand.take(evidence.seat, hand.pending, "challenge")
    else:
        hand.take(seat, hand.pending + 2, "challenge")
        hand.turn = hand.after(seat)
    hand.pending = 0


def _call(hand: Hand, seat: SeatNumber) -> None:
    hand.called.add(seat)
    hand.events.append(events.Called(seat))


def _finish(hand: Hand, winner: SeatNumber) -> None:
    hand.outcome = Outcome(
        winner,
        points=hand.rules.score(winner, hand.hands),
        leftovers=tuple(map(in_order, hand.hands)),
        blocked=bool(hand.hands[winner]),
        partner=hand.partner_of(winner),
    )

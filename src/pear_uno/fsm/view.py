"""What one seat may see, listed field by field. Screens, bots and the wire get nothing else."""

from typing import Literal

from msgspec import Struct

from pear_uno.fsm.cards import Card, Colour, in_order
from pear_uno.fsm.events import CardCount
from pear_uno.fsm.hand import Evidence, Hand, Outcome
from pear_uno.fsm.legal import legal_moves
from pear_uno.fsm.moves import Move
from pear_uno.fsm.rules import Rules, SeatNumber


class Partner(Struct, frozen=True, array_like=True):
    seat: SeatNumber
    hand: tuple[Card, ...]


class Seen(Struct, frozen=True, array_like=True):
    """Cards that a seat is known to hold, from a challenge or a swap."""

    seat: SeatNumber
    cards: tuple[Card, ...]


class View(Struct, frozen=True, array_like=True):
    rules: Rules
    seat: SeatNumber | None  # None for a watcher.
    dealer: SeatNumber
    turn: SeatNumber | None  # None once the hand is over.
    direction: Literal[1, -1]
    top: Card
    colour: Colour | None  # None on an opening Wild.
    pending: CardCount
    counts: tuple[CardCount, ...]
    draw_pile: CardCount
    discard_pile: CardCount
    exposed: SeatNumber | None
    called: tuple[SeatNumber, ...]
    actions: int
    outcome: Outcome | None
    # The seat's own secrets.
    hand: tuple[Card, ...] = ()
    fresh: tuple[Card, ...] = ()  # The part of the hand that was drawn last.
    shown: Evidence | None = None  # What this seat's challenge uncovered.
    legal: tuple[Move, ...] = ()
    partner: Partner | None = None
    seen: tuple[Seen, ...] = ()  # What a perfect memory would keep. It is for the bots.


def view_of(hand: Hand, seat: SeatNumber | None) -> View:
    return View(
        rules=hand.rules,
        seat=seat,
        dealer=hand.dealer,
        turn=None if hand.outcome else hand.turn,
        direction=hand.direction,
        top=hand.top,
        colour=hand.colour,
        pending=hand.pending,
        counts=tuple(map(len, hand.hands)),
        draw_pile=len(hand.draw_pile),
        discard_pile=len(hand.discards),
        exposed=hand.exposed,
        called=tuple(sorted(hand.called)),
        actions=hand.actions,
        outcome=hand.outcome,
        hand=() if seat is None else in_order(hand.hands[seat]),
        fresh=() if seat is None else hand.fresh.get(seat, ()),
        shown=None if seat is None else hand.shown.get(seat),
        legal=() if seat is None else tuple(legal_moves(hand, seat)),
        partner=None if seat is None else _partner(hand, seat),
        seen=() if seat is None or not hand.seen else _seen(hand, seat),
    )


def _partner(hand: Hand, seat: SeatNumber) -> Partner | None:
    partner = hand.partner_of(seat)
    return None if partner is None else Partner(partner, in_order(hand.hands[partner]))


def _seen(hand: Hand, seat: SeatNumber) -> tuple[Seen, ...]:
    return tuple(
        Seen(holder, in_order(cards))
        for holder in sorted(hand.seen)
        if holder != seat and (cards := hand.seen[holder].get(seat))
    )

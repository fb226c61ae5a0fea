"""What one seat may see, listed field by field. Screens, bots and the wire get nothing else."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import astuple, replace

from pear_uno.fsm.cards import COLOUR, FACE, Card, Cards, Colour, Side, in_order
from pear_uno.fsm.events import CardCount
from pear_uno.fsm.hand import Evidence, Hand, Naming, Outcome, next_in
from pear_uno.fsm.legal import call_or_catch, turn_moves
from pear_uno.fsm.moves import Move, Play
from pear_uno.fsm.rules import Rules, SeatNumber, seat_fields

Moves: TypeAlias = Annotated[tuple[Move, ...], Meta(max_length=128)]


class Partner(Struct, frozen=True, array_like=True):
    seat: SeatNumber
    hand: Cards


class Seen(Struct, frozen=True, array_like=True):
    """Cards that a seat is known to hold, since they were once in sight."""

    seat: SeatNumber
    cards: Cards


class View(Struct, frozen=True, array_like=True, gc=False):
    rules: Rules
    seat: SeatNumber | None  # None for a watcher.
    dealer: SeatNumber
    turn: SeatNumber | None  # None once the hand is over.
    direction: Literal[1, -1]
    top: Card
    colour: Colour | None  # None while `naming`, or if the hand ended before one was named.
    pending: CardCount  # With `draw_until`, the least that will be drawn.
    counts: tuple[CardCount, ...]
    draw_pile: CardCount
    discard_pile: CardCount
    exposed: SeatNumber | None
    called: tuple[SeatNumber, ...]
    actions: int
    outcome: Outcome | None
    naming: Naming | None = None  # Why the player on turn must name a colour.
    multiple: bool = False  # The player on turn may add another of the top number, or pass.
    out: tuple[SeatNumber, ...] = ()  # Put out for holding too many cards, in order.
    finished: tuple[SeatNumber, ...] = ()  # Played their last card, in order.
    side: Side = "light"
    draw_back: Card | None = None  # The other face of the draw pile's top card.
    # The seat's own secrets.
    hand: Cards = ()
    fresh: Cards = ()  # The part of the hand that was drawn last.
    drawn: Card | None = None  # Just drawn, and fits: no other card can be played now.
    shown: Evidence | None = None  # What this seat's challenge uncovered.
    legal: Moves = ()  # What it may send now.
    turn_moves: Moves = ()  # Its turn actions, even while a pause or the UNO window holds them.
    partner: Partner | None = None
    seen: tuple[Seen, ...] = ()  # What a perfect memory would keep. It is for the bots.
    # By seat, if cards have two faces. Nobody sees their own, and so a watcher, whose screen any
    # player may look at, sees none.
    backs: tuple[Cards, ...] = ()

    @property
    def colours(self) -> tuple[Colour, ...]:
        """Those of the side in play."""
        return self.rules.deck_on(self.side).colours

    @property
    def draw_until(self) -> Colour | None:
        """The colour that ends the pending penalty, if no number of cards does."""
        return self.colour if self.pending and FACE[self.top].until_colour else None

    @property
    def call_is_due(self) -> bool:
        """This seat can play down to one card now, or has just done so in silence."""
        if self.exposed is not None and self.exposed == self.seat:
            return True
        return any(self.needs_call(move.card) for move in self.turn_moves if isinstance(move, Play))

    def public(self) -> "View":
        """As a watcher sees it."""
        shared = astuple(self)[: self.__struct_fields__.index("hand")]
        return replace(View(*shared), seat=None)

    def after(self, seat: SeatNumber, way: int = 1) -> SeatNumber:
        """The next seat that is still in. A `way` of -1 goes against the direction of play."""
        return next_in(self.counts, seat, self.direction * way)

    def hand_after(self, card: Card) -> Cards:
        """What playing this card leaves of the hand, before any swap."""
        if FACE[card].discards_colour:
            return tuple(held for held in self.hand if COLOUR[held] != COLOUR[card])
        place = self.hand.index(card)
        return self.hand[:place] + self.hand[place + 1 :]

    def needs_call(self, card: Card) -> bool:
        """A single card that a swap hands to the player needs no call."""
        left = len(self.hand_after(card)) if FACE[card].discards_colour else len(self.hand) - 1
        return left == 1 and self.rules.calls and not self.rules.moves_hands(card)

    def is_consistent(self) -> bool:
        """Whether a view from another program can be drawn: every seat that it names exists."""
        seats, outcome = len(self.counts), self.outcome
        places = outcome.places if outcome else ()
        parts = (self, outcome, self.shown, self.partner, *self.seen, *self.legal, *self.turn_moves)
        listed = (self.called, self.out, self.finished, places)
        plays = (move for move in (*self.legal, *self.turn_moves) if isinstance(move, Play))
        return (
            all(seats_exist(part, seats) for part in parts if part)
            and all(len(some) <= seats and max(some, default=0) < seats for some in listed)
            and len(self.hand) == (0 if self.seat is None else self.counts[self.seat])
            and all(play.card in self.hand for play in plays)
            and len(self.seen) <= seats
            and len(self.backs) in (0, seats)
            and (outcome is None) != (self.turn is None)
            and (outcome is None or len(outcome.leftovers) == len(outcome.worth) == seats)
        )


def seats_exist(part: Struct, seats: int) -> bool:
    """Whether each field of an event, a move or a view that holds one seat is within the table."""
    return all((getattr(part, field) or 0) < seats for field in seat_fields(type(part)))


def view_of(hand: Hand, seat: SeatNumber | None, moves: Moves | None = None) -> View:
    """`moves` are the seat's `turn_moves`, if the caller has them already.

    The fields go by position, since the simulator makes a view for most moves.
    """
    backs = hand.backs
    public = (
        hand.rules,
        seat,
        hand.dealer,
        None if hand.outcome else hand.turn,
        hand.direction,
        hand.discards[-1],
        hand.colour,
        hand.pending,
        tuple(map(len, hand.hands)),
        len(hand.draw_pile),
        len(hand.discards),
        hand.exposed,
        tuple(sorted(hand.called)) if hand.called else (),
        hand.actions,
        hand.outcome,
        hand.naming,
        hand.multiple,
        hand.out,
        hand.finished,
        hand.side,
        backs.draw_pile[-1] if backs and backs.draw_pile else None,
    )
    if seat is None:
        return View(*public)
    if moves is None:
        moves = turn_moves(hand, seat)
    secrets = (
        in_order(hand.hands[seat]),
        hand.fresh.get(seat, ()),
        hand.drawn if seat == hand.turn else None,
        hand.shown.get(seat),
        moves if hand.exposed is None else moves + call_or_catch(hand, seat),
        moves,
        _partner(hand, seat) if hand.rules.teams else None,
        _seen(hand, seat) if hand.seen else (),
        _backs(backs.hands, seat) if backs else (),
    )
    return View(*public + secrets)


def _partner(hand: Hand, seat: SeatNumber) -> Partner | None:
    partner = hand.partner_of(seat)
    return None if partner is None else Partner(partner, in_order(hand.hands[partner]))


def _seen(hand: Hand, seat: SeatNumber) -> tuple[Seen, ...]:
    return tuple(
        Seen(holder, in_order(cards))
        for holder in sorted(hand.seen)
        if holder != seat and (cards := hand.seen[holder].get(seat))
    )


def _backs(hands: list[list[Card]], seat: SeatNumber) -> tuple[Cards, ...]:
    """Sorted, so that their order says nothing of the faces."""
    return tuple(() if holder == seat else in_order(held) for holder, held in enumerate(hands))

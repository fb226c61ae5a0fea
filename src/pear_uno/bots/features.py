"""How things would stand after a move, as the numbers that `hard`'s network is shown.

Most are scaled to lie near 0 to 1. bench/trainer/features.h computes the same ones in the same
order, so a change here needs the same change there, and then new weights.
"""

from itertools import chain
from typing import NamedTuple

from pear_uno.bots.cardsets import OF_COLOUR, OF_RANK, WILDS, CardSet, card_set, fitting
from pear_uno.bots.position import colour_after, is_bluff, leader, seat_after, skips_next, without
from pear_uno.bots.reading import Guess, Reading
from pear_uno.fsm.cards import (
    COLOUR,
    COLOURS,
    DRAW_FOUR,
    DRAW_TWO,
    PENALTY,
    RANK,
    REVERSE,
    SKIP,
    Card,
    Colour,
)
from pear_uno.fsm.moves import Draw, Move, Pass, Play
from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View

_TURNERS = OF_RANK[SKIP] | OF_RANK[REVERSE]
_TWOS, _FOURS = OF_RANK[DRAW_TWO], OF_RANK[DRAW_FOUR]


class OfMove(NamedTuple):
    draws: float
    passes: float
    skips: float
    reverses: float
    is_two: float
    is_four: float
    penalty: float
    bluffs: float
    bluffs_under_suspicion: float
    stacking: float
    classic: float
    players: float
    leader_is_close: float
    unseen_fitting: float
    unseen_wilds: float
    unseen_twos: float


class OfHand(NamedTuple):
    has_wild: float
    wilds: float
    has_four: float
    fours: float
    has_two: float
    is_close: float
    cards: float
    one_card: float
    two_cards: float
    none_coloured: float
    one_coloured: float
    two_coloured: float
    no_number: float
    one_number: float
    numbers: float
    colours: float
    ranks: float
    twins: float
    reach: float  # The share of unseen cards that this hand could follow without a wild.
    reach_by_rank: float
    has_top_rank: float
    can_follow: float


class OfColour(NamedTuple):
    has_one: float
    has_several: float
    length: float
    turners: float  # Skips and Reverses.
    twos: float
    linked: float  # Cards whose rank is held in another colour too.
    unseen: float
    next_lacks: float


class OfSeat(NamedTuple):
    is_close: float = 0
    cards: float = 0
    one_card: float = 0
    has_wild: float = 0
    can_stack: float = 0
    lacks_colour: float = 0
    is_stuck: float = 0
    is_close_and_stuck: float = 0
    named_colour: float = 0
    left_colour: float = 0
    reply_in_reach: float = 0
    cards_in_reach: float = 0
    lacks_my_longest: float = 0


class Features(NamedTuple):
    move: OfMove
    hand: OfHand
    colours: list[OfColour]  # The current one, and then the others from the longest held.
    seats: list[OfSeat]  # As `neighbours` lists them.

    def numbers(self) -> list[float]:
        return list(chain(self.move, self.hand, *self.colours, *self.seats))


NAMES = (
    *(f"move.{name}" for name in OfMove._fields),
    *(f"hand.{name}" for name in OfHand._fields),
    *(f"{which}.{name}" for which in ("colour", *["other"] * 3) for name in OfColour._fields),
    *(f"{who}.{name}" for who in (*["seat"] * 3, "partner") for name in OfSeat._fields),
)


class _Held:
    """The cards that a move leaves in the hand."""

    def __init__(self, cards: tuple[Card, ...]) -> None:
        self.cards = card_set(cards)
        self.coloured = self.cards & ~WILDS
        self.faces = {card for card in cards if COLOUR[card]}
        self.length = {colour: (self.cards & OF_COLOUR[colour]).bit_count() for colour in COLOURS}
        # Every card in the deck: of a rank that is held; of one that is held in two colours or
        # more; and that the hand could follow without a wild.
        self.ranks = self.linked = self.reach = 0
        for card in self.faces:
            self.linked |= self.ranks & OF_RANK[RANK[card]]
            self.ranks |= OF_RANK[RANK[card]]
            self.reach |= OF_RANK[RANK[card]] | OF_COLOUR[COLOUR[card]]

    def count(self, cards: CardSet) -> int:
        return (self.cards & cards).bit_count()


def neighbours(view: View, move: Move) -> list[SeatNumber | None]:
    """The next seat after the move, the one after that, the previous one, and the partner."""
    way = -1 if isinstance(move, Play) and RANK[move.card] == REVERSE else 1
    if len(view.counts) == 2:
        return [seat_after(view, 1), None, None, None]
    around = [seat_after(view, steps * way) for steps in (1, 2, -1)]
    return [*around, view.partner.seat if view.partner else None]


def describe(view: View, reading: Reading, move: Move) -> Features:
    """For a play that leaves cards in the hand, or for drawing or passing instead."""
    card = move.card if isinstance(move, Play) else None
    top, colour = card or view.top, colour_after(view, move)
    held, fits = _Held(without(view.hand, card) if card else view.hand), fitting(top, colour)
    others = sorted((c for c in COLOURS if c != colour), key=lambda c: -held.length[c])
    longest = max(colour, others[0], key=held.length.__getitem__)
    stacks = _FOURS if card and RANK[card] == DRAW_FOUR else _TWOS
    seats = neighbours(view, move)
    assert seats[0] is not None
    following = reading.hands[seats[0]]
    return Features(
        _of_move(view, reading, move, fits),
        _of_hand(reading, held, top, fits),
        [_of_colour(reading, held, c, following, c == colour) for c in (colour, *others)],
        [
            OfSeat()
            if seat is None
            else _of_seat(reading.hands[seat], held, colour, longest, fits, stacks)
            for seat in seats
        ],
    )


def _of_move(view: View, reading: Reading, move: Move, fits: CardSet) -> OfMove:
    card = move.card if isinstance(move, Play) else None
    rank, players = RANK[card] if card else -1, len(view.counts)
    bluffs = card is not None and view.rules.challenges and is_bluff(view, card)
    suspected = bluffs and any(
        past.seat == seat_after(view, 1) or (past.accused == view.seat and past.guilty)
        for past in reading.history.challenged
    )
    return OfMove(
        draws=isinstance(move, Draw),
        passes=isinstance(move, Pass),
        skips=card is not None and skips_next(view, card),
        reverses=rank == REVERSE,
        is_two=rank == DRAW_TWO,
        is_four=rank == DRAW_FOUR,
        penalty=(view.pending + PENALTY.get(rank, 0)) / 4,
        bluffs=bluffs,
        bluffs_under_suspicion=suspected,
        stacking=view.rules.stacking,
        classic=view.rules.classic,
        players=(players - 4) / 4 if players > 2 else 0,
        leader_is_close=1 / view.counts[leader(view)],
        unseen_fitting=reading.share(fits) * 3,
        unseen_wilds=reading.share(WILDS) * 10,
        unseen_twos=reading.share(_TWOS) * 10,
    )


def _of_hand(reading: Reading, held: _Held, top: Card, fits: CardSet) -> OfHand:
    wilds, fours, coloured = held.count(WILDS), held.count(_FOURS), held.coloured.bit_count()
    cards, numbers = wilds + coloured, coloured - held.count(_TURNERS | _TWOS)
    return OfHand(
        has_wild=wilds > 0,
        wilds=wilds / 2,
        has_four=fours > 0,
        fours=fours / 2,
        has_two=held.count(_TWOS) > 0,
        is_close=1 / cards,
        cards=min(cards, 20) / 8,
        one_card=cards == 1,
        two_cards=cards == 2,
        none_coloured=coloured == 0,
        one_coloured=coloured == 1,
        two_coloured=coloured == 2,
        no_number=numbers == 0,
        one_number=numbers == 1,
        numbers=min(numbers, 15) / 6,
        colours=sum(map(bool, held.length.values())) / 2,
        ranks=len({RANK[card] for card in held.faces}) / 6,
        twins=(coloured - len(held.faces)) / 2,
        reach=reading.share(held.reach),
        reach_by_rank=reading.share(held.ranks) * 2,
        has_top_rank=bool(held.coloured & OF_RANK[RANK[top]]),
        can_follow=bool(held.coloured & fits),
    )


def _of_colour(
    reading: Reading, held: _Held, colour: Colour, following: Guess, is_current: bool
) -> OfColour:
    cards, length = OF_COLOUR[colour], held.length[colour]
    matters = is_current or length > 0
    return OfColour(
        has_one=length > 0,
        has_several=length > 1,
        length=min(length, 8) / 3,
        turners=held.count(cards & _TURNERS),
        twos=held.count(cards & _TWOS),
        linked=held.count(cards & held.linked) / 2,
        unseen=matters * (reading.share(cards) - 0.25) * 10,
        next_lacks=matters * following.lacks_colour[colour],
    )


def _of_seat(
    guess: Guess, held: _Held, colour: Colour, longest: Colour, fits: CardSet, stacks: CardSet
) -> OfSeat:
    is_stuck = guess.lacks(fits)
    return OfSeat(
        is_close=1 / guess.count,
        cards=min(guess.count, 20) / 8,
        one_card=guess.count == 1,
        has_wild=1 - guess.lacks_colour[None],
        can_stack=1 - guess.lacks(stacks),
        lacks_colour=guess.lacks_colour[colour],
        is_stuck=is_stuck,
        is_close_and_stuck=is_stuck / guess.count,
        named_colour=guess.named == colour,
        left_colour=min(guess.left[colour], 2) / 2,
        reply_in_reach=guess.expected(fits & held.reach) / (guess.expected(fits) + 0.01),
        cards_in_reach=guess.expected(held.reach) / guess.count,
        lacks_my_longest=guess.lacks_colour[longest],
    )

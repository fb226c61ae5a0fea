"""How things would stand after a move, as the numbers that `hard`'s network is shown.

Most are scaled to lie near 0 to 1. The weights go by their order, so a new one goes last.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from pear_uno.bots.hard.cardsets import CardSet, CardSets, card_sets
from pear_uno.bots.hard.reading import Guess, Reading
from pear_uno.bots.position import (
    colour_after,
    cost,
    giver,
    is_bluff,
    neighbour,
    players_in,
    rivals,
    skips_next,
)
from pear_uno.fsm.cards import COLOUR, FACE, Card, Colour, Face
from pear_uno.fsm.moves import Draw, Move, Pass, Play
from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View

_NO_CARD = Face(rank=-1)


class OfMove(Struct, gc=False):
    draws: float
    passes: float
    skips: float
    reverses: float
    is_coloured_draw: float
    is_wild_draw: float
    penalty: float
    bluffs: float
    bluffs_under_suspicion: float
    stacking: float
    deck_has_turners: float
    players: float
    leader_is_close: float
    unseen_fitting: float
    unseen_wilds: float
    unseen_draws: float


class OfHand(Struct, gc=False):
    has_wild: float
    wilds: float
    has_wild_draw: float
    wild_draws: float
    has_coloured_draw: float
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


class OfColour(Struct, gc=False):
    has_one: float
    has_several: float
    length: float
    turners: float  # Skips and Reverses.
    draws: float
    linked: float  # Cards whose rank is held in another colour too.
    unseen: float
    next_lacks: float


class OfSeat(Struct, gc=False):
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


class OfBacks(Struct, gc=False):
    """Where cards have two faces. The rival is the next player."""

    is_dark: float = 0
    flips: float = 0
    flips_held: float = 0
    rival_can_flip: float = 0
    rival_is_known: float = 0
    rival_wild_backs: float = 0
    rival_draw_backs: float = 0
    rival_back_colours: float = 0
    flips_wilds_to_rival: float = 0  # Less those that the flip takes from them.
    flips_draws_to_rival: float = 0
    flips_own_wilds_away: float = 0
    until_colour: float = 0
    until_rare_colour: float = 0


class OfMercy(Struct, gc=False):
    """Where a large hand puts a player out, and hands are swapped all the time."""

    swaps: float = 0
    shed_by_swap: float = 0
    shed_by_discard: float = 0
    plays_again: float = 0
    hits_itself: float = 0
    is_roulette: float = 0
    puts_rival_out: float = 0
    rival_near_out: float = 0
    rival_can_swap: float = 0
    rival_holds_swap: float = 0
    rival_gains_by_swap: float = 0
    rival_is_known: float = 0
    near_out: float = 0
    unknown_cards: float = 0
    has_swap: float = 0
    swaps_held: float = 0
    gains_by_swap: float = 0
    ends_on_swap: float = 0
    largest_draw: float = 0
    draws_held: float = 0
    roulettes_held: float = 0
    can_discard: float = 0
    turns_to_finish: float = 0


class Features(NamedTuple):
    move: OfMove
    hand: OfHand
    colours: list[OfColour]  # The current one, and then the others from the longest held.
    seats: list[OfSeat]  # As `neighbours` lists them.
    backs: OfBacks
    mercy: OfMercy

    def numbers(self) -> list[float]:
        numbers: list[float] = []
        for group in (self.move, self.hand, *self.colours, *self.seats, self.backs, self.mercy):
            numbers += astuple(group)
        return numbers


_GROUPS: tuple[tuple[str, type[Struct]], ...] = (
    ("move", OfMove),
    ("hand", OfHand),
    ("colour", OfColour),
    *[("other", OfColour)] * 3,
    *[("seat", OfSeat)] * 3,
    ("partner", OfSeat),
    ("backs", OfBacks),
    ("mercy", OfMercy),
)
NAMES = tuple(f"{prefix}.{name}" for prefix, group in _GROUPS for name in group.__struct_fields__)
_NOBODY, _ONE_SIDED, _NO_LIMIT = OfSeat(), OfBacks(), OfMercy()


class _Held:
    """The hand that a move leaves. After a swap, only some of its `size` cards may be known."""

    def __init__(self, deck: CardSets, known: Sequence[Card], size: int) -> None:
        self.known, self.size = known, size
        cards = self.cards = deck.of(known)
        self.coloured = cards & ~deck.wilds
        self.length = {c: (cards & deck.of_colour[c]).bit_count() for c in deck.colours}
        # Every card in the deck: of a rank that is held; of one that is held in two colours or
        # more; and that the hand could follow without a wild.
        ranks = linked = reach = self.rank_count = self.face_count = 0
        for card in set(known):
            if colour := COLOUR[card]:
                same_rank = deck.same_face[card]
                if ranks & same_rank:
                    linked |= same_rank
                else:
                    ranks |= same_rank
                    self.rank_count += 1
                reach |= deck.of_colour[colour]
                self.face_count += 1
        self.ranks, self.linked, self.reach = ranks, linked, reach | ranks

    def count(self, cards: CardSet) -> int:
        return (self.cards & cards).bit_count()


def neighbours(view: View, move: Move) -> list[SeatNumber | None]:
    """The next seat after the move, the one after that, the previous one, and the partner."""
    if players_in(view) == 2:
        return [neighbour(view), None, None, None]
    way = -1 if isinstance(move, Play) and FACE[move.card].reverses else 1
    following = neighbour(view, way)
    partner = view.partner.seat if view.partner and view.partner.hand else None
    return [following, view.after(following, way), neighbour(view, -way), partner]


class Describer:
    """Describes the moves of one turn: plays that leave cards in the hand, drawing or passing."""

    def __init__(self, view: View, reading: Reading) -> None:
        self._view, self._reading, self._deck = view, reading, reading.deck
        self._players = players_in(view)
        self._fewest = min(view.counts[seat] for seat in rivals(view))
        self._unseen = {
            colour: (reading.share(self._deck.of_colour[colour]) - 0.25) * 10
            for colour in self._deck.colours
        }
        self._held_after: dict[Card | None, _Held] = {}  # A wild's four colours share one.
        self._neighbours: dict[bool, list[SeatNumber | None]] = {}  # By whether play turns round.

    def describe(self, move: Move) -> Features:
        view, deck = self._view, self._deck
        card = move.card if isinstance(move, Play) else None
        face, top, colour = (
            FACE[card] if card else _NO_CARD,
            card or view.top,
            colour_after(view, move),
        )
        held, hands = self._hands_after(move, card)
        fits, length = deck.fitting(top, colour), held.length.__getitem__
        others = sorted(deck.colours, key=length, reverse=True)
        others.remove(colour)
        longest = others[0] if length(others[0]) > length(colour) else colour
        if face.penalty and view.rules.edition.stacks_upwards:
            stacks = deck.stacking_on(top, colour)
        else:
            stacks = deck.wild_draws if face.wild and cost(face) else deck.coloured_draws
        if face.reverses not in self._neighbours:
            self._neighbours[face.reverses] = neighbours(view, move)
        seats = self._neighbours[face.reverses]
        assert seats[0] is not None
        rival = hands[seats[0]]
        return Features(
            self._of_move(move, card, face, fits),
            self._of_hand(held, top, fits),
            [self._of_colour(held, c, rival, c == colour) for c in (colour, *others)],
            [
                _NOBODY
                if seat is None
                else _of_seat(hands[seat], held, colour, longest, fits, stacks)
                for seat in seats
            ],
            self._of_backs(face, colour, held, seats[0], rival, fits) if view.backs else _ONE_SIDED,
            self._of_mercy(move, face, held, rival, fits)
            if view.rules.edition.out_at
            else _NO_LIMIT,
        )

    def _hands_after(self, move: Move, card: Card | None) -> tuple[_Held, dict[SeatNumber, Guess]]:
        view, hands = self._view, self._reading.hands
        if type(move) is Play and view.rules.seven_zero and view.rules.moves_hands(move.card):
            source = giver(view, move)
            assert source is not None
            ours = self._reading.given_away(view.hand_after(move.card))
            if move.target is None:
                moved = {seat: hands.get(view.after(seat, -1), ours) for seat in hands}
            else:
                moved = hands | {source: ours}
            return _Held(self._deck, hands[source].known, hands[source].count), moved
        if card not in self._held_after:
            rest = view.hand_after(card) if card else view.hand
            self._held_after[card] = _Held(self._deck, rest, len(rest))
        return self._held_after[card], hands

    def _of_move(self, move: Move, card: Card | None, face: Face, fits: CardSet) -> OfMove:
        view, deck, share, players = self._view, self._deck, self._reading.share, self._players
        bluffs, owed = card is not None and face.wild and is_bluff(view, card), cost(face)
        suspected = bluffs and any(
            past.seat == neighbour(view) or (past.accused == view.seat and past.guilty)
            for past in self._reading.history.challenged
        )
        return OfMove(
            draws=type(move) is Draw,
            passes=type(move) is Pass,
            skips=skips_next(face, players),
            reverses=face.reverses,
            is_coloured_draw=owed > 0 and not face.wild,
            is_wild_draw=owed > 0 and face.wild,
            penalty=min(view.pending + owed, 24) / 4,
            bluffs=bluffs,
            bluffs_under_suspicion=suspected,
            stacking=view.rules.stacking,
            deck_has_turners=deck.turners > 0,
            players=(players - 4) / 4 if players > 2 else 0,
            leader_is_close=1 / self._fewest,
            unseen_fitting=share(fits) * 3,
            unseen_wilds=share(deck.wilds) * 10,
            unseen_draws=share(deck.coloured_draws) * 10,
        )

    def _of_hand(self, held: _Held, top: Card, fits: CardSet) -> OfHand:
        deck, share, cards = self._deck, self._reading.share, held.size
        wilds, wild_draws = held.count(deck.wilds), held.count(deck.wild_draws)
        coloured = cards - wilds
        numbers = coloured - held.count(deck.turners | deck.coloured_draws)
        return OfHand(
            has_wild=wilds > 0,
            wilds=wilds / 2,
            has_wild_draw=wild_draws > 0,
            wild_draws=wild_draws / 2,
            has_coloured_draw=held.cards & deck.coloured_draws > 0,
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
            ranks=held.rank_count / 6,
            twins=(held.coloured.bit_count() - held.face_count) / 2,
            reach=share(held.reach),
            reach_by_rank=share(held.ranks) * 2,
            has_top_rank=held.coloured & deck.same_face[top] > 0,
            can_follow=held.coloured & fits > 0,
        )

    def _of_colour(self, held: _Held, colour: Colour, rival: Guess, is_current: bool) -> OfColour:
        deck, length = self._deck, held.length[colour]
        cards, matters = held.cards & deck.of_colour[colour], is_current or length > 0
        return OfColour(
            has_one=length > 0,
            has_several=length > 1,
            length=(length if length < 8 else 8) / 3,
            turners=(cards & deck.turners).bit_count(),
            draws=(cards & deck.coloured_draws).bit_count(),
            linked=(cards & held.linked).bit_count() / 2,
            unseen=self._unseen[colour] if matters else 0,
            next_lacks=rival.lacks_colour[colour] if matters else 0,
        )

    def _of_backs(
        self, face: Face, colour: Colour, held: _Held, seat: SeatNumber, rival: Guess, fits: CardSet
    ) -> OfBacks:
        view, deck = self._view, self._deck
        other_side = card_sets(view.rules, "light" if view.side == "dark" else "dark")
        backs = _Held(other_side, view.backs[seat], rival.count)
        wilds, draws = backs.count(other_side.wilds), backs.count(other_side.coloured_draws)
        features = OfBacks(
            is_dark=view.side == "dark",
            flips=face.flips,
            flips_held=held.count(deck.flips),
            rival_can_flip=1 - rival.lacks(fits & deck.flips),
            rival_is_known=len(rival.known) / rival.count,
            rival_wild_backs=wilds / 2,
            rival_draw_backs=draws / 2,
            rival_back_colours=sum(map(bool, backs.length.values())) / 4,
        )
        if face.flips:
            features.flips_wilds_to_rival = wilds - rival.expected(deck.wilds)
            features.flips_draws_to_rival = draws - rival.expected(deck.coloured_draws)
            features.flips_own_wilds_away = held.count(deck.wilds)
        if face.until_colour:
            features.until_colour, features.until_rare_colour = 1, -self._unseen[colour]
        return features

    def _of_mercy(
        self, move: Move, face: Face, held: _Held, rival: Guess, fits: CardSet
    ) -> OfMercy:
        view, deck = self._view, self._deck
        limit = view.rules.edition.out_at
        assert limit
        swaps = isinstance(move, Play) and giver(view, move) is not None
        hits_itself = face.reverses and face.penalty > 0 and self._players == 2
        owed, shed = view.pending + cost(face), len(view.hand) - 1 - held.size
        holds_swap, swaps_held = 1 - rival.lacks(deck.swappers), held.count(deck.swappers)
        lead = (rival.count - held.size) / 8
        discardable = sum(
            length - 1
            for colour, length in held.length.items()
            if held.cards & deck.discarders & deck.of_colour[colour]
        )
        return OfMercy(
            swaps=swaps,
            shed_by_swap=shed / 8 if swaps else 0,
            shed_by_discard=shed / 3 if face.discards_colour else 0,
            plays_again=face.skips_everyone,
            hits_itself=hits_itself,
            is_roulette=face.roulette,
            puts_rival_out=not hits_itself and rival.count + owed >= limit,
            rival_near_out=(rival.count / limit) ** 2 * 2,
            rival_can_swap=1 - rival.lacks(fits & deck.swappers),
            rival_holds_swap=holds_swap,
            rival_gains_by_swap=holds_swap * lead,
            rival_is_known=len(rival.known) / rival.count,
            near_out=((held.size + owed if hits_itself else held.size) / limit) ** 2 * 2,
            unknown_cards=(held.size - len(held.known)) / 8,
            has_swap=swaps_held > 0,
            swaps_held=swaps_held / 2,
            gains_by_swap=-lead if swaps_held else 0,
            ends_on_swap=swaps_held / held.size,
            largest_draw=max((FACE[card].penalty for card in held.known), default=0) / 6,
            draws_held=held.count((deck.coloured_draws | deck.wild_draws) & ~deck.roulettes) / 3,
            roulettes_held=held.count(deck.roulettes) / 2,
            can_discard=discardable / 3,
            turns_to_finish=1 / (held.size - discardable),
        )


def _of_seat(
    guess: Guess, held: _Held, colour: Colour, longest: Colour, fits: CardSet, stacks: CardSet
) -> OfSeat:
    count, lacks_colour = guess.count, guess.lacks_colour
    is_stuck, replies, in_reach, replies_in_reach = guess.against(fits, held.reach)
    return OfSeat(
        is_close=1 / count,
        cards=(count if count < 20 else 20) / 8,
        one_card=count == 1,
        has_wild=1 - lacks_colour[None],
        can_stack=1 - guess.lacks(stacks),
        lacks_colour=lacks_colour[colour],
        is_stuck=is_stuck,
        is_close_and_stuck=is_stuck / count,
        named_colour=guess.named == colour,
        left_colour=min(guess.left[colour], 2) / 2 if colour in guess.left else 0,
        reply_in_reach=replies_in_reach / (replies + 0.01),
        cards_in_reach=in_reach / count,
        lacks_my_longest=lacks_colour[longest],
    )

"""One hand of UNO as plain data, secrets and all. Nothing outside the table sees it."""

from collections.abc import Collection, Sequence, Sized
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from msgspec import Struct

from pear_uno.fsm.cards import Card, Cards, Colour, Side
from pear_uno.fsm.events import DrawReason, Drew, Event, KnockedOut, Reshuffled, TurnedUp
from pear_uno.fsm.rules import Rules, SeatNumber
from pear_uno.fsm.shuffle import Shuffler

# Why the player on turn must name a colour: for the first card, for a wild that their Flip
# uncovered, or to draw until it comes.
Naming: TypeAlias = Literal["opening", "uncovered", "roulette"]


class Outcome(Struct, frozen=True, array_like=True):
    winner: SeatNumber
    points: int  # Banked by each of the `winners`.
    leftovers: tuple[Cards, ...]  # By seat, as they were when the winner went out.
    blocked: bool = False  # Nobody could draw and nobody played, so the fewest points won.
    partner: SeatNumber | None = None  # The winner's.
    worth: tuple[int, ...] = ()  # By seat: the points of its leftovers, or those for being out.
    last_in: bool = False  # Every rival was put out.
    places: tuple[SeatNumber, ...] = ()  # From first to last, under the house rule.

    @property
    def winners(self) -> tuple[SeatNumber, ...]:
        return (self.winner,) if self.partner is None else (self.winner, self.partner)


class Evidence(Struct, frozen=True, array_like=True):
    """The rest of a hand, as it was when a card that can be challenged was played from it."""

    seat: SeatNumber
    cards: Cards
    guilty: bool


@dataclass(slots=True)
class Layout:
    """Where each card lies, by its face in play. Only these methods move cards.

    Cards with two faces have a second layout, `backs`, which mirrors every move.
    """

    hands: list[list[Card]]  # The card held longest is first.
    draw_pile: list[Card]  # The top card is last, in both piles.
    discards: list[Card]
    backs: "Layout | None"

    def draw(self, seat: SeatNumber) -> None:
        self.hands[seat].append(self.draw_pile.pop())
        if self.backs:
            self.backs.draw(seat)

    def discard(self, seat: SeatNumber, place: int, depth: int = 0) -> None:
        """Put the card at `place` in a hand under `depth` of the discards."""
        self.discards.insert(len(self.discards) - depth, self.hands[seat].pop(place))
        if self.backs:
            self.backs.discard(seat, place, depth)

    def refill(self, order: Sequence[int]) -> None:
        """The discards under the top one become the draw pile, in this order."""
        self.draw_pile = [self.discards[place] for place in order]
        del self.discards[:-1]
        if self.backs:
            self.backs.refill(order)

    def pass_hands(self, takers: dict[SeatNumber, SeatNumber]) -> None:
        """`takers` says who gets each giver's cards."""
        given = self.hands.copy()
        for giver, taker in takers.items():
            self.hands[taker] = given[giver]
        if self.backs:
            self.backs.pass_hands(takers)

    def turn_over(self) -> None:
        """Each pile is turned as a whole, so its bottom card comes to the top."""
        backs = self.backs
        assert backs
        self.hands, backs.hands = backs.hands, self.hands
        self.draw_pile, backs.draw_pile = backs.draw_pile[::-1], self.draw_pile[::-1]
        self.discards, backs.discards = backs.discards[::-1], self.discards[::-1]


@dataclass(slots=True)
class Hand(Layout):
    rules: Rules
    shuffler: Shuffler
    dealer: SeatNumber
    colour: Colour | None  # None while `naming`.
    turn: SeatNumber
    direction: Literal[1, -1] = 1
    side: Side = "light"

    # What the player on turn is in the middle of.
    naming: Naming | None = None
    pending: int = 0  # Cards to take or answer.
    evidence: Evidence | None = None  # While the top card can be challenged.
    drawn: Card | None = None  # Just drawn, and fits: it is played or kept.
    multiple: bool = False  # They played a number, and hold another of it.

    shown: dict[SeatNumber, Evidence] = field(default_factory=dict)  # By challenger.
    fresh: dict[SeatNumber, Cards] = field(default_factory=dict)  # Drawn since last playing.
    # Cards that were once in sight, and not played since: by holder, then by who saw them.
    seen: dict[SeatNumber, dict[SeatNumber, list[Card]]] = field(default_factory=dict)
    exposed: SeatNumber | None = None  # Down to one card, and has not called.
    called: set[SeatNumber] = field(default_factory=set)

    finished: tuple[SeatNumber, ...] = ()  # Played their last card, in order.
    out: tuple[SeatNumber, ...] = ()  # Held too many cards, in order.
    empty_draws: int = 0  # Turns in a row with nothing drawn and nothing played.
    actions: int = 0  # Turn actions so far. Calls and catches do not count.
    events: list[Event] = field(default_factory=list)
    scored: Outcome | None = None  # As soon as there is a winner, though the others may play on.
    outcome: Outcome | None = None

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def colours(self) -> tuple[Colour, ...]:
        return self.rules.deck_on(self.side).colours

    @property
    def seats_in(self) -> list[SeatNumber]:
        """Whoever is out, or has finished, holds no cards."""
        return [seat for seat, held in enumerate(self.hands) if held]

    def after(self, seat: SeatNumber) -> SeatNumber:
        following = (seat + self.direction) % len(self.hands)
        return following if self.hands[following] else next_in(self.hands, seat, self.direction)

    def partner_of(self, seat: SeatNumber) -> SeatNumber | None:
        return self.rules.partner_of(seat, len(self.hands))

    def lay(self, seat: SeatNumber, card: Card, depth: int = 0) -> None:
        """Of two cards with the same face, the one held longer goes."""
        self.discard(seat, self.hands[seat].index(card), depth)
        if seat in self.seen:
            for seen in self.seen[seat].values():
                if card in seen:
                    seen.remove(card)

    def take(
        self, seat: SeatNumber, reason: DrawReason, count: int = 0, until: Collection[Card] = ()
    ) -> Cards:
        """Draw until one of `until` comes, and then `count` cards; or as many as there are."""
        held = self.hands[seat]
        before = len(held)
        while until and self._draw_one(seat) and held[-1] not in until:
            pass
        while count and self._draw_one(seat):
            count -= 1
        cards = self.fresh[seat] = tuple(held[before:])
        if cards:
            self.called.discard(seat)
        if cards and reason == "roulette":
            self.events.append(TurnedUp(seat, cards))
            self.show_to_others(seat, cards)
        self.events.append(Drew(seat, len(cards), reason))
        if len(held) == self.rules.edition.out_at:
            self._put_out(seat)
        return cards

    def show_to_others(self, holder: SeatNumber, cards: Sequence[Card]) -> None:
        for seat in range(len(self.hands)):
            if seat != holder:
                self.seen.setdefault(holder, {}).setdefault(seat, []).extend(cards)

    def _draw_one(self, seat: SeatNumber) -> bool:
        if len(self.hands[seat]) == self.rules.edition.out_at:
            return False
        if not self.draw_pile:
            if len(self.discards) == 1:
                return False
            self.refill(self.shuffler.shuffled(range(len(self.discards) - 1)))
            self.events.append(Reshuffled())
        self.draw(seat)
        return True

    def _put_out(self, seat: SeatNumber) -> None:
        """The cards go under the discards, unseen, so that the next reshuffle brings them back."""
        self.events.append(KnockedOut(seat, len(self.hands[seat])))
        self.out += (seat,)
        for card in self.hands[seat].copy():
            self.lay(seat, card, depth=len(self.discards))
        del self.fresh[seat]


def next_in(held: Sequence[Sized | int], seat: SeatNumber, direction: int) -> SeatNumber:
    """The next seat that still holds cards, given each seat's cards or their number."""
    following = (seat + direction) % len(held)
    while not held[following] and following != seat:
        following = (following + direction) % len(held)
    return following

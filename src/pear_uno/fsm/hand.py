"""One hand of UNO as plain data, secrets and all. Nothing outside the table sees it."""

from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from pear_uno.fsm.cards import Card, Colour
from pear_uno.fsm.events import DrawReason, Drew, Event, Reshuffled
from pear_uno.fsm.rules import Rules, SeatNumber
from pear_uno.fsm.shuffle import Shuffler


class Outcome(Struct, frozen=True, array_like=True):
    winner: SeatNumber  # Who went out.
    points: int  # Banked by each of the `winners`.
    leftovers: tuple[tuple[Card, ...], ...]
    blocked: bool = False  # Nobody could draw and nobody played, so the fewest points won.
    partner: SeatNumber | None = None  # The winner's.

    @property
    def winners(self) -> tuple[SeatNumber, ...]:
        return (self.winner,) if self.partner is None else (self.winner, self.partner)


class Evidence(Struct, frozen=True, array_like=True):
    """The rest of a hand, as it was when a +4 was played from it."""

    seat: SeatNumber
    cards: tuple[Card, ...]
    guilty: bool


@dataclass(slots=True)
class Hand:
    rules: Rules
    shuffler: Shuffler
    dealer: SeatNumber
    hands: list[list[Card]]
    draw_pile: list[Card]  # The top card is last, in both piles.
    discards: list[Card]
    colour: Colour | None
    turn: SeatNumber
    direction: Literal[1, -1] = 1
    pending: int = 0  # Cards that the player on turn must take or answer.
    drawn: Card | None = None  # Just drawn, and fits: it is played or kept.
    evidence: Evidence | None = None  # While a +4 can be challenged.
    shown: dict[SeatNumber, Evidence] = field(default_factory=dict)  # By challenger.
    fresh: dict[SeatNumber, tuple[Card, ...]] = field(
        default_factory=dict
    )  # Drawn since last playing.
    # Cards seen in a challenge or before a swap, and not played since: by holder, then by who saw.
    seen: dict[SeatNumber, dict[SeatNumber, list[Card]]] = field(default_factory=dict)
    exposed: SeatNumber | None = None  # Down to one card, and has not called.
    called: set[SeatNumber] = field(default_factory=set)
    empty_draws: int = 0  # Turns in a row with nothing drawn and nothing played.
    actions: int = 0  # Turn actions so far. Calls and catches do not count.
    events: list[Event] = field(default_factory=list)
    outcome: Outcome | None = None

    @property
    def top(self) -> Card:
        return self.discards[-1]

    def after(self, seat: SeatNumber) -> SeatNumber:
        return (seat + self.direction) % len(self.hands)

    def partner_of(self, seat: SeatNumber) -> SeatNumber | None:
        return self.rules.partner_of(seat, len(self.hands))

    def take(self, seat: SeatNumber, count: int, reason: DrawReason) -> None:
        """Draw `count` cards, or what there is."""
        self.receive(seat, [card for _ in range(count) if (card := self.next_card())], reason)

    def next_card(self) -> Card | None:
        if not self.draw_pile and len(self.discards) > 1:
            self.draw_pile = self.shuffler.shuffled(self.discards[:-1])
            del self.discards[:-1]
            self.events.append(Reshuffled())
        return self.draw_pile.pop() if self.draw_pile else None

    def receive(self, seat: SeatNumber, cards: list[Card], reason: DrawReason) -> None:
        self.events.append(Drew(seat, len(cards), reason))
        self.fresh[seat] = tuple(cards)
        if cards:
            self.hands[seat] += cards
            self.called.discard(seat)

"""What an attentive player can tell about the hidden cards from the public events."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

from pear_uno.fsm.cards import COLOUR, COLOURS, DRAW_FOUR, RANK, Card, Colour
from pear_uno.fsm.events import (
    Challenged,
    Drew,
    Event,
    Named,
    Opened,
    Passed,
    Played,
    Rotated,
    Swapped,
)
from pear_uno.fsm.rules import Rules, Seat
from pear_uno.fsm.view import View

Suit: TypeAlias = Colour | None  # None is the wilds.
SUITS: tuple[Suit, ...] = (*COLOURS, None)

RECALL = 600  # Events. More than all but a freak hand has, and it bounds the time of a move.
STILL_HELD_AFTER_WILD = 0.4  # A Wild hints that its player lacked the colour, and proves nothing.


class Clues:
    """What is known of one hand. It travels with the cards when hands are swapped.

    Whoever draws on red has no red, so from then on only the cards that they draw later can be
    red. `newest[suit]` says how many of the most recently drawn cards may be of that suit.
    """

    def __init__(self, cards: int) -> None:
        self.newest: dict[Suit, float] = dict.fromkeys(SUITS, cards)
        self.named: Colour | None = None  # Asked for with a wild, and not played since.

    def gain(self, cards: int) -> None:
        for suit in SUITS:
            self.newest[suit] += cards

    def lose(self, among: float) -> None:
        """One of the `among` newest cards has gone."""
        for suit, room in self.newest.items():
            if room:
                self.newest[suit] = max(0, room - (1 if room >= among else room / among))


class Reading:
    """With no events, this is what the view alone shows."""

    def __init__(self, view: View, events: Sequence[Event]) -> None:
        self._counts = view.counts
        self._odds: dict[Seat, dict[Suit, float]] = {}
        self.clues = [Clues(view.rules.cards if events else count) for count in view.counts]
        self.bluffs = [0] * len(view.counts)  # Proven by a challenge.
        self.cleared = [0] * len(view.counts)  # Challenged, and innocent.
        self.challenges = [0] * len(view.counts)
        self.room_for_bluff: float | None = None  # `newest` of the colour under the last +4.
        discards = self._follow(events[-RECALL:])[-view.discard_pile :]

        unseen = dict(_deck(view.rules))
        for card in (*view.hand, *discards):
            unseen[card] -= 1
        total = sum(unseen.values()) or 1
        self.suit_share = dict.fromkeys(SUITS, 0.0)
        self.rank_share = [0.0] * (DRAW_FOUR + 1)
        for card, count in unseen.items():
            self.suit_share[COLOUR[card]] += count / total
            self.rank_share[RANK[card]] += count / total

    def lacks(self, seat: Seat, suit: Suit) -> float:
        """The chance that a rival holds no card of the suit."""
        if seat not in self._odds:
            odds = self._odds[seat] = dict.fromkeys(SUITS, 1.0)
            newest = self.clues[seat].newest
            for age in range(self._counts[seat]):
                shares = [self.suit_share[s] * min(1, max(0.02, newest[s] - age)) for s in SUITS]
                total = sum(shares) or 1
                for other, share in zip(SUITS, shares, strict=True):
                    odds[other] *= 1 - share / total
        return self._odds[seat][suit]

    def lacks_rank(self, seat: Seat, rank: int) -> float:
        return (1 - self.rank_share[rank]) ** self._counts[seat]

    def _follow(self, events: Sequence[Event]) -> list[Card]:
        """Gather the clues, and return every card that was laid face up."""
        laid: list[Card] = []
        colour: Colour | None = None
        just_drew: Seat | None = None
        for event in events:
            if isinstance(event, Played):
                self._played(event, colour, was_drawn=event.seat == just_drew)
                laid.append(event.card)
                colour, just_drew = event.colour, None
            elif isinstance(event, Drew):
                clues = self.clues[event.seat]
                clues.gain(event.count)
                just_drew = event.seat if event.reason == "turn" else None
                if event.reason == "turn":
                    clues.newest[colour] = clues.newest[None] = 0
                    clues.named = None if clues.named == colour else clues.named
            elif isinstance(event, Passed):
                newest = self.clues[event.seat].newest
                newest[colour] = newest[None] = 1
            elif isinstance(event, Opened):
                laid.append(event.card)
                colour = COLOUR[event.card]
            elif isinstance(event, Named):
                colour = self.clues[event.seat].named = event.colour
            elif isinstance(event, Challenged):
                self.challenges[event.seat] += 1
                (self.bluffs if event.guilty else self.cleared)[event.accused] += 1
            elif isinstance(event, Swapped):
                one, other = event.seat, event.other
                self.clues[one], self.clues[other] = self.clues[other], self.clues[one]
            elif isinstance(event, Rotated):
                self.clues = self.clues[-event.direction :] + self.clues[: -event.direction]
        return laid

    def _played(self, event: Played, before: Colour | None, was_drawn: bool) -> None:
        clues, suit = self.clues[event.seat], COLOUR[event.card]
        clues.lose(1 if was_drawn else clues.newest[suit])
        if suit is None:
            self.room_for_bluff = clues.newest[before]
            clues.newest[before] *= STILL_HELD_AFTER_WILD
            clues.named = event.colour
        elif suit == clues.named:
            clues.named = None


@cache
def _deck(rules: Rules) -> Counter[Card]:
    return Counter(rules.deck)

"""All that differs between rule sets: `pear`, `classic`, and the house rules on top of them.

Only this file asks what is in `house`. The rest of the program asks `Rules` a question by name,
so a new house rule is a name in `House` and a changed answer below.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta, Struct
from msgspec.structs import fields

from pear_uno.errors import Refusal
from pear_uno.fsm.cards import (
    COLOURS,
    DRAW_FOUR,
    DRAW_TWO,
    PENALTY,
    RANK,
    REVERSE,
    SKIP,
    Card,
    Colour,
    fits,
    parse_card,
    points,
)
from pear_uno.fsm.reasons import (
    CardNotInDeck,
    NotAHouseRule,
    WrongCountForTeams,
    WrongDealSize,
    WrongPlayerCount,
)
from pear_uno.text import clean

SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, lt=10)]
RulesName: TypeAlias = Literal["pear", "classic"]
House: TypeAlias = Literal[
    "stacking",
    "mixed-stacking",
    "seven-zero",
    "jump-in",
    "draw-to-match",
    "forced-play",
    "no-challenge",
    "no-call",
    "teams",
]

HOUSE_RULES: tuple[House, ...] = get_args(House)


class Rules(Struct, frozen=True):
    name: RulesName
    cards: Annotated[int, Meta(ge=1, le=54)]  # Dealt to each player.
    house: tuple[House, ...] = ()

    @property
    def classic(self) -> bool:
        return self.name == "classic"

    # Seating and dealing.

    @property
    def deck(self) -> tuple[Card, ...]:
        return _deck(self.classic)

    @property
    def max_players(self) -> int:
        return 10 if self.classic else 4

    @property
    def teams(self) -> bool:
        return "teams" in self.house

    @property
    def player_counts(self) -> range:
        """The numbers of players that a hand can be dealt to."""
        return range(4, self.max_players + 1, 2) if self.teams else range(2, self.max_players + 1)

    def partner_of(self, seat: SeatNumber, players: int) -> SeatNumber | None:
        """Partners sit opposite. Nobody has one at a table that cannot be dealt to yet."""
        if self.teams and players in self.player_counts:
            return (seat + players // 2) % players
        return None

    def side_of(self, seat: SeatNumber, players: int) -> tuple[SeatNumber, ...]:
        """The seats that win and lose together: this one, and then its partner."""
        partner = self.partner_of(seat, players)
        return (seat,) if partner is None else (seat, partner)

    def may_open(self, card: Card) -> bool:
        return RANK[card] < (DRAW_FOUR if self.classic else SKIP)

    def max_cards(self, players: int) -> int:
        """The largest deal that leaves an opening card however the deck falls."""
        return (sum(map(self.may_open, self.deck)) - 1) // players

    def check_players(self, players: int) -> None:
        """Refuse a number of players that cannot be dealt to."""
        if self.teams and players not in self.player_counts:
            raise Refusal(WrongCountForTeams(self.name, self.max_players, players))
        self.check_room_for(players)

    def check_room_for(self, players: int) -> None:
        """As `check_players`, but for a table that is still filling, so pairs may be incomplete."""
        if not 2 <= players <= self.max_players:
            raise Refusal(WrongPlayerCount(self.name, self.max_players, players))
        if not 1 <= self.cards <= self.max_cards(players):
            raise Refusal(WrongDealSize(self.name, players, self.max_cards(players), self.cards))

    def check_cards(self, cards: Iterable[Card]) -> None:
        """Refuse cards that one deck does not hold."""
        for card in Counter(cards) - Counter(self.deck):
            raise Refusal(CardNotInDeck(self.name, card, self.deck.count(card)))

    # What a player may do.

    @property
    def calls(self) -> bool:
        return "no-call" not in self.house

    @property
    def challenges(self) -> bool:
        return self.classic and "no-challenge" not in self.house

    @property
    def jump_in(self) -> bool:
        return "jump-in" in self.house

    @property
    def draw_to_match(self) -> bool:
        return "draw-to-match" in self.house

    @property
    def forced_play(self) -> bool:
        return "forced-play" in self.house

    # What a card does.

    @property
    def stacking(self) -> bool:
        return not self.classic or "stacking" in self.house or self.mixed_stacking

    @property
    def mixed_stacking(self) -> bool:
        return "mixed-stacking" in self.house

    def stacks_on(self, card: Card, top: Card, colour: Colour | None) -> bool:
        """Whether the card answers the +2 or +4 on top."""
        if self.mixed_stacking:
            return RANK[card] in PENALTY and fits(card, top, colour)
        return self.stacking and RANK[card] == RANK[top]

    @property
    def seven_zero(self) -> bool:
        return "seven-zero" in self.house

    def swaps_hands(self, card: Card) -> bool:
        return RANK[card] == 7 and self.seven_zero

    def rotates_hands(self, card: Card) -> bool:
        return RANK[card] == 0 and self.seven_zero

    # Scoring.

    def score(self, winner: SeatNumber, hands: Sequence[Sequence[Card]]) -> int:
        """What the winner banks, and their partner too: the cards that the other sides hold."""
        side = self.side_of(winner, len(hands))
        return sum(points(held) for seat, held in enumerate(hands) if seat not in side)

    def winner_when_blocked(self, hands: Sequence[Sequence[Card]]) -> SeatNumber:
        """The earliest seat of the side that holds the fewest points."""
        return max(range(len(hands)), key=lambda seat: self.score(seat, hands))


def make_rules(name: RulesName, house: Iterable[House] = (), cards: int | None = None) -> Rules:
    usual = 7 if name == "classic" else 5
    chosen = set(house)
    in_order = tuple(rule for rule in HOUSE_RULES if rule in chosen)
    return Rules(name, usual if cards is None else cards, in_order)


def parse_house(text: str) -> tuple[House, ...]:
    words = text.lower().replace("_", "-").replace(",", " ").split()
    for word in words:
        if word not in HOUSE_RULES:
            raise Refusal(NotAHouseRule(clean(word, 20)))
    return tuple(rule for rule in HOUSE_RULES if rule in words)


def parse_deck(text: str) -> tuple[Card, ...]:
    return tuple(map(parse_card, text.replace(",", " ").split()))


@cache
def seat_fields(kind: type[Struct]) -> tuple[str, ...]:
    return tuple(
        field.name for field in fields(kind) if field.type in (SeatNumber, SeatNumber | None)
    )


@cache
def _deck(classic: bool) -> tuple[Card, ...]:
    twice = [*range(1, 10), *([SKIP, REVERSE] if classic else []), DRAW_TWO]
    coloured = [f"{colour}{rank}" for colour in COLOURS for rank in (0, *twice, *twice)]
    return (*coloured, *["W13"] * (4 if classic else 0), *["W14"] * 4)

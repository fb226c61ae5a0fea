"""`pear` and `classic` are two values of one type."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import fields

from pear_uno.errors import Refusal
from pear_uno.fsm.cards import COLOURS, DRAW_FOUR, DRAW_TWO, RANK, REVERSE, SKIP, Card, parse_card
from pear_uno.fsm.reasons import CardNotInDeck, NotAHouseRule, WrongDealSize, WrongPlayerCount
from pear_uno.text import clean

Seat: TypeAlias = Annotated[int, Meta(ge=0, lt=10)]
RulesName: TypeAlias = Literal["pear", "classic"]
House: TypeAlias = Literal[
    "stacking", "seven-zero", "jump-in", "draw-to-match", "forced-play", "no-challenge", "no-call"
]

HOUSE_RULES: dict[House, str] = {
    "stacking": "Answer a +2 with a +2, or a +4 with a +4",
    "seven-zero": "A 7 swaps hands; a 0 passes all hands along",
    "jump-in": "Play the top card's twin out of turn",
    "draw-to-match": "Draw until a card fits",
    "forced-play": "A card that fits must be played",
    "no-challenge": "A +4 cannot be challenged",
    "no-call": "Nobody has to call UNO",
}


class Rules(Struct, frozen=True):
    name: RulesName
    cards: Annotated[int, Meta(ge=1, le=54)]  # Dealt to each player.
    house: tuple[House, ...] = ()

    @property
    def classic(self) -> bool:
        return self.name == "classic"

    @property
    def deck(self) -> tuple[Card, ...]:
        return _deck(self.classic)

    @property
    def max_players(self) -> int:
        return 10 if self.classic else 4

    @property
    def stacking(self) -> bool:
        return not self.classic or "stacking" in self.house

    @property
    def challenges(self) -> bool:
        return self.classic and "no-challenge" not in self.house

    def may_open(self, card: Card) -> bool:
        return RANK[card] < (DRAW_FOUR if self.classic else SKIP)

    def max_cards(self, players: int) -> int:
        """The largest deal that leaves an opening card however the deck falls."""
        return (sum(map(self.may_open, self.deck)) - 1) // players

    def check_players(self, players: int) -> None:
        if not 2 <= players <= self.max_players:
            raise Refusal(WrongPlayerCount(self.name, self.max_players, players))
        if not 1 <= self.cards <= self.max_cards(players):
            raise Refusal(WrongDealSize(self.name, players, self.max_cards(players), self.cards))

    def check_cards(self, cards: Iterable[Card]) -> None:
        """Refuse cards that one deck does not hold."""
        for card in Counter(cards) - Counter(self.deck):
            raise Refusal(CardNotInDeck(self.name, card, self.deck.count(card)))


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
    return tuple(field.name for field in fields(kind) if field.type in (Seat, Seat | None))


@cache
def _deck(classic: bool) -> tuple[Card, ...]:
    twice = [*range(1, 10), *([SKIP, REVERSE] if classic else []), DRAW_TWO]
    coloured = [f"{colour}{rank}" for colour in COLOURS for rank in (0, *twice, *twice)]
    return (*coloured, *["W13"] * (4 if classic else 0), *["W14"] * 4)

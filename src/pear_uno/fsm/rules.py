"""The rules of one table: an edition, the size of the deal, and the house rules on top.

The game asks `Rules` a question by name, so a new house rule is a name in `House` and a changed
answer below.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache, cached_property
from typing import Annotated, Literal, NamedTuple, TypeAlias, get_args

from msgspec import Meta, Struct
from msgspec.structs import fields

from pear_uno.errors import Reason, Refusal
from pear_uno.fsm import reasons
from pear_uno.fsm.cards import FACE, Card, Colour, DeckCard, Side, fitting, parse_card
from pear_uno.fsm.editions import EDITIONS
from pear_uno.fsm.editions import RulesName as RulesName
from pear_uno.fsm.editions.edition import Deck, Edition
from pear_uno.fsm.editions.edition import House as House
from pear_uno.text import clean

SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, lt=10)]
Availability: TypeAlias = Literal["included", "available", "impossible"]

RULES_NAMES: tuple[RulesName, ...] = get_args(RulesName)
HOUSE_RULES: tuple[House, ...] = get_args(House)
_CLASHES: dict[House, House] = {"places": "teams", "teams": "places"}


class Rules(Struct, frozen=True, dict=True):  # The dict is for the cached properties.
    name: RulesName
    cards: Annotated[int, Meta(ge=1, le=54)]  # Dealt to each player.
    house: tuple[House, ...] = ()  # As chosen. `in_force` adds those that come with the game.

    @cached_property
    def edition(self) -> Edition:
        return EDITIONS[self.name]

    # Which house rules there are.

    @cached_property
    def in_force(self) -> tuple[House, ...]:
        return tuple(rule for rule in HOUSE_RULES if rule in self.house or self._includes(rule))

    def availability(self, rule: House) -> Availability:
        """Whether the table may choose the rule, given the game and the others chosen."""
        if self._includes(rule):
            return "included"
        return "impossible" if self.why_impossible(rule) else "available"

    def why_impossible(self, rule: House) -> Reason | None:
        if rule in self.edition.excludes:
            return reasons.HouseRuleNotInGame(rule, self.name)
        if (other := _CLASHES.get(rule)) and other in self.house:
            return reasons.HouseRulesClash(rule, other)
        return None

    def _includes(self, rule: House) -> bool:
        return rule in self.edition.includes or (rule == "stacking" and self.mixed_stacking)

    # Seating and dealing.

    @property
    def deck(self) -> tuple[Card, ...]:
        return self.edition.deck.cards

    def deck_on(self, side: Side) -> Deck:
        return self.edition.sides[0 if side == "light" else -1]

    @property
    def two_sided(self) -> bool:
        return self.edition.dark_side is not None

    @property
    def max_players(self) -> int:
        return self.edition.max_players

    @cached_property
    def teams(self) -> bool:
        return "teams" in self.in_force

    @cached_property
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
        return FACE[card] in self.edition.opens_with

    def max_cards(self, players: int) -> int:
        """The largest deal that leaves an opening card however the deck falls, and nobody out."""
        most = (sum(map(self.may_open, self.deck)) - 1) // players
        return min(most, self.edition.out_at - 1) if self.edition.out_at else most

    def check_players(self, players: int) -> None:
        """Refuse a number of players that cannot be dealt to, or house rules that cannot be."""
        self.check_house()
        if self.teams and players not in self.player_counts:
            raise Refusal(reasons.WrongCountForTeams(self.name, self.max_players, players))
        self.check_room_for(players)

    def check_room_for(self, players: int) -> None:
        """As `check_players`, but for a table that is still filling, so pairs may be incomplete."""
        self.check_house()
        if not 2 <= players <= self.max_players:
            raise Refusal(reasons.WrongPlayerCount(self.name, self.max_players, players))
        if not 1 <= self.cards <= (most := self.max_cards(players)):
            raise Refusal(reasons.WrongDealSize(self.name, players, most, self.cards))

    def check_house(self) -> None:
        for rule in self.house:
            if reason := self.why_impossible(rule):
                raise Refusal(reason)

    def check_cards(self, cards: Iterable[DeckCard]) -> None:
        """Refuse cards that one deck does not hold."""
        sides, chosen = self.edition.sides, [card.split("/") for card in cards]
        for faces in chosen:
            if len(faces) > len(sides):
                raise Refusal(reasons.CardNotInDeck(self.name, "/".join(faces), 0))
        for place, side in enumerate(sides):
            wanted = Counter(faces[place] for faces in chosen if place < len(faces))
            for card in wanted - Counter(side.cards):
                if card not in side.faces and any(card in other.faces for other in sides):
                    raise Refusal(reasons.CardOnOtherSide(card))
                raise Refusal(reasons.CardNotInDeck(self.name, card, side.cards.count(card)))

    # What a player may do.

    @cached_property
    def calls(self) -> bool:
        return "no-call" not in self.in_force

    @cached_property
    def challenges(self) -> bool:
        return "no-challenge" not in self.in_force

    @cached_property
    def jump_in(self) -> bool:
        return "jump-in" in self.in_force

    @cached_property
    def draw_to_match(self) -> bool:
        return "draw-to-match" in self.in_force

    @cached_property
    def forced_play(self) -> bool:
        return "forced-play" in self.in_force

    @cached_property
    def multiples(self) -> bool:
        return "multiples" in self.in_force

    # What a card does.

    @cached_property
    def stacking(self) -> bool:
        return "stacking" in self.in_force

    @property
    def mixed_stacking(self) -> bool:
        return "mixed-stacking" in self.house

    def stacks_on(self, card: Card, top: Card, colour: Colour | None) -> bool:
        """Whether the card answers the penalty on top. Only a known number of cards adds up."""
        face, owed = FACE[card], FACE[top]
        if not (self.stacking and face.penalty) or face.until_colour or owed.until_colour:
            return False
        if self.edition.stacks_upwards:
            return face.penalty >= owed.penalty
        return card in fitting(top, colour) if self.mixed_stacking else face is owed

    @cached_property
    def seven_zero(self) -> bool:
        return "seven-zero" in self.in_force

    def swaps_hands(self, card: Card) -> bool:
        return self.seven_zero and FACE[card].rank == 7

    def rotates_hands(self, card: Card) -> bool:
        return self.seven_zero and FACE[card].rank == 0

    def moves_hands(self, card: Card) -> bool:
        return self.swaps_hands(card) or self.rotates_hands(card)

    # Ending and scoring.

    @cached_property
    def places(self) -> bool:
        return "places" in self.in_force

    def points(self, cards: Iterable[Card]) -> int:
        worth = self.edition.points
        return sum(worth.get(FACE[card], FACE[card].rank) for card in cards)


def make_rules(name: RulesName, house: Iterable[House] = (), cards: int | None = None) -> Rules:
    chosen = set(house)
    in_order = tuple(rule for rule in HOUSE_RULES if rule in chosen)
    return Rules(name, EDITIONS[name].cards if cards is None else cards, in_order)


class Switch(NamedTuple):
    """A change from one set of rules to another."""

    before: Rules
    rules: Rules

    @property
    def gained(self) -> tuple[House, ...]:
        return tuple(rule for rule in self.rules.in_force if rule not in self.before.in_force)

    @property
    def lost(self) -> tuple[House, ...]:
        return tuple(rule for rule in self.before.in_force if rule not in self.rules.in_force)


def switch_game(rules: Rules, name: RulesName) -> Switch:
    """Keeps the size of deal if one was chosen, and each chosen house rule that the game allows."""
    cards = None if rules.cards == rules.edition.cards else rules.cards
    house = [rule for rule in rules.house if rule not in EDITIONS[name].excludes]
    return Switch(rules, make_rules(name, house, cards))


def parse_rules_name(text: str) -> RulesName:
    """`No Mercy`, `no_mercy` and `nomercy` are all `no-mercy`."""
    letters = "".join(filter(str.isalnum, text.lower()))
    for name in RULES_NAMES:
        if letters == name.replace("-", ""):
            return name
    raise Refusal(reasons.NotAGame(clean(text, 20)))


def parse_house(text: str) -> tuple[House, ...]:
    words = text.lower().replace("_", "-").replace(",", " ").split()
    for word in words:
        if word not in (*HOUSE_RULES, "none"):
            raise Refusal(reasons.NotAHouseRule(clean(word, 20)))
    return tuple(rule for rule in HOUSE_RULES if rule in words)


def parse_deck(text: str) -> tuple[DeckCard, ...]:
    cards = text.replace(",", " ").split()
    return tuple("/".join(map(parse_card, card.split("/", 1))) for card in cards)


@cache
def seat_fields(kind: type[Struct]) -> tuple[str, ...]:
    return tuple(
        field.name for field in fields(kind) if field.type in (SeatNumber, SeatNumber | None)
    )

"""What a game of UNO is made of: colours, faces, and the edition that puts them in a deck."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

Colour: TypeAlias = Literal["R", "Y", "G", "B", "P", "T", "O", "V"]
House: TypeAlias = Literal[
    "stacking",
    "mixed-stacking",
    "seven-zero",
    "jump-in",
    "draw-to-match",
    "forced-play",
    "multiples",
    "no-challenge",
    "no-call",
    "places",
    "teams",
]


@dataclass(frozen=True, eq=False, slots=True)
class Face:
    """What a card does, whatever its colour. The rules and the bots both go by these fields."""

    rank: int  # The number in a card's code. No two faces share one.
    wild: bool = False  # It has no colour, and fits on any card.
    penalty: int = 0  # Cards that the next player must take or answer.
    until_colour: bool = False  # The penalty goes on until a card of the named colour comes.
    skips: bool = False
    skips_everyone: bool = False
    reverses: bool = False
    flips: bool = False
    discards_colour: bool = False  # The player's other cards of its colour go with it.
    roulette: bool = False  # The next player names the colour, and draws until it comes.

    @property
    def is_number(self) -> bool:
        return self.rank < 10

    @property
    def names_colour(self) -> bool:
        """Whether its player names a colour with it."""
        return self.wild and not self.roulette

    @property
    def can_bluff(self) -> bool:
        """Where there are challenges, it is honest only from a hand without the current colour."""
        return self.wild and self.penalty > 0

    def card(self, colour: Colour | None) -> str:
        return f"{'W' if self.wild else colour}{self.rank}"


NUMBERS = tuple(Face(rank) for rank in range(10))


class Deck:
    """The cards of a game, or one side of them if they have two."""

    def __init__(
        self, colours: tuple[Colour, ...], in_each_colour: Iterable[Face], wilds: Iterable[Face]
    ) -> None:
        """The order of the faces is part of what a seed deals, so a released one must stay."""
        self.colours = colours
        coloured = tuple(in_each_colour)
        listed: list[tuple[Colour | None, Face]] = [
            *((colour, face) for colour in colours for face in coloured),
            *((None, face) for face in wilds),
        ]
        self.cards = tuple(face.card(colour) for colour, face in listed)
        self.faces = {face.card(colour): face for colour, face in listed}


@dataclass(frozen=True, eq=False)
class Edition:
    deck: Deck
    points: Mapping[Face, int]  # Of each face but the numbers, which are worth their number.
    opens_with: tuple[Face, ...]  # Any other card that is turned up first goes back.
    dark_side: Deck | None = None  # The other faces of the same cards.
    cards: int = 7  # Dealt to each player, unless the table chooses otherwise.
    max_players: int = 10
    usual_target: int = 500  # Of a match.
    includes: tuple[House, ...] = ()  # House rules that are part of the game.
    excludes: tuple[House, ...] = ()  # House rules that make no sense in it.
    stacks_upwards: bool = False  # A penalty is answered by any that is as large or larger.
    out_at: int | None = None  # Whoever holds this many cards is out of the hand.
    out_points: int = 0  # What such a player is worth, in place of their cards.

    def is_out(self, cards: int) -> bool:
        """Whether holding this many cards would put a player out of the hand."""
        return self.out_at is not None and cards >= self.out_at

    def is_nearly_out(self, cards: int) -> bool:
        """Whether a player who holds this many cards should be warned of `out_at`."""
        return self.is_out(cards + 7)

    @cached_property
    def sides(self) -> tuple[Deck, ...]:
        return (self.deck, self.dark_side) if self.dark_side else (self.deck,)

    @cached_property
    def faces(self) -> tuple[Face, ...]:
        """Each once: the numbers, then the coloured cards that do something, then the wilds."""
        faces = {face for side in self.sides for face in side.faces.values()}
        return tuple(sorted(faces, key=lambda face: (face.wild, face.rank)))

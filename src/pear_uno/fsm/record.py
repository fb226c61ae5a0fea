"""A hand is its rules, its seed and its moves: the save, the replay and the audit in one."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from pear_uno.errors import Refusal
from pear_uno.fsm.cards import DeckCard
from pear_uno.fsm.deal import deal
from pear_uno.fsm.hand import Hand
from pear_uno.fsm.illegal import NoSuchSeat
from pear_uno.fsm.moves import Move
from pear_uno.fsm.rules import Rules, SeatNumber

Seed: TypeAlias = Annotated[bytes, Meta(min_length=32, max_length=32)]


class Setup(Struct, frozen=True):
    rules: Rules
    names: tuple[str, ...]
    dealer: SeatNumber
    seed: Seed
    top: tuple[DeckCard, ...] = ()  # A deck chosen with --deck.

    def deal(self) -> Hand:
        self.rules.check_players(len(self.names))
        self.rules.check_cards(self.top)
        if self.dealer >= len(self.names):
            raise Refusal(NoSuchSeat())
        return deal(self.rules, len(self.names), self.dealer, self.seed, self.top)


class Step(Struct, frozen=True, array_like=True):
    seat: SeatNumber
    move: Move
    covered: bool = False  # A bot made it for a person.


class Record(Struct, frozen=True):
    setup: Setup
    steps: tuple[Step, ...]

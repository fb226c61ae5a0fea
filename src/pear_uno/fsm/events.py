"""What happened at the table. Every event is public: none names a card that is face down."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from pear_uno.fsm.cards import Card, Cards, Colour, Side
from pear_uno.fsm.rules import SeatNumber

CardCount: TypeAlias = Annotated[int, Meta(ge=0, le=999)]
DrawReason: TypeAlias = Literal["turn", "penalty", "caught", "challenge", "roulette"]


class _Event(Struct, frozen=True, array_like=True, tag=str.lower, gc=False):
    @property
    def code(self) -> str:
        """Its name in the JSON mode: `KnockedOut` is `knocked_out`."""
        return str(self.__struct_config__.tag)


class Opened(_Event, frozen=True):
    card: Card


class Played(_Event, frozen=True):
    seat: SeatNumber
    card: Card
    colour: Colour | None  # Current once the card is down. None if the next player names it.
    jumped: bool = False


class Named(_Event, frozen=True):
    seat: SeatNumber
    colour: Colour


class Drew(_Event, frozen=True):
    seat: SeatNumber
    count: CardCount
    reason: DrawReason


class Passed(_Event, frozen=True):
    """Kept a drawn card that fits."""

    seat: SeatNumber


class Stopped(_Event, frozen=True):
    """Ended the turn, though they held another of the number."""

    seat: SeatNumber


class Skipped(_Event, frozen=True):
    seat: SeatNumber


class SkippedEveryone(_Event, frozen=True, tag="skipped_everyone"):
    seat: SeatNumber  # Who plays again.


class Reversed(_Event, frozen=True):
    pass


class Swapped(_Event, frozen=True):
    seat: SeatNumber
    other: SeatNumber


class Rotated(_Event, frozen=True):
    """Every hand went to the next seat in `direction` that is still in."""

    direction: Literal[1, -1]


class Challenged(_Event, frozen=True):
    seat: SeatNumber
    accused: SeatNumber
    guilty: bool


class Called(_Event, frozen=True):
    seat: SeatNumber


class Caught(_Event, frozen=True):
    seat: SeatNumber
    by: SeatNumber


class Reshuffled(_Event, frozen=True):
    pass


class Flipped(_Event, frozen=True):
    side: Side
    card: Card  # Now on top.


class Discarded(_Event, frozen=True):
    """These went under the card that was just played."""

    seat: SeatNumber
    cards: Cards


class TurnedUp(_Event, frozen=True, tag="turned_up"):
    """The cards of the `Drew` that follows were drawn for all to see."""

    seat: SeatNumber
    cards: Cards


class KnockedOut(_Event, frozen=True, tag="knocked_out"):
    seat: SeatNumber
    count: CardCount  # The cards that put them out.


class Finished(_Event, frozen=True):
    """Played their last card, and the others play on."""

    seat: SeatNumber
    place: Annotated[int, Meta(ge=1, le=10)]


Event: TypeAlias = (
    Opened
    | Played
    | Named
    | Drew
    | Passed
    | Stopped
    | Skipped
    | SkippedEveryone
    | Reversed
    | Swapped
    | Rotated
    | Challenged
    | Called
    | Caught
    | Reshuffled
    | Flipped
    | Discarded
    | TurnedUp
    | KnockedOut
    | Finished
)

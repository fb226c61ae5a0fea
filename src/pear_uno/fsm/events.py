"""What happened at the table. Every event is public: none names a card that is face down."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from pear_uno.fsm.cards import Card, Colour
from pear_uno.fsm.rules import SeatNumber

CardCount: TypeAlias = Annotated[int, Meta(ge=0, le=108)]
DrawReason: TypeAlias = Literal["turn", "penalty", "caught", "challenge"]


class _Event(Struct, frozen=True, array_like=True, tag=str.lower):
    pass


class Opened(_Event, frozen=True):
    card: Card


class Played(_Event, frozen=True):
    seat: SeatNumber
    card: Card
    colour: Colour  # Current once the card is down.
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


class Skipped(_Event, frozen=True):
    seat: SeatNumber


class Reversed(_Event, frozen=True):
    pass


class Swapped(_Event, frozen=True):
    seat: SeatNumber
    other: SeatNumber


class Rotated(_Event, frozen=True):
    """Every hand went to the next seat in `direction`."""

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


Event: TypeAlias = (
    Opened
    | Played
    | Named
    | Drew
    | Passed
    | Skipped
    | Reversed
    | Swapped
    | Rotated
    | Challenged
    | Called
    | Caught
    | Reshuffled
)

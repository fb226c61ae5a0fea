"""Why a move cannot be made. No reason names a card that the seat cannot see."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from pear_uno.errors import Reason
from pear_uno.fsm.cards import Card, Colour
from pear_uno.fsm.events import CardCount


class NotDealt(Reason): ...


class HandOver(Reason): ...


class NotYourTurn(Reason): ...


class NoSuchSeat(Reason): ...


class NoLongerIn(Reason):
    """The seat is out, or has finished, and the others play on."""


class CardNotHeld(Reason):
    card: Card


class CardDoesNotMatch(Reason):
    card: Card
    top: Card
    colour: Colour


class MustTakePenalty(Reason):
    count: CardCount
    stack_on: Card | None  # The top card, if the rules let another of its kind answer it.
    may_challenge: bool


class MustTakeMixedStack(Reason):
    """`MustTakePenalty` under mixed stacking, where any draw card that fits answers."""

    count: CardCount
    colour: Colour
    may_challenge: bool


class MustTakeOrRaise(Reason):
    count: CardCount
    least: CardCount  # The penalty that a card must have to answer.


class MustDrawUntil(Reason):
    colour: Colour
    may_challenge: bool


class MustPlaySameNumber(Reason):
    top: Card


class MustPlayDrawnCard(Reason):
    card: Card
    may_pass: bool


class MustPlay(Reason): ...


class DrawBeforePassing(Reason): ...


class OpeningColourNeeded(Reason): ...


class ColourNeeded(Reason):
    card: Card
    colours: Annotated[tuple[Colour, ...], Meta(min_length=2, max_length=8)]


class ColourNotNeeded(Reason):
    card: Card


class ColourOnlyWithWild(Reason): ...


class SwapTargetNeeded(Reason):
    card: Card


class NoSwapNow(Reason):
    card: Card


class NothingToChallenge(Reason): ...


class NoChallengesHere(Reason): ...


class NoCallsHere(Reason): ...


class TooManyCardsToCall(Reason): ...


class AlreadyCalled(Reason): ...


class NoCallNeeded(Reason): ...


class CannotCatchYourself(Reason): ...


class CannotCatchPartner(Reason): ...


class NobodyToCatch(Reason): ...


class WrongPlayerCaught(Reason): ...


class TooEarlyToCatch(Reason): ...


class WaitForCatches(Reason):
    """The move is legal, but the UNO window holds it back for now."""


Illegal: TypeAlias = (
    NotDealt
    | HandOver
    | NotYourTurn
    | NoSuchSeat
    | NoLongerIn
    | CardNotHeld
    | CardDoesNotMatch
    | MustTakePenalty
    | MustTakeMixedStack
    | MustTakeOrRaise
    | MustDrawUntil
    | MustPlaySameNumber
    | MustPlayDrawnCard
    | MustPlay
    | DrawBeforePassing
    | OpeningColourNeeded
    | ColourNeeded
    | ColourNotNeeded
    | ColourOnlyWithWild
    | SwapTargetNeeded
    | NoSwapNow
    | NothingToChallenge
    | NoChallengesHere
    | NoCallsHere
    | TooManyCardsToCall
    | AlreadyCalled
    | NoCallNeeded
    | CannotCatchYourself
    | CannotCatchPartner
    | NobodyToCatch
    | WrongPlayerCaught
    | TooEarlyToCatch
    | WaitForCatches
)

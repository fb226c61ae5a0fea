"""Which moves the cards allow a seat, and why not the others.

The chart has the last word: it offers only the kinds of move that its phase accepts.
"""

from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm import illegal
from pear_uno.fsm.cards import COLOUR, COLOURS, Card, fits, in_order
from pear_uno.fsm.hand import Hand
from pear_uno.fsm.illegal import Illegal
from pear_uno.fsm.moves import Catch, Challenge, Draw, Move, NameColour, Pass, Play, Uno
from pear_uno.fsm.rules import SeatNumber

_PLAYS = {
    card: (Play(card),) if colour else tuple(Play(card, named) for named in COLOURS)
    for card, colour in COLOUR.items()
}


def legal_moves(hand: Hand, seat: SeatNumber) -> list[Move]:
    """Each once, without the forms that also call UNO."""
    if hand.outcome:
        return []
    moves: list[Move] = []
    for card in _playable(hand, seat):
        if swaps_hands(hand, seat, card):
            moves += [Play(card, target=other) for other in range(len(hand.hands)) if other != seat]
        else:
            moves += _PLAYS[card]
    if seat == hand.turn:
        moves += _instead_of_playing(hand, can_play=bool(moves))
    if hand.exposed == seat:
        moves.append(Uno())
    elif hand.exposed is not None and hand.exposed != hand.partner_of(seat):
        moves.append(Catch(hand.exposed))
    return moves


def swaps_hands(hand: Hand, seat: SeatNumber, card: Card) -> bool:
    return hand.rules.swaps_hands(card) and len(hand.hands[seat]) > 1


def check(hand: Hand, seat: SeatNumber, move: Move) -> None:
    """Raise a `Refusal` unless the move is in `legal_moves`."""
    if seat >= len(hand.hands):
        raise Refusal(illegal.NoSuchSeat())
    listed = replace(move, uno=False) if isinstance(move, Play) else move
    if listed not in legal_moves(hand, seat):
        raise Refusal(_why_not(hand, seat, move))


def _playable(hand: Hand, seat: SeatNumber) -> tuple[Card, ...]:
    held, top, colour = hand.hands[seat], hand.top, hand.colour
    if seat != hand.turn:
        return (top,) if hand.rules.jump_in and COLOUR[top] and top in held else ()
    if colour is None:
        return ()
    if hand.drawn:
        return (hand.drawn,)
    if hand.pending:
        return in_order({card for card in held if hand.rules.stacks_on(card, top, colour)})
    return in_order({card for card in held if fits(card, top, colour)})


def _instead_of_playing(hand: Hand, can_play: bool) -> list[Move]:
    if hand.colour is None:
        return [NameColour(colour) for colour in COLOURS]
    if hand.pending:
        return [Draw(), Challenge()] if hand.evidence else [Draw()]
    if can_play and hand.rules.forced_play:
        return []
    return [Pass() if hand.drawn else Draw()]


def _why_not(hand: Hand, seat: SeatNumber, move: Move) -> Illegal:
    if hand.outcome:
        return illegal.HandOver()
    if isinstance(move, Uno | Catch) and not hand.rules.calls:
        return illegal.NoCallsHere()
    if isinstance(move, Uno):
        if len(hand.hands[seat]) > 1:
            return illegal.TooManyCardsToCall()
        return illegal.AlreadyCalled() if seat in hand.called else illegal.NoCallNeeded()
    if isinstance(move, Catch):
        if move.target == seat:
            return illegal.CannotCatchYourself()
        if move.target == hand.partner_of(seat):
            return illegal.CannotCatchPartner()
        return illegal.NobodyToCatch() if hand.exposed is None else illegal.WrongPlayerCaught()
    if isinstance(move, Play) and move.card in _playable(hand, seat):
        return _why_not_this_way(hand, seat, move)
    if seat != hand.turn:
        return illegal.NotYourTurn()
    return _why_not_on_turn(hand, seat, move)


def _why_not_this_way(hand: Hand, seat: SeatNumber, play: Play) -> Illegal:
    """The card can be played, but not with this colour or target."""
    if COLOUR[play.card] is None and play.colour is None:
        return illegal.ColourNeeded(play.card)
    if swaps_hands(hand, seat, play.card):
        return illegal.SwapTargetNeeded(play.card)
    if play.target is not None:
        return illegal.NoSwapNow(play.card)
    return illegal.ColourNotNeeded(play.card)


def _why_not_on_turn(hand: Hand, seat: SeatNumber, move: Move) -> Illegal:
    rules = hand.rules
    if hand.colour is None:
        return illegal.OpeningColourNeeded()
    if isinstance(move, NameColour):
        return illegal.ColourOnlyWithWild()
    if isinstance(move, Challenge):
        return illegal.NothingToChallenge() if rules.challenges else illegal.NoChallengesHere()
    if isinstance(move, Play) and move.card not in hand.hands[seat]:
        return illegal.CardNotHeld(move.card)
    if hand.pending and rules.mixed_stacking:
        colour = None if COLOUR[hand.top] else hand.colour
        return illegal.MustTakeMixedStack(hand.pending, colour, may_challenge=bool(hand.evidence))
    if hand.pending:
        stack_on = hand.top if rules.stacking else None
        return illegal.MustTakePenalty(hand.pending, stack_on, may_challenge=bool(hand.evidence))
    if hand.drawn:
        return illegal.MustPlayDrawnCard(hand.drawn, may_pass=not rules.forced_play)
    if isinstance(move, Play):
        return illegal.CardDoesNotMatch(move.card, hand.top, hand.colour)
    return illegal.DrawBeforePassing() if isinstance(move, Pass) else illegal.MustPlay()

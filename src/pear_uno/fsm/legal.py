"""Which moves the cards allow a seat, and why not the others.

The chart has the last word: it offers only the kinds of move that its phase accepts.
"""

from collections.abc import Collection
from functools import cache

from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm import illegal
from pear_uno.fsm.cards import COLOUR, FACE, Card, Colour, fitting, in_order
from pear_uno.fsm.hand import Hand
from pear_uno.fsm.illegal import Illegal
from pear_uno.fsm.moves import Catch, Challenge, Draw, Move, NameColour, Pass, Play, Uno
from pear_uno.fsm.rules import SeatNumber

_DRAW, _PASS, _CHALLENGE = Draw(), Pass(), Challenge()
# The cards that are played in only one way, unless they swap hands.
_PLAIN_PLAYS = {card: Play(card) for card, face in FACE.items() if not face.names_colour}


def legal_moves(hand: Hand, seat: SeatNumber) -> tuple[Move, ...]:
    """Each once, without the forms that also call UNO."""
    return turn_moves(hand, seat) + call_or_catch(hand, seat)


def turn_moves(hand: Hand, seat: SeatNumber) -> tuple[Move, ...]:
    """The moves that take a turn, a jump-in among them. A forgotten call does not change them."""
    if hand.outcome:
        return ()
    moves: list[Move] = []
    seven_zero = hand.rules.seven_zero
    for card in _playable(hand, seat):
        if seven_zero and _swaps_hands(hand, seat, card):
            moves += [Play(card, target=other) for other in hand.seats_in if other != seat]
        elif card in _PLAIN_PLAYS:
            moves.append(_PLAIN_PLAYS[card])
        else:
            moves += _wild_plays(card, hand.colours)
    if seat == hand.turn:
        moves += _instead_of_playing(hand, bool(moves))
    return tuple(moves)


def call_or_catch(hand: Hand, seat: SeatNumber) -> tuple[Move, ...]:
    """Whoever has left the hand only watches."""
    if hand.exposed is None or hand.exposed == hand.partner_of(seat) or not hand.hands[seat]:
        return ()
    return (Uno(),) if hand.exposed == seat else (Catch(hand.exposed),)


def check(hand: Hand, seat: SeatNumber, move: Move) -> None:
    """Raise a `Refusal` unless the move is in `legal_moves`."""
    if seat >= len(hand.hands):
        raise Refusal(illegal.NoSuchSeat())
    listed = replace(move, uno=False) if isinstance(move, Play) else move
    if listed not in legal_moves(hand, seat):
        raise Refusal(_why_not(hand, seat, move))


@cache
def _wild_plays(card: Card, colours: tuple[Colour, ...]) -> tuple[Play, ...]:
    return tuple(Play(card, colour) for colour in colours)


def _swaps_hands(hand: Hand, seat: SeatNumber, card: Card) -> bool:
    return hand.rules.swaps_hands(card) and len(hand.hands[seat]) > 1


def _playable(hand: Hand, seat: SeatNumber) -> Collection[Card]:
    held, top, colour = hand.hands[seat], hand.discards[-1], hand.colour
    if seat != hand.turn:
        return (top,) if hand.rules.jump_in and COLOUR[top] and top in held else ()
    if hand.naming:
        return ()
    if hand.drawn:
        return (hand.drawn,)
    if hand.pending:
        return in_order({card for card in held if hand.rules.stacks_on(card, top, colour)})
    if hand.multiple:
        return in_order({card for card in held if FACE[card] is FACE[top]})
    fits = fitting(top, colour).intersection(held)
    return in_order(fits) if len(fits) > 1 else fits


def _instead_of_playing(hand: Hand, can_play: bool) -> tuple[Move, ...]:
    if hand.naming:
        return tuple(map(NameColour, hand.colours))
    if hand.pending:
        return (_DRAW, _CHALLENGE) if hand.evidence else (_DRAW,)
    if hand.multiple:
        return (_PASS,)
    if can_play and hand.rules.forced_play:
        return ()
    return (_PASS,) if hand.drawn else (_DRAW,)


def _why_not(hand: Hand, seat: SeatNumber, move: Move) -> Illegal:
    if hand.outcome:
        return illegal.HandOver()
    if not hand.hands[seat] and seat != hand.turn:
        return illegal.NoLongerIn()
    if isinstance(move, Uno | Catch):
        return _why_no_call_or_catch(hand, seat, move)
    if isinstance(move, Play) and move.card in _playable(hand, seat):
        return _why_not_this_way(hand, seat, move)
    if seat != hand.turn:
        return illegal.NotYourTurn()
    return _why_not_on_turn(hand, seat, move)


def _why_no_call_or_catch(hand: Hand, seat: SeatNumber, move: Uno | Catch) -> Illegal:
    if not hand.rules.calls:
        return illegal.NoCallsHere()
    if isinstance(move, Uno):
        if len(hand.hands[seat]) > 1:
            return illegal.TooManyCardsToCall()
        return illegal.AlreadyCalled() if seat in hand.called else illegal.NoCallNeeded()
    if move.target == seat:
        return illegal.CannotCatchYourself()
    if move.target == hand.partner_of(seat):
        return illegal.CannotCatchPartner()
    return illegal.NobodyToCatch() if hand.exposed is None else illegal.WrongPlayerCaught()


def _why_not_this_way(hand: Hand, seat: SeatNumber, play: Play) -> Illegal:
    """The card can be played, but not with this colour or target."""
    if FACE[play.card].names_colour and play.colour not in hand.colours:
        return illegal.ColourNeeded(play.card, hand.colours)
    if _swaps_hands(hand, seat, play.card):
        return illegal.SwapTargetNeeded(play.card)
    if play.target is not None:
        return illegal.NoSwapNow(play.card)
    return illegal.ColourNotNeeded(play.card)


def _why_not_on_turn(hand: Hand, seat: SeatNumber, move: Move) -> Illegal:
    rules = hand.rules
    if hand.colour is None:
        if hand.naming == "opening" and not isinstance(move, NameColour):
            return illegal.OpeningColourNeeded()
        return illegal.ColourNeeded(hand.top, hand.colours)
    if isinstance(move, NameColour):
        return illegal.ColourOnlyWithWild()
    if isinstance(move, Challenge):
        return illegal.NothingToChallenge() if rules.challenges else illegal.NoChallengesHere()
    if isinstance(move, Play) and move.card not in hand.hands[seat]:
        return illegal.CardNotHeld(move.card)
    if hand.pending:
        return _what_is_owed(hand, hand.colour)
    if hand.multiple:
        return illegal.MustPlaySameNumber(hand.top)
    if hand.drawn:
        return illegal.MustPlayDrawnCard(hand.drawn, may_pass=not rules.forced_play)
    if isinstance(move, Play):
        return illegal.CardDoesNotMatch(move.card, hand.top, hand.colour)
    return illegal.DrawBeforePassing() if _DRAW in turn_moves(hand, seat) else illegal.MustPlay()


def _what_is_owed(hand: Hand, colour: Colour) -> Illegal:
    rules, face, may_challenge = hand.rules, FACE[hand.top], bool(hand.evidence)
    if face.until_colour:
        return illegal.MustDrawUntil(colour, may_challenge)
    if rules.edition.stacks_upwards:
        return illegal.MustTakeOrRaise(hand.pending, face.penalty)
    if rules.mixed_stacking:
        return illegal.MustTakeMixedStack(hand.pending, colour, may_challenge)
    stack_on = hand.top if rules.stacking else None
    return illegal.MustTakePenalty(hand.pending, stack_on, may_challenge)

"""Which moves a seat may make, and why not the others."""

from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm.cards import (
    COLOUR,
    COLOUR_NAMES,
    COLOURS,
    RANK,
    RANK_NAMES,
    Card,
    card_name,
    fits,
    in_order,
)
from pear_uno.fsm.hand import Hand
from pear_uno.fsm.moves import Catch, Challenge, Draw, Move, NameColour, Pass, Play, Uno
from pear_uno.fsm.rules import Seat

_PLAYS = {
    card: (Play(card),) if colour else tuple(Play(card, named) for named in COLOURS)
    for card, colour in COLOUR.items()
}


def legal_moves(hand: Hand, seat: Seat) -> list[Move]:
    """Each once, without the forms that also call UNO. This list is the law: see `check`."""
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
    if hand.exposed is not None:
        moves.append(Uno() if seat == hand.exposed else Catch(hand.exposed))
    return moves


def swaps_hands(hand: Hand, seat: Seat, card: Card) -> bool:
    return RANK[card] == 7 and "seven-zero" in hand.rules.house and len(hand.hands[seat]) > 1


def check(hand: Hand, seat: Seat, move: Move) -> None:
    """Raise a `Refusal` unless the move is in `legal_moves`."""
    listed = replace(move, uno=False) if isinstance(move, Play) else move
    if listed not in legal_moves(hand, seat):
        raise Refusal(why_not(hand, seat, move))


def _playable(hand: Hand, seat: Seat) -> tuple[Card, ...]:
    held, top, colour = hand.hands[seat], hand.top, hand.colour
    if seat != hand.turn:
        return (top,) if "jump-in" in hand.rules.house and COLOUR[top] and top in held else ()
    if colour is None:
        return ()
    if hand.drawn:
        return (hand.drawn,)
    if hand.pending:
        return in_order({card for card in held if RANK[card] == RANK[top] and hand.rules.stacking})
    return in_order({card for card in held if fits(card, top, colour)})


def _instead_of_playing(hand: Hand, can_play: bool) -> list[Move]:
    if hand.colour is None:
        return [NameColour(colour) for colour in COLOURS]
    if hand.pending:
        return [Draw(), Challenge()] if hand.evidence else [Draw()]
    if can_play and "forced-play" in hand.rules.house:
        return []
    return [Pass() if hand.drawn else Draw()]


def why_not(hand: Hand, seat: Seat, move: Move) -> str:
    """Words for a move that is not legal. They name no card that the seat cannot see."""
    if hand.outcome:
        return "The hand is over"
    if isinstance(move, Uno | Catch) and "no-call" in hand.rules.house:
        return "Nobody calls UNO in this game"
    if isinstance(move, Uno):
        if len(hand.hands[seat]) > 1:
            return "Call UNO when you play down to one card"
        return "You have called already" if seat in hand.called else "You need no call now"
    if isinstance(move, Catch):
        if move.target == seat:
            return "You can't catch yourself"
        return "Nobody has forgotten to call UNO" if hand.exposed is None else "Not that player"
    if isinstance(move, Play) and move.card in _playable(hand, seat):
        return _why_not_so(hand, seat, move)
    if seat != hand.turn:
        return "It isn't your turn"
    return _why_not_on_turn(hand, seat, move)


def _why_not_so(hand: Hand, seat: Seat, play: Play) -> str:
    """The card would do, but not with what came with it."""
    name = card_name(play.card)
    if COLOUR[play.card] is None and play.colour is None:
        return f"Name a colour for {name}: R, Y, G or B"
    if swaps_hands(hand, seat, play.card):
        return f"Name another player to swap hands with on {name}"
    return f"{name} swaps no hands now" if play.target is not None else f"{name} names no colour"


def _why_not_on_turn(hand: Hand, seat: Seat, move: Move) -> str:
    rank = RANK_NAMES[RANK[hand.top]]
    if hand.colour is None:
        return "Name a colour for the opening Wild first"
    if isinstance(move, NameColour):
        return "A colour is named only with a wild"
    if isinstance(move, Challenge):
        return (
            "There is no +4 to challenge"
            if hand.rules.challenges
            else "These rules have no challenge"
        )
    if isinstance(move, Play) and move.card not in hand.hands[seat]:
        return f"You don't hold {card_name(move.card)}"
    if hand.pending:
        ways = [f"answer with a {rank}"] * hand.rules.stacking + ["challenge"] * bool(hand.evidence)
        return " or ".join([f"You must draw {hand.pending}", *ways])
    if hand.drawn:
        or_pass = "" if "forced-play" in hand.rules.house else " or pass"
        return f"You drew {card_name(hand.drawn)}: play it{or_pass}"
    if isinstance(move, Play):
        wanted = COLOUR_NAMES[hand.colour] + (f" or {rank}" if COLOUR[hand.top] else "")
        return f"{card_name(move.card)} doesn't match {wanted}"
    return (
        "Draw before you pass" if isinstance(move, Pass) else "You hold a card that fits: play it"
    )

"""What a seat may do on its turn."""

from pear_uno.fsm.cards import DRAW_FOUR, RANK
from pear_uno.fsm.hand import Evidence, Hand
from pear_uno.fsm.legal import legal_moves
from pear_uno.fsm.moves import Move, Play, is_turn_action
from pear_uno.fsm.shuffle import Shuffler
from pear_uno.fsm.view import View


def call_is_due(view: View) -> bool:
    """This seat is about to play down to one card, or has just done so in silence."""
    if view.exposed is not None and view.exposed == view.seat:
        return True
    can_play = any(isinstance(move, Play) for move in turn_actions(view))
    return view.rules.calls and len(view.hand) == 2 and can_play


def turn_actions(view: View) -> tuple[Move, ...]:
    """Those that the UNO window is holding back too, so that the list gives no lapse away."""
    if view.exposed is None or view.seat is None or view.turn is None:
        return tuple(filter(is_turn_action, view.legal))
    # Ask the rules themselves, about a table that looks the same from this seat.
    hands = [list(view.hand) if seat == view.seat else [] for seat in range(len(view.counts))]
    hand = Hand(view.rules, Shuffler(bytes(32)), 0, hands, [], [view.top], view.colour, view.turn)
    hand.pending = view.pending
    if RANK[view.top] == DRAW_FOUR and view.rules.challenges:
        hand.evidence = Evidence(view.exposed, (), False)
    return tuple(legal_moves(hand, view.seat))

"""Fixed rules that narrow the legal moves to the sensible ones, before a level weighs them."""

from pear_uno.bots.position import cards_shed_by_swap, plays
from pear_uno.fsm.cards import COLOUR, FACE
from pear_uno.fsm.moves import Draw, Move, Pass, Play
from pear_uno.fsm.view import View

DRY = 20  # Cards left in the two piles.
RUINOUS_SWAP = -3  # Taking a hand this much larger is worse than drawing a card.


def last_plays(view: View) -> list[Play]:
    """Those that leave the hand empty."""
    if len(view.hand) == 1:
        return plays(view)
    sweeping = (play for play in plays(view) if FACE[play.card].discards_colour)
    return [play for play in sweeping if not view.hand_after(play.card)]


def without_futile(view: View, plays: list[Play]) -> list[Play]:
    """Once the piles run dry, a draw card is dealt straight back, and could circle for ever."""
    if not _is_dry(view):
        return plays
    return [p for p in plays if COLOUR[p.card] and not FACE[p.card].penalty] or plays


def shortlist(view: View, weighs_swaps: bool = False) -> list[Move]:
    """For a hand that has a play, and none that empties it.

    Unless the caller `weighs_swaps` itself, only the best of them are left.
    """
    best = without_futile(view, plays(view))
    if view.rules.seven_zero and not weighs_swaps:
        best = _with_best_swaps(view, best)
        if cards_shed_by_swap(view, best[0]) <= RUINOUS_SWAP and (waits := _affordable_waits(view)):
            return waits
    # Waiting is otherwise only for saving a wild, so it ends as soon as another card fits.
    if COLOUR[best[0].card]:  # Wilds come last.
        return [*best]
    return [*best, *_affordable_waits(view)]


def _with_best_swaps(view: View, plays: list[Play]) -> list[Play]:
    """A swap that gains cards outweighs all else, and one that loses cards is a last resort."""
    shed = [cards_shed_by_swap(view, play) for play in plays]
    most = max(shed)
    enough = most if most <= 0 else most - 1
    return [play for play, count in zip(plays, shed, strict=True) if count >= enough]


def _affordable_waits(view: View) -> list[Move]:
    if Pass() in view.turn_moves:
        return [Pass()]
    costly = _is_dry(view) or view.pending or view.rules.draw_to_match
    return [Draw()] if Draw() in view.turn_moves and not costly else []


def _is_dry(view: View) -> bool:
    return view.draw_pile + view.discard_pile <= DRY

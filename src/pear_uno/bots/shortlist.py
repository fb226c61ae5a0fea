"""Fixed rules that narrow the legal moves to the sensible ones, before a level weighs them."""

from pear_uno.bots.position import cards_shed_by_swap
from pear_uno.fsm.cards import COLOUR, PENALTY, RANK
from pear_uno.fsm.moves import Draw, Move, Pass, Play
from pear_uno.fsm.view import View

DRY = 20  # Cards left in the two piles.
RUINOUS_SWAP = -3  # Taking a hand this much larger is worse than drawing a card.


def plays(view: View) -> list[Play]:
    return [move for move in view.legal if isinstance(move, Play)]


def without_futile(view: View, plays: list[Play]) -> list[Play]:
    """Once the piles run dry, a +2 or +4 is dealt straight back, and could circle for ever."""
    if not _is_dry(view):
        return plays
    return [p for p in plays if COLOUR[p.card] and RANK[p.card] not in PENALTY] or plays


def with_best_swaps(view: View, plays: list[Play]) -> list[Play]:
    """A swap that gains cards outweighs all else, and one that loses cards is a last resort."""
    shed = [cards_shed_by_swap(view, play) for play in plays]
    most = max(shed)
    enough = most if most <= 0 else most - 1
    return [play for play, count in zip(plays, shed, strict=True) if count >= enough]


def shortlist(view: View) -> list[Move]:
    """For a hand of two cards or more, of which one fits."""
    best = with_best_swaps(view, without_futile(view, plays(view)))
    waits = _affordable_waits(view)
    if waits and cards_shed_by_swap(view, best[0]) <= RUINOUS_SWAP:
        return waits
    # Waiting is otherwise only for saving a wild, so it ends as soon as another card fits.
    only_wilds_fit = all(COLOUR[play.card] is None for play in best)
    return [*best, *waits] if only_wilds_fit else [*best]


def _affordable_waits(view: View) -> list[Move]:
    if Pass() in view.legal:
        return [Pass()]
    costly = _is_dry(view) or view.pending or view.rules.draw_to_match
    return [Draw()] if Draw() in view.legal and not costly else []


def _is_dry(view: View) -> bool:
    return view.draw_pile + view.discard_pile <= DRY

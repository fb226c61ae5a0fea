"""Between two players an action card brings the turn straight back, so a hand can go at once."""

from pear_uno.bots.position import skips_next, without
from pear_uno.bots.shortlist import plays
from pear_uno.fsm.cards import COLOUR, COLOURS, Card, Colour, fits
from pear_uno.fsm.moves import Play
from pear_uno.fsm.view import View

LONGEST_RUN = 7  # The search grows as the factorial of this.


def ways_out(view: View) -> list[Play]:
    """The plays that begin a run to the last card, unless the rival stacks or jumps in."""
    if len(view.hand) == 1:
        return plays(view)
    if len(view.counts) > 2 or len(view.hand) > LONGEST_RUN:
        return []
    if sum(not skips_next(view, card) for card in view.hand) > 1:
        return []
    return [p for p in plays(view) if _runs_out(view, view.hand, p.card, view.colour, p.colour)]


def _runs_out(
    view: View, hand: tuple[Card, ...], card: Card, before: Colour | None, named: Colour | None
) -> bool:
    rest = without(hand, card)
    if not rest:
        return True
    if not skips_next(view, card):
        return False
    if COLOUR[card] is None and view.rules.challenges and before in map(COLOUR.get, rest):
        return False  # A challenge would break the run.
    colour = COLOUR[card] or named
    return any(
        _runs_out(view, rest, following, colour, naming)
        for following in dict.fromkeys(rest)
        if fits(following, card, colour)
        for naming in ((None,) if COLOUR[following] else COLOURS)
    )

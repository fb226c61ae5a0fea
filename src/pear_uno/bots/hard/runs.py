"""Some cards bring the turn straight back, so a whole hand can go at once."""

from pear_uno.bots.position import players_in, plays, skips_next
from pear_uno.bots.shortlist import last_plays
from pear_uno.fsm.cards import COLOUR, FACE, Card, Colour, Face, fitting
from pear_uno.fsm.moves import Play
from pear_uno.fsm.view import View

LONGEST_RUN = 7  # The search grows as the factorial of this.


def ways_out(view: View) -> list[Play]:
    """The plays that begin a run to the last card, unless a rival stacks or jumps in."""
    if last := last_plays(view):
        return last
    if len(view.hand) > LONGEST_RUN:
        return []
    players = players_in(view)
    stoppers = [card for card in view.hand if not _keeps_turn(FACE[card], players)]
    if len(stoppers) > 1 and not _go_together(view, stoppers):
        return []
    return [p for p in plays(view) if _runs_out(view, view.hand, p.card, view.colour, p.colour)]


def _keeps_turn(face: Face, players: int) -> bool:
    if players > 2:
        return face.skips_everyone
    # A Roulette changes the colour, and a penalty that turns play round hits its own player.
    return skips_next(face, players) and not (face.roulette or (face.reverses and face.penalty))


def _go_together(view: View, cards: list[Card]) -> bool:
    """Whether they are all one number, which can be played in one turn."""
    rules, first = view.rules, cards[0]
    if not rules.multiples or rules.moves_hands(first):
        return False
    return all(FACE[card] is FACE[first] and FACE[card].is_number for card in cards)


def _runs_out(
    view: View, hand: tuple[Card, ...], card: Card, before: Colour | None, named: Colour | None
) -> bool:
    rest, face = list(hand), FACE[card]
    rest.remove(card)
    if not rest or _go_together(view, [*hand]):
        return True
    if not _keeps_turn(face, players_in(view)):
        return False
    if face.can_bluff and view.rules.challenges and before in map(COLOUR.get, rest):
        return False  # A challenge would break the run.
    colour = COLOUR[card] or named
    return any(
        _runs_out(view, tuple(rest), following, colour, naming)
        for following in dict.fromkeys(rest)
        if following in fitting(card, colour)
        for naming in (view.colours if FACE[following].names_colour else (None,))
    )

"""`easy` and `normal`, which go by rules of thumb and remember nothing."""

from random import Random

from pear_uno.bots.doubt import USUAL_BLUFFING, WORTH_A_CHALLENGE, chance_of_bluff
from pear_uno.bots.position import (
    Position,
    cards_shed_by_swap,
    colour_after,
    instead_of_playing,
    is_bluff,
    longest_colours,
    seat_after,
    without,
)
from pear_uno.bots.shortlist import RUINOUS_SWAP, plays, shortlist, without_futile
from pear_uno.fsm.cards import COLOUR, DRAW_FOUR, DRAW_TWO, RANK, REVERSE, SKIP, WILD
from pear_uno.fsm.moves import Challenge, Move, NameColour, Play
from pear_uno.fsm.view import View

# What `normal` thinks of playing each kind of card: at any time, and on a player's last card.
WORTH = {SKIP: 0.3, DRAW_TWO: 0.3, WILD: -4, DRAW_FOUR: -5}
WORTH_AS_A_HIT = {SKIP: 4, REVERSE: 4, DRAW_TWO: 8, DRAW_FOUR: 12}


def easy(position: Position, rng: Random) -> Move:
    """Plays any card that fits and names its longest colour. It keeps clear of bluffs."""
    view = position.view
    colour = rng.choice(longest_colours(view))
    if view.colour is None:
        return NameColour(colour)
    fitting = [play for play in without_futile(view, plays(view)) if play.colour in (None, colour)]
    if not fitting:
        return instead_of_playing(view)
    return rng.choice([play for play in fitting if not _is_rash(view, play)] or fitting)


def normal(position: Position, rng: Random) -> Move:
    """Holds its wilds, keeps to its long colours, and hits a player who is nearly out."""
    view = position.view
    if view.colour is None:
        return NameColour(rng.choice(longest_colours(view)))
    if not plays(view):
        doubts = Challenge() in view.legal and rng.random() < _doubt(view)
        return Challenge() if doubts else instead_of_playing(view)
    if len(view.hand) == 1:
        return rng.choice(plays(view))
    if len(moves := shortlist(view)) == 1:
        return moves[0]
    worth = {move: _worth(view, move) for move in moves}
    best = max(worth.values()) - 1e-9
    return rng.choice([move for move in worth if worth[move] >= best])


def _worth(view: View, move: Move) -> float:
    if not isinstance(move, Play):
        return -20
    rank, rest = RANK[move.card], without(view.hand, move.card)
    same_colour = [COLOUR[card] for card in rest].count(colour_after(view, move)) / len(rest)
    danger = 0.5 ** (view.counts[seat_after(view, 1)] - 1)
    worth: float = WORTH.get(rank, 0) + WORTH_AS_A_HIT.get(rank, 0) * danger
    return worth + 2 * same_colour - 2 * _risks_a_challenge(view, move)


def _risks_a_challenge(view: View, play: Play) -> bool:
    return view.rules.challenges and is_bluff(view, play.card)


def _is_rash(view: View, play: Play) -> bool:
    return _risks_a_challenge(view, play) or cards_shed_by_swap(view, play) <= RUINOUS_SWAP


def _doubt(view: View) -> float:
    """How often `normal` challenges. It goes by the size of the hand alone."""
    lacks_colour = 0.75 ** view.counts[seat_after(view, -1)]
    return (chance_of_bluff(lacks_colour, USUAL_BLUFFING) / WORTH_A_CHALLENGE) ** 2 / 2

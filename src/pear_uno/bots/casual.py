"""`easy` and `normal`, which go by rules of thumb and remember nothing."""

from random import Random

from pear_uno.bots.doubt import USUAL_BLUFFING, chance_of_bluff
from pear_uno.bots.features import colour_after
from pear_uno.bots.position import (
    Position,
    instead_of_playing,
    is_bluff,
    longest_colours,
    seat_after,
    without,
)
from pear_uno.bots.shortlist import plays, shortlist, without_futile
from pear_uno.fsm.cards import COLOUR, DRAW_FOUR, DRAW_TWO, RANK, REVERSE, SKIP, WILD
from pear_uno.fsm.moves import Challenge, Move, NameColour, Play
from pear_uno.fsm.view import View

# What `normal` thinks of playing each kind of card: at any time, and on a player's last card.
WORTH = {SKIP: 0.3, DRAW_TWO: 0.3, WILD: -4, DRAW_FOUR: -5}
WORTH_AS_A_HIT = {SKIP: 4, REVERSE: 4, DRAW_TWO: 8, DRAW_FOUR: 12}


def easy(position: Position, rng: Random) -> Move:
    """Plays any card that fits and names its longest colour. It never bluffs or challenges."""
    view = position.view
    colour = rng.choice(longest_colours(view))
    if view.colour is None:
        return NameColour(colour)
    fair = [
        play
        for play in without_futile(view, plays(view))
        if play.colour in (None, colour) and not _risks_a_challenge(view, play)
    ]
    if not fair:
        return next(iter(plays(view)), instead_of_playing(view))
    card = rng.choice([play.card for play in fair if play.target is None] or [fair[0].card])
    return min((play for play in fair if play.card == card), key=lambda play: _taken(view, play))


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


def _taken(view: View, play: Play) -> int:
    return 0 if play.target is None else view.counts[play.target]


def _doubt(view: View) -> float:
    """How often `normal` challenges: half the time when one +4 in four would be a bluff."""
    lacks_colour = 0.75 ** view.counts[seat_after(view, -1)]
    return (chance_of_bluff(lacks_colour, USUAL_BLUFFING) / 0.25) ** 2 / 2

"""`easy` and `normal`, which go by rules of thumb and remember nothing."""

from collections.abc import Sequence
from functools import cache
from random import Random

from pear_uno.bots.position import (
    USUAL_BLUFFING,
    WORTH_A_CHALLENGE,
    cards_shed_by_swap,
    chance_of_bluff,
    colour_after,
    cost,
    instead_of_playing,
    is_bluff,
    longest_colours,
    neighbour,
    plays,
)
from pear_uno.bots.shortlist import RUINOUS_SWAP, last_plays, shortlist, without_futile
from pear_uno.fsm.cards import COLOUR, FACE, Face
from pear_uno.fsm.events import Event
from pear_uno.fsm.moves import Challenge, Move, NameColour, Play
from pear_uno.fsm.view import View


def easy(view: View, events: Sequence[Event], rng: Random) -> Move:
    """Plays any card that fits and names its longest colour. It keeps clear of bluffs."""
    colour = rng.choice(longest_colours(view))
    if view.naming:
        return NameColour(colour)
    fitting = [play for play in without_futile(view, plays(view)) if play.colour in (None, colour)]
    if not fitting:
        return instead_of_playing(view)
    return rng.choice([play for play in fitting if not _is_rash(view, play)] or fitting)


def normal(view: View, events: Sequence[Event], rng: Random) -> Move:
    """Holds its wilds, keeps to its long colours, and hits a player who is nearly out."""
    if view.naming:
        return NameColour(rng.choice(longest_colours(view)))
    if not plays(view):
        doubts = Challenge() in view.turn_moves and rng.random() < _doubt(view)
        return Challenge() if doubts else instead_of_playing(view)
    if last := last_plays(view):
        return rng.choice(last)
    if len(moves := shortlist(view)) == 1:
        return moves[0]
    worth = {move: _worth(view, move) for move in moves}
    best = max(worth.values()) - 1e-9
    return rng.choice([move for move in worth if worth[move] >= best])


def _worth(view: View, move: Move) -> float:
    if not isinstance(move, Play):
        return -20
    face, rest = FACE[move.card], view.hand_after(move.card)
    at_any_time, as_a_hit = _worth_of_face(face)
    danger = 0.5 ** (view.counts[neighbour(view)] - 1)
    same_colour = [COLOUR[card] for card in rest].count(colour_after(view, move)) / len(rest)
    more_shed = len(view.hand) - 1 - len(rest)
    if view.rules.multiples and face.is_number:
        more_shed += [FACE[card] for card in rest].count(face)
    worth: float = at_any_time + as_a_hit * danger + 2 * (same_colour + more_shed)
    return worth - 2 if is_bluff(view, move.card) else worth


@cache
def _worth_of_face(face: Face) -> tuple[float, float]:
    """What `normal` thinks of playing it: at any time, and on a player's last card."""
    if cost(face):
        return -5 if face.wild else 0.3, 4 + 2 * min(cost(face), 4)
    if face.skips or face.skips_everyone:
        return 0.3, 4
    return -4 if face.wild else 0, 4 if face.reverses else 0


def _is_rash(view: View, play: Play) -> bool:
    return is_bluff(view, play.card) or cards_shed_by_swap(view, play) <= RUINOUS_SWAP


def _doubt(view: View) -> float:
    """How often `normal` challenges. It goes by the size of the hand alone."""
    lacks_colour = 0.75 ** view.counts[neighbour(view, -1)]
    return (chance_of_bluff(lacks_colour, USUAL_BLUFFING) / WORTH_A_CHALLENGE) ** 2 / 2

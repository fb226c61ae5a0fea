"""How each level picks its turn action.

`normal` and `hard` share one method: a few rules narrow the legal moves to the sensible ones, and
the one whose features weigh most is made. They differ in their weights, and in memory.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeAlias

from pear_uno.bots.baselines import fitting_cards, instead_of_playing, longest_colour, play
from pear_uno.bots.features import (
    cards_shed_by_swap,
    describe,
    keeps_turn,
    seat_after,
    without,
)
from pear_uno.bots.reading import Reading
from pear_uno.bots.weights import tuned
from pear_uno.fsm.cards import COLOUR, COLOURS, PENALTY, RANK, SKIP, WILD, Card, Colour, fits
from pear_uno.fsm.events import Event
from pear_uno.fsm.moves import Challenge, Draw, Move, NameColour, Pass, Play
from pear_uno.fsm.view import View

Weights: TypeAlias = Mapping[str, float]

RULES_OF_THUMB: Weights = {
    "wild": -4,
    "four": -5,
    "colour_share": 2,
    "two": 0.3,
    "skip": 0.3,
    "four_next_is_close": 12,
    "two_next_is_close": 8,
    "skip_next_is_close": 4,
    "reverse_next_is_close": 4,
    "bluff": -2,
    "wait": -20,
}

HUNCH = 0.25  # How often `easy` challenges.
USUAL_BLUFFING = 0.04  # How readily a stranger is thought to play a +4 that is not honest.
WORTH_A_CHALLENGE = 0.25  # Being wrong costs two cards; being right moves four and wins a turn.
DRY = 20  # Cards left in the two piles.
LONGEST_RUN = 7  # The search for a way out grows as the factorial of this.


def easy(view: View, events: Sequence[Event], rng: Random) -> Move:
    """Spends action cards at once, wastes wilds, bluffs unawares, and watches nobody."""
    if Challenge() in view.legal and rng.random() < HUNCH:
        return Challenge()
    if view.colour is None:
        return NameColour(longest_colour(view, rng))
    cards = _not_futile(view, fitting_cards(view))
    if not cards:
        return instead_of_playing(view)
    card = rng.choice([card for card in cards if SKIP <= RANK[card] < WILD] or cards)
    return play(view, card, longest_colour(view, rng), rng)


def normal(view: View, events: Sequence[Event], rng: Random) -> Move:
    """Plays by rules of thumb, and remembers nothing."""
    return _choose(view, (), RULES_OF_THUMB, rng)


def hard(view: View, events: Sequence[Event], rng: Random) -> Move:
    """Counts cards, reads hands, plays out a winning run, and weighs the rest as tuned."""
    return way_out(view) or _choose(view, events, tuned(view.rules.classic, len(view.counts)), rng)


def _choose(view: View, events: Sequence[Event], weights: Weights, rng: Random) -> Move:
    moves = sensible_moves(view, events, rng)
    if len(moves) == 1:
        return moves[0]
    reading = Reading(view, events)
    scores = [
        sum(weights.get(name, 0) * value for name, value in describe(view, reading, move).items())
        for move in moves
    ]
    best = max(scores) - 1e-9
    return rng.choice([move for move, score in zip(moves, scores, strict=True) if score >= best])


def sensible_moves(view: View, events: Sequence[Event], rng: Random) -> list[Move]:
    if view.colour is None:
        return [NameColour(longest_colour(view, rng))]
    cards = _not_futile(view, fitting_cards(view))
    plays = [move for move in view.legal if isinstance(move, Play) and move.card in cards]
    if not plays:
        doubts = Challenge() in view.legal and _doubts(view, Reading(view, events), rng)
        return [Challenge() if doubts else instead_of_playing(view)]
    if len(view.hand) == 1:
        return [rng.choice(plays)]
    plays = _naming_own_colours(view, plays)

    # A swap outweighs all else. One that costs cards is worse than drawing one.
    shed = [cards_shed_by_swap(view, play) for play in plays]
    most = max(shed)
    enough = most if most <= 0 else most - 1
    moves: list[Move] = [play for play, count in zip(plays, shed, strict=True) if count >= enough]
    waits = [move for move in view.legal if isinstance(move, Draw | Pass)]
    if not waits or not _can_afford_to_wait(view, waits[0]):
        return moves
    if most < -2:
        return [*waits]
    # Waiting is only ever for saving a wild, so it ends as soon as another card fits.
    only_wilds_fit = all(COLOUR[play.card] is None for play in plays)
    if only_wilds_fit and any(map(COLOUR.get, view.hand)) and view.counts[seat_after(view, 1)] > 1:
        return [*moves, *waits]
    return moves


def _not_futile(view: View, cards: list[Card]) -> list[Card]:
    """Once the piles run dry, a +2 or +4 is dealt straight back, and could circle for ever."""
    if view.draw_pile + view.discard_pile > DRY:
        return cards
    return [card for card in cards if RANK[card] not in PENALTY and COLOUR[card]] or cards


def _naming_own_colours(view: View, plays: list[Play]) -> list[Play]:
    """Only stopping a rival who is nearly out justifies naming a colour that one does not hold."""
    held = {COLOUR[card] for card in view.hand}
    rivals = (count for seat, count in enumerate(view.counts) if seat != view.seat)
    if held == {None} or min(rivals) <= 2:
        return plays
    return [play for play in plays if play.colour is None or play.colour in held]


def _can_afford_to_wait(view: View, wait: Move) -> bool:
    if isinstance(wait, Pass):
        return True
    cards_left = view.draw_pile + view.discard_pile > DRY
    return cards_left and not view.pending and not view.rules.draw_to_match


def _doubts(view: View, reading: Reading, rng: Random) -> bool:
    """Bayes' rule on whether the +4 was a bluff, blurred so that no bluff is ever safe."""
    accused = seat_after(view, -1)
    room = view.counts[accused]
    if reading.room_for_bluff is not None:
        room = min(room, round(reading.room_for_bluff))
    innocent = 0.75**room
    bluffing = USUAL_BLUFFING * 8 ** reading.bluffs[accused] / 2 ** reading.cleared[accused]
    guilty = (1 - innocent) * min(1, bluffing)
    chance: float = guilty / (guilty + innocent)
    return rng.random() < (chance / WORTH_A_CHALLENGE) ** 2 / 2


def way_out(view: View) -> Play | None:
    """The first card of a run that empties the hand, unless the only rival stacks or jumps in."""
    if len(view.counts) > 2 or not 1 < len(view.hand) <= LONGEST_RUN:
        return None
    if sum(not keeps_turn(view, card) for card in view.hand) > 1:
        return None
    for move in view.legal:
        if isinstance(move, Play) and _runs_out(
            view, view.hand, move.card, view.colour, move.colour
        ):
            return move
    return None


def _runs_out(
    view: View, hand: tuple[Card, ...], card: Card, before: Colour | None, named: Colour | None
) -> bool:
    rest = without(hand, card)
    if not rest:
        return True
    if not keeps_turn(view, card):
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

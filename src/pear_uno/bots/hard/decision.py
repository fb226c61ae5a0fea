"""One turn of `hard`: fixed rules decide where they can, and otherwise its network does."""

from collections.abc import Sequence
from functools import cached_property

from pear_uno.bots.hard.features import Describer, Features
from pear_uno.bots.hard.network import Network, is_trained, network, network_name
from pear_uno.bots.hard.reading import Reading
from pear_uno.bots.hard.runs import ways_out
from pear_uno.bots.position import (
    USUAL_BLUFFING,
    WORTH_A_CHALLENGE,
    chance_of_bluff,
    instead_of_playing,
    longest_colours,
    neighbour,
    players_in,
    plays,
    rivals,
)
from pear_uno.bots.shortlist import shortlist
from pear_uno.fsm.cards import COLOUR, Colour
from pear_uno.fsm.events import Event
from pear_uno.fsm.moves import Challenge, Move, NameColour, Play
from pear_uno.fsm.view import View

NEARLY_OUT = 3  # Cards.


def _worth_weighing(view: View, in_training: bool) -> list[Move]:
    edition = view.rules.edition
    # Only a network that was trained in a game with swaps has learned what they are worth.
    weighs_swaps = "seven-zero" in edition.includes and (
        in_training or is_trained(network_name(view.rules, players_in(view)))
    )
    moves = shortlist(view, weighs_swaps)
    if len(moves) == 1 or view.pending or edition.dark_side or edition.out_at:
        return moves
    # Where a wild can be kept safely, the network almost never plays one before a rival is nearly
    # out. Weighing its four colours would take a fifth of the time.
    if min(view.counts[seat] for seat in rivals(view)) > NEARLY_OUT:
        return [move for move in moves if type(move) is Play and COLOUR[move.card]] or moves
    return moves


class Decision:
    """The thinking is kept in steps, so that advice can say which one decided."""

    def __init__(self, view: View, events: Sequence[Event], in_training: bool = False) -> None:
        self.view, self._events = view, events
        self.ways_out: list[Play] = []
        self.shortlist: list[Move] = []  # What is left to weigh, if there is no way out.
        if plays(view):
            self.ways_out = ways_out(view)
            if not self.ways_out:
                self.shortlist = _worth_weighing(view, in_training)

    def move(self, luck: float) -> Move:
        """`luck`, from 0 to 1, only settles whether to challenge."""
        view = self.view
        if len(self.shortlist) > 1:
            return max(self.shortlist, key=self.preferences.__getitem__)
        if self.shortlist or self.ways_out:
            return (self.shortlist or self.ways_out)[0]
        if view.naming:
            return NameColour(self.best_colours()[0])
        if (
            view.pending
            and Challenge() in view.turn_moves
            and luck < self._readiness_to_challenge()
        ):
            return Challenge()
        return instead_of_playing(view)

    def best_colours(self) -> list[Colour]:
        """To name: the one that will come soonest if it must be drawn, or else the longest held."""
        if self.view.naming != "roulette":
            return longest_colours(self.view)
        reading = Reading(self.view, self._events)
        shares = {c: reading.share(reading.deck.of_colour[c]) for c in self.view.colours}
        return [colour for colour in shares if shares[colour] == max(shares.values())]

    def features(self) -> dict[Move, Features]:
        describer = Describer(self.view, Reading(self.view, self._events))
        return {move: describer.describe(move) for move in self.shortlist}

    @property
    def network(self) -> Network:
        return network(network_name(self.view.rules, players_in(self.view)))

    @cached_property
    def preferences(self) -> dict[Move, float]:
        preference = self.network.preference
        return {move: preference(facts.numbers()) for move, facts in self.features().items()}

    def _readiness_to_challenge(self) -> float:
        """A steep curve and not a step, so that no bluff is ever quite safe."""
        view, reading = self.view, Reading(self.view, self._events)
        accused, history = neighbour(view, -1), reading.history
        bluffing = USUAL_BLUFFING * (3 if len(view.hand) == 1 else 1)  # A last card tempts people.
        for past in history.challenged:
            if past.accused == accused:
                bluffing *= 8 if past.guilty else 0.5
        lacks_colour = reading.hands[accused].lacks_colour[history.colour_before]
        return (chance_of_bluff(lacks_colour, bluffing) / WORTH_A_CHALLENGE) ** 4 / 2

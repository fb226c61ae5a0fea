"""Hands laid out card by card, and played through the real chart in the words of the JSON mode."""

from pear_uno.fsm.game import Game
from pear_uno.fsm.legal import legal_moves
from pear_uno.fsm.moves import Play, format_move, parse_move
from pear_uno.fsm.record import Setup, Step
from pear_uno.fsm.rules import HOUSE_RULES, make_rules, parse_house
from pear_uno.fsm.view import view_of
from tests.problems import says

NAMES = ("ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal", "ivy", "jon")


def mixes(name, rng, count):
    """Rules with a number of players that they seat: none of the house rules, each alone, and
    then random mixes, which have each pair of rules in about one of four.
    """
    plain = make_rules(name)
    offered = [rule for rule in HOUSE_RULES if plain.availability(rule) == "available"]
    chosen = [[], *([rule] for rule in offered)]
    chosen += [[rule for rule in offered if rng.random() < 0.5] for _ in range(count - len(chosen))]
    for house in chosen:
        if {"places", "teams"} <= set(house):
            house.remove(rng.choice(["places", "teams"]))
        rules = make_rules(name, house)
        yield rules, rng.choice(rules.player_counts)


def random_step(hand, rng):
    seats = range(len(hand.hands))
    steps = [Step(seat, move) for seat in seats for move in legal_moves(hand, seat)]
    plays = [step for step in steps if isinstance(step.move, Play)]
    return rng.choice(plays if plays and rng.random() < 0.9 else steps)


class Laid:
    """Hands of one size, the opening card, then the draw pile. Ann starts."""

    def __init__(self, *hands, top, pile="", rules="classic", house=""):
        self.names = NAMES[: len(hands)]
        rules = make_rules(rules, parse_house(house), len(hands[0].split()))
        deck = tuple(" ".join([*hands, top, pile]).split())
        self.game = Game()
        self.game.start()
        self.game.deal(Setup(rules, self.names, len(hands) - 1, bytes(32), deck))
        self.hand = self.game.hand

    def do(self, *lines):
        for line in lines:
            name, move = line.split(": ")
            self.game.skip_waits()
            self.game.move(Step(self.names.index(name), parse_move(move, self.names)))
        return self

    def legal(self, name):
        return [format_move(m, self.names) for m in legal_moves(self.hand, self.names.index(name))]

    def cards(self, name):
        return sorted(self.hand.hands[self.names.index(name)])

    def empty_the_pile(self, into, leave=0):
        for layout in filter(None, [self.hand, self.hand.backs]):
            while len(layout.draw_pile) > leave:
                layout.hands[self.names.index(into)].append(layout.draw_pile.pop(0))

    def fill(self, name, to):
        """From the bottom of the draw pile."""
        missing = to - len(self.cards(name))
        self.empty_the_pile(name, leave=len(self.hand.draw_pile) - missing)
        return self

    def view(self, name):
        return view_of(self.hand, name and self.names.index(name))

    @property
    def turn(self):
        return self.names[self.hand.turn]

    @property
    def counts(self):
        return [len(held) for held in self.hand.hands]

    @property
    def phase(self):
        return self.game.phase


def refused(game, line, words):
    before = repr(game.hand), game.phase
    with says(words):
        game.do(line)
    assert (repr(game.hand), game.phase) == before

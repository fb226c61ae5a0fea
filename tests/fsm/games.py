"""Hands laid out card by card, and played through the real chart in the words of the JSON mode."""

from itertools import combinations

from pear_uno.fsm.game import Game
from pear_uno.fsm.legal import legal_moves
from pear_uno.fsm.moves import format_move, parse_move
from pear_uno.fsm.record import Setup, Step
from pear_uno.fsm.rules import HOUSE_RULES, make_rules, parse_house
from tests.problems import says

NAMES = ("ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal", "ivy", "jon")
MIXES = [mix for size in range(len(HOUSE_RULES) + 1) for mix in combinations(HOUSE_RULES, size)]


def every_mix(name, rng):
    """Rules for each mix of house rules, with a number of players that they seat."""
    for house in MIXES:
        rules = make_rules(name, house)
        yield rules, rng.choice(rules.player_counts)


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
        pile = self.hand.draw_pile
        while len(pile) > leave:
            self.hand.hands[self.names.index(into)].append(pile.pop(0))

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

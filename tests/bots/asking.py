"""Asks a bot the same question with many seeds."""

from collections import Counter
from random import Random

from pear_uno.bots.sim.play import ENTRANTS
from pear_uno.fsm.moves import format_move
from pear_uno.fsm.view import view_of


def position(laid):
    return view_of(laid.hand, laid.hand.turn), laid.hand.events


def choices(bot, laid, times=40):
    """The share of each turn action, in the words of the JSON mode."""
    asked = position(laid)
    moves = (ENTRANTS[bot].take_turn(*asked, Random(seed)) for seed in range(times))
    made = Counter(format_move(move, laid.names) for move in moves)
    return Counter({move: count / times for move, count in made.items()})


def reactions(bot, laid, name, times=200):
    """(seconds, move) for each time that the bot reacted."""
    view = view_of(laid.hand, laid.names.index(name))
    seen = filter(None, (ENTRANTS[bot].react(view, Random(seed)) for seed in range(times)))
    return [(delay, format_move(move, laid.names)) for delay, move in seen]

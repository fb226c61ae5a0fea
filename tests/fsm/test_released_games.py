"""`pear` and `classic` deal and play as in 0.2.0, or the saves made with it would not replay."""

import hashlib
from itertools import count

import msgspec
import pytest

from pear_uno.fsm.deal import deal
from pear_uno.fsm.effects import apply
from pear_uno.fsm.legal import legal_moves
from pear_uno.fsm.moves import Play
from pear_uno.fsm.rules import make_rules
from pear_uno.fsm.shuffle import pick, seed_from

HOUSE = (
    *("stacking", "mixed-stacking", "seven-zero", "jump-in", "draw-to-match"),
    *("forced-play", "no-challenge", "no-call", "teams"),
)
# What `digest` gives when it is run on release 0.2.0.
RELEASED = {"pear": "871caa9b64c456fe", "classic": "d54e352479aa91b3"}


def digest(name):
    """Of every card, legal move, event and result in hands with all sorts of house rules."""
    told = hashlib.sha256()
    for number in range(60):
        seed = seed_from(number)
        rules = make_rules(name, [rule for rule in HOUSE if pick(seed, rule, 3) == 0])
        players = rules.player_counts[pick(seed, "players", len(rules.player_counts))]
        if number % 10 == 0:  # The piles run dry.
            rules = make_rules(name, rules.house, rules.max_cards(players))
        hand = deal(rules, players, number % players, seed)
        for step in count():
            if hand.outcome or step == 300:
                break
            legal = [(seat, move) for seat in range(players) for move in legal_moves(hand, seat)]
            told.update(msgspec.json.encode([hand.hands, hand.draw_pile, hand.pending, legal]))
            plays = [each for each in legal if isinstance(each[1], Play)]
            choices = plays if plays and pick(seed, f"play {step}", 8) else legal
            seat, move = choices[pick(seed, f"move {step}", len(choices))]
            if isinstance(move, Play) and step % 2:
                move = msgspec.structs.replace(move, uno=True)
            apply(hand, seat, move)
        end = hand.outcome
        result = end and [end.winners, end.points, end.leftovers, end.blocked]
        told.update(msgspec.json.encode([hand.events, result]))
    return told.hexdigest()[:16]


@pytest.mark.parametrize("name", RELEASED)
def test_the_same_seeds_and_moves_give_the_same_hands(name):
    assert digest(name) == RELEASED[name]

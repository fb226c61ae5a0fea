"""From a seed to the first turn."""

from collections.abc import Sequence

from pear_uno.fsm.cards import COLOUR, DRAW_TWO, RANK, REVERSE, SKIP, Card
from pear_uno.fsm.events import Opened, Reversed, Skipped
from pear_uno.fsm.hand import Hand
from pear_uno.fsm.rules import Rules, SeatNumber
from pear_uno.fsm.shuffle import Shuffler


def deal(
    rules: Rules, players: int, dealer: SeatNumber, seed: bytes, top: Sequence[Card] = ()
) -> Hand:
    """`top` lies on the shuffled deck, top first."""
    shuffler = Shuffler(seed)
    beneath = list(rules.deck)
    for card in top:
        beneath.remove(card)
    pile = [*shuffler.shuffled(beneath), *reversed(top)]

    first = (dealer + 1) % players
    blocks = [[pile.pop() for _ in range(rules.cards)] for _ in range(players)]
    hands = [blocks[(seat - first) % players] for seat in range(players)]
    while not rules.may_open(opening := pile.pop()):
        pile.insert(0, opening)

    hand = Hand(rules, shuffler, dealer, hands, pile, [opening], COLOUR[opening], first)
    hand.events.append(Opened(opening))
    _obey_opening_card(hand)
    return hand


def _obey_opening_card(hand: Hand) -> None:
    rank, first = RANK[hand.top], hand.turn
    if rank == REVERSE:
        hand.direction, hand.turn = -1, hand.dealer
        hand.events.append(Reversed())
    elif rank == SKIP:
        hand.turn = hand.after(first)
        hand.events.append(Skipped(first))
    elif rank == DRAW_TWO:
        hand.turn = hand.after(first)
        hand.take(first, 2, "penalty")

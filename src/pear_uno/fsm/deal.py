"""From a seed to the first turn."""

from collections.abc import Sequence

from pear_uno.fsm.cards import COLOUR, FACE, Card, DeckCard
from pear_uno.fsm.events import Opened, Reversed, Skipped
from pear_uno.fsm.hand import Hand, Layout
from pear_uno.fsm.rules import Rules, SeatNumber
from pear_uno.fsm.shuffle import Shuffler


def deal(
    rules: Rules, players: int, dealer: SeatNumber, seed: bytes, top: Sequence[DeckCard] = ()
) -> Hand:
    """`top` lies on the shuffled deck, top first.

    The two sides of a deck are shuffled apart, which pairs the faces anew for each hand. With the
    pairs of a printed deck, a program could read every hand from its backs.
    """
    shuffler, first = Shuffler(seed), (dealer + 1) % players
    light, dark = [card.partition("/")[0] for card in top], [card.partition("/")[2] for card in top]
    pile = _shuffled(shuffler, rules.deck, light)
    opening = dealt = players * rules.cards
    while not rules.may_open(pile[opening]):
        opening += 1

    def lay_out(cards: list[Card]) -> tuple[list[list[Card]], list[Card], list[Card]]:
        starts = [(seat - first) % players * rules.cards for seat in range(players)]
        hands = [cards[start : start + rules.cards] for start in starts]
        # Cards that may not open go back under the pile.
        return hands, (cards[opening + 1 :] + cards[dealt:opening])[::-1], [cards[opening]]

    backs = None
    if dark_side := rules.edition.dark_side:
        backs = Layout(*lay_out(_shuffled(shuffler, dark_side.cards, dark)), backs=None)
    hand = Hand(*lay_out(pile), backs, rules, shuffler, dealer, COLOUR[pile[opening]], first)
    hand.events.append(Opened(hand.top))
    _obey_opening_card(hand)
    return hand


def _shuffled(shuffler: Shuffler, deck: Sequence[Card], top: Sequence[str]) -> list[Card]:
    """Top first. An empty code in `top` stands for any card."""
    rest = list(deck)
    for card in filter(None, top):
        rest.remove(card)
    rest = shuffler.shuffled(rest)
    return [card or rest.pop() for card in top] + rest[::-1]


def _obey_opening_card(hand: Hand) -> None:
    face, first = FACE[hand.top], hand.turn
    if face.wild:
        hand.naming = "opening"
    elif face.reverses:
        hand.direction, hand.turn = -1, hand.dealer
        hand.events.append(Reversed())
    elif face.skips:
        hand.turn = hand.after(first)
        hand.events.append(Skipped(first))
    elif face.penalty:
        hand.turn = hand.after(first)
        hand.take(first, "penalty", face.penalty)

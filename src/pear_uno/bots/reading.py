"""What an attentive player can tell about the hidden cards.

Whoever draws on a red 5 holds no red, no 5 and no wild. So each hidden card has a set of cards
that it could be, and every draw narrows the sets of the cards that were already in that hand. A
player who draws by choice misleads this reading until they play a card that it had ruled out.
"""

from collections import Counter
from collections.abc import Sequence

from pear_uno.bots.cardsets import (
    ANY,
    COPIES_OF,
    OF_COLOUR,
    CardSet,
    card_set,
    fitting,
    stacking_on,
    whole_deck,
)
from pear_uno.fsm.cards import COLOUR, PENALTY, RANK, Card, Colour
from pear_uno.fsm.events import (
    Challenged,
    Drew,
    Event,
    Named,
    Opened,
    Passed,
    Played,
    Rotated,
    Swapped,
)
from pear_uno.fsm.rules import Rules, SeatNumber
from pear_uno.fsm.view import View

RECALL = 600  # Events. More than all but a freak hand has, and it bounds the time of a move.


class Clues:
    """What everybody knows of one hand. It travels with the cards when hands are swapped."""

    def __init__(self, cards: int) -> None:
        self.could_be = [ANY] * cards  # For each card, oldest first.
        self.named: Colour | None = None  # Asked for with a wild, and not played since.
        self.left: Counter[Colour | None] = Counter()  # Changed away from, and not played since.

    def rule_out(self, cards: CardSet) -> None:
        self.could_be = [could_be & ~cards for could_be in self.could_be]

    def remove(self, card: Card) -> None:
        for place, could_be in enumerate(self.could_be):
            if could_be & COPIES_OF[card]:
                del self.could_be[place]
                return
        self.could_be = [ANY] * (len(self.could_be) - 1)


class PublicEvents:
    """The public events, followed from first to last."""

    def __init__(self, rules: Rules, players: int, events: Sequence[Event]) -> None:
        self.clues = [Clues(rules.cards) for _ in range(players)]
        self.laid: list[Card] = []
        self.challenged: list[Challenged] = []
        self.colour_before: Colour | None = None  # The top card was played on this colour.
        self._rules = rules
        self._colour: Colour | None = None
        self._fitting = self._stacking = 0  # What fits, and what answers the penalty if one is due.
        self._just_drew: SeatNumber | None = None
        for event in events[-RECALL:]:
            self._follow(event)

    def _follow(self, event: Event) -> None:
        match event:
            case Played():
                self._played(event)
            case Drew():
                self._drew(event)
            case Passed(seat):
                self.clues[seat].could_be[-1:] = [self._fitting]
            case Opened(card):
                self._lay(card, COLOUR[card])
            case Named(seat, colour):
                self._colour = self.clues[seat].named = colour
                self._fitting |= OF_COLOUR[colour]
            case Challenged():
                self.challenged.append(event)
                self._stacking = 0
            case Swapped(one, other):
                self.clues[one], self.clues[other] = self.clues[other], self.clues[one]
            case Rotated(direction):
                self.clues = self.clues[-direction:] + self.clues[:-direction]

    def _lay(self, card: Card, colour: Colour | None) -> None:
        self.laid.append(card)
        self.colour_before, self._colour = self._colour, colour
        self._fitting = fitting(card, colour)

    def _played(self, event: Played) -> None:
        clues, card, colour = self.clues[event.seat], event.card, event.colour
        if event.seat == self._just_drew and not event.jumped:
            del clues.could_be[-1:]
        else:
            clues.remove(card)
            if COLOUR[card] != self._colour and not self._stacking:
                clues.left[self._colour] += 1
        if COLOUR[card] is None:
            clues.named = colour
        else:
            clues.left[colour] = 0
            clues.named = None if clues.named == colour else clues.named
        self._lay(card, colour)
        self._stacking = stacking_on(self._rules, card, colour) if RANK[card] in PENALTY else 0
        self._just_drew = None

    def _drew(self, event: Drew) -> None:
        clues = self.clues[event.seat]
        if event.reason == "penalty":
            clues.rule_out(self._stacking)
            self._stacking = 0
        clues.could_be += [ANY] * event.count
        self._just_drew = event.seat if event.reason == "turn" else None
        if event.reason == "turn":
            clues.rule_out(self._fitting)
            clues.named = None if clues.named == self._colour else clues.named


class Guess:
    """The odds on another hand: the cards that are known, and the rest taken as independent."""

    def __init__(self, clues: Clues, count: int, known: Sequence[Card], unseen: CardSet) -> None:
        self.count, self.named, self.left = count, clues.named, clues.left
        self._known = card_set(known)
        hidden = Clues(0)
        hidden.could_be = ([ANY] * count + clues.could_be)[-count:]  # Recall may have run out.
        for card in known:
            hidden.remove(card)
        alike = Counter(could_be & unseen or unseen or ANY for could_be in hidden.could_be)
        self._hidden = [(could_be, could_be.bit_count(), n) for could_be, n in alike.items()]
        self.lacks_colour = {colour: self.lacks(cards) for colour, cards in OF_COLOUR.items()}

    def lacks(self, cards: CardSet) -> float:
        """The chance that the hand holds none of these."""
        chance = 0.0 if self._known & cards else 1.0
        for could_be, size, alike in self._hidden:
            chance *= (1 - (could_be & cards).bit_count() / size) ** alike
        return chance

    def expected(self, cards: CardSet) -> float:
        """How many of these the hand holds, on average."""
        count: float = (self._known & cards).bit_count()
        for could_be, size, alike in self._hidden:
            count += alike * (could_be & cards).bit_count() / size
        return count


class Reading:
    """The history, and what one seat has seen besides."""

    def __init__(self, view: View, events: Sequence[Event]) -> None:
        history = self.history = PublicEvents(view.rules, len(view.counts), events)
        known = {seen.seat: seen.cards for seen in view.seen}
        if view.partner:
            known[view.partner.seat] = view.partner.hand
        located = [*view.hand, *history.laid[-view.discard_pile :]]
        located += [card for cards in known.values() for card in cards]
        self.unseen = whole_deck(view.rules) & ~card_set(located)
        self.hands = {
            seat: Guess(history.clues[seat], count, known.get(seat, ()), self.unseen)
            for seat, count in enumerate(view.counts)
            if seat != view.seat
        }

    def share(self, cards: CardSet) -> float:
        """How much of the unseen cards these make up."""
        return (self.unseen & cards).bit_count() / (self.unseen.bit_count() or 1)

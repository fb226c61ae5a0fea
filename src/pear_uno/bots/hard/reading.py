"""What an attentive player can tell about the hidden cards.

Whoever draws on a red 5 holds no red, no 5 and no wild. So each hidden card has a set of cards
that it could be, and every draw narrows the sets of the cards that were already in that hand. A
player who draws by choice misleads this reading until they play a card that it had ruled out.
"""

from collections.abc import Sequence
from typing import assert_never

from pear_uno.bots.hard.cardsets import CardSet, CardSets, card_sets
from pear_uno.fsm import events
from pear_uno.fsm.cards import COLOUR, FACE, Card, Colour
from pear_uno.fsm.events import Event
from pear_uno.fsm.hand import next_in
from pear_uno.fsm.rules import Rules, SeatNumber
from pear_uno.fsm.view import View

ANY: CardSet = -1  # Every bit, whichever the deck.


class Clues:
    """What everybody knows of one hand. It travels with the cards when hands are swapped."""

    def __init__(self, cards: int) -> None:
        self.could_be = [ANY] * cards  # For each card, oldest first.
        self.named: Colour | None = None  # Asked for with a wild, and not played since.
        self.left: dict[Colour | None, int] = {}  # Times changed away from, since it was played.

    def rule_out(self, cards: CardSet) -> None:
        others = ~cards
        self.could_be = [could_be & others for could_be in self.could_be]


def _remove(could_be: list[CardSet], copies: CardSet) -> None:
    """Take out the oldest card that could be this one. If none could, the clues were false."""
    for place, cards in enumerate(could_be):
        if cards & copies:
            del could_be[place]
            return
    could_be[:] = [ANY] * (len(could_be) - 1)


class History:
    """The public events of one hand, followed from first to last."""

    def __init__(self, rules: Rules, players: int, told: Sequence[Event]) -> None:
        self.told, self.rules = told, rules
        self.deck = card_sets(rules, "light")
        self.clues = [Clues(rules.cards) for _ in range(players)]
        self.laid: CardSet = 0  # The discards that were seen from this side.
        self.challenged: list[events.Challenged] = []
        self.colour_before: Colour | None = None  # The top card was played on this colour.
        self._laid_on_other_side: CardSet = 0
        self._top: Card = ""
        self._colour: Colour | None = None
        self._stacking: CardSet = 0  # What answers the penalty, while one is due.
        self._just_drew: SeatNumber | None = None
        self._followed = 0

    def catch_up(self) -> None:
        for event in self.told[self._followed :]:
            self._follow(event)
        self._followed = len(self.told)

    def _follow(self, event: Event) -> None:
        match event:
            case events.Played():
                self._played(event)
            case events.Drew():
                self._drew(event)
            case events.Passed(seat):
                self.clues[seat].could_be[-1:] = [self.deck.fitting(self._top, self._colour)]
            case events.Opened(card):
                self._lay(card, COLOUR[card])
            case events.Named(seat, colour):
                self._colour = self.clues[seat].named = colour
            case events.Challenged():
                self.challenged.append(event)
                self._stacking = 0
            case events.Swapped(one, other):
                self.clues[one], self.clues[other] = self.clues[other], self.clues[one]
            case events.Rotated(direction):
                held, clues = [each.could_be for each in self.clues], self.clues.copy()
                for seat in range(len(clues)):
                    if held[seat]:
                        self.clues[next_in(held, seat, direction)] = clues[seat]
            case events.Reshuffled():
                self.laid, self._laid_on_other_side = self.deck.of([self._top]), 0
            case events.Flipped():
                self._flipped(event)
            case events.Discarded(seat, cards):
                del self.clues[seat].could_be[-len(cards) :]
                self.laid = self.deck.of(cards, self.laid)
            case events.KnockedOut(seat):
                self.clues[seat] = Clues(0)
            case events.TurnedUp():
                pass  # The view's `seen` has the cards.
            case events.Skipped() | events.SkippedEveryone() | events.Reversed() | events.Stopped():
                pass  # The view says whose turn it is.
            case events.Called() | events.Caught() | events.Finished():
                pass
            case _:
                assert_never(event)

    def _lay(self, card: Card, colour: Colour | None) -> None:
        self.laid = self.deck.of((card,), self.laid)
        self.colour_before, self._top, self._colour = self._colour, card, colour

    def _played(self, event: events.Played) -> None:
        clues, card, colour = self.clues[event.seat], event.card, event.colour
        face = FACE[card]
        if event.seat == self._just_drew and not event.jumped:
            del clues.could_be[-1:]
        else:
            _remove(clues.could_be, self.deck.copies_of[card])
            if COLOUR[card] != self._colour and not self._stacking:
                clues.left[self._colour] = clues.left.get(self._colour, 0) + 1
        if face.wild:
            clues.named = colour
        else:
            clues.left[colour] = 0
            clues.named = None if clues.named == colour else clues.named
        if face.discards_colour:
            clues.rule_out(self.deck.of_colour[colour])
        self._lay(card, colour)
        self._stacking = self.deck.stacking_on(card, colour) if face.penalty else 0
        self._just_drew = None

    def _drew(self, event: events.Drew) -> None:
        clues, drawn = self.clues[event.seat], [ANY] * event.count
        if event.reason == "penalty":
            if self._stacking:
                clues.rule_out(self._stacking)
                self._stacking = 0
            if drawn and FACE[self._top].until_colour:
                wanted = self.deck.of_colour[self._colour]
                drawn = [~wanted] * (event.count - 1) + [wanted]
        clues.could_be += drawn
        self._just_drew = event.seat if event.reason == "turn" else None
        if event.reason == "turn":
            clues.rule_out(self.deck.fitting(self._top, self._colour))
            clues.named = None if clues.named == self._colour else clues.named

    def _flipped(self, event: events.Flipped) -> None:
        """A face says nothing of its back, so the clues start again."""
        self.deck = card_sets(self.rules, event.side)
        self.clues = [Clues(len(clues.could_be)) for clues in self.clues]
        self.laid, self._laid_on_other_side = self._laid_on_other_side, self.laid
        self._top, self._colour = event.card, COLOUR[event.card]
        if not self.laid & self.deck.copies_of[event.card]:
            self.laid = self.deck.of([event.card], self.laid)


_latest: History | None = None


def history_of(view: View, told: Sequence[Event]) -> History:
    """A hand's list of events only grows, so the last history goes on where it stopped."""
    global _latest
    history = _latest
    if not (history and history.told is told and history.rules == view.rules):
        history = _latest = History(view.rules, len(view.counts), told)
    history.catch_up()
    return history


class Guess:
    """The odds on another hand: the cards that are known, and the rest taken as independent."""

    def __init__(
        self, deck: CardSets, clues: Clues, count: int, known: Sequence[Card], unseen: CardSet
    ) -> None:
        self.count, self.known, self.named, self.left = count, known, clues.named, clues.left
        self._known = deck.of(known)
        hidden = ([ANY] * count + clues.could_be)[-count:]
        for card in known:
            _remove(hidden, deck.copies_of[card])
        alike: dict[CardSet, int] = {}
        for could_be in hidden:
            cards = could_be & unseen or unseen or deck.all
            alike[cards] = alike.get(cards, 0) + 1
        self._hidden = [(cards, cards.bit_count(), number) for cards, number in alike.items()]
        self.lacks_colour = {colour: self.lacks(cards) for colour, cards in deck.of_colour.items()}

    def lacks(self, cards: CardSet) -> float:
        """The chance that the hand holds none of these."""
        if self._known & cards:
            return 0.0
        chance = 1.0
        for could_be, size, alike in self._hidden:
            chance *= (1 - (could_be & cards).bit_count() / size) ** alike
        return chance

    def expected(self, cards: CardSet) -> float:
        """How many of these the hand holds, on average."""
        count: float = (self._known & cards).bit_count()
        for could_be, size, alike in self._hidden:
            count += alike * (could_be & cards).bit_count() / size
        return count

    def against(self, fits: CardSet, reach: CardSet) -> tuple[float, float, float, float]:
        """`lacks(fits)`, then `expected` of `fits`, of `reach` and of both, in one pass."""
        known = self._known
        stuck = 0.0 if known & fits else 1.0
        fitting = in_reach = both = 0.0
        if known:
            fitting, in_reach = (known & fits).bit_count(), (known & reach).bit_count()
            both = (known & fits & reach).bit_count()
        for could_be, size, alike in self._hidden:
            could_fit = could_be & fits
            share = could_fit.bit_count() / size
            stuck *= (1 - share) ** alike
            fitting += alike * share
            in_reach += alike * (could_be & reach).bit_count() / size
            both += alike * (could_fit & reach).bit_count() / size
        return stuck, fitting, in_reach, both


class Reading:
    """The history, and what one seat has seen besides."""

    def __init__(self, view: View, told: Sequence[Event]) -> None:
        history = self.history = history_of(view, told)
        deck = self.deck = history.deck
        known = {seen.seat: seen.cards for seen in view.seen}
        if view.partner:
            known[view.partner.seat] = view.partner.hand
        located = deck.of(view.hand, history.laid)
        for cards in known.values():
            located = deck.of(cards, located)
        self.unseen = deck.all & ~located
        self._unseen_count = self.unseen.bit_count() or 1
        self.hands = {
            seat: Guess(deck, history.clues[seat], count, known.get(seat, ()), self.unseen)
            for seat, count in enumerate(view.counts)
            if count and seat != view.seat
        }

    def share(self, cards: CardSet) -> float:
        """How much of the unseen cards these make up."""
        return (self.unseen & cards).bit_count() / self._unseen_count

    def given_away(self, cards: Sequence[Card]) -> Guess:
        """Our own cards, as the hand of whoever gets them in a swap."""
        return Guess(self.deck, Clues(0), len(cards), cards, self.unseen)

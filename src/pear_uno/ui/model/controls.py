"""The hand at this keyboard: whose it is, which card is chosen, and the moves made with it.

The hand looks the same whether or not somebody forgot to call, so that it reminds nobody. Cards
that the UNO window is holding back are still marked as playable.
"""

import math
from collections.abc import Callable

from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm.cards import Card
from pear_uno.fsm.chart import GRACE
from pear_uno.fsm.moves import Catch, Challenge, Draw, Move, Play, Uno, is_turn_action
from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View
from pear_uno.room.reasons import Watching
from pear_uno.table.commands import Act, Command
from pear_uno.table.updates import Scene
from pear_uno.ui.model.turn import turn_actions

PASSING_TIME = 0.4  # Nobody hands a keyboard over faster, so the cards stay hidden this long.


class Controls:
    def __init__(self, send: Callable[[Command], None], scene: Scene, now: float) -> None:
        self._send = send
        self.scene = scene
        self.seat = scene.mine[0] if scene.mine else None  # Who has the keyboard, or had it last.
        self.face_up = len(scene.mine) == 1
        self.cursor = 0
        self.armed = False  # The next play calls UNO.
        self.sent: Move | None = None  # A turn action that has not come back yet.
        self.moves: tuple[Move, ...] = ()
        self.hidden_until = -math.inf
        self.follow(scene, now)

    @property
    def shared(self) -> bool:
        return len(self.scene.mine) > 1

    @property
    def view(self) -> View:
        return next(view for view in self.scene.views if view.seat == self.seat)

    @property
    def cards(self) -> tuple[Card, ...]:
        """What may be shown."""
        return self.view.hand if self.face_up else ()

    @property
    def playable(self) -> set[Card]:
        return {move.card for move in self.moves if isinstance(move, Play)}

    @property
    def my_turn(self) -> bool:
        return self.face_up and self.view.turn == self.seat

    @property
    def lingering(self) -> bool:
        """On a shared keyboard: the turn is over, but its player is still looking."""
        return self.shared and self.face_up and not self.my_turn

    @property
    def awaited(self) -> SeatNumber | None:
        """On a shared keyboard: who is to take it and turn their cards up."""
        turn = self.view.turn
        return turn if not self.face_up and turn in self.scene.mine else None

    @property
    def someone_is_silent(self) -> bool:
        """Another player holds one card and was not heard to call, which anyone can see."""
        view = self.view
        silent = {seat for seat, count in enumerate(view.counts) if count == 1} - {*view.called}
        return view.rules.calls and bool(silent if self.shared else silent - {self.seat})

    def follow(self, scene: Scene, now: float) -> None:
        before, self.scene = self.view, scene
        chosen = before.hand[self.cursor] if self.cursor < len(before.hand) else None
        view = self.view
        if view.actions != before.actions:
            # Whoever draws or challenges must see what came of it before the cards are hidden.
            looking = isinstance(self.sent, Draw | Challenge) or before.turn != self.seat
            if self.shared and self.face_up and view.turn != self.seat and not looking:
                self.hide(now)
            self.sent = None
        if self.armed and len(view.hand) != 2:
            self.armed = False
            if view.exposed == self.seat:  # The key was pressed while the play was being held.
                self.act(Uno())
        if view.hand != before.hand and chosen in view.hand:
            self.cursor = view.hand.index(chosen)
        self._mark()

    def hide(self, now: float) -> None:
        """Whoever is down to one card keeps the keyboard for as long as only they may act."""
        wait = GRACE if len(self.view.hand) == 1 else PASSING_TIME
        self.hidden_until = now + wait * (not self.scene.state.options.fast)
        self.face_up, self.moves = False, ()

    def turn_up(self, now: float) -> None:
        if self.awaited is not None and now >= self.hidden_until:
            self.seat, self.face_up, self.cursor, self.armed = self.awaited, True, 0, False
            self._mark()

    def step(self, by: int, playable: bool = False) -> None:
        cards = self.cards
        places = [(self.cursor + by * step) % len(cards) for step in range(1, len(cards) + 1)]
        wanted = [place for place in places if playable and cards[place] in self.playable]
        self.cursor = (wanted or places or [0])[0]

    def point_at(self, card: Card) -> None:
        if card in self.cards:
            self.cursor = self.cards.index(card)

    def ways_to_play(self, card: Card) -> list[Play]:
        return [move for move in self.moves if isinstance(move, Play) and move.card == card]

    def act(self, move: Move) -> None:
        if self.seat is None:
            raise Refusal(Watching())
        if isinstance(move, Play) and self.armed:
            move = replace(move, uno=True)
        if is_turn_action(move) and self.sent is None:
            self.sent = move
        self._send(Act(self.seat, move, self.scene.stamp))

    def call(self) -> None:
        """With two cards it goes with the next play, or chases one that is already on its way."""
        view = self.view
        chasing = isinstance(self.sent, Play) and view.exposed is None
        if len(self.cards) == 2 and not chasing and view.rules.calls:
            self.armed = True
        elif self.shared and view.exposed is not None and view.exposed in self.scene.mine:
            self._send(Act(view.exposed, Uno(), self.scene.stamp))
        else:
            self.act(Uno())

    def catch(self, target: SeatNumber | None = None) -> None:
        """With nobody to catch it is sent all the same, and costs what a wrong catch costs."""
        view, mine = self.view, self.scene.mine
        if not mine:
            raise Refusal(Watching())
        catchers = sorted(mine, key=lambda seat: seat != view.turn)
        if target is None:
            lapsed = view.exposed is not None and mine != (view.exposed,)
            target = view.exposed if lapsed else (catchers[0] + 1) % len(view.counts)
        assert target is not None
        side = self.scene.state.side_of(target)
        catcher = min(catchers, key=lambda seat: (seat in side, seat == target))
        self._send(Act(catcher, Catch(target), self.scene.stamp))

    def _mark(self) -> None:
        """Bring the cursor to a card that can be played, when there are new ones."""
        cards, before = self.cards, self.playable
        if not self.scene.paused:  # A pause empties the list, but the cards fit as they did.
            self.moves = turn_actions(self.view) if self.face_up else ()
        self.cursor = max(min(self.cursor, len(cards) - 1), 0)
        if self.playable and self.playable != before and cards[self.cursor] not in self.playable:
            self.cursor = min(map(cards.index, self.playable))

"""Every kind of page, held still: real hands are played up to a moment, and shown to one phone."""

from random import Random

from msgspec.structs import replace

from pear_uno.fsm import events
from pear_uno.fsm.game import Game
from pear_uno.fsm.moves import Challenge, Draw, Play
from pear_uno.fsm.record import Setup, Step
from pear_uno.fsm.rules import make_rules, parse_deck
from pear_uno.fsm.shuffle import seed_from
from pear_uno.swarm.network import Network
from pear_uno.swarm.status import fingerprint
from pear_uno.table.log.state import Gathering, Options, Player, RoomState, SheetRow, TableState
from pear_uno.table.plans import RoomPlan
from pear_uno.table.updates import Ended, Reacted, RoomStatus, Said, Scene
from pear_uno.ui import reasons
from pear_uno.ui.model.keyboard import Keyboard
from pear_uno.ui.model.seat import Preferences
from pear_uno.ui.phone.draw.page import document, frame, join_form
from pear_uno.ui.phone.phone import Phone, stamp_of

NAMES = ("Ann", "Ben", "Tía", "Bosc", "José", "Mia", "Kofi", "Yuki", "Omar", "Zoe")
LONGEST = tuple(f"{name} Wolfeschlegelsteinhausen"[:20] for name in NAMES)
ME = 1
WORDS = fingerprint("ab" * 32)


class Still:
    """Ben's phone, at Ann's table."""

    def __init__(self, game="classic", players=4, house=(), cards=None, names=NAMES, target=500):
        keys = [f"{number:064x}" for number in range(players)]
        seated = tuple(
            Player(name, 37 * number % 140, level="normal")
            if number == 3
            else Player(name, 37 * number % 140, key=key)
            for number, (name, key) in enumerate(zip(names, keys, strict=False))
        )
        options = Options(make_rules(game, house, cards), target)
        self.state = TableState(options, seated, RoomState(keys[0], (keys[0],)), hand=3)
        self.game, self.me = None, ME
        self.phone = Phone("00", names[ME])
        plan = RoomPlan("", names[ME], Network("local"))
        self.phone.keyboard = Keyboard(plan, None, Preferences())
        self.tell(RoomStatus("", "connected", 0, leaving="seat_is_freed"))

    def tell(self, *updates):
        for update in updates:
            self.phone.keyboard.take(update)
        return self

    def tap(self, value):
        self.phone.tap(value, stamp_of(self.phone.seat))
        return self

    def lobby(self, **changes):
        return self.tell(Scene(0, "lobby", replace(self.state, **changes), ME, ready=(0, 2)))

    def reopen(self):
        players = list(self.state.players)
        players[2] = replace(players[2], presence="away")
        room = replace(self.state.room, gathering=Gathering())
        state = replace(self.state, players=tuple(players), room=room)
        return self.tell(Scene(0, "lobby", state, ME))

    def play(self, until=lambda view, event: True, deck="", watching=False):
        """Tries deal after deal, until one has such a moment."""
        self.me = None if watching else ME
        for seed in range(200):
            game, chance, scenes = Game(), Random(seed), []
            game.start()
            rules, names = self.state.options.rules, self.state.names
            game.deal(Setup(rules, names, 0, seed_from(seed), parse_deck(deck)))
            while True:
                scenes = [*scenes[-3:], self._scene(game)]
                if until(scenes[-1].view, game.hand.events[-1]):
                    self.game = game
                    return self.tell(*scenes)
                if game.hand.outcome:
                    break
                moves = game.view(game.hand.turn).legal
                move = chance.choice([move for move in moves if move != Draw()] or moves)
                move = replace(move, uno=True) if isinstance(move, Play) else move
                game.move(Step(game.hand.turn, move))
                game.skip_waits()
        raise AssertionError("no such moment")

    def move(self, *steps):
        for step in steps:
            self.game.move(step)
        return self.tell(self._scene(self.game))

    def score(self, winner, match=False):
        self.play(lambda view, _: view.outcome and view.outcome.winner == winner)
        scene = self.phone.seat.scene
        outcome, state = scene.view.outcome, scene.state
        winners = tuple(state.names[seat] for seat in outcome.winners)
        players = tuple(
            replace(one, score=512 if match else one.score + outcome.points)
            if one.name in winners
            else one
            for one in state.players
        )
        sheet = (SheetRow(2, (state.names[2],), 74), SheetRow(3, winners, outcome.points))
        state = replace(state, players=players, sheet=sheet, champions=winners if match else ())
        return self.tell(replace(scene, state=state, ready=(0,)))

    def _scene(self, game):
        told = game.hand.events
        state = replace(self.state, stage="revealed" if game.hand.outcome else "playing")
        return Scene(0, game.phase, state, self.me, game.view(self.me), (*told[-16:],), len(told))

    def having(self, **fields):
        vars(self.phone).update(fields)
        return self


def _turn(view, event):
    return (
        view.turn == ME
        and not view.shown
        and view.actions > 5
        and len(view.legal) > 2
        and len(view.hand) > 5
    )


def _colourful(view, event):
    fitting = {move.card[0] for move in view.legal if isinstance(move, Play)}
    return view.turn == ME and view.actions > 2 and len(view.hand) in (6, 7) and len(fitting) > 2


def _wild(view, event):
    return any(getattr(move, "card", None) == "W13" for move in view.legal)


def _seven(view, event):
    return any(getattr(move, "card", None) == "R7" for move in view.legal) and len(view.hand) > 1


def _flipped(view, event):
    return view.side == "dark" and _colourful(view, event)


STILLS = {
    "turn": lambda: (
        Still().play(_colourful, "R7 R10 R12 Y7 G7 B11 W14").tell(Reacted("Ann", "wow"))
    ),
    "waiting": lambda: (
        Still()
        .play(lambda view, _: view.turn == 3 and view.called and view.called != (ME,))
        .tell(Reacted("Ann", "wow"), Said("Tía", "Nobody play a green, please"))
    ),
    "two-one-card": lambda: Still("pear", 2).play(lambda view, _: len(view.hand) == 1),
    "two-25-cards": lambda: Still(players=2, cards=25).play(),
    "ten": lambda: Still(players=10).play(_turn),
    "ten-longest": lambda: Still(players=10, names=LONGEST).play(
        lambda v, _: len(v.hand) > 12 and not v.shown
    ),
    "challenge": lambda: Still().play(lambda view, _: Challenge() in view.legal),
    "evidence": lambda: Still().play(lambda view, _: view.shown),
    "colours": lambda: Still().play(_wild).tap("play W13"),
    "swap": lambda: Still(players=10, house=["seven-zero"]).play(_seven).tap("play R7"),
    "teams": lambda: Still(house=["teams"]).play(_turn),
    "multiples": lambda: Still(house=["multiples"]).play(lambda v, _: v.multiple and v.turn == ME),
    "places": lambda: Still(house=["places"]).play(lambda view, _: view.finished == (0,)),
    "watching": lambda: Still(players=10).play(lambda view, _: view.actions > 9, watching=True),
    "flip": lambda: Still("flip").play(lambda v, e: v.side == "light" and _turn(v, e)),
    "flip-dark": lambda: Still("flip").play(_flipped),
    "flip-backs": lambda: Still("flip", 10).play(_flipped).tap("open players"),
    "mercy-stack": lambda: Still("no-mercy", 6).play(
        lambda view, _: view.turn == ME and view.pending >= 16 and len(view.hand) > 14
    ),
    "mercy-out": lambda: Still("no-mercy", 6).play(
        lambda view, event: (
            isinstance(event, events.KnockedOut) and len(view.out) == 2 and ME in view.out
        )
    ),
    "lobby": lambda: Still("flip", house=["stacking", "jump-in"]).lobby(hand=0),
    "lobby-ten": lambda: Still(players=10, house=["teams"], names=LONGEST).lobby(),
    "won": lambda: Still().score(ME),
    "lost": lambda: Still(players=10, names=LONGEST).score(2),
    "match": lambda: Still().score(ME, match=True),
    "match-teams": lambda: Still(house=["teams"]).score(0, match=True),
    "menu": lambda: Still().play(_turn).tap("open menu"),
    "chat": lambda: Still().play(_turn).tell(Said("Ann", "Good luck!")).tap("open chat"),
    "rules": lambda: Still("no-mercy").play().tap("open rules"),
    "sheet": lambda: Still().score(0).tap("open scores"),
    "leave": lambda: Still().lobby().tap("open leave"),
    "claim": lambda: Still().having(keyboard=None, check="417"),
    "knocking": lambda: Still().tell(RoomStatus("", "knocking", 0, host="Ann", check_words=WORDS)),
    "reopened": lambda: Still().reopen(),
    "ended": lambda: Still().score(2).tell(Ended("Ann", (), in_hand=False)),
    "left": lambda: Still().lobby().having(farewell=reasons.YouLeft()),
}


def still_page(name):
    if name == "join":
        return document("x", join_form("Ann"))
    return document("x", frame(STILLS[name]().phone, "x"))


NAMES_OF_STILLS = ("join", *STILLS)

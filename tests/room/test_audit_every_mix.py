"""In every game and mix of rules, a guest takes an honest host's views and verifies its hand."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from pear_uno.fsm.game import Game
from pear_uno.fsm.rules import RULES_NAMES, make_rules
from pear_uno.room import wire
from pear_uno.room.deal.audit import Audit
from pear_uno.room.guest.vetting import vetted_scene
from pear_uno.swarm.keys import Identity
from pear_uno.table.log import entries
from pear_uno.table.log.deal_secrets import Secrets, host_commitment
from pear_uno.table.log.fold import fold
from pear_uno.table.log.state import Options, Player, RoomState, TableState
from pear_uno.table.table import scene_of
from tests.fsm.games import NAMES, mixes, random_step

IDENTITIES = [Identity(bytes([number]) * 32) for number in range(10)]
KEYS = [identity.id for identity in IDENTITIES]
GUEST = 1


class AuditedHand:
    """A host's log and chart, and one guest's audit, with no network between them."""

    def __init__(self, rules, count, rng, show=lambda view: view):
        players = tuple(Player(NAMES[seat], key=KEYS[seat]) for seat in range(count))
        self.state = TableState(Options(rules), players, RoomState(KEYS[0], tuple(KEYS[:count])))
        self.game, self.rng, self.show = Game(), rng, show
        self.log(
            entries.DealBegun(rng.randrange(count), host_commitment(ours := rng.randbytes(32)))
        )
        self.audit = Audit(self.state, IDENTITIES[GUEST])
        self.log(entries.Committed({GUEST: self.audit.shuffle_message(self.state).commitment}))
        self.secrets = Secrets(ours, {GUEST: self.audit.shuffle_message(self.state).secret})
        self.log(entries.Dealt())
        self.game.start()
        self.game.deal(self.state.record(self.secrets.seed).setup)

    def log(self, change):
        self.state = fold(self.state, entries.Entry(0, self.state.history.index + 1, change))

    def play(self, most_moves):
        """True if the hand has ended."""
        hand = self.game.hand
        while not hand.outcome and len(self.game.steps) < most_moves:
            self.game.skip_waits()
            scene = scene_of(self.state, self.game, GUEST)
            view = self.show(scene.view)
            sent = wire.SeatView(0, scene.phase, view, scene.events, scene.told, None, False, ())
            sent = msgspec.msgpack.decode(msgspec.msgpack.encode(sent), type=wire.SeatView)
            self.audit.saw(vetted_scene(self.state, sent, KEYS[GUEST]))
            step = random_step(hand, self.rng)
            if step.seat == GUEST:
                self.audit.sent(GUEST, step.move, hand.actions)
            self.game.move(step)
            self.log(entries.Moved(step))
        return bool(hand.outcome)

    def fault(self, winners=None):
        outcome = self.game.hand.outcome
        self.log(entries.Scored(winners or outcome.winners, outcome.points))
        return self.audit.find_fault(self.state, self.secrets)


def short_hand(rules, count, rng, **more):
    while not (hand := AuditedHand(replace(rules, cards=2), count, rng, **more)).play(60):
        pass
    return hand


@pytest.mark.parametrize("name", RULES_NAMES)
def test_an_honest_hand_is_verified(name):
    rng = Random(name)
    for rules, _ in mixes(name, rng, 12):
        hand = short_hand(rules, rng.choice(rules.player_counts[:3]), rng)
        assert hand.fault() is None, rules


def test_a_host_that_lies_about_a_partners_cards_fails():
    def lie(view):
        return replace(view, partner=replace(view.partner, hand=("W14",) * len(view.partner.hand)))

    hand = short_hand(make_rules("pear", ["teams"]), 4, Random(1), show=lie)
    assert hand.fault() == "cards"


def test_a_host_that_scores_only_one_partner_fails():
    hand = short_hand(make_rules("pear", ["teams"]), 4, Random(1))
    assert hand.fault(winners=(hand.game.hand.outcome.winner,)) == "totals"

"""Who may look, and what a call, a catch and a chosen card lead to, for every front end."""

import trio

from pear_uno.fsm.moves import Play
from pear_uno.fsm.rules import make_rules, parse_deck
from pear_uno.table.log.state import Options
from pear_uno.table.offline import new_game
from pear_uno.table.plans import OfflinePlan
from pear_uno.table.updates import Hinted, Refused
from pear_uno.ui.model.keyboard import Keyboard
from pear_uno.ui.model.offers import WhichColour, WhichPlayer
from pear_uno.ui.model.seat import Preferences


async def sit(nursery, *people, deck, bots=0, cards=2, house=(), attended=True, fast=True):
    options = Options(make_rules("classic", house, cards), fast=fast)
    plan = OfflinePlan(people, bots, options, 1, parse_deck(deck))
    keyboard = Keyboard(plan, new_game(plan), Preferences(), attended)
    keyboard.shown = []

    async def show(change):
        keyboard.shown.append(change.update)

    nursery.start_soon(keyboard.run, show)
    await keyboard.settled()
    return keyboard


async def test_nobody_is_shown_cards_until_they_take_the_keyboard(nursery, autojump_clock):
    keyboard = await sit(nursery, "ann", "bob", deck="R3 Y5 G1 G2 R5 B8 B9")
    assert (keyboard.seat.cards, keyboard.awaited.name) == ((), "ann")
    keyboard.turn_up()
    assert keyboard.seat.cards == ("R3", "Y5")
    keyboard.shown.clear()
    keyboard.seat.choose(Play("R3"))
    await keyboard.settled()
    keyboard.do("catch")
    await keyboard.settled()
    assert keyboard.seat.view.counts == (3, 2)
    assert not any(card in repr(keyboard.shown) for card in ("Y5", "B8", "B9", "G1"))
    keyboard.turn_up()
    assert keyboard.seat.cards == ("G1", "G2")


async def test_whoever_draws_sees_the_card_before_passing_the_keyboard(nursery, autojump_clock):
    keyboard = await sit(nursery, "ann", "bob", deck="Y3 Y4 G1 G2 R5 B8")
    keyboard.turn_up()
    keyboard.do("draw")
    await keyboard.settled()
    assert keyboard.lingering and "B8" in keyboard.seat.cards


async def test_a_hint_is_not_shown_once_the_cards_are_hidden(nursery, autojump_clock):
    keyboard = await sit(nursery, "ann", "bob", deck="R3 Y5 G1 G2 R5")
    keyboard.turn_up()
    keyboard.do("hint")
    keyboard.hide()
    await keyboard.settled()
    assert not any(isinstance(update, Hinted) for update in keyboard.shown)


async def test_each_persons_call_is_their_own(nursery, autojump_clock):
    keyboard = await sit(nursery, "ann", "bob", deck="R3 Y5 R1 G2 R5", attended=False)
    for seat in keyboard.seats:
        seat.call()
    for card in ("R3", "R1"):
        keyboard.seat.choose(Play(card))
        await keyboard.settled()
    assert keyboard.seat.view.called == (0, 1)


async def test_a_catch_with_nobody_exposed_costs_a_pause(nursery, autojump_clock):
    keyboard = await sit(nursery, "ann", "bob", deck="R3 Y5 G1 G2 R5", fast=False, attended=False)
    ann, bob = keyboard.seats
    ann.choose(Play("R3"))
    await trio.sleep(1)
    bob.catch()
    await trio.sleep(0.7)
    bob.catch()
    await keyboard.settled()
    assert sum(isinstance(update, Refused) for update in keyboard.shown) == 2
    assert bob.view.counts == (1, 2)


async def test_a_card_leads_to_a_move_or_to_a_question(nursery, autojump_clock):
    deck = "W13 R7 R1  G1 G2 G3  B1 B2 B3  R5"
    keyboard = await sit(nursery, "ann", bots=2, cards=3, deck=deck, house=["seven-zero"])
    seat = keyboard.seat
    assert seat.way_to_play(Play("R1")) == Play("R1")
    seat.choose(Play("R7"))
    assert isinstance(seat.choice, WhichPlayer) and list(seat.choice.moves) == [1, 2]
    seat.choose(Play("W13"))
    assert isinstance(seat.choice, WhichColour)
    seat.answer("Y")
    assert (seat.sent, seat.choice, seat.wait.kind) == (Play("W13", "Y"), None, "sent")


async def test_a_forgotten_call_changes_nothing_that_is_offered(nursery, autojump_clock):
    seen = []
    for call in (True, False):
        keyboard = await sit(nursery, "ann", "bob", deck="R3 Y5 R1 G2 R5", fast=False)
        ann, bob = keyboard.seats
        ann.act(Play("R3", uno=call))
        await keyboard.settled()
        seen.append((bob.offers - {"catch"}, bob.playable, bob.wait.kind, ann.offers))
    assert seen[0] == seen[1] and seen[0][1] == {"R1"}


async def test_a_hand_on_a_phone_leaves_the_terminal_public_facts(nursery, autojump_clock):
    keyboard = await sit(nursery, "ann", bots=1, deck="R3 Y5 R1 G2 R5")
    keyboard.hand_is_on_phone = True
    assert (keyboard.seat.cards, keyboard.seat.moves, keyboard.seat.view.top) == ((), (), "R5")
    assert keyboard.holder.cards == ("R3", "Y5")

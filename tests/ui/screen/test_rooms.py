"""The room pages against real rooms, on a simulated network and a virtual clock."""

import re
import time
from unittest.mock import patch

import pytest
import trio
from msgspec.structs import replace

from pear_uno.fsm.rules import make_rules
from pear_uno.room.session import Room
from pear_uno.swarm.status import fingerprint
from pear_uno.table.commands import Admit, CarryOn, Choose, Quit, Reopen, ReplaceHost
from pear_uno.table.log.state import Options
from pear_uno.table.plans import RoomPlan
from pear_uno.table.saves.archive.stats import PlayerStats
from pear_uno.table.updates import HostChoice, SavedTable
from pear_uno.ui.screen.inputs import Paste
from pear_uno.ui.screen.pages.game import play
from tests.room.test_cheats import reveal_another_secret
from tests.room.world import KEY, LAN
from tests.ui.screen.stage import Stage, finish, key_of, lobby, play_until


async def verdict(stage, text):
    """It is on the players page, and not among the scores."""
    await stage.press("p")
    await stage.until(text)
    await stage.press("esc")
    assert text not in stage.text()


async def test_the_lobby_shows_everyone_the_same_rules_seats_and_words(friends, autojump_clock):
    ann, bob = await friends.seat("ann", "bob")
    await ann.press("r", "right", "down", "down", "right", "up", "enter")
    await ann.click("Seven-zero")
    await ann.press("esc", "up", "up", "up", "right", "esc", "b")
    await bob.until("Players: 3 of 10")
    assert "Classic rules · 7 cards · Seven-zero · match to 100 · 10 s a turn" in bob.text()
    assert "direct" not in bob.text() + ann.text()
    await bob.press("p")
    assert fingerprint(ann.scene.players[0].key) in bob.text() and "direct" in bob.text()
    await bob.press("down")
    assert "Enter pick" not in bob.text()
    await bob.press("esc", "b")
    assert "Only the host can do that" in bob.text()


async def test_the_host_removes_a_bot_and_a_player(friends, autojump_clock):
    ann, bob = await friends.seat("ann", "bob")
    await ann.press("b")
    await ann.click("normal bot")
    await ann.click("Remove")
    assert "Players: 2 of 4" in ann.text()
    await ann.press("x", "down", "enter")
    await ann.click("Remove")
    await bob.until("removed")
    assert "> Create room" in bob.text()
    await ann.press("esc")
    assert "bob was removed" in ann.text()


async def test_chat_reaches_everyone_and_can_be_muted(friends, autojump_clock):
    ann, bob = await friends.deal("ann", "bob")
    await bob.press("t", *"Quick, Draw!", "enter")
    await ann.until("bob: Quick, Draw!", size=(39, 11))
    await ann.press("m")
    await bob.press("t", *"psst", "enter")
    await bob.until("bob: psst")
    assert "bob:" not in ann.text() and "muted" in ann.text()


async def test_an_absence_is_shown_counted_down_covered_and_reported(friends, autojump_clock):
    ann, bob, cat = await friends.deal("ann", "bob", "cat")
    await play_until(lambda: ann.scene.view.turn == 2, ann, bob)
    friends.net.partition(["ann", "bob"], ["cat"])
    await bob.until("cat is away: a bot plays in", within=15)
    await cat.until("Reconnecting", within=15)
    assert "YOUR TURN" not in cat.text()
    await bob.until("cat (bot)", within=20)
    friends.net.heal()
    await bob.until("cat is back", within=15)
    await cat.until("A bot made")
    assert "A bot made" not in bob.text()
    await finish(ann, bob, cat)
    await verdict(bob, "Deal verified")
    assert "Moves made by a bot: " in bob.text() and " for cat" in bob.text()


async def test_the_turn_timer_counts_down_and_an_idle_seat_is_taken_back(friends, autojump_clock):
    ann, bob = await friends.deal("ann", "bob")
    await play_until(lambda: ann.scene.view.turn == 1, ann)
    await ann.press("p", "down", "down", "right")
    await bob.until("YOUR TURN 9 s")
    await ann.press("up", "enter")
    await ann.click("Give the seat to a bot")
    await bob.until("press b to take your seat back")
    await bob.press("b")
    await trio.sleep(0.1)
    assert not ann.scene.players[1].covered


async def test_the_side_with_too_few_is_asked_but_not_while_typing(friends, autojump_clock):
    ann, bob, _ = await friends.deal("ann", "bob", "cat")
    await ann.press("t")
    friends.net.partition(["ann"], ["bob", "cat"])
    await ann.until("Waiting for bob, cat", within=30)
    await ann.press(*"hey")
    assert ann.scene.paused and "hey" in ann.text()
    await ann.press("esc")
    assert "Too few are left" in ann.text()
    await ann.press("n")
    assert "PAUSED" in ann.text()
    await ann.press("w", "y")
    assert not ann.scene.paused and ann.scene.players[1].covered
    await bob.until("deal was abandoned", "now the host", "is away", within=30)


async def test_when_the_host_leaves_the_hand_goes_on(friends, autojump_clock):
    ann, bob, cat = await friends.deal("ann", "bob", "cat")
    held = cat.scene.view.hand
    await ann.press("q")
    assert "A bot takes your seat" in ann.text() and "bob" in ann.text()
    await ann.press("y")
    await cat.until("bob is now the host")
    await cat.until("hand 1")
    assert cat.scene.view.hand == held
    await finish(bob, cat)
    await verdict(cat, "Deal verified")
    assert "abandoned" not in cat.text() and "Enter: rematch" in bob.text()


async def test_a_latecomer_knocks_watches_and_is_dealt_in(friends, autojump_clock):
    ann, bob = await friends.deal("ann", "bob")
    ann.window.ringing = False
    cat = friends.arrive("cat")
    await cat.until("knocking")
    await ann.until("cat knocks")
    assert ann.window.ringing
    await ann.press("a")
    await cat.until("You are watching")
    await bob.until("1 watching")
    await finish(ann, bob)
    await verdict(cat, "Deal unaudited")
    await cat.until("Waiting for the host to deal again")
    await ann.press("enter")
    await cat.until("cat (you)")
    await finish(ann, bob, cat)
    await ann.press("l")
    await cat.until("Players: 3 of 4")


async def test_a_host_that_comes_back_as_a_guest_is_told_so(nursery):
    stage = Stage(nursery)
    stage.enter_room(hosting=Options(make_rules("pear")))
    stage.take(lobby(["bob", "ann"], mine=1))
    assert "bob is now the host" in stage.text()


async def test_a_click_on_the_join_line_says_how_to_select_it(nursery):
    stage = Stage(nursery)
    stage.enter_room(password="secret")
    stage.take(lobby(["ann"]))
    assert "the real password" in stage.text() and "secret" not in stage.text()
    assert "pear-uno join aleph --network lan --password PASSWORD" in stage.text()
    for size in [(80, 24), (39, 11)]:
        await stage.click("pear-uno join", size)
        assert "Shift" in stage.text() and "Copied" not in stage.text()
        stage.window.clear_message()


@pytest.mark.parametrize(
    ("pasted", "shown"),
    [
        ("maple otter", "maple otter"),
        ("Maple Otter pop corn tuba wizard.", "maple-otter-popcorn-tuba-wizard"),
        (" pear-uno join maple-otter\n", "maple-otter"),
        ("pear-uno join 'maple otter'", "maple otter"),
        ("`Pear-uno\xa0join\xa0‘maple\xa0otter’`", "maple otter"),
        ("pear-uno join maple --password PASSWORD", None),
        ("x" * 65, None),
    ],
)
async def test_the_join_form_takes_a_name_or_the_lobbys_line(pasted, shown, nursery):
    stage = Stage(nursery, name="ann")
    with patch("pear_uno.ui.screen.pages.start.play") as play:
        await stage.click("Join room")
        stage.window.handle(Paste(pasted))
        await stage.press("enter")
    assert [call.args[1].room for call in play.call_args_list] == [shown] * bool(shown)
    assert shown or "has a password" in stage.text() or "at most 64" in stage.text()


async def test_namesake_hosts_are_told_apart_by_their_words(nursery):
    stage = Stage(nursery)
    stage.enter_room()
    stage.status("choosing", hosts=(HostChoice(key_of(1), "ann"), HostChoice(key_of(2), "ann")))
    await stage.click(fingerprint(key_of(2)))
    assert stage.sent == [Choose(key_of(2))]
    stage.status("connecting")
    assert "found the host" in stage.text()


@pytest.mark.parametrize(
    ("keys", "answer"),
    [(["enter"], Reopen(True)), (["down", "enter"], Reopen(False)), (["esc"], Quit())],
)
async def test_a_saved_table_is_shown_and_asked_about(keys, answer, nursery):
    stage = Stage(nursery)
    stage.enter_room(hosting=Options(make_rules("pear")))
    stage.status("asking", saved=SavedTable(time.time(), (("ann", 87), ("bob", 136))))
    assert "Last played today" in stage.text() and "bob 136, ann 87" in stage.text()
    await stage.press(*keys)
    assert stage.sent == [answer]
    stage.status("looking")
    assert "Carry on this table?" not in stage.text()


@pytest.mark.parametrize(("flag", "reopen"), [(None, "ask"), ("never", "never")])
async def test_the_host_is_asked_unless_a_flag_has_answered(flag, reopen, nursery):
    stage = Stage(nursery, name="ann", reopen=flag)
    with patch("pear_uno.ui.screen.pages.start.play") as play:
        await stage.click("Create room")
        await stage.press("enter")
        await stage.press("enter")
    assert (play.call_args.args[1].reopen, play.call_args.args[1].listed) == (reopen, False)


async def test_the_quit_dialog_says_what_will_happen_as_the_room_changes(nursery):
    stage = Stage(nursery)
    stage.enter_room()
    stage.take(lobby(["ann", "bob"]))
    stage.status(leaving="seat_is_freed", heir="bob")
    await stage.press("q")
    assert "Your seat is freed" in stage.text() and "bob becomes the host" in stage.text()
    stage.status(leaving="table_is_kept")
    assert "The table is kept" in stage.text() and "becomes" not in stage.text()


async def test_a_guest_asks_for_another_host_once(nursery):
    stage = Stage(nursery)
    stage.enter_room()
    stage.take(lobby(["ann", "bob", "cat"], mine=1))
    stage.status()
    await stage.press("p")
    await stage.click("Ask for another host")
    stage.status(objectors=("bob", "cat"))
    assert "bob, cat have asked for another host" in stage.text()
    await stage.click("You have asked")
    assert stage.sent == [ReplaceHost()]


async def test_whoever_waits_at_an_old_table_can_carry_on_with_bots(nursery):
    stage = Stage(nursery)
    stage.enter_room()
    stage.status("reconnecting", missing=("bob", "cat"))
    assert "yet: bob, cat" in stage.text()
    await stage.press("w", "y")
    assert stage.sent == [CarryOn()]


async def test_a_misheard_name_is_tried_as_typed_and_one_key_corrects_it(friends, autojump_clock):
    stage = Stage(friends.nursery)
    stage.enter(friends.net, "bob", room="maple-otter-popcorn-tuba-wizzard")
    assert "Room maple-otter-popcorn-tuba-wizzard" in stage.text()
    with patch("pear_uno.ui.screen.pages.game.play") as play:
        await stage.press("enter")
        await trio.sleep(5)
    assert play.call_args.args[1].room == "maple-otter-popcorn-tuba-wizard"


async def test_the_lobbys_footer_offers_only_keys_that_work(nursery):
    stage = Stage(nursery)
    stage.enter_room()
    stage.status()
    for scene, offered in [
        (lobby(["ann"]), {"add bot"}),
        (lobby(["ann"], bots=3), {"deal"}),
        (lobby(["ann", "bob"], mine=1), set()),
    ]:
        stage.take(scene)
        footer = stage.text((100, 30)).splitlines()[-1]
        assert len(footer.strip().split("   ")) <= 6, footer
        assert {key for key in ("deal", "add bot") if key in footer} == offered


async def test_a_guest_who_cannot_get_back_to_the_host_is_told_why(nursery):
    stage = Stage(nursery)
    stage.enter_room()
    stage.take(lobby(["bob", "ann"], mine=1))
    stage.status("reconnecting", obstacle="packets_lost")
    assert "Reconnecting" in stage.text() and "VPN" in stage.text()


@pytest.mark.parametrize(("held", "told"), [(None, "Copied"), ("other", "Shift")])
async def test_copied_is_said_only_if_the_clipboard_holds_it(
    held, told, nursery, monkeypatch, autojump_clock
):
    clipboard = []
    monkeypatch.delenv("SSH_CONNECTION")
    monkeypatch.setattr("pyperclip.copy", clipboard.append)
    monkeypatch.setattr("pyperclip.paste", lambda: held or clipboard[-1])
    stage = Stage(nursery)
    stage.enter_room()
    stage.take(lobby(["ann"]))
    await stage.press("i")
    await stage.until(told)
    assert clipboard == [stage.window.to_copy] == ["pear-uno join aleph --network lan"]


@pytest.mark.parametrize("size", [(80, 24), (39, 11)])
@pytest.mark.parametrize("keys", [[], ["r"], ["r", "down", "enter"], ["?"], ["p"], ["e"]])
async def test_a_knock_is_seen_and_answered_on_every_page(keys, size, nursery):
    stage, words = Stage(nursery), "silk sugar lava pudding card"
    stage.enter_room()
    stage.status()
    four = lobby(["ann", "bob", "cat", "dan"])
    stage.take(four)
    await stage.press(*keys)
    stage.take(replace(four, knocking=("eve",), check_words={"eve": words}))
    shown = " ".join(stage.text(size).split())
    assert "eve knocks" in shown and words in shown
    await stage.press("a", "+")
    assert stage.sent == [Admit("eve")]
    assert "Seat eve?" in stage.text() and "Now off: Stacking" in " ".join(stage.text().split())


@pytest.mark.parametrize(("key", "answer"), [("t", "a"), ("q", "n")])
async def test_a_letter_that_is_typed_or_answers_a_question_answers_no_knock(key, answer, nursery):
    stage = Stage(nursery)
    stage.enter_room()
    stage.status()
    stage.take(replace(lobby(["ann", "bob"]), knocking=("eve",)))
    await stage.press(key)
    assert "eve knocks" in stage.text() and "a admit" not in stage.text()
    await stage.press(answer)
    assert not stage.sent


async def test_switching_games_keeps_what_was_chosen_and_says_what_changes(friends, autojump_clock):
    friends.rules = make_rules("pear", ["no-call"], 3)
    ann, bob = await friends.seat("ann", "bob")
    await ann.press("r", "down", "enter")
    assert re.search("Stacking +on, included", ann.text())
    await ann.press("esc", "up", "+")
    await ann.until("Now off: Stacking")
    await bob.until("Classic rules · 3 cards · No UNO call")
    await ann.click("Cards each")
    await bob.until("Classic rules · 4 cards · No UNO call")


async def test_a_rigged_deal_is_reported_even_if_its_host_deals_again(friends, autojump_clock):
    rules = make_rules("pear", cards=2)
    ann, plan = Stage(friends.nursery), RoomPlan("aleph", "ann", LAN, "", Options(rules))
    lying = reveal_another_secret().around(friends.net.host("ann").open_swarm)
    with patch("pear_uno.ui.screen.pages.game.open_session", return_value=Room(plan, KEY, lying)):
        play(ann.window, plan)
    guests = await friends.seat("bob", "cat")
    await ann.press("enter")
    await guests[0].until("to draw")
    await finish(ann, *guests)
    for guest in guests:
        await guest.until("AUDIT FAILED", size=(39, 11), within=20)
    await trio.sleep(1)
    await ann.press("enter")
    for guest in guests:
        await guest.until("o ok")
        await guest.press("o")
        assert "o ok" not in guest.text()


async def test_guests_vote_out_an_idle_host(friends, autojump_clock):
    ann, *guests = await friends.seat("ann", "bob", "cat")
    for guest in guests:
        await guest.press("p")
        await guest.click("Ask for another host")
    await ann.until("is now the host", within=20)
    await trio.sleep(1)
    assert sorted("Turn timer" in guest.text() for guest in guests) == [False, True]


@pytest.mark.parametrize("seated", [2, 6])
async def test_the_all_time_table_drops_none_of_six(seated, nursery):
    stage, family = Stage(nursery), ["ann", "bob", "cat", "dan", "eve", "flo"]
    stage.enter_room()
    stage.take(lobby(family[:seated], rules="pear" if seated < 5 else "classic"))
    await stage.settle()
    stage.seat.all_time = [PlayerStats(name, False, hands=9, hands_won=3) for name in family]
    assert all(re.search(f"{name} +3", stage.text()) for name in family), stage.text()

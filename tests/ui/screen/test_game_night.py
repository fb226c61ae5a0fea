"""Getting in and table talk on the screen, against real rooms."""

import re
from itertools import product
from unittest.mock import patch

import pytest
import trio
from msgspec.structs import replace

from pear_uno.fsm.rules import make_rules
from pear_uno.table.updates import Nudged, Said
from pear_uno.ui.screen.pages.menu import begin
from pear_uno.ui.screen.paint.spans import width
from pear_uno.ui.screen.paint.tones import TALK
from tests.ui.screen.stage import Stage, finish, in_room, lobby


def bubbles(stage, size=(80, 24)):
    """The text on a bubble's paper, by its first cell."""
    grid, found = stage.frame(size).grid, {}
    for y in range(grid.box.h):
        chars, _, papers = grid.cells(y)
        if xs := [x for x, paper in enumerate(papers) if paper is TALK]:
            found[xs[0], y] = "".join(chars[x] for x in xs).strip()
    return found


def footer(stage):
    return stage.text().splitlines()[-1]


async def test_one_key_reacts_at_the_seat_and_then_the_screen_is_still(friends, autojump_clock):
    ann, bob = await friends.deal("ann", "bob")
    await bob.press("2")
    await ann.until("bob: Ouch!")
    (((x, y), said),) = bubbles(ann).items()
    assert said == "Ouch!" and "bob" in ann.text().splitlines()[y][x - 18 : x]
    await ann.press("e")
    await ann.click("Good game!")
    await bob.until("ann: Good game!")
    await ann.press("m")
    assert not bubbles(ann) and len(bubbles(bob)) == 2
    await trio.sleep(11)
    assert not bubbles(bob) and bob.frame().grid.stale_at == float("inf")


@pytest.mark.parametrize(("bots", "size"), list(product([1, 3, 5, 9], [(80, 24), (60, 21)])))
async def test_however_much_is_said_it_hides_no_card_and_no_seat(
    bots, size, nursery, autojump_clock
):
    stage = Stage(nursery)
    await stage.deal(["ann"], bots, fast=True)
    scene = in_room(stage.scene)
    stage.enter_room()
    stage.take(scene)
    await trio.sleep(8)
    quiet = stage.text(size).splitlines()
    for name in scene.state.names:
        stage.take(Said(name, "blah " * 40))
    noisy = stage.text(size).splitlines()
    assert bubbles(stage, size)
    for (x, y), _ in bubbles(stage, size).items():
        papers = stage.window.frame.grid.cells(y)[2]
        for column in (column for column in range(x, size[0]) if papers[column] is TALK):
            assert quiet[y][column] in (noisy[y][column], *" ▀▄█")


@pytest.mark.parametrize("text", ["", "\u200d", "山田太郎" * 50, "x" * 200, "👩\u200d🚀 " * 40])
async def test_any_words_fit_every_page(text, nursery, autojump_clock):
    """A dishonest host can pass on what no honest guest could send."""
    stage = Stage(nursery)
    await stage.deal(["ann"], 1, "R1 G2 R3", cards=1, fast=True)
    playing = in_room(stage.scene)
    await stage.press("enter")
    pages = lobby(["ann", "Anjou"]), playing, in_room(stage.scene)
    stage.enter_room()
    for scene, size in product(pages, [(39, 11), (80, 24)]):
        stage.take(scene)
        for talk in (Nudged("", ()), Said("ann", text), Said("Anjou", text), Said("eve", text)):
            stage.take(talk)
            assert {width(row) for row in stage.text(size).split("\n")} == {size[0]}


async def test_talk_stays_at_the_scores_and_the_deal_comes_when_all_are_ready(
    friends, autojump_clock
):
    friends.rules = make_rules("pear", cards=2)
    ann, bob, cat = everyone = await friends.deal("ann", "bob", "cat")
    assert "ready" not in footer(bob)
    await finish(*everyone)
    await bob.press("t", *"so close", "enter")
    await cat.press("6")
    await trio.sleep(30)
    rows = ann.text().splitlines()
    assert [rows[y].split()[0] for _, y in bubbles(ann)] == ["bob", "cat"]
    assert list(bubbles(ann).values()) == ["so close", "Good game!"]

    await bob.click("Enter: I'm ready")
    await bob.press("enter")  # Impatience does not take it back.
    await bob.until("Waiting for ann and cat")
    await ann.until("✓ bob")
    await cat.press("y")
    await ann.until("The others are ready")
    await cat.until("y not ready")
    await cat.press("y")
    await ann.until("Waiting for cat")
    await ann.press("y")
    await cat.until("The others are ready")
    assert cat.window.title != bob.window.title
    await cat.press("enter")
    await bob.until("hand 2")
    await bob.until("to draw")
    assert not bubbles(bob)


async def test_the_footer_offers_a_nudge_just_when_it_works(friends, autojump_clock):
    both = await friends.deal("ann", "bob")
    slow, waiting = sorted(both, key=lambda one: not one.seat.my_turn)
    for _ in range(2):
        assert "nudge" not in footer(waiting)
        slow.window.ringing = False
        while "z nudge" not in footer(waiting):
            await trio.sleep_until(waiting.frame().grid.stale_at)
        assert "nudge" not in footer(slow)
        await waiting.press("z")
        await slow.until("nudges you")
        await waiting.until("Come on")
        assert slow.window.ringing


async def test_a_host_cannot_keep_ringing_the_bell_and_muting_stops_it(nursery, autojump_clock):
    stage, rings = Stage(nursery), []
    stage.enter_room()
    stage.take(lobby(["bob", "ann"], mine=1))
    for second in range(30):
        await stage.press(*["m"] * (second == 10))
        stage.window.ringing = False
        stage.take(Nudged("bob", ("ann",)))
        rings += [second] * stage.window.ringing
        await trio.sleep(1)
    assert rings == [0, 5]


async def test_the_host_is_told_of_a_fifth_friend_and_seats_them(friends, autojump_clock):
    ann, *_ = await friends.seat("ann", "bob", "cat", "dan")
    eve = friends.arrive("eve")
    await eve.until("ann's table is full")
    await ann.until("eve knocks, but the table is full")
    words = re.search(r"They see the words ([a-z ]+)\.", eve.text())[1]
    assert len(words.split()) == 5 and words in ann.text()
    await ann.click("a watch")
    await eve.until("watching: eve")
    assert "+ seat" not in eve.text()
    await ann.click("+ seat eve")
    await ann.press("y")
    await eve.until("Players: 5 of 10")
    assert "Classic rules" in eve.text() and "+ seat" not in ann.text()


async def test_a_lone_host_and_a_guest_each_correct_a_slip_in_place(
    nursery, one_lan, autojump_clock
):
    ann, bob = Stage(nursery, name="ann"), Stage(nursery, name="bob")
    await ann.click("Create room")
    await ann.press("enter")
    await ann.press(*"alpeh", "down", *"pw", "enter")
    await ann.until("pear-uno join alpeh")
    await ann.press("b", "r", "right", "esc", "e", *"aleph", "enter")
    await ann.until("pear-uno join aleph --password")
    assert "Classic rules" in ann.text() and "Anjou" in ann.text()

    await bob.click("Join room")
    await bob.press(*"Aleph", "enter")
    assert "Did you mean" not in bob.text()
    await bob.until("Did you mean aleph?")
    await bob.press("enter")
    await bob.until("Check the password", within=20)
    await bob.press("e", "down", *"pw", "enter")
    await bob.until("Players: 3 of 10")
    await ann.until("t talk")


async def test_a_password_that_is_being_typed_never_reaches_the_lobby(
    nursery, one_lan, autojump_clock
):
    ann, bob = Stage(nursery, name="ann"), Stage(nursery, name="bob")
    await ann.click("Create room")
    await ann.press("enter")
    await ann.press(*"aleph", "enter")
    await ann.until("pear-uno join aleph")
    await ann.press("e", "down", "s")
    await bob.click("Join room")
    await bob.press(*"aleph", "enter")
    await bob.until("Players: 2 of 4")
    await ann.press(*"topsecret", "enter")
    await trio.sleep(1)
    assert "secret" not in bob.text() and "Players: 2 of 4" in ann.text()


async def test_no_editing_key_breaks_an_empty_field(nursery, autojump_clock):
    ann = Stage(nursery, name="ann")
    await ann.click("Join room")
    await ann.press(*(f"{shift} {key}" for shift in ("ctrl", "meta") for key in "tabdefhklnpuwy_"))
    await ann.press(*"aleph")
    assert "aleph" in ann.text()


async def test_join_room_shows_a_room_only_once_its_host_has_listed_it(
    nursery, one_lan, autojump_clock
):
    ann, bob = Stage(nursery, name="ann"), Stage(nursery, name="bob")
    await bob.click("Join room")
    await ann.click("Create room")
    await ann.press("enter")
    await ann.press(*"aleph", "down", *"pw", "enter")
    await ann.until("Players: 1")
    await ann.press("f", "enter")  # The answer with the focus is no.
    await trio.sleep(10)
    assert "aleph" not in bob.text()
    await ann.press("f", "y")
    await bob.until("aleph")
    assert "listed" in ann.text().splitlines()[0]
    await bob.click("Nearby")
    assert "This room has a password" in bob.text()
    await bob.press(*"pw", "enter")
    await bob.until("Players: 2 of 4")


@pytest.mark.parametrize(
    ("flag", "keys"), [(True, []), (False, ["down", "down", "right", "down", "down"])]
)
async def test_a_flag_or_the_form_lists_a_new_room(flag, keys, nursery):
    stage = Stage(nursery, name="ann", listed=flag)
    with patch("pear_uno.ui.screen.pages.start.play") as play:
        await stage.click("Create room")
        await stage.press("enter")
        await stage.press(*keys, "enter")
    assert play.call_args.args[1].listed


async def test_an_invitation_that_was_run_as_it_is_asks_for_the_real_password(nursery):
    stage = Stage(nursery, mode="join", name="bob", room="aleph", password="PASSWORD")
    with patch("pear_uno.ui.screen.pages.start.play") as play:
        begin(stage.window, stage.window.launch)
        assert "This room has a password" in stage.text() and not play.called
        await stage.press(*"pw", "enter")
    assert (play.call_args.args[1].room, play.call_args.args[1].password) == ("aleph", "pw")


async def test_out_of_touch_the_footer_offers_no_talk(nursery):
    stage = Stage(nursery)
    stage.enter_room()
    stage.take(lobby(["bob", "ann"], mine=1))
    for stage_of_link, offered in [("connected", True), ("reconnecting", False)]:
        stage.status(stage_of_link)
        assert [key in footer(stage) for key in ("talk", "ready")] == [offered] * 2


async def test_a_watcher_without_a_bubble_is_read_at_the_scores_too(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 1, "R1 G2 R3", cards=1, fast=True)
    await stage.press("enter")
    scored = replace(in_room(stage.scene), watchers=("eve",))
    stage.enter_room()
    stage.take(scored)
    stage.take(Said("eve", "what a hand"))
    await trio.sleep(300)
    assert all("eve: what a hand" in stage.text(size) for size in [(80, 24), (39, 11)])

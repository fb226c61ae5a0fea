"""Ways in which real evenings have lost hands and points."""

import base64

import trio

from pear_uno.home import home
from pear_uno.room.reasons import TableCarriedOn
from pear_uno.table.commands import CarryOn, Deal, Regroup
from pear_uno.table.saves.saved_game import read_save
from pear_uno.table.updates import Result
from tests.room.world import finish, host_of, notices, quick_world, saves_of, totals


async def play_hands(count, host, *guests):
    for _ in range(count):
        host.send(Deal())
        assert "failed" not in await finish(host, *guests)
    return totals(host)


async def meet_again(players, points):
    """All are at one table, with these totals, and play a hand that adds to them."""
    await trio.sleep(10)
    (host,) = [player for player in players if player.scene.in_charge]
    assert [totals(player) for player in players] == [points] * len(players)
    after = await play_hands(1, host, *(player for player in players if player is not host))
    assert after != points and all(after[name] >= points[name] for name in points)


async def put_ann_to_sleep(world, heir):
    world.net.partition({"ann"}, {"bob", "cat"})
    await heir.until(lambda t: t.status.missing or t.scene.in_charge)
    if not heir.scene.in_charge:
        heir.send(CarryOn())
    await trio.sleep(1)


async def test_a_host_that_wakes_after_its_heir_has_quit_takes_the_new_totals(
    nursery, autojump_clock
):
    world = quick_world(nursery, cards=2)
    ann, bob, cat = await world.seat(3)
    await play_hands(1, ann, bob, cat)
    await put_ann_to_sleep(world, bob)
    points = await play_hands(3, bob, cat)
    await bob.quit()
    world.net.heal()
    await meet_again([ann, cat, world.enter("bob")], points)


async def test_so_does_the_host_of_two(nursery, autojump_clock):
    world = quick_world(nursery, cards=2)
    ann, bob = await world.seat(2)
    await play_hands(1, ann, bob)
    await put_ann_to_sleep(world, bob)
    points = await play_hands(2, bob)
    await bob.quit()
    world.net.heal()
    await meet_again([ann, world.enter("bob")], points)


async def test_so_does_an_old_host_when_all_are_killed_and_run_their_first_commands(
    nursery, autojump_clock
):
    world = quick_world(nursery, cards=2)
    ann, bob, cat = await world.seat(3)
    await play_hands(1, ann, bob, cat)
    await put_ann_to_sleep(world, bob)
    points = await play_hands(2, bob, cat)
    for name in "ann", "bob", "cat":
        await world.crash(name)
    world.net.heal()
    await meet_again([world.enter(name) for name in ("ann", "bob", "cat")], points)


async def test_a_host_that_sleeps_in_the_lobby_wakes_into_the_same_lobby(nursery, autojump_clock):
    world = quick_world(nursery, cards=2)
    ann, bob, _ = players = await world.seat(3)
    await put_ann_to_sleep(world, bob)
    world.net.heal()
    await ann.until(lambda t: t.scene.state.names == ("bob", "cat", "ann"), within=10)
    bob.send(Deal())
    assert await finish(*players) == ["verified"] * 3


async def test_a_host_whose_save_is_behind_rewinds_nothing_and_fails_no_audit(
    nursery, autojump_clock
):
    world = quick_world(nursery)
    ann, bob = await world.seat(2)
    await play_hands(1, ann, bob)
    (save,) = saves_of(ann)
    earlier = save.read_bytes()
    points = await play_hands(2, ann, bob)
    bob.autoplay(None), ann.autoplay(None)
    ann.send(Deal())
    await bob.until(lambda t: t.scene.phase == "turn")
    before = ann.view.hand
    await world.crash("ann")
    save.write_bytes(earlier)
    ann = world.enter("ann")
    await ann.until(lambda t: t.view)
    assert (ann.view.hand, totals(ann)) == (before, points)
    assert await finish(ann, bob) == ["verified"] * 2


async def test_a_new_table_can_be_had_after_terminals_were_closed_in_mid_match(
    nursery, autojump_clock
):
    world = quick_world(nursery, cards=2, target=5000)
    points = await play_hands(1, *await world.seat(2))
    for name in "ann", "bob":
        await world.crash(name)
    bob, ann = world.enter("bob"), world.enter("ann")
    await bob.until(lambda t: totals(t) == points and host_of(t) == "ann")
    assert notices(ann, TableCarriedOn)
    await ann.quit(), await bob.quit()
    ann = world.enter("ann")
    await world.enter("bob").until(lambda t: totals(t) == {"ann": 0, "bob": 0}, within=2)
    assert len(saves_of(ann)) == 2


async def test_the_match_after_its_winner_has_quit_starts_from_nothing(nursery, autojump_clock):
    world = quick_world(nursery, cards=2, target=1)
    ann, *_ = players = await world.seat(3)
    while not ann.scene.state.champion:
        await play_hands(1, *players)
    await world.terminals.pop(ann.all(Result)[-1].champion).quit()
    host, guest = world.terminals.values()
    await host.until(lambda t: t.scene.in_charge)
    host.autoplay(None), guest.autoplay(None)
    host.send(Regroup())
    host.send(Deal())
    await guest.until(lambda t: t.scene.phase == "turn")
    assert set(totals(guest).values()) == {0}


async def test_no_folder_holds_what_would_deal_the_cards(nursery, autojump_clock):
    players = await quick_world(nursery).deal(3)
    await trio.sleep(1)
    stored = b"".join(path.read_bytes() for path in home().rglob("*.*") if path.suffix != ".lock")
    assert b"deck_key" not in stored
    await finish(*players)
    await trio.sleep(1)
    secrets = read_save(*saves_of(players[0])).state.deal.secrets
    for secret in secrets.seed, secrets.host, *secrets.guests.values():
        assert base64.b64encode(secret) not in stored and secret not in stored

"""The table's timing and scores, on a virtual clock."""

import trio

from pear_uno.fsm.moves import Catch, Draw, Uno
from pear_uno.fsm.rules import make_rules, parse_deck
from pear_uno.table.commands import Act, Deal, GoOn, Hint, Pause, SkipAhead
from pear_uno.table.log.state import Options
from pear_uno.table.offline import new_game
from pear_uno.table.plans import OfflinePlan
from pear_uno.table.updates import Hinted, Refused, Result, Scene
from tests.problems import says
from tests.table.terminals import Terminal


async def play(nursery, *people, bots=0, cards=2, deck="", seed=1, house=(), **options):
    options = Options(make_rules("classic", house, cards), **options)
    plan = OfflinePlan(people, bots, options, seed, parse_deck(deck))
    terminal = Terminal(nursery, new_game(plan))
    await terminal.until(lambda t: t.view)
    return terminal


async def lapse(nursery, **options):
    """Ann has just played down to one card without calling."""
    table = await play(nursery, "ann", "bob", "cat", deck="R1 R2 R3 R4 G1 G2 R5", **options)
    table.act("ann: play R1")
    await table.until(lambda t: t.scene.phase == "uno_window")
    return table


def may_catch(seat):
    return lambda table: Catch(0) in table.views[seat].legal


async def test_first_only_the_exposed_player_acts_then_catches_then_the_turn(
    nursery, autojump_clock
):
    table = await lapse(nursery)
    assert [view.legal for view in table.views.values()] == [(Uno(),), (), ()]
    assert await table.until(may_catch(1)) == 1.5
    assert table.views[1].legal == (Catch(0),)
    assert await table.until(lambda t: Draw() in t.views[1].legal) == 1.5
    assert may_catch(2)(table)


async def test_an_early_turn_action_waits_for_three_seconds(nursery, autojump_clock):
    table = await lapse(nursery)
    table.act("bob: play R3 uno")
    assert await table.until(lambda t: t.view.top == "R3") == 3


async def test_a_call_lets_the_waiting_play_through(nursery, autojump_clock):
    table = await lapse(nursery)
    table.act("bob: play R3 uno")
    await trio.sleep(1)
    table.act("ann: uno")
    assert await table.until(lambda t: t.view.top == "R3") == 0


async def test_an_early_catch_costs_no_cards_only_a_pause(nursery, autojump_clock):
    table = await lapse(nursery)
    await trio.sleep(1)
    table.act("bob: catch ann")
    assert "early" in await table.refusal()
    assert await table.until(may_catch(2)) == 0.5
    table.act("bob: catch ann")
    await table.next(Refused)
    assert await table.until(may_catch(1)) == 0.5
    table.act("bob: catch ann")
    await table.until(lambda t: t.view.counts == (3, 2, 2))


async def test_has_no_waits_when_fast(nursery, autojump_clock):
    table = await lapse(nursery, fast=True)
    assert {Draw(), Catch(0)} < set(table.views[1].legal)


async def test_a_move_applies_once(nursery, autojump_clock):
    table = await play(nursery, "ann", "bob", deck="R1 R2 R3 R4 R5 B1 B2 B3")
    stamp = table.scene.stamp
    for seat in (0, 1, 0):
        table.send(Act(seat, Draw(), stamp if seat == 0 else None))
    assert "Too late" in await table.refusal()
    assert table.view.counts == (3, 3)


async def test_the_first_dealer_is_random_and_the_deal_rotates(nursery, autojump_clock):
    firsts = set()
    for seed in range(12):
        table = await play(nursery, "ann", "bob", "cat", seed=seed, cards=1, fast=True)
        first = table.view.dealer
        firsts.add(first)
        if int(table.view.top[1:]) < 10:
            assert table.view.turn == (first + 1) % 3
        table.autoplay()
        await table.next(Result)
        table.send(Deal())
        assert (await table.next(Scene)).view.dealer == (first + 1) % 3
        await table.quit()
    assert firsts == {0, 1, 2}


async def test_a_match_adds_up_and_then_starts_again(nursery, autojump_clock):
    table = await play(nursery, "ann", bots=2, target=150, fast=True)
    table.autoplay()
    while not (result := await table.next(Result)).champion:
        assert max(player.score for player in table.scene.players) < 150
        table.send(Deal())
    results, sheet = table.all(Result), table.scene.state.sheet
    assert [(row.winners[0], row.points) for row in sheet] == [
        (r.winner, r.points) for r in results
    ]
    won = sum(r.points for r in results if r.winner == result.champion)
    assert table.player(result.champion).score == won >= 150
    table.send(Deal())
    assert {player.score for player in (await table.next(Scene)).players} == {0}


async def test_bots_take_their_time_and_stand_still_in_a_pause(nursery, autojump_clock):
    table = await play(nursery, "ann", bots=1, cards=3, deck="R1 R2 R3 R4 R6 R7 R5")
    table.act("ann: play R1")
    table.send(Pause(True))
    await trio.sleep(100)
    assert (table.view.turn, table.scene.paused) == (1, True)
    table.send(Pause(False))
    assert 0.5 < await table.until(lambda t: t.view.turn == 0) < 2


async def test_a_hint_is_a_legal_move(nursery, autojump_clock):
    table = await play(nursery, "ann", bots=1, cards=3, deck="R1 G2 G3 R4 R6 R7 R5")
    table.send(Hint(0))
    assert (await table.next(Hinted)).move in table.view.legal


async def test_jump_in_is_refused_in_hot_seat(nursery, autojump_clock):
    with says("one keyboard"):
        await play(nursery, "ann", "bob", house=["jump-in"])


async def test_an_untimed_table_waits_in_the_uno_window_until_told_to_go_on(
    nursery, autojump_clock
):
    options = {"fast": True, "untimed": True, "level": "hard"}
    table = await play(nursery, "ann", bots=1, deck="R1 G2 B3 B4 R5", **options)
    table.act("ann: play R1")
    await table.session.settled()
    await trio.sleep(100)
    assert (table.scene.phase, table.view.counts) == ("uno_window", (1, 2))
    table.send(GoOn())
    await table.until(lambda t: t.view.counts[0] == 3, within=0.1)


async def test_partners_both_score_and_win_the_match_together(nursery, autojump_clock):
    table = await play(nursery, "ann", bots=3, house=["teams"], target=1, fast=True)
    table.autoplay()
    result, names = await table.next(Result), table.scene.state.names
    pair = (result.winner, names[(names.index(result.winner) + 2) % 4])
    assert result.winners == table.scene.state.champions == pair
    assert [player.score for player in table.scene.players] == [
        result.points * (name in pair) for name in names
    ]


async def test_skipping_ahead_reaches_my_turn_at_once_and_then_ends(nursery, autojump_clock):
    deck = "R1 R2 R3  R4 R6 R7  R8 R9 R9  R4 R6 R7  R5"
    table = await play(nursery, "ann", bots=3, cards=3, deck=deck)
    table.act("ann: play R1")
    table.send(SkipAhead())
    assert await table.until(lambda t: t.view.counts == (2, 2, 2, 2)) < 0.2
    table.act("ann: play R2 uno")
    assert await table.until(lambda t: t.view.counts[1] == 1) > 1


async def test_skipping_ahead_costs_no_call_and_no_jump_in(nursery, autojump_clock):
    table = await play(nursery, "ann", bots=2, deck="R1 G2 B3 B4 B6 B7 R5", level="hard")
    table.act("ann: play R1")
    table.send(SkipAhead())
    await trio.sleep(1.4)
    table.act("ann: uno")
    await table.until(lambda t: t.view.called == (0,), within=0.01)

    deck = "R1 R4 G9  R4 B6 B7  R8 Y9 Y9  R5"
    table = await play(nursery, "ann", bots=2, cards=3, deck=deck, house=["jump-in"])
    table.act("ann: play R1")
    table.send(SkipAhead())
    await table.until(lambda t: t.view.top == "R4", within=0.1)
    await trio.sleep(1)
    assert table.view.top == "R4" and table.view.legal


async def test_a_scene_holds_no_seed_and_only_its_own_cards(nursery, autojump_clock):
    table = await play(nursery, "ann", "bob", deck="R1 R2 G3 G4 R5")
    assert [scene.view.hand for scene in table.all(Scene)] == [("R1", "R2"), ("G3", "G4")]
    assert {(s.state.deal.seed, s.state.deal.top) for s in table.all(Scene)} == {(None, ())}

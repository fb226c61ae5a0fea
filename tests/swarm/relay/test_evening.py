"""The real room among five unfriendly relays, with no UDP. bench/relays.py plays a whole hour."""

import math

import pytest
import trio

from tests.room.world import finish, host_of
from tests.swarm.relay.evening import play_hands, seat_players
from tests.swarm.relay.public import BAN_AFTER, PublicRelay, as_reported

pytestmark = pytest.mark.usefixtures("unsigned")


@pytest.mark.parametrize(("guests", "seconds"), [(1, 240), (3, 120)])
async def test_play_is_prompt_and_nobody_is_banned(nursery, autojump_clock, guests, seconds):
    relays = as_reported(nursery)
    players = await seat_players(nursery, relays, guests)
    assert trio.current_time() < 8
    took = await play_hands(players, seconds, deals=2)
    assert sum(each <= 2 for each in took) >= 0.95 * len(took)
    assert max(relay.longest_run for relay in relays.values()) < BAN_AFTER


async def test_ten_who_start_together_behind_one_address_are_not_banned(nursery, autojump_clock):
    stingy = PublicRelay(nursery, 6)
    relays = {"wss://open.example": PublicRelay(nursery, math.inf), "wss://stingy.example": stingy}
    await seat_players(nursery, relays, 9, host_at="office-host")
    await trio.sleep(5)
    assert 0 < stingy.longest_run < BAN_AFTER


async def test_a_table_that_opens_while_the_players_meet_is_seen_at_once(nursery, autojump_clock):
    await seat_players(nursery, {"wss://open.example": PublicRelay(nursery)}, 1)
    assert trio.current_time() < 2


async def test_the_hand_goes_on_when_the_host_quits(nursery, autojump_clock):
    host, *guests = players = await seat_players(nursery, as_reported(nursery), 2)
    await play_hands(players, 10)
    cards = [guest.view.hand for guest in guests]
    await host.quit()
    for guest in guests:
        await guest.until(lambda guest: host_of(guest) != "ann" and not guest.scene.paused, 20)
    assert [guest.view.hand for guest in guests] == cards
    assert await finish(*guests) == ["verified"] * 2

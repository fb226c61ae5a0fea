"""Real rooms that only relays can join, playing hand after hand. Meant for a virtual clock."""

import trio

from pear_uno.fsm.rules import make_rules
from pear_uno.swarm.network import Network
from pear_uno.table.commands import Act, Deal
from pear_uno.table.updates import Result
from tests.room.world import World
from tests.swarm.relay.play import PACE
from tests.table.terminals import simple_move

MADE_UP = "maple-otter-popcorn-tuba-wizard"  # So that nobody has to knock.


async def seat_players(nursery, relays, guests, host_at="ann"):
    """All start at once, with no UDP. The guests share an address. The host is given first."""
    rules = make_rules("classic" if guests > 3 else "pear")
    world = World(nursery, room=MADE_UP, rules=rules, fast=False)
    world.net.udp, world.net.relays = False, relays
    world.network = Network("lan", (), tuple(relays))
    players = [world.enter("ann", host_at)]
    players += [world.enter(f"g{number}", f"office-{number}") for number in range(guests)]
    for player in players:
        await player.until(lambda player: player.scene.seat is not None)
    return players


async def play_hands(players, seconds, deals=1):
    """A move every 4 s. Gives how long each took to reach every player."""
    took, end = [], trio.current_time() + seconds

    def is_over():
        return trio.current_time() >= end and players[0].scene.state.hand >= deals

    while not is_over():
        await _deal(players)
        while not (players[0].view.outcome or is_over()):
            began = trio.current_time()
            await _move(players)
            took.append(trio.current_time() - began)
            await trio.sleep_until(began + PACE)
    return took


async def _deal(players):
    hands = players[0].scene.stamp[0]
    for player in players:
        await player.until(lambda player: len(player.all(Result)) == hands)
        assert all(result.audit == "verified" for result in player.all(Result))
    players[0].send(Deal())
    for player in players:
        await player.until(lambda player: player.view and player.scene.stamp[0] > hands)


async def _move(players):
    [mover] = [player for player in players if player.view.turn == player.view.seat]
    before = mover.scene.stamp
    mover.send(Act(mover.view.seat, simple_move(mover.view), before))
    for player in players:
        await player.until(lambda player: player.scene.stamp > before)

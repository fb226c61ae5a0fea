"""A room's table of 1,000 full hands: how long `host --continue` takes to show it again."""

import os
import statistics
import tempfile
import time

import trio
import trio.testing

from bench.sizes import sized
from pear_uno.home import home
from pear_uno.table.commands import Deal
from tests.players import PEAR_UNO, Player, new_room
from tests.room.world import World
from tests.virtual_time import threads_inline

HANDS, RUNS = sized(1000, 2), sized(5, 1)


async def play(room):
    """One person and three bots, so that reopening waits for nobody."""
    async with trio.open_nursery() as nursery:
        (ann,) = await World(nursery, room=room, bots=3, level="easy").seat(1)
        ann.autoplay()
        for hand in range(1, HANDS + 1):
            ann.send(Deal())
            await ann.until(
                lambda t, hand=hand: (t.scene.state.hand, t.scene.phase) == (hand, "scoring")
            )
            ann.updates.clear()
            await trio.sleep(1)  # Or no time would pass, and the limit on commands would be met.
        await ann.quit()


def fill_room(room):
    """Leaves the table in the home folder, with ann as its host."""
    with threads_inline():
        trio.run(play, room, clock=trio.testing.MockClock(autojump_threshold=0))


def seconds_to_table(room):
    began = time.monotonic()
    with Player(*PEAR_UNO, "host", room, "--name", "ann", "--continue", "--json") as host:
        view = host.expect("view")
        return time.monotonic() - began, sum(player["score"] for player in view["players"])


def main():
    room = new_room()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(PEAR_UNO_NETWORK="local", PEAR_UNO_HOME=folder)
        fill_room(room)
        size = sum(path.stat().st_size for path in home().glob("saves/*.jsonl"))
        old, points = zip(*(seconds_to_table(room) for _ in range(RUNS)), strict=True)
        new = [seconds_to_table(new_room())[0] for _ in range(RUNS)]
    assert min(points) > HANDS, "the table came back without its totals"
    taken = statistics.median(old)
    print(f"launch to the table of {HANDS} hands ({size / 1e6:.1f} MB): {taken:.2f} s")
    print(f"launch to a new table: {statistics.median(new):.2f} s")


if __name__ == "__main__":
    main()

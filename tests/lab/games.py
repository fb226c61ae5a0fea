"""Real `pear-uno --json` players on the hosts of a lab."""

import time
from contextlib import ExitStack

from pear_uno.swarm.room_names import make_room_name
from tests.lab.lab import Lab
from tests.players import PEAR_UNO, Player

FIVE_RELAYS = ("open",) * 5
CARDS = 2  # A short hand: at full speed a long one would wait on the relays' budgets.


class GameLab(Lab):
    """A lab whose players all name one room. The name is a made-up one, so nobody knocks."""

    program = PEAR_UNO

    def __enter__(self):
        super().__enter__()
        self._players = self._cleanup.enter_context(ExitStack())
        self.room = make_room_name()
        return self

    def host(self, home, *args, name=None):
        return self._enter("host", home, name, "--cards", CARDS, *args)

    def join(self, home, *args, name=None):
        return self._enter("join", home, name, *args)

    def new_room(self):
        """Ends all players."""
        self._players.close()
        self.room = make_room_name()

    def log(self, home):
        return (self.folder / home / "pear-uno.log").read_text()

    def _enter(self, verb, home, name, *args):
        argv = (*self.program, verb, self.room, "--name", name or home, "--fast", "--json", *args)
        launched = time.monotonic()
        player = self._players.enter_context(Player(*self.command(home, *argv)))
        player.launched = launched
        return player


def deal(host, *guests, timeout=90):
    """Once all are seated."""
    host.expect("view", lambda view: len(view["players"]) > len(guests), timeout)
    host.send("deal")
    for player in host, *guests:
        player.expect("view", lambda view: view["hand"], timeout)


def finish(*players, timeout=90):
    """Plays the hand out. All agree on its result, and this gives each one's audit."""
    for player in players:
        player.autoplay()
    results = [player.expect("result", timeout=timeout) for player in players]
    assert len({(result["winner"], result["points"]) for result in results}) == 1
    return [result["audit"] for result in results]


def play(*players, timeout=90):
    deal(*players, timeout=timeout)
    assert set(finish(*players, timeout=timeout)) == {"verified"}


def await_path(player, path, timeout=60):
    """How its latest link runs, once that is `path`."""
    deadline = time.monotonic() + timeout
    while not (links := player.all("link")) or links[-1]["path"] != path:
        assert time.monotonic() < deadline, f"its links were {links}"
        time.sleep(0.05)
    return links[-1]["via"]

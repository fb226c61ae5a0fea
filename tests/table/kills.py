"""Kills a real game at random points, and checks each time that it resumes where it was."""

import time

from tests.players import PEAR_UNO, Player, simple_move

FIELDS = ("hand", "top", "colour", "pending", "turn", "draw_pile", "discard_pile", "players")
MATCH = ("solo", "--name", "ann", "--rules", "classic", "--to", "100000", "--seed", "7")


def policy(view):
    return "deal" if "deal" in view["legal"] else simple_move(view)


def kill_and_resume(folder, kills, rng):
    """Gives the number of views shown. Each must be the one that an undisturbed game shows."""

    def start(home, *args):
        return Player(*PEAR_UNO, *args, "--fast", "--json", PEAR_UNO_HOME=str(folder / home))

    shown = []
    for kill in range(kills + 1):
        with start("killed", *(("resume",) if kill else MATCH)) as game:
            first = game.expect("view")
            assert not shown or first["seq"] >= shown[-1]["seq"], "a move that was shown is lost"
            game.autoplay(policy)
            time.sleep(rng.uniform(0, 0.1))  # This is the random point.
        shown += game.all("view")
    with start("undisturbed", *MATCH) as game:
        game.autoplay(policy)
        game.expect("view", lambda view: view["seq"] > shown[-1]["seq"], timeout=600)
    truth = {view["seq"]: [view[field] for field in FIELDS] for view in game.all("view")}
    for view in shown:
        assert [view[field] for field in FIELDS] == truth[view["seq"]]
    return len(shown)

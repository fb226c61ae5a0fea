"""Rooms of real processes, over real sockets on loopback."""

NAMES = ("ann", "bob", "cat", "dan")


def seat(room, count, *args):
    """In order, so that the line of succession is known."""
    players = []
    for name in NAMES[:count]:
        players.append(room(name, *(args if name == "ann" else ())))
        players[-1].expect("lobby")
    return players


def deal(players):
    players[0].send("deal")
    return [player.expect("view", phase="turn") for player in players]


def finish(players):
    for player in players:
        player.autoplay()
    results = [player.expect("result") for player in players]
    assert len({(result["winner"], result["points"]) for result in results}) == 1
    return [result["audit"] for result in results]

"""`--seed N` deals what it dealt in 0.1.0, from which these results were taken."""

from tests.players import simple_move


def test_a_seed_gives_the_same_three_hands(start):
    ann = start("solo", "--name", "a", "--seed", "7", "--rules", "classic", "--fast")
    ann.autoplay(simple_move)
    results = []
    for _ in range(3):
        result = ann.expect("result")
        results.append((result["winner"], result["points"]))
        ann.send("deal")
    assert results == [("a", 65), ("Comice", 83), ("Comice", 76)]

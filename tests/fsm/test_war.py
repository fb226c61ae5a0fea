from itertools import islice

from pear_uno.fsm.shuffle import Shuffler, seed_from
from pear_uno.fsm.war import PACK, Deck, PlayingCard, WarPlayer, play_rounds, play_war


def deck(text):
    return Deck(PlayingCard(card[:-1], card[-1]) for card in text.split())


def rounds(one, two):
    return play_rounds((WarPlayer("ann", deck(one)), WarPlayer("bob", deck(two))), Shuffler(b""))


def test_each_starts_with_26_of_52_different_cards():
    opening = list(islice(play_war(("ann", "bob"), seed_from(3)), 26))
    turned = [card for round_ in opening for pair in round_.flips for card in pair][:52]
    assert sorted(map(str, turned)) == sorted(map(str, PACK))
    assert len(set(PACK)) == 52


def test_the_higher_rank_wins_and_ace_is_high():
    first, second = islice(rounds("AC 9S 2C", "KS 10C 3C"), 2)
    assert (first.winner, first.cards, second.winner, second.cards) == (
        "ann",
        (4, 2),
        "bob",
        (3, 3),
    )


def test_ties_are_fought_out_in_one_round():
    round_ = next(rounds("5C 7C 2C 3C", "5S 7S 4S 3S"))
    flips = [(str(one), str(two)) for one, two in round_.flips]
    assert flips == [("5C", "5S"), ("7C", "7S"), ("2C", "4S")]
    assert (round_.number, round_.winner, round_.cards) == (1, "bob", (1, 7))


def test_every_game_ends_with_all_cards_in_one_deck():
    for seed in range(5):
        game = list(islice(play_war(("ann", "bob"), seed_from(seed)), 20_000))
        assert all(sum(round_.cards) == 52 for round_ in game)
        assert [round_.last for round_ in game] == [False] * (len(game) - 1) + [True]
        assert game[-1].cards == {"ann": (52, 0), "bob": (0, 52)}[game[-1].winner]


def test_running_out_in_a_war_loses():
    (round_,) = rounds("AC", "AS 2S")
    assert (round_.winner, round_.cards, round_.last) == ("bob", (0, 3), True)


def test_both_running_out_is_a_draw():
    (round_,) = rounds("AC 2C", "AS 2S")
    assert (round_.winner, round_.last) == (None, True)

"""What a seat has seen of other hands stays in its view until those cards are played."""

from pear_uno.fsm.view import view_of
from tests.fsm.games import Laid


def seen_by(game, name):
    view = view_of(game.hand, game.names.index(name))
    return {game.names[seen.seat]: " ".join(seen.cards) for seen in view.seen}


def test_only_the_challenger_keeps_the_hand_that_was_shown_and_not_what_was_drawn_after():
    game = Laid("W14 R1 G2", "G1 Y2 Y3", "G3 B2 B3", top="R5")
    game.do("ann: play W14 G", "bob: challenge", "bob: play G1", "cat: play G3")
    assert (seen_by(game, "bob"), seen_by(game, "cat")) == ({"ann": "R1 G2"}, {})
    assert seen_by(game.do("ann: play G2"), "bob") == {"ann": "R1"}


def test_a_hand_that_was_given_away_is_followed_round_the_table():
    game = Laid("R7 G1 G2", "R0 Y2 Y3", "B1 B2 B3", top="R5", house="seven-zero")
    game.do("ann: play R7 cat")
    assert [seen_by(game, name) for name in game.names] == [
        {"cat": "G1 G2"},
        {},
        {"ann": "B1 B2 B3"},
    ]
    game.do("bob: play R0")
    assert seen_by(game, "ann") == {"bob": "B1 B2 B3"}
    assert seen_by(game, "bob") == {"cat": "Y2 Y3"}


def test_a_partner_saw_the_hand_that_was_given_away():
    game = Laid("R7 G1 G2", "Y1 Y2 Y3", "B1 B2 B3", "B4 B6 B8", top="R5", house="seven-zero teams")
    assert seen_by(game.do("ann: play R7 bob"), "cat") == {"bob": "G1 G2"}

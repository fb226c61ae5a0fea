"""Teams and replay marks in the plain and JSON modes, through real processes."""

import pytest

from pear_uno.errors import Refusal
from pear_uno.table.commands import Pair
from pear_uno.ui.lines.reading import parse_command
from pear_uno.ui.plain.phrases import read_phrase
from pear_uno.ui.words.language import use_language
from tests.players import new_room, play_hand, run
from tests.ui.plain.listener import Listener, piped
from tests.ui.screen.stage import lobby

DECK = ("--cards", "2", "--deck", "R1 W14  G3 G4  B5 B6  Y7 Y8  R9 G1 G2 G5 G6 Y1 Y2")
FOUR = ("hotseat", "ann", "bob", "cat", "dan", "--rules", "pear", "--house", "teams", *DECK)
HAND = ["ann: play W14 R uno", "bob: draw", "cat: draw", "dan: draw", "ann: play R1"]


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (("solo", "--bots", "2"), "Teams need 4 players in pear, not 3"),
        (("hotseat", "a", "b", "c", "--bots", "2"), "Teams need 4, 6, 8 or 10 players, not 5"),
    ],
)
def test_another_number_of_seats_is_refused_by_name(game, message):
    status, (line,) = run(*game, "--house", "teams")
    assert status and (line["code"], line["message"]) == ("wrong_count_for_teams", message)


def test_two_people_pair_up_against_two_bots(start):
    room = new_room()
    ann = start(
        "host", room, "--name", "ann", "--house", "teams", "--cards", "2", "--to", "1", "--fast"
    )
    bob = start("join", room, "--name", "bob", home="bob")
    assert "deal" not in ann.expect("view", lambda view: len(view["players"]) == 2)["legal"]
    for line in ("bot", "bot", "pair Ann bob"):
        ann.send(line)
    bob.expect("view", pairs=[["ann", "bob"], ["Anjou", "Bosc"]])
    results = play_hand(ann, bob)
    assert sorted(results[1]["winners"]) in (["ann", "bob"], ["Anjou", "Bosc"])
    assert bob.expect("match")["winners"] == results[0]["winners"]
    dealt = [next(view for view in one.all("view") if view["hand"]) for one in (ann, bob)]
    assert dealt[1]["partner"] == {"name": "ann", "hand": dealt[0]["hand"]}


@pytest.mark.parametrize("typed", ["ann 2 bob", "ANN  2 and bob", "ann 2, bob", "ann 2 with bob"])
def test_a_pair_as_people_type_it(typed):
    pair = parse_command(f"pair {typed}", lobby(["ann", "ann 2", "bob"]), ())
    assert (pair.one.lower(), pair.other) == ("ann 2", "bob")


@pytest.mark.parametrize("typed", ["", "bob", "ann bob ann"])
def test_a_pair_takes_two_names(typed):
    with pytest.raises(Refusal) as refused:
        parse_command(f"pair {typed}", lobby(["ann", "bob"]), ())
    assert refused.value.reason.code == "pair_takes_two_names"


def test_a_pair_is_typed_in_spanish():
    use_language("es")
    try:
        line = str(read_phrase("emparejar ann con bob"))
    finally:
        use_language("en")
    assert parse_command(line, lobby(["ann", "bob"]), ()) == Pair("ann", "bob")


def test_a_host_arranges_the_pairs_by_ear():
    with Listener("host", new_room(), "--name", "ann", "--house", "teams", "--bots", "2") as ann:
        ann.hear("Teams need 4 players, not 3.")
        ann.type("bot")
        ann.hear("The pairs are: ann with Bosc; Anjou with Comice.")
        ann.type("pair ann and comice")
        ann.hear("The pairs are: ann with Comice; Anjou with Bosc.")
        ann.type("deal")
        ann.hear("Your partner is Comice. Comice holds")


def test_a_listener_hears_what_their_partner_draws():
    said = piped("solo", "--name", "ann", "--house", "teams", *DECK, "--fast", lines=["red 1 uno"])
    assert "Your partner is Bosc. Bosc holds Blue 5 and Blue 6." in said
    assert said.count("Bosc holds") == 2 and "Anjou holds" not in said


def test_a_replay_names_both_winners_and_gives_hards_advice():
    run(*FOUR, "--fast", lines=HAND)
    _, (_, wild, *others, result) = run("replay")
    assert wild["advice"] == {"move": "play R1 uno", "reason": "It saves your Wild +4 for later"}
    assert not any("advice" in step for step in others)
    assert result["winners"] == ["ann", "cat"]
    with Listener("replay") as ann:
        ann.hear("Press Enter")
        ann.type("mark")
        assert "Hard's advice to ann: play Red 1. It saves your" in ann.hear("Move 1.")
        ann.type("end")
        ann.hear("ann and cat win the hand")

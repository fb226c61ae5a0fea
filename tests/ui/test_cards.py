"""The table of faces and colours that every front end draws and reads by."""

import pytest
from wcwidth import wcswidth

from pear_uno.fsm.cards import ALL_COLOURS, FACE
from pear_uno.fsm.rules import RULES_NAMES, make_rules
from pear_uno.ui.words.cards import (
    COLOURS,
    card_name,
    face_name,
    label,
    sample_cards,
    typed_colours,
    typed_faces,
)
from pear_uno.ui.words.manual import uno_rules

every_game = pytest.mark.parametrize("rules", [*map(make_rules, RULES_NAMES)], ids=RULES_NAMES)


def test_no_two_cards_have_one_name_or_label():
    for shown in (card_name, label, lambda card: label(card, unicode=False)):
        assert len(set(map(shown, FACE))) == len(FACE)
    assert all(wcswidth(label(card)) <= 4 and label(card, unicode=False).isascii() for card in FACE)


def test_each_colour_has_its_own_shape_and_is_typed_by_its_name():
    assert len({COLOURS[colour].shape for colour in ALL_COLOURS}) == 8
    assert [typed_colours()[COLOURS[colour].name] for colour in ALL_COLOURS] == [*ALL_COLOURS]


@every_game
def test_each_face_of_a_game_is_typed_by_its_name_and_explained(rules):
    typed, explained = typed_faces(rules), uno_rules(rules)[1].entries
    for face in rules.edition.faces:
        assert typed[face_name(face).lower()] is face
        assert face.is_number or face_name(face) in explained
    assert {FACE[card] for card in sample_cards(rules)} == set(rules.edition.points)


def test_a_penalty_is_typed_as_the_card_of_the_game_in_play():
    def card(name, words):
        return typed_faces(make_rules(name))[words].card("R")

    assert [card(name, "+4") for name in RULES_NAMES] == ["W14", "W14", "W14", "R15"]
    assert [card(name, "draw two") for name in RULES_NAMES] == ["R12", "R12", "W24", "R12"]
    assert card("flip", "seven") == "R7"

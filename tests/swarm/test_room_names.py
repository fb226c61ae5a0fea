import math
from itertools import combinations

import pytest

from pear_uno.errors import Refusal
from pear_uno.swarm.room_names import (
    WORDS,
    edit_distance,
    make_room_name,
    read_room_name,
    suggest_room_name,
)
from pear_uno.swarm.status import fingerprint

NAME = "maple-otter-popcorn-tuba-wizard"


def test_a_made_up_name_has_at_least_44_bits_and_reads_as_itself():
    names = {make_room_name() for _ in range(1000)}
    words = {word for name in names for word in name.split("-")}
    assert len(names) == 1000
    assert min(len(name.split("-")) for name in names) * math.log2(len(words)) >= 44
    assert all(read_room_name(name) == name and not suggest_room_name(name) for name in names)


@pytest.mark.parametrize(
    "heard",
    [
        "Maple otter popcorn tuba wizard.",
        "  MAPLE  OTTER\tPOPCORN TUBA WIZARD!\r\n",
        "maple\N{EN DASH}otter\N{EM DASH}popcorn\N{MINUS SIGN}tuba\N{NON-BREAKING HYPHEN}wizard",
        "maple - otter - popcorn - tuba - wizard",
        "“maple, otter, pop corn, tuba, wizard”",
        "maple_otter_pop\N{SOFT HYPHEN}corn\N{NO-BREAK SPACE}tuba.wizard。",
        "MapleOtterPopcornTubaWizard",
        "ｍａｐｌｅ　otter popcorn tuba wizard",
    ],
)
def test_a_made_up_name_joins_however_it_was_heard(heard):
    assert read_room_name(heard) == NAME


@pytest.mark.parametrize(
    "name",
    [
        "Aleph",
        "Purple Turtle Pizza.",
        "acorn-yak-zoo",  # As 0.1.0 made them up.
        "Maple otter popcorn tuba wizard 2",
        "Maple otter popcorn tuba wizard pizza",
        "We play on Friday night",
    ],
)
def test_any_other_name_stays_exact_and_gets_no_suggestion(name):
    assert read_room_name(name) == name
    assert suggest_room_name(name) is None


@pytest.mark.parametrize("name", ["", " ", "a\x1b[2J", "x" * 65])
def test_a_bad_name_is_refused(name):
    with pytest.raises(Refusal):
        read_room_name(name)


@pytest.mark.parametrize(
    "typed", ["Mapel otter popcorn tuba wizard.", "maple-oter-popcorn-tuba-lizard"]
)
def test_a_word_that_is_not_on_the_list_gets_the_nearest_as_a_suggestion(typed):
    assert read_room_name(typed) == typed
    assert suggest_room_name(typed) == NAME


def test_no_word_begins_another_or_is_within_two_slips_of_it():
    for one, other in combinations(sorted(WORDS), 2):
        assert not other.startswith(one)
        if len(set(one) ^ set(other)) <= 4:  # A slip changes two letters of these sets at most.
            assert edit_distance(one, other) > 2, (one, other)


def test_a_fingerprint_is_the_same_as_in_the_first_release():
    assert fingerprint("ab" * 32) == "tunnel clown opal parrot jigsaw"

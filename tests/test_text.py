import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pear_uno.errors import Refusal
from pear_uno.text import (
    NAME_LIMIT,
    chat_line,
    clean,
    clean_name,
    find_name,
    room_name,
    unique_name,
)
from tests.problems import says


@given(st.text(st.characters(exclude_categories=())))
def test_clean_text_is_one_harmless_line(text):
    line = clean(text)
    assert not {"Cc", "Cs", "Zl", "Zp"} & set(map(unicodedata.category, line))
    assert "\u202e" not in line
    assert clean(line) == line


@pytest.mark.parametrize("text", ["Zoë 李", "nice one, ann!", "👩\u200d🚀", "می\u200cخواهم"])
def test_harmless_text_is_kept_whole(text):
    assert clean(text) == chat_line(text) == clean_name(text) == text


@given(st.lists(st.sampled_from(["ann", "ANN ", "", "x" * 99, "ann 2", "\u200d"]) | st.text()))
def test_names_at_a_table_differ_and_fit(wanted):
    names = []
    for name in wanted:
        names.append(unique_name(name, names))
    assert len({name.casefold() for name in names}) == len(names)
    assert all(0 < len(name) <= NAME_LIMIT and clean_name(name) == name for name in names)


def test_a_second_ann():
    assert unique_name(" ann\r\n", ["Ann"]) == "ann 2"


def test_room_names_keep_their_case_and_are_trimmed_and_normalised():
    assert room_name(" Cafe\u0301 \r\n") == "Café"
    for bad in (" ", "a\x1b[2Jb", "a\nb", "x" * 65):
        with pytest.raises(Refusal):
            room_name(bad)


def test_a_long_chat_line_is_refused_not_cut():
    assert chat_line("x" * 200) == "x" * 200
    with says("200"):
        chat_line("x" * 201)


@pytest.mark.parametrize(
    ("typed", "names", "found"),
    [
        ("jose", ["ann", "José"], "José"),
        ("jose", ["José", "Jose"], "Jose"),
        ("jose", ["José", "Josè"], None),
        ("JOSÉ!", ["jose"], "jose"),
        ("soren", ["Søren"], "Søren"),
        ("mary jane", ["Mary-Jane", "Mary"], "Mary-Jane"),
        ("ann", ["ann ❤️", "bob"], "ann ❤️"),
        ("tia", ["Tía Rosa", "Tiago"], "Tía Rosa"),
        ("tia", ["Tía Rosa", "Tía Ana"], None),
        ("ann", ["ann 2"], None),
        ("an", ["ann"], None),
        ("🎉", ["🎈", "ann"], None),
        ("रमा", ["राम"], None),
        ("Bartholomew-Fitzgerald", ["Bartholomew-Fitzgera"], "Bartholomew-Fitzgera"),
    ],
)
def test_a_name_is_found_as_people_type_it_when_only_one_fits(typed, names, found):
    assert find_name(typed, names) == (names.index(found) if found else None)

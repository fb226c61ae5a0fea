import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pear_uno.swarm.relay.events import (
    FRAME_LIMIT,
    PAYLOAD_LIMIT,
    Author,
    NostrEvent,
    frame,
    parse_frame,
)
from pear_uno.swarm.relay.subscriptions import parse_filter

EVENT = json.loads(frame(Author().event(bytes(32), b"payload", 1)))[0]
words = st.sampled_from(["EVENT", "#t", "#e", "kinds", "authors"]) | st.text(max_size=4)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(words, inner, max_size=3),
    max_leaves=8,
)


@pytest.mark.parametrize("size", [1, 2, 3, PAYLOAD_LIMIT])
def test_a_payload_survives_its_frame(size):
    message = frame("EVENT", "n" * 64, Author().event(bytes(32), b"\xfb" * size, 2**31))
    assert len(message) <= FRAME_LIMIT
    assert parse_frame(message)[-1].payload() == b"\xfb" * size


def test_the_event_that_is_damaged_below_is_a_sound_one():
    assert parse_frame(json.dumps(["EVENT", "room", EVENT]))[-1].payload() == b"payload"


@given(st.sampled_from(sorted(EVENT)), values)
def test_a_damaged_event_is_junk_or_still_an_event(field, value):
    match parse_frame(json.dumps(["EVENT", "room", {**EVENT, field: value}])):
        case ["EVENT", "room", NostrEvent() as event]:
            assert isinstance(event.payload(), bytes | None)
        case other:
            assert other == []


@given(st.binary() | values.map(json.dumps))
def test_anything_parses_to_a_list(message):
    assert isinstance(parse_frame(message), list)


@pytest.mark.parametrize(
    "junk",
    ["[" * 20_000, b'["\xff"]', '["\\ud800"]', '["EVENT"]', "{}", f"[{'9' * 20_000}]"],
    ids=range(6),
)
def test_junk_is_an_empty_frame(junk):
    assert parse_frame(junk) == []


@given(values | st.fixed_dictionaries({"#t": st.lists(words)}, optional={"kinds": values}))
def test_a_filter_always_names_a_few_tags(wanted):
    parsed = parse_filter(wanted)
    assert parsed is None or 1 <= len(parsed.tags) <= 4

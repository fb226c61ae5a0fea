import re
from itertools import pairwise

import msgspec
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from pear_uno.errors import Refusal
from pear_uno.release.manifest import (
    CONTEXT,
    PIECE_SIZE,
    SIZE_LIMIT,
    Untrusted,
    open_release,
    parse_platform,
    parse_version,
)
from pear_uno.ui.words.reasons import explain
from tests.release.helpers import Author, program, split
from tests.release.values import ANY_VALUE


def test_versions_compare_as_people_expect():
    order = ["0.9", "1", "1.0.1", "1.9", " V1.10\r\n", "2.0-beta.2", "2.0-RC1", "2.0", "10.0"]
    assert all(low < high for low, high in pairwise(map(parse_version, order)))
    assert parse_version("1.2") == parse_version("v1.2.0")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" Linux-X86-64\n", "linux-x86_64"),
        ("Linux-aarch64", "linux-arm64"),
        ("Darwin-arm64", "macos-arm64"),
        ("Windows-AMD64", "windows-x86_64"),
    ],
)
def test_a_platform_has_one_name(typed, name):
    assert parse_platform(typed) == name


@pytest.mark.parametrize("parse", [parse_version, parse_platform])
@pytest.mark.parametrize("name", ["", "..", "../1", "/1", "1/2", "1\\2", "c:1", "1\x1b", "1" * 41])
def test_a_name_is_never_a_path_or_an_escape(parse, name):
    with pytest.raises(Refusal) as refusal:
        parse(name)
    assert explain(refusal.value.reason).isprintable()


def test_every_byte_of_a_manifest_is_signed(author):
    signed = author.sign("1.0")
    assert str(open_release(signed, author.id).version) == "1.0"
    for at in range(len(signed)):
        for changed in (signed[:at], signed[:at] + bytes([signed[at] ^ 1]) + signed[at + 1 :]):
            with pytest.raises(Untrusted):
                open_release(changed, author.id)


def test_another_key_is_refused(author):
    with pytest.raises(Untrusted, match="unsigned"):
        open_release(Author().sign("1.0"), author.id)


@pytest.mark.parametrize(
    "changes",
    [
        {"version": "../../1.0"},
        {"platform": "../bin"},
        {"size": 0, "hashes": b""},
        {"size": SIZE_LIMIT + 1, "hashes": bytes(32 * (SIZE_LIMIT // PIECE_SIZE + 1))},
        {"size": 4 * PIECE_SIZE},
        {"size": "big"},
    ],
)
def test_even_the_publisher_cannot_sign_nonsense(author, changes):
    with pytest.raises(Untrusted):
        open_release(author.sign(**{"version": "1.0"} | changes), author.id)


def test_a_piece_matches_only_whole_and_in_its_place(author):
    release = open_release(author.sign("1.0"), author.id)
    pieces = split(program("1.0"))
    assert [release.matches(index, pieces[2]) for index in range(4)] == [False, False, True, False]
    assert not release.matches(2, pieces[2] + b"\0")
    assert not release.matches(2, pieces[2][:-1])


AUTHOR = Author()
GOOD = {"version": "1.0", "platform": "linux-x86_64", "size": 1, "hashes": bytes(32)}
NAMES = st.text("019.-+!_avrc /\\\n\x1bKİ٣", max_size=6)
CHANGES = st.dictionaries(st.sampled_from([*GOOD, "more"]), NAMES | ANY_VALUE, max_size=2)


def test_the_manifest_that_is_changed_below_is_a_sound_one():
    body = msgspec.msgpack.encode(GOOD)
    release = open_release(AUTHOR.key.sign(CONTEXT + body) + body, AUTHOR.id)
    assert str(release) == "1.0 for linux-x86_64"


@given(st.binary() | CHANGES.map(lambda changes: msgspec.msgpack.encode(GOOD | changes)))
@example(b"\x81\xa4more" + b"\x91" * 200_000)
@example(b"\x81\xa7version\xa1\xff")
def test_whatever_is_signed_is_refused_or_is_a_sound_release(body):
    try:
        release = open_release(AUTHOR.key.sign(CONTEXT + body) + body, AUTHOR.id)
    except Untrusted:
        return
    assert re.fullmatch(r"[0-9][0-9a-z.+!]* for [0-9a-z_-]+", str(release))
    assert 0 < sum(map(release.piece_size, release.pieces)) == release.size <= SIZE_LIMIT
    assert len(release.hashes) == 32 * len(release.pieces)

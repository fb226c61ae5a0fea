import pytest
from hypothesis import given
from hypothesis import strategies as st

from pear_uno.errors import Refusal
from pear_uno.release.link import SCHEME, format_link, parse_link
from tests.problems import raises

KEY = bytes(range(32)).hex()
LINK = format_link(KEY)


@given(st.binary(min_size=32, max_size=32))
def test_a_link_holds_its_key(key):
    assert parse_link(format_link(key.hex())) == key.hex()


@pytest.mark.parametrize(
    "pasted",
    [
        f"  {LINK} ",
        f"{LINK}\n",
        f"{LINK}\r\n",
        LINK.upper(),
        LINK.capitalize(),
        f"{LINK[:40]}\n  {LINK[40:]}",
        f"<{LINK}>",
        f"“{LINK}”.",
        f"{LINK}/",
    ],
)
def test_a_link_works_as_people_paste_it(pasted):
    assert parse_link(pasted) == KEY


def test_any_one_slip_is_named_as_one():
    for at in range(len(SCHEME), len(LINK)):
        for slip in ("", "é", "1", "a" if LINK[at] != "a" else "b"):
            with raises(Refusal, match="cut short or mistyped"):
                parse_link(LINK[:at] + slip + LINK[at + 1 :])


@pytest.mark.parametrize("link", ["pear://keet", " PEAR://0.12.abc/path\n"])
def test_a_pear_link_is_said_to_be_another_systems(link):
    with raises(Refusal, match="another system"):
        parse_link(link)


@given(st.sampled_from(["", SCHEME]), st.text())
def test_anything_else_is_refused(start, text):
    with pytest.raises(Refusal):
        parse_link(start + text)

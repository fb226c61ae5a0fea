"""The settings file, as people edit, copy and sync it."""

import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pear_uno.home import home
from pear_uno.ui.settings import Settings, load_settings, remember
from pear_uno.ui.words.reasons import explain
from tests.posix import needs_posix


def write(content, encoding="utf-8"):
    home().mkdir(exist_ok=True)
    text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
    (path := home() / "settings.json").write_bytes(text.encode(encoding, "backslashreplace"))
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_letter_case_spaces_quotes_and_the_encoding_do_not_matter(encoding):
    written = {"Language": "ES-mx", "level": " Hard", "RULES": "No Mercy", "name": "Zoë"}
    written |= {"plain": "True", "bell": "off", "target": "500", "house": "Jump_In, teams"}
    write(written, encoding)
    wanted = {"language": "es", "level": "hard", "rules": "no-mercy", "name": "Zoë"}
    wanted |= {"plain": True, "bell": False, "target": 500, "house": ("jump-in", "teams")}
    assert load_settings() == (Settings(**wanted), None)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ({"level": "hrad"}, "'level' can't be \"hrad\""),
        ({"target": 0}, "'target' can't be 0"),
        ({"language": "xx"}, "'language' can't be \"xx\""),
        ({"house": ["flying"]}, "'house' can't be \"flying\""),
        ({"langauge": "es"}, "'langauge' is not a setting, but 'language' is"),
    ],
)
def test_a_mistake_is_named_costs_only_itself_and_is_not_erased(mistake, words):
    path = write({**mistake, "plain": True})
    assert remember(name="ann") is None
    settings, problem = load_settings()
    assert settings == Settings(name="ann", plain=True) and words in explain(problem)
    assert mistake.items() <= json.loads(path.read_text()).items()


def test_a_bad_house_rule_leaves_the_others():
    write({"house": ["stacking", "flying"]})
    assert load_settings()[0].house == ("stacking",)


def test_a_change_replaces_the_key_however_it_was_spelt():
    write({"Level": "hrad"})
    remember(level="easy")
    assert load_settings() == (Settings(level="easy"), None)


@pytest.mark.parametrize(("text", "words"), [("{oops", "line 1"), ('{"format": 9}', "newer")])
def test_a_file_that_cannot_be_used_is_left_as_it_is(text, words):
    path = write(text)
    assert words in explain(remember(name="ann")) and path.read_text() == text


def test_an_empty_file_is_like_none():
    write("")
    assert (remember(name="ann"), load_settings()) == (None, (Settings(name="ann"), None))


def test_a_link_into_a_synced_folder_stays_a_link(tmp_path):
    needs_posix("symbolic links")
    path = write({})
    path.symlink_to(path.rename(tmp_path / "synced.json"))
    remember(name="ann")
    assert path.is_symlink() and "ann" in (tmp_path / "synced.json").read_text()


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("a"), inner),
    max_leaves=3,
)


@given(st.dictionaries(st.sampled_from([*Settings.__struct_fields__, "\x1b"]), VALUES, max_size=3))
def test_no_value_crashes_the_program_or_reaches_the_terminal(written):
    write(written)
    settings, problem = load_settings()
    shown = settings.name + (explain(problem) if problem else "")
    assert not {"Cc", "Cs"} & set(map(unicodedata.category, shown))

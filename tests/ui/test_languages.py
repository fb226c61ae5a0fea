"""Which language a run speaks."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from pear_uno.home import home
from pear_uno.ui.settings import load_settings, remember
from tests.players import PEAR_UNO, run
from tests.ui.lines.program import piped

ENGLISH, SPANISH = "War takes two names", "La Guerra lleva dos nombres"


def output(*args, **locale):
    env = {
        name: value for name, value in os.environ.items() if not name.startswith(("LANG", "LC_"))
    }
    done = subprocess.run([*PEAR_UNO, *args], env=env | locale, input=b"", capture_output=True)
    return (done.stdout + done.stderr).decode()


@pytest.mark.parametrize(
    ("locale", "setting", "flags", "said"),
    [
        ({}, None, [], ENGLISH),
        ({"LANG": "es_MX.UTF-8"}, None, [], SPANISH),
        ({"LANG": "es_ES.UTF-8", "LC_ALL": "C.UTF-8"}, None, [], ENGLISH),
        ({"LANGUAGE": "ca:es:en", "LANG": "ca_ES.UTF-8"}, None, [], SPANISH),
        ({"LANG": "fi_FI.UTF-8"}, None, [], ENGLISH),
        ({"LANG": "es_AR.UTF-8"}, "en", [], ENGLISH),
        ({"LANG": "es_AR.UTF-8"}, "tlh", [], SPANISH),
        ({}, "es", [], SPANISH),
        ({}, "es", ["--lang", "en"], ENGLISH),
        ({}, None, ["--LANG=Es"], SPANISH),
    ],
)
def test_the_flag_wins_over_the_setting_and_that_over_the_locale(locale, setting, flags, said):
    remember(language=setting)
    assert said in output("war", "ann", *flags, **locale)


def test_the_json_mode_is_always_english_and_has_codes():
    remember(language="es")
    _, (failure,) = run("war", "ann", "--lang", "es")
    assert ENGLISH in failure["message"] and failure["code"] == "war_takes_two_names"


def test_help_and_usage_errors_are_translated():
    help_text = output("--lang", "es", "join", "--help")
    assert "Uso:" in help_text and "Tu nombre." in help_text and "Show this" not in help_text
    assert "99 no está en el intervalo" in output("solo", "--bots", "99", "--lang", "es")


def test_a_typed_language_applies_at_once_but_a_script_s_is_not_remembered():
    assert "Hasta luego" in piped("solo", lines=["language español"])
    assert load_settings()[0].language is None


def test_the_settings_of_the_first_release_open_and_keep_their_values():
    home().mkdir()
    shutil.copy(Path(__file__).parents[1] / "table/format-1/settings.json", home())
    old, problem = load_settings()
    assert (problem, old.language, old.plain) == (None, None, False) and old.name
    remember(language="es")
    remember(language=None)
    assert load_settings() == (old, None)

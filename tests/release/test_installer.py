import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from pear_uno.errors import Failure, Refusal
from pear_uno.release import installation, installer
from tests.posix import needs_posix
from tests.problems import raises
from tests.release.helpers import Author, change_a_byte, program, stored_data, version_run


def test_it_leaves_one_file_that_runs(author, target):
    author.install("1.0", target)
    assert list(target.parent.iterdir()) == [target]
    assert version_run(target) == "1.0"


def test_update_then_rollback_and_that_version_is_not_offered_again(author, target):
    author.install("1.9", target)
    author.put("1.10")
    installer.update()
    assert version_run(target) == "1.10"
    installer.rollback()
    assert version_run(target) == "1.9"
    assert installer.fetched_update(installation.load()) is None
    with raises(Refusal, match="no previous"):
        installer.rollback()
    author.put("1.11")
    installer.update()
    assert version_run(target) == "1.11"
    installer.rollback()
    assert version_run(target) == "1.9"


def test_only_the_current_and_previous_releases_are_kept(author, target, home):
    ids = [author.install(version, target).current.release for version in ("1", "2", "3", "3")]
    assert {path.name for path in home.glob("releases/*/*")} == set(ids[1:])


def test_whoever_has_the_old_binary_open_keeps_it(author, target):
    needs_posix("replacing a file that is open")
    author.install("1.0", target)
    with target.open("rb") as running:
        author.install("2.0", target)
        assert running.read() == program("1.0")


def test_an_older_version_or_another_platform_is_refused(author, target):
    author.install("1.10", target)
    with raises(Refusal, match="older than"):
        author.install("1.9", target)
    with raises(Refusal, match="does not run on"):
        installer.install(author.id, author.put("2.0", platform="plan9-mips"), target, agreed=True)
    assert version_run(target) == "1.10"


@pytest.mark.parametrize("file", ["data", "manifest"])
def test_a_byte_changed_after_the_download_is_refused(author, target, home, file):
    author.install("1.0", target)
    change_a_byte(stored_data(home, author.put("2.0")).with_name(file))
    with raises(Failure, match="No good copy"):
        installer.update()
    assert version_run(target) == "1.0"


def test_rollback_checks_the_previous_binary_too(author, target, home):
    first = author.put("1.0")
    author.install("1.0", target)
    author.install("2.0", target)
    change_a_byte(stored_data(home, first))
    with raises(Failure, match="damaged"):
        installer.rollback()
    assert version_run(target) == "2.0"
    assert list(target.parent.iterdir()) == [target]


def test_a_link_to_pips_launcher_is_replaced_only_by_consent_and_not_followed(author, target):
    needs_posix("symbolic links")
    target.parent.mkdir()
    launcher = target.with_name("launcher")
    launcher.write_text("pip's")
    target.symlink_to(launcher)
    with raises(Refusal, match="did not put it there"):
        author.install("1.0", target)
    installer.install(author.id, author.put("1.0"), target, agreed=True)
    assert (version_run(target), launcher.read_text()) == ("1.0", "pip's")


def test_a_change_of_publisher_needs_consent(author, target):
    author.install("1.0", target)
    with raises(Refusal, match="another publisher"):
        Author().install("2.0", target)


def test_update_leaves_alone_a_file_that_has_replaced_ours(author, target):
    author.install("1.0", target)
    author.put("2.0")
    target.write_text("pip's")
    with raises(Failure, match=f"pear-uno install {author.link}"):
        installer.update()
    assert target.read_text() == "pip's"


def test_with_nothing_installed_it_says_how_to_upgrade(monkeypatch):
    with raises(Failure, match="pip install --upgrade"):
        installer.update()
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    with raises(Failure, match=r"^No installed binary.*pear-uno install LINK"):
        installer.update()


def test_a_full_disk_leaves_the_old_binary(author, target, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    author.install("1.0", target)
    author.put("2.0")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        installer.update()
    assert version_run(target) == installation.load().current.version == "1.0"
    assert list(target.parent.iterdir()) == [target]


@pytest.mark.parametrize("held_by_a_scanner", [False, True])
def test_a_running_exe_is_renamed_out_of_the_way(author, target, monkeypatch, held_by_a_scanner):
    def replace_as_windows_does(source, destination):
        if destination == target and (target.exists() or held_by_a_scanner):
            raise PermissionError(13, "Access is denied")
        return source.rename(destination)

    author.install("1.0", target)
    author.put("2.0")
    monkeypatch.setattr(installer, "WINDOWS", True)
    monkeypatch.setattr(Path, "replace", replace_as_windows_does)
    if held_by_a_scanner:
        with pytest.raises(PermissionError):
            installer.update()
    else:
        installer.update()
    expected = "1.0" if held_by_a_scanner else "2.0"
    assert version_run(target) == installation.load().current.version == expected


@pytest.mark.parametrize(("action", "new"), [("update", "3.0"), ("rollback", "1.0")])
def test_kill_9_before_any_step_leaves_the_old_or_the_new(tmp_path, request, action, new):
    needs_posix("os.fork")
    run = [sys.executable, "-m", "tests.release.kill_at_each_step", tmp_path, action]
    lines = subprocess.check_output(run, cwd=request.config.rootpath).splitlines()
    outcomes = [json.loads(line) for line in lines]
    assert {outcome["runs"] for outcome in outcomes} == {"2.0", new}
    for outcome in outcomes:
        assert outcome["recorded"] == outcome["runs"]
        assert (outcome["finally"], outcome["offered"]) == (new, False)
        assert outcome["files"] == ["pear-uno"]
        assert action == "rollback" or outcome["previous"] == "2.0"

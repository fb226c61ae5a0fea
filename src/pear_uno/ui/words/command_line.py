"""Sentences for what the command line refuses."""

from pear_uno.home import UnknownHome
from pear_uno.stdio import CannotWriteOutput
from pear_uno.ui import reasons
from pear_uno.ui.words.language import N_, _
from pear_uno.ui.words.sentence import Sentences


def no_such_command(typed: str, alike: str) -> str:
    return _("No such command '{typed}'. Did you mean '{alike}'?").format(typed=typed, alike=alike)


def _bad_setting(bad: reasons.BadSetting) -> str:
    if bad.value is not None:
        return _("'{key}' can't be {value}").format(key=bad.key, value=bad.value)
    if bad.alike:
        return _("'{key}' is not a setting, but '{alike}' is").format(key=bad.key, alike=bad.alike)
    return _("'{key}' is not a setting").format(key=bad.key)


SENTENCES: Sentences = {
    reasons.BadSetting: _bad_setting,
    reasons.SettingsIgnored: lambda reason: _("Ignored in {path}: {mistakes}").format(
        path=reason.path, mistakes="; ".join(map(_bad_setting, reason.ignored))
    ),
    reasons.BadUsage: N_("{message} (see {command} --help)"),
    reasons.Crashed: N_("Something went wrong in pear-uno. The details are in {log}"),
    reasons.OptionBeforeCommand: N_("Put {option} after '{command}'"),
    reasons.OptionOnlyOffline: N_(
        "{option} works only offline: in a room nobody chooses the cards"
    ),
    reasons.BlankName: N_("The name is blank"),
    reasons.WarTakesTwoNames: N_("War takes two names, or none"),
    reasons.LeftAlone: N_("Left {path} alone: give --yes to replace it, or another --bin"),
    reasons.NoBundledLibraries: N_(
        "Only the binary has libraries inside it; pip keeps each one's licence"
    ),
    reasons.DownloadInterrupted: N_("Interrupted: run the same command again to resume"),
    reasons.FileError: N_("A file could not be used: {cause}"),
    CannotWriteOutput: N_("Cannot write the output: {cause}"),
    UnknownHome: N_("Found no home folder for {path}; check that path, and PEAR_UNO_HOME"),
}

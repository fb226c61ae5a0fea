"""Sentences for what the command line refuses."""

from pear_uno.errors import Reason
from pear_uno.home import UnknownHome
from pear_uno.stdio import CannotWriteOutput
from pear_uno.ui import reasons
from pear_uno.ui.words.language import _


def explain_command_line(reason: Reason) -> str | None:
    match reason:
        case reasons.BadUsage(message, command):
            return _("{message} (see {command} --help)").format(message=message, command=command)
        case reasons.Crashed(log):
            return _("Something went wrong in pear-uno. The details are in {log}").format(log=log)
        case reasons.OptionBeforeCommand(option, command):
            return _("Put {option} after '{command}'").format(option=option, command=command)
        case reasons.OptionOnlyOffline(option):
            return _("{option} works only offline: in a room nobody chooses the cards").format(
                option=option
            )
        case reasons.BlankName():
            return _("The name is blank")
        case reasons.WarTakesTwoNames():
            return _("War takes two names, or none")
        case reasons.LeftAlone(path):
            return _("Left {path} alone: give --yes to replace it, or another --bin").format(
                path=path
            )
        case reasons.NoBundledLibraries():
            return _("Only the binary has libraries inside it; pip keeps each one's licence")
        case reasons.DownloadInterrupted():
            return _("Interrupted: run the same command again to resume")
        case reasons.FileError(cause):
            return _("A file could not be used: {cause}").format(cause=cause)
        case CannotWriteOutput(cause):
            return _("Cannot write the output: {cause}").format(cause=cause)
        case UnknownHome(path):
            return _("Found no home folder for {path}; check that path, and PEAR_UNO_HOME").format(
                path=path
            )
    return None


def no_such_command(typed: str, alike: str) -> str:
    return _("No such command '{typed}'. Did you mean '{alike}'?").format(typed=typed, alike=alike)

"""The way that a link to another player takes."""

from pear_uno.swarm.status import LinkStatus
from pear_uno.ui.words.language import _


def describe_path(link: LinkStatus) -> str:
    match link.via:
        case "machine":
            return _("this machine")
        case "lan":
            return _("LAN")
        case "internet":
            return _("internet")
        case "player":
            return _("another player")
        case "relay":
            return _("relay {host}").format(host=link.relay)

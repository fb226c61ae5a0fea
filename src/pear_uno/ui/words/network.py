"""The network in words: faults, paths, and how the relays are doing."""

import os
import sys

from pear_uno.swarm import reasons
from pear_uno.swarm.status import LinkStatus, Obstacle, RelayStatus, Search
from pear_uno.ui.words.language import N_, _
from pear_uno.ui.words.sentence import Sentences


def relay_hint(search: Search) -> str:
    """For a player who is waiting. Empty unless every relay has failed."""
    if not (trouble := search.relay_trouble):
        return ""
    sentences = _("No relay delivers."), describe_relay(trouble), relay_advice(trouble)
    return " ".join(filter(None, sentences))


def firewall_hint(search: Search | None) -> str:
    """For a player who is waiting, on a system that asks before it lets a program on the LAN."""
    return firewall_advice() if search and search.lan else ""


def firewall_advice() -> str:
    if os.environ.get("TERM_PROGRAM") == "Apple_Terminal":
        return ""  # macOS exempts its own terminal from the Local Network permission.
    return {
        "win32": _("Allow Python or pear-uno through the Windows firewall."),
        "darwin": _("Allow this terminal in System Settings, under Privacy, Local Network."),
    }.get(sys.platform, "")


def describe_relay(status: RelayStatus) -> str:
    sentence = {
        "connecting": _("{relay} is being reached."),
        "untested": _("{relay} is being tried."),
        "delivering": _("{relay} carried a message in {milliseconds} ms."),
        "slow": _("{relay} delivers {seconds} s late."),
        "undelivered": _("{relay} takes messages but does not deliver them in time."),
        "rate_limited": _('{relay} wants fewer messages. It says "{reason}".'),
        "refused": _('{relay} refuses messages. It says "{reason}".'),
        "unreachable": _("{relay} cannot be reached."),
        "no_answer": _("{relay} does not answer."),
        "bad_certificate": _("{relay} has a certificate that cannot be trusted."),
        "proxy_failed": _("{relay} cannot be reached through the proxy {reason}."),
        "not_a_relay": _("{relay} answers, but not as a relay."),
        "dropped": _("{relay} dropped the connection."),
    }[status.state]
    seconds = status.seconds or 0
    return sentence.format(
        relay=status.host,
        reason=status.reason,
        seconds=round(seconds),
        milliseconds=max(round(seconds * 1000), 1),
    )


def relay_advice(status: RelayStatus) -> str:
    match status.state:
        case "bad_certificate":
            return _(
                "Open a web page, in case the Wi-Fi wants a login, and check this machine's clock."
            )
        case "not_a_relay":
            return _("Open a web page, in case the Wi-Fi wants a login.")
        case "proxy_failed":
            return _(
                "Check the proxy's address and password in HTTPS_PROXY or the system's settings."
            )
        case "refused" if status.reason.startswith("invalid"):
            return _("Check this machine's clock.")
    return ""


SENTENCES: Sentences = {
    reasons.UnknownScope: N_("The network is local, lan or internet, not {typed!r}"),
    reasons.BadDhtNode: N_("A DHT node is written host:port, not {typed!r}"),
    reasons.BadRelayUrl: N_(
        "A bootstrap peer is written ws://host:port or wss://host, not {typed!r}"
    ),
    reasons.TooManyRelays: N_("At most {limit} bootstrap peers can be used, not {count}"),
    reasons.NoUdpPort: N_("Cannot open a UDP port: {error}"),
    reasons.UnknownListenHost: N_("Cannot listen on {host}: no such address"),
    reasons.CannotListen: N_("Cannot listen on {host}:{port}: {error}"),
}


def explain_obstacle(obstacle: Obstacle) -> str:
    match obstacle:
        case "gone":
            return _(
                "The other player stopped answering. "
                "Check that you are both online, and that their game is still running."
            )
        case "other_version":
            return _(
                "The other player has a version of pear-uno that cannot talk to yours. "
                "Both of you should run `pear-uno update`."
            )
        case "packets_lost":
            return _(
                "The network between you lets test packets through but loses the game's. "
                "Switch off any VPN, or try another network."
            )
        case "relays_failing":
            return _(
                "Only relays reach the other player, and they are losing messages. "
                "Try another network, or run `pear-uno doctor` to see which relays work."
            )
        case "no_direct_path":
            return _(
                "A download needs a direct connection, and the routers between you allow none. "
                "Try home Wi-Fi, without a VPN."
            )
        case "no_answer":
            return _(
                "The other player's computer answers, but their game does not take the connection. "
                "Ask them to start it again."
            )
        case "one_way":
            return _(
                "Someone in this room was heard, but they do not hear you. "
                "Ask them to allow pear-uno in their firewall, or try another network."
            )
        case "no_path":
            return _(
                "Someone was seen in this room, but has left or cannot be reached without a relay. "
                "Try another network, or run `pear-uno doctor`."
            )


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

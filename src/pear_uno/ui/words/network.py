"""Faults in setting up the network, and how the relays are doing."""

import os
import sys

from pear_uno.swarm import reasons
from pear_uno.swarm.status import RelayStatus, Search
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

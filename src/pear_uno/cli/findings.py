"""What `pear-uno doctor` found, as lines of a report."""

import sys
from dataclasses import dataclass

from pear_uno.swarm.addresses import realm
from pear_uno.swarm.doctor import Diagnosis
from pear_uno.swarm.network import DEFAULT_DHT, DEFAULT_RELAYS
from pear_uno.swarm.status import RelayStatus
from pear_uno.swarm.transport.udp import BEACON
from pear_uno.ui.words.language import _
from pear_uno.ui.words.network import describe_relay, firewall_advice, relay_advice

_ROOMY = (80, 24)


@dataclass(frozen=True)
class Finding:
    subject: str
    ok: bool | None  # None: switched off, or working with less than it could have.
    verdict: str
    advice: str = ""  # Something to try.


def network_findings(found: Diagnosis) -> list[Finding]:
    """The LAN, the DHT, the NAT and each relay. The last finding is the verdict on them all."""
    lan = _lan(found)
    relays = [_relay(found.relays[url]) for url in found.network.relays] or [
        Finding(_("Relays"), None, _("Off: none is named."))
    ]
    verdict = _can_play(found) or _cannot_play(found, on_lan=bool(lan.ok))
    return [lan, *_firewall(found), _dht(found), _nat(found), *relays, verdict]


def _lan(found: Diagnosis) -> Finding:
    lan = _("LAN")
    outward = [host for host in found.interfaces if realm(host) != "loopback"]
    if heard := [host for host in outward if host in found.heard_on]:
        verdict = _("This machine hears its own hellos on {addresses}.")
        return Finding(lan, True, verdict.format(addresses=", ".join(heard)))
    if found.lan_is_barred:  # This is how macOS says that Local Network access was refused.
        verdict = _("The system does not let this program send to the local network.")
        return Finding(lan, False, verdict, firewall_advice())
    if outward or not found.heard_on:
        advice = _("Let UDP port {port} (multicast to {group}) through this machine's firewall.")
        verdict = _("This machine does not hear its own hellos.")
        return Finding(lan, False, verdict, advice.format(group=BEACON[0], port=BEACON[1]))
    if found.network.scope == "local":
        return Finding(lan, None, _("Off: the network is local. Hellos work on this machine."))
    return Finding(
        lan, False, _("This machine is on no IPv4 network."), _("Join a Wi-Fi or plug in.")
    )


def _firewall(found: Diagnosis) -> list[Finding]:
    """A machine's own hellos never pass through its firewall, so they say nothing of it."""
    if found.network.scope == "local" or found.lan_is_barred:
        return []
    verdict = {
        "win32": _(
            "Not tested. Windows asks the first time you enter a room. If that was refused, or the"
            " Wi-Fi is set to Public, friends on it may not reach you."
        ),
        "darwin": _(
            "Not tested. macOS may ask about the local network, and about incoming connections,"
            " when you first enter a room. If that was refused, friends nearby cannot reach you."
        ),
    }.get(sys.platform, _("Not tested: only a second machine can show that hellos get through."))
    return [Finding(_("Firewall"), None, verdict, firewall_advice())]


def _dht(found: Diagnosis) -> Finding:
    match found.dht:
        case "ready":
            return Finding("DHT", True, _("Its nodes answer."))
        case "off":
            return Finding("DHT", None, _("Off: no node is named."))
        case "unnamed":
            verdict = _("The names of its bootstrap nodes cannot be looked up.")
            return Finding(
                "DHT", False, verdict, _("Check the connection, its DNS, and any --dht.")
            )
        case "silent":
            advice = _("Allow outgoing UDP, or name other nodes with --dht.")
            return Finding("DHT", False, _("No node answers."), advice)


def _nat(found: Diagnosis) -> Finding:
    if found.dht == "silent" and found.a_relay_delivers:
        verdict = _("UDP seems blocked: a relay works, but no datagram came back.")
        return Finding("NAT", False, verdict, _("Use another network, or switch off any VPN."))
    if not found.public:
        return Finding("NAT", None, _("Not known: only the DHT can tell."))
    ok, advice = None, ""
    if found.public[0] in found.interfaces:
        ok, verdict = True, _("None: DHT nodes see this machine's own address, {address}.")
    elif found.nat == "cone":
        ok, verdict = True, _("Cone, at {address}: the kind that allows direct links.")
    elif found.nat == "symmetric":
        verdict = _(
            "Symmetric, at {address}: a direct link takes some seconds, and cannot be made to a"
            " player whose router is the same."
        )
        advice = _("Use home Wi-Fi, not mobile data or a VPN.")
    else:
        verdict = _("Not known: too few nodes answered. They see {address}.")
    return Finding("NAT", ok, verdict.format(address=found.public[0]), advice)


def _relay(status: RelayStatus) -> Finding:
    ok = status.state == "delivering"
    return Finding(_("Relay"), ok, describe_relay(status), relay_advice(status))


def _can_play(found: Diagnosis) -> Finding | None:
    ok, advice, cone = None, "", found.nat == "cone"
    if found.a_relay_delivers:
        ok = True
        if cone:
            verdict = _("You can play with friends anywhere, directly where their network allows.")
        elif found.dht == "ready":
            verdict = _(
                "You can play with friends anywhere, often through a relay, which is a little"
                " slower."
            )
        else:
            verdict = _(
                "You can play with friends anywhere, through a relay, which is a little slower."
            )
    elif found.dht == "ready":
        advice = _(
            "Run `pear-uno seed --listen HOST:PORT` on a public machine, and name it with --peer."
        )
        if cone:
            verdict = _("You can play with friends anywhere, unless their network blocks UDP.")
        else:
            verdict = _(
                "You can play with friends anywhere, unless their network blocks UDP or has a"
                " symmetric NAT."
            )
    else:
        return None
    if not {*found.network.dht, *found.network.relays} <= {*DEFAULT_DHT, *DEFAULT_RELAYS}:
        verdict += " " + _("They must name the same nodes and relays.")
    return Finding(_("Verdict"), ok, verdict, advice)


def _cannot_play(found: Diagnosis, *, on_lan: bool) -> Finding:
    """With friends elsewhere."""
    if on_lan:
        works = _("Games against bots, hot-seat and rooms on this LAN will work.")
    elif found.heard_on:
        works = _("Games against bots, hot-seat and rooms on this machine will work.")
    else:
        works = _("Games against bots and hot-seat will work.")
    if not (found.network.dht or found.network.relays):
        advice = _("For friends elsewhere, use --network internet, with no --dht or --peer.")
        return Finding(_("Verdict"), bool(found.heard_on), works, advice)
    advice = next(filter(None, map(relay_advice, found.relays.values())), None) or _(
        "Check that you are online. If this network needs a proxy, name it in HTTPS_PROXY."
    )
    return Finding(
        _("Verdict"), False, works + " " + _("Friends elsewhere cannot be reached."), advice
    )


def terminal_finding(name: str | None) -> Finding:
    """`name` is the value of TERM, or None if there is no terminal."""
    terminal = _("Terminal")
    if name is None:
        verdict = _("Input or output is not a terminal, so the card table cannot be drawn.")
        advice = _("Run pear-uno with no pipe or redirection; over SSH, use ssh -t.")
        return Finding(terminal, False, verdict, advice)
    if name == "dumb":
        verdict = _("TERM is dumb: it cannot move its cursor to draw the table.")
        return Finding(terminal, False, verdict, _("Use another terminal, or add --plain."))
    verdict = _("A terminal ({name}).").format(name=name) if name else _("A terminal.")
    return Finding(terminal, True, verdict)


def size_finding(size: tuple[int, int], smallest: tuple[int, int]) -> Finding:
    def fits(needed: tuple[int, int]) -> bool:
        return size[0] >= needed[0] and size[1] >= needed[1]

    ok: bool | None
    if fits(_ROOMY):
        ok, verdict = True, _("{size}: the whole table fits.")
    elif fits(smallest):
        ok, verdict = None, _("{size}: you get the compact table.")
    else:
        ok, verdict = False, _("{size}: too small. The compact table needs {needed}.")
    verdict = verdict.format(size="{}x{}".format(*size), needed="{}x{}".format(*smallest))
    advice = _("Make the window at least {size}.").format(size="{}x{}".format(*_ROOMY))
    return Finding(_("Size"), ok, verdict, "" if ok else advice)


def colours_finding(count: int, *, switched_off: bool) -> Finding:
    colours = _("Colours")
    if count >= 256:
        return Finding(colours, True, _("256 or more."))
    if switched_off:
        return Finding(colours, None, _("Off, as NO_COLOR asks. Cards show their colour's letter."))
    if count > 1:
        verdict = _("{count}. Cards also show their colour's letter.").format(count=count)
    else:
        verdict = _("None. Cards show their colour's letter.")
    return Finding(colours, None, verdict, _("If it has more, set TERM=xterm-256color."))


def unicode_finding(works: bool) -> Finding:
    if works:
        return Finding("Unicode", True, _("Cards are drawn with it. Do these look right? ╭─╮ ▀▄█"))
    verdict = _("Not in this locale, so cards are drawn in ASCII.")
    return Finding("Unicode", None, verdict, _("Set LANG to a UTF-8 locale, such as C.UTF-8."))

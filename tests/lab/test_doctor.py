import re

import pytest

from tests.lab.lab import PEAR_UNO, Lab

pytestmark = pytest.mark.lab


def findings(doctor):
    """{subject: ["mark words", ...]}, with wrapped lines joined."""
    text = re.sub(r"\n +", " ", doctor.stdout.read())
    assert doctor.wait() == 0
    found = {}
    for mark, subject, words in re.findall(r"^(\S+) (\S+) +(.*)$", text, re.MULTILINE):
        found.setdefault(subject, []).append(f"{mark} {words}")
    return {subject: "\n".join(lines) for subject, lines in found.items()}


def test_it_names_each_kind_of_home():
    with Lab("cone", "symmetric", "noudp", "cone") as lab:
        lab.start_dht()
        lab.cut(4)
        unaided = lab.start("home2", *PEAR_UNO, "doctor")
        lab.start_relays("open", "refusing")
        hosts = ("home1", "home2", "home3", "home4", "pub")
        doctors = [lab.start(host, *PEAR_UNO, "doctor") for host in hosts]
        cone, symmetric, noudp, offline, public, unaided = map(findings, [*doctors, unaided])

    assert cone["NAT"].startswith("ok Cone, at 198.51.100.1")
    assert symmetric["NAT"].startswith("-- Symmetric, at 198.51.100.2")
    assert noudp["NAT"].startswith("!! UDP seems blocked")
    assert public["NAT"].startswith("ok None")
    assert offline["NAT"].startswith("-- Not known")

    assert [home["DHT"][:2] for home in (cone, symmetric, noudp)] == ["ok", "ok", "!!"]
    for number, home in enumerate((cone, symmetric, noudp), 1):
        assert f"own hellos on 192.168.{number}.2" in home["LAN"]
        assert re.fullmatch(r'ok .* in \d+ ms\.\n!! .* It says "blocked: .*', home["Relay"])

    assert re.match("ok .* directly", cone["Verdict"])
    assert re.match("ok .* often through a relay", symmetric["Verdict"])
    assert re.match("ok .*, through a relay", noudp["Verdict"])
    assert re.match(
        "!! .* rooms on this LAN will work. Friends elsewhere cannot", offline["Verdict"]
    )
    assert re.match("-- .* unless .* symmetric NAT", unaided["Verdict"])


def test_it_notices_a_firewall_against_hellos():
    with Lab("cone") as lab:
        rule = "type filter hook input priority 0; iifname eth0 meta l4proto udp drop;"
        lab.run("home1", "nft", f"table ip wall {{ chain in {{ {rule} }}; }}")
        found = findings(lab.start("home1", *PEAR_UNO, "doctor", "--network", "lan"))
    assert re.match("!! .* firewall", found["LAN"])
    assert "rooms on this machine will work" in found["Verdict"]

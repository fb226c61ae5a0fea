import json
import secrets
import sys

import pytest

from tests.lab.lab import HERE, Lab

pytestmark = pytest.mark.lab


def ours(lab, host, topic):
    return lab.start(host, sys.executable, HERE / "dht_peer.py", lab.dht, topic)


def ask(process, line):
    print(line, file=process.stdin)
    return json.loads(process.stdout.readline())


def test_the_javascript_client_and_ours_find_each_other():
    topic = secrets.token_hex(32)
    with Lab("cone", "cone") as lab:
        lab.start_dht()
        theirs = lab.start("home2", "node", HERE / "dht-peer.js", lab.dht, topic)
        their_key = ask(theirs, "announce 198.51.100.2 4242")

        python = ours(lab, "home1", topic)
        news = json.loads(python.stdout.readline())
        assert (news["key"], news["addresses"]) == (their_key, [["198.51.100.2", 4242]])
        assert news["me"][0] == "198.51.100.1"

        lookups = (ask(theirs, "lookup") for _ in range(200))
        records = next(records for records in lookups if len(records) > 1)
        assert [records[key] for key in records if key != their_key] == [[news["me"]]]

        python.stdin.close()
        assert python.wait(20) == 0
        assert list(ask(theirs, "lookup")) == [their_key]


def test_two_of_ours_meet_despite_loss_and_dead_nodes():
    topic = secrets.token_hex(32)
    with Lab("cone", "symmetric", loss=15) as lab:
        lab.start_dht(dead=0.2)
        peers = [ours(lab, host, topic) for host in ("home1", "home2")]
        found = [json.loads(peer.stdout.readline())["addresses"][0][0] for peer in peers]
        assert found == ["198.51.100.2", "198.51.100.1"]

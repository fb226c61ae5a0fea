import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pear_uno.swarm.addresses import realm
from pear_uno.swarm.discovery.dht.wire import DhtRecord, parse_reply
from tests.swarm.dht.nodes import identity, listed, reply

addresses = st.tuples(st.ip_addresses(v=4).map(str), st.integers(0, 65535))
keys = st.binary(min_size=32, max_size=32)
records = st.builds(DhtRecord, keys, st.lists(addresses, max_size=5).map(tuple))
NODE = ("203.0.113.1", 49737)


@settings(max_examples=40)
@given(addresses, keys, st.lists(addresses, max_size=22), st.lists(records, max_size=22), st.data())
def test_a_reply_is_read_within_limits_and_half_of_one_is_not(me, token, closer, found, data):
    encoded = [record.key + listed(record.addresses) for record in found]
    datagram = reply(b"..\x01\x02", NODE, me, token=token, closer=closer, records=encoded)
    parsed = parse_reply(datagram)
    assert (parsed.number, parsed.seen_as, parsed.token) == (0x0201, me, token)
    assert parsed.node_id == identity(NODE)
    assert parsed.closer == tuple(closer[:20])
    assert parsed.records == tuple(DhtRecord(it.key, it.addresses[:3]) for it in found[:20])
    assert parse_reply(datagram[: data.draw(st.integers(0, len(datagram) - 1))]) is None


@given(st.integers(0, 31), st.binary(min_size=8, max_size=300))
def test_junk_is_dropped_or_read_within_limits(flags, junk):
    parsed = parse_reply(bytes([0x13, flags]) + junk)
    assert parsed is None or (len(parsed.closer) <= 20 and len(parsed.records) <= 20)


def test_a_huge_count_is_not_believed():
    assert parse_reply(b"\x13\x04" + bytes(8) + b"\xff" * 9 + bytes(60)) is None


@pytest.mark.parametrize(
    ("hosts", "expected"),
    [
        ("127.0.0.1 127.9.9.9", "loopback"),
        ("10.0.0.1 172.31.0.1 192.168.1.1", "private"),
        ("100.64.0.1", "carrier"),
        ("169.254.1.1", "link_local"),
        ("203.0.113.1 198.51.100.2 172.32.0.1 2001:db8::1", "public"),
        ("0.0.0.0 224.0.0.1 255.255.255.255 example.org", None),
        ("::1 :: fe80::1 fd00::1 ff02::1 ::ffff:10.0.0.1 2001:db8::1%eth0", None),
    ],
)
def test_realms(hosts, expected):
    assert {realm(host) for host in hosts.split()} == {expected}

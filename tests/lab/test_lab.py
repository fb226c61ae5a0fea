"""A fault that did nothing would let every test that relies on it pass."""

import sys

import pytest

from tests.lab.lab import PUBLIC_HOST, Lab

pytestmark = pytest.mark.lab

ECHO = f"""
import socket
tcp = socket.create_server(("{PUBLIC_HOST}", 7))
udp = socket.socket(type=socket.SOCK_DGRAM)
udp.bind(("{PUBLIC_HOST}", 7))
print(flush=True)
while True:
    udp.sendto(*udp.recvfrom(2000))
"""
ROUND_TRIP = f"""
import socket, sys, time
with socket.socket(type=getattr(socket, sys.argv[1])) as probe:
    probe.settimeout(float(sys.argv[2]))
    began = time.monotonic()
    try:
        probe.connect(("{PUBLIC_HOST}", 7))
        if probe.type == socket.SOCK_DGRAM:
            probe.send(b"a marked packet".ljust(int(sys.argv[3])))
            probe.recv(2000)
        print(time.monotonic() - began)
    except OSError:
        print(0)
"""


def test_each_fault_does_what_it_says():
    with Lab("cone") as lab:
        lab.start("pub", sys.executable, "-c", ECHO).stdout.readline()

        def round_trip(kind, patience=10, size=0):
            return float(lab.run("home1", sys.executable, "-c", ROUND_TRIP, kind, patience, size))

        with lab.capture("router1") as capture:
            assert round_trip("SOCK_DGRAM")
        assert b"a marked packet" in capture.read_bytes()

        assert round_trip("SOCK_DGRAM", size=1300)
        lab.drop_large(1)
        assert round_trip("SOCK_DGRAM", size=1200)
        assert not round_trip("SOCK_DGRAM", 0.3, size=1300)
        lab.cut_udp(1)
        assert round_trip("SOCK_STREAM")
        assert not round_trip("SOCK_DGRAM", 0.3)
        lab.cut(1)
        assert not round_trip("SOCK_STREAM", 0.3)
        lab.restore(1)
        lab.loss(1, 100)
        assert not round_trip("SOCK_DGRAM", 0.3)
        lab.loss(1, 0)
        lab.delay(1, 150)
        assert round_trip("SOCK_DGRAM") >= 0.29

"""Drives `natlab` from a test or a benchmark. Each lab is sealed off, so many can run at once.

    with Lab("cone", "symmetric") as lab:
        lab.start_dht()
        lab.start_relays("open", "open", "dead")
        host = lab.start("home1", *PEAR_UNO, "host", "aleph", "--json")
        lab.loss(2, 15)

Hosts are named as in `natlab --help`, and homes are numbered from 1. Commands get the lab's DHT and
relays through the PEAR_UNO_ variables, and each host has a PEAR_UNO_HOME of its own.
"""

import os
import signal
import socket
import struct
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PEAR_UNO = (sys.executable, "-m", "pear_uno")
PUBLIC_HOST = "203.0.113.1"
DHT_BOOTSTRAP = f"{PUBLIC_HOST}:49737"


class Lab:
    def __init__(self, *homes, loss=0, ipv6=False):
        """A home is one of natlab's kinds, such as "cone", with ":2" for two hosts on its LAN."""
        self.dht = ""
        self.relays = []
        self.defaults = False  # Leave the product its own lists, which lead nowhere in here.
        self._arguments = ["--loss", str(loss), *["--ipv6"] * ipv6, *homes]
        self._homes = range(1, len(homes) + 1)
        self._cleanup = ExitStack()

    def __enter__(self):
        with ExitStack() as self._cleanup:
            self.folder = Path(self._cleanup.enter_context(TemporaryDirectory(prefix="lab-")))
            self._servers = self._cleanup.enter_context(ExitStack())  # Reaped after the lab ends.
            self._pid = self._open()
            self._cleanup = self._cleanup.pop_all()
        return self

    def __exit__(self, *error):
        self._cleanup.close()

    # What the public host runs. Start these before the commands that should use them.

    def start_dht(self, nodes=32, dead=0.0):
        """Real hyperdht nodes. The share `dead` of them vanish once the others know them."""
        if not (HERE / "node_modules").exists():
            raise RuntimeError("First run: npm install --prefix tests/lab --no-package-lock")
        self._serve("node", HERE / "dht-testnet.js", nodes, round(nodes * dead))
        self.dht = DHT_BOOTSTRAP

    def start_dht_entry(self, host):
        """One more node of the lab's DHT, at an address that the product has built in."""
        routes = [f"ip -n router{home} route add {host} dev wan" for home in self._homes]
        self._inside("sh", "-ec", "\n".join([f"ip -n pub addr add {host} dev eth0", *routes]))
        self._serve("node", HERE / "dht-entry.js", DHT_BOOTSTRAP, host)

    def start_relays(self, *kinds):
        """One third-party relay for each kind in relays.py: "open", "dead", "refusing"..."""
        urls = self._serve(sys.executable, HERE / "relays.py", PUBLIC_HOST, *kinds).split()
        self.relays += urls
        return urls

    # Commands.

    def command(self, host, *argv, **variables):
        """An argument list for any launcher. It runs as that very process, so signals reach it."""
        # A comma is an empty list that no shell takes for unset.
        lists = {"PEAR_UNO_DHT": self.dht or ",", "PEAR_UNO_PEERS": ",".join(self.relays) or ","}
        variables = {
            "PEAR_UNO_NETWORK": "internet",
            **({} if self.defaults else lists),
            "PEAR_UNO_HOME": self.folder / host,
            "PYTHONPATH": ROOT,
            **variables,
        }
        settings = [f"{name}={value}" for name, value in variables.items()]
        network = f"--net=/proc/{self._pid}/root/run/netns/{host}"
        return [*self._nsenter(network), "env", *settings, *map(str, argv)]

    def start(self, host, *argv, **options):
        """A `Popen` with text pipes for stdin and stdout. It ends with the lab at the latest."""
        options = {"stdin": PIPE, "stdout": PIPE, "text": True, "bufsize": 1, **options}
        process = subprocess.Popen(self.command(host, *argv), **options)
        self._cleanup.enter_context(process)
        self._cleanup.callback(process.kill)
        return process

    def run(self, host, *argv, timeout=60):
        """Its output, once it has succeeded."""
        return _output(self.command(host, *argv), timeout)

    # Faults, on one home's uplink and in both directions.

    def loss(self, home, percent):
        self._natlab("loss", home, percent)

    def cut(self, home):
        self._natlab("cut", home)

    def cut_udp(self, home):
        self.drop(home, "meta l4proto udp")

    def drop_large(self, home, size=1280):
        """UDP packets of more bytes than that vanish, as in some VPNs."""
        self.drop(home, f"meta l4proto udp meta length > {size}")

    def distant_nat(self, home):
        """Its NAT is more than five hops out, so a packet with a short life opens nothing."""
        self.drop(home, "iifname lan ip ttl <= 5 ip daddr 198.51.100.0/24")

    def drop(self, home, match):
        """The packets that fit an nftables expression."""
        self._nft(home, f"add rule ip lab cut {match} drop")

    def restore(self, home):
        """Undoes `cut` and every kind of drop."""
        self._natlab("restore", home)

    def answer_strangers(self, home, hops=1):
        """Its router takes unsolicited packets itself, and lies `hops` routers from the others."""
        expired = f"iifname wan ip ttl <= {hops} drop"
        self._nft(home, f"flush chain ip lab inbound; add rule ip lab inbound {expired}")

    def forget_mappings_after(self, home, seconds):
        """Of silence. Linux waits for 30 seconds, or 120 once a mapping has been busy."""
        names = "nf_conntrack_udp_timeout", "nf_conntrack_udp_timeout_stream"
        settings = [f"net.netfilter.{name}={seconds}" for name in names]
        self._inside("ip", "netns", "exec", f"router{home}", "sysctl", "-qw", *settings)

    def move(self, host, home):
        """Carries a host to another home's LAN, as a laptop changes Wi-Fi."""
        script = f"""
            ip link set {host}-eth0 master lan{home}
            ip -n {host} addr flush dev eth0
            ip -n {host} addr add 192.168.{home}.99/24 brd + dev eth0
            ip -n {host} route add default via 192.168.{home}.1
        """
        self._inside("sh", "-ec", script)

    def delay(self, home, milliseconds):
        """Each way, so a round trip grows by twice as much. Once for each home.

        Not every kernel has netem, so the uplink is led through VDE's wirefilter.
        """
        near, far, bridge, hub = f"near{home}", f"far{home}", f"slow{home}", f"/run/hub{home}"
        script = f"""
            ip link add {bridge} up type bridge
            ip tuntap add {near} mode tap; ip link set {near} master {bridge} up
            ip tuntap add {far} mode tap; ip link set {far} master internet up
            ip link set router{home}-wan master {bridge}
            vde_switch --daemon --hub --tap {near} --sock {hub} </dev/null >/dev/null 2>&1
            setsid -f sh -c 'sleep infinity | wirefilter -v {hub}:tap://{far} -d {milliseconds}' \
                </dev/null >/dev/null 2>&1
        """
        self._inside("sh", "-ec", script)
        self._inside("ip", "netns", "exec", f"router{home}", sys.executable, "-c", _AWAIT_UPLINK)

    @contextmanager
    def capture(self, host):
        """Yields a pcap file of what passes "router1", "pub" or any host. Read it afterwards."""
        path = self.folder / f"{host}-{time.monotonic_ns()}.pcap"
        argv = (
            "tcpdump",
            "-i",
            "any",
            "-n",
            "--immediate-mode",
            "-B",
            32768,
            "-Z",
            "root",
            "-w",
            "-",
        )
        with path.open("wb") as file:
            tcpdump = self.start(host, *argv, stdout=file, stderr=PIPE)
            if not any("listening on" in line for line in tcpdump.stderr):
                raise RuntimeError("tcpdump did not start")
            yield path
            tcpdump.send_signal(signal.SIGINT)
            tcpdump.wait(10)

    def _open(self):
        """The lab lasts until its stdin closes. The kernel tells us who inside it said hello."""
        ours, theirs = socket.socketpair()
        with ours:
            ours.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
            argv = ["bash", HERE / "natlab", *self._arguments, "--", "sh", "-c", "echo; read _"]
            with theirs:
                self._cleanup.enter_context(subprocess.Popen(argv, stdin=PIPE, stdout=theirs))
            hello, credentials, _, _ = ours.recvmsg(1, socket.CMSG_SPACE(12))
        if not hello:
            raise RuntimeError("natlab did not start")
        return struct.unpack("3i", credentials[0][2])[0]

    def _serve(self, *argv):
        """Returns the server's first line. As one of the lab's own processes, it dies with it."""
        command = self._nsenter("--net", "--mount", "--pid", "ip", "netns", "exec", "pub", *argv)
        server = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True)
        self._servers.enter_context(server)
        if not (line := server.stdout.readline()):
            raise RuntimeError(f"{argv[1]} did not start")
        return line

    def _nft(self, home, commands):
        self._inside("ip", "netns", "exec", f"router{home}", "nft", commands)

    def _natlab(self, *argv):
        self._inside("bash", HERE / "natlab", *argv)

    def _inside(self, *argv):
        _output(self._nsenter("--net", "--mount", "--pid", *argv), timeout=30)

    def _nsenter(self, *argv):
        user = ["--user", "--preserve-credentials"] if os.geteuid() else []
        return ["nsenter", f"--target={self._pid}", *user, *map(str, argv)]


# A refused connection shows that packets flow both ways, and fills the ARP caches.
_AWAIT_UPLINK = f"""
import errno, socket
assert any(socket.socket().connect_ex(("{PUBLIC_HOST}", 1)) == errno.ECONNREFUSED for _ in range(5))
"""


def _output(command, timeout):
    return subprocess.run(
        command, stdin=DEVNULL, stdout=PIPE, text=True, timeout=timeout, check=True
    ).stdout

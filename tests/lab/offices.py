"""A lab with more on its public host: other kinds of relay, and an office's proxy."""

import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

from tests.lab.games import GameLab
from tests.lab.lab import HERE, PUBLIC_HOST


class OfficeLab(GameLab):
    def __init__(self, *homes):
        super().__init__(*homes)
        self.proxies = {}  # By host.

    def start_python_relay(self):
        self.relays += self._serve(sys.executable, HERE / "python_relay.py", PUBLIC_HOST).split()

    def start_reported_relays(self):
        self.relays += self._serve(sys.executable, HERE / "reported_relays.py", PUBLIC_HOST).split()

    def allow_only_a_proxy(self, home):
        url = self._serve(sys.executable, HERE / "proxy.py", PUBLIC_HOST).strip()
        self.cut_udp(home)
        self.drop(home, f"iifname lan tcp dport != {urlsplit(url).port}")
        self.proxies[f"home{home}"] = url

    def command(self, host, *argv, **variables):
        return super().command(host, *argv, https_proxy=self.proxies.get(host, ""), **variables)


@contextmanager
def only_a_proxy_leads_out():
    """Of home2."""
    with OfficeLab("cone", "cone") as lab:
        lab.start_dht()
        lab.start_relays("open")
        lab.allow_only_a_proxy(2)
        yield lab


@contextmanager
def relays_as_reported():
    """With no UDP. home2 has three hosts."""
    with OfficeLab("noudp", "noudp:3") as lab:
        lab.start_reported_relays()
        yield lab

"""Finding peers on this machine and its LANs.

Every peer multicasts a hello on each of its interfaces every five seconds, and listens for the
others' on a port that all share. A hello that opens with the room's key is answered with a ping.
"""

import logging
from functools import partial
from itertools import chain, repeat

import trio

from pear_uno.swarm.discovery.endpoint import Endpoint
from pear_uno.swarm.transport.udp import Port
from pear_uno.waiting import Broadcast

log = logging.getLogger(__name__)

HELLO_SECONDS = 5.0
_FIRST_PAUSES = (0.1, 0.15, 0.25, 0.5, 1, 2)  # Wi-Fi loses many multicasts.


class LanSearch:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._moved = Broadcast()
        self._beacon: Port | None = None
        try:
            self._beacon = endpoint.machine.open_beacon()
        except OSError as error:  # Others still hear our hellos, and answer on our own port.
            log.warning("Cannot listen for hellos: %s", error)

    @property
    def is_listening(self) -> bool:
        return self._beacon is not None

    async def run(self) -> None:
        endpoint = self._endpoint
        async with trio.open_nursery() as nursery:
            if self._beacon:
                nursery.start_soon(self._beacon.serve, partial(endpoint.receive, endpoint.port))
            while True:
                with self._moved.cancel_on_change():
                    for pause in chain(_FIRST_PAUSES, repeat(HELLO_SECONDS)):
                        self._say_hello()
                        await trio.sleep(pause)

    def start_afresh(self) -> None:
        self._moved.notify()

    def _say_hello(self) -> None:
        for interface in self._endpoint.reach.interfaces:
            if self._beacon:
                self._beacon.join(str(interface.ip))
            self._endpoint.port.multicast(self._endpoint.session.hello(), str(interface.ip))

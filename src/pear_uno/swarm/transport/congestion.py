"""How fast QUIC may send. Both kinds are aioquic's New Reno, with one change each."""

import math
from collections.abc import Iterable

from aioquic.quic.configuration import SMALLEST_MAX_DATAGRAM_SIZE
from aioquic.quic.congestion.base import register_congestion_control
from aioquic.quic.congestion.reno import RenoCongestionControl
from aioquic.quic.packet_builder import QuicSentPacket

FOR_GAMES, FOR_BULK = "pear-uno game", "pear-uno bulk"

_LEAST_GAME_WINDOW = 32 * SMALLEST_MAX_DATAGRAM_SIZE
_QUEUE_SECONDS = 0.03  # Less extra delay than this may only be a delayed acknowledgement.
_TOLERATED_LOSS = 0.04
_LOSS_MEMORY = 200  # In packets.


class _NeverSmall(RenoCongestionControl):
    """A game never congests a network, so loss must not spread one message over several trips."""

    @property
    def congestion_window(self) -> int:
        return self._window

    @congestion_window.setter
    def congestion_window(self, window: int) -> None:
        self._window = max(window, _LEAST_GAME_WINDOW)


class _LossTolerant(RenoCongestionControl):
    """Slows down for loss only when the line shows that it is full, as TCP Veno does.

    Reno takes every loss for congestion, so Wi-Fi that loses one packet in a hundred leaves a
    long line almost idle. A full line either queues packets, which lengthens the round trip, or
    drops many more of them.
    """

    _least_rtt = math.inf
    _queueing = 0.0
    _loss_rate = 0.0

    def on_rtt_measurement(self, *, now: float, rtt: float) -> None:
        super().on_rtt_measurement(now=now, rtt=rtt)
        self._least_rtt = min(self._least_rtt, rtt)
        self._queueing = rtt - self._least_rtt

    def on_packet_acked(self, *, now: float, packet: QuicSentPacket) -> None:
        super().on_packet_acked(now=now, packet=packet)
        self._loss_rate -= self._loss_rate / _LOSS_MEMORY

    def on_packets_lost(self, *, now: float, packets: Iterable[QuicSentPacket]) -> None:
        lost = list(packets)
        self._loss_rate = min(self._loss_rate + len(lost) / _LOSS_MEMORY, 1)
        if self._queueing > _QUEUE_SECONDS or self._loss_rate > _TOLERATED_LOSS:
            super().on_packets_lost(now=now, packets=lost)
        else:
            self.on_packets_expired(packets=lost)


register_congestion_control(FOR_GAMES, _NeverSmall)
register_congestion_control(FOR_BULK, _LossTolerant)

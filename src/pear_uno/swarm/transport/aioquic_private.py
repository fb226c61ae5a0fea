"""The things that we need of aioquic and that it has no public call for.

No other file touches its private attributes. tests/swarm/test_quic.py fails if these move.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from aioquic.quic.connection import QuicConnection


def bytes_in_flight(quic: QuicConnection) -> int:
    """Sent, and neither acknowledged nor known to be lost."""
    return quic._loss.bytes_in_flight


def backlog(quic: QuicConnection, stream_id: int) -> tuple[int, bool]:
    """A stream's bytes that are not yet acknowledged, and whether some are still to be sent."""
    stream = quic._streams.get(stream_id)
    return (len(stream.sender._buffer), len(stream.sender._pending) > 0) if stream else (0, False)


def resend_oldest(quic: QuicConnection, now: float) -> None:
    """Without waiting for the loss timer, which doubles at each try and has no upper limit."""
    quic._loss.reschedule_data(now=now)


@contextmanager
def believing_ack_delays(quic: QuicConnection) -> Iterator[None]:
    """aioquic counts any wait of over 25 ms for an acknowledgement as part of the round trip."""
    usual, quic._loss.max_ack_delay = quic._loss.max_ack_delay, 60.0
    try:
        yield
    finally:
        quic._loss.max_ack_delay = usual


def lift_handshake_deadline(quic: QuicConnection) -> None:
    """A server gives up after ten seconds, which is too soon for a slow relay."""
    quic._handshake_deadline = None

"""Carrying packets to a peer: UDP, paths, QUIC and links."""

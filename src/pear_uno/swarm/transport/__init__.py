"""Carrying packets to one peer. Each layer uses only those listed below it.

multiplexer.py   the links with that peer
link.py          messages, as a WebSocket
quic.py          a reliable, encrypted stream
paths.py         which route works best just now
codec.py         frames, encrypted for that peer alone
routes.py        the ways to it: a UDP address (udp.py), another player, or relays
"""

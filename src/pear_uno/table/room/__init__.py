"""The table in a room. One player is the `Host`, who deals and orders moves; the rest are `Guest`s.

`Room` is the session. It hands everything that arrives to the current role, and changes the role
when a host is lost or outranked.
"""

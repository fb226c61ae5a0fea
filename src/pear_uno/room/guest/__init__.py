"""The roles of a peer that asks a host for a place, and then follows it."""

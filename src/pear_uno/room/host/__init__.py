"""The role of the peer that puts the entries in order."""

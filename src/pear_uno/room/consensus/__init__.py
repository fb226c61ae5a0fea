"""How the peers of a table agree on one host and one log.

These rules take values and return decisions. They have no links, clock or player: the roles act on
what they decide. `History.rank`, which the saves need too, says which of two logs is the better.
"""

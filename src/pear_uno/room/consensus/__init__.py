"""How the peers of a table agree on one host and one log.

`voting.py` and `adoption.py` take values and return decisions, on which the roles act. So does
`History.rank`, which the saves need too. `replica.py` holds the log and the vote, and waits for
the disk to store them. Nothing here has a link, a clock or a player.
"""

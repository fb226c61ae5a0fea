"""A table shared by several peers, as one replicated log.

`session.py` is what a front end holds. Start with `room.py`, which has the task tree, and
`chart.py`, which has a peer's states. In each state one role runs:

    search      looking: finds a table to join, or opens one
    knocking    knocking: waits for the host's player to let us in
    guest       following: takes the host's entries, and proposes moves
    election    electing: has a table and no host; catches up, votes and stands
    host        leading, paused: orders the entries, with one task for each guest

The host's parts meet in `hosted_table.py`. Every role uses `replica` (our copy of the log),
`roster` (who is here), `presenter` (what our player is shown) and `wire`.
"""

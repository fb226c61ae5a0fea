"""A table shared by several peers, as one replicated log.

`session.py` is what a front end holds. Start with `room.py`, which has the task tree, and
`chart.py`, which has a peer's states. In each state one role runs:

    search.py     looking: finds a table to join, or opens one
    guest/        knocking, following: takes the host's entries, and proposes moves
    election.py   electing: has a table and no host; catches up, votes and stands
    host/         leading, paused: orders the entries, with one task for each guest

`consensus/` has the rules that they all go by, and `deal/` the checked deal. Every role uses
`copies` (our logs), `roster` (who is here), `presenter` (what our player is shown) and `wire`.
"""

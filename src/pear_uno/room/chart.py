"""The states of one peer in a room.

Each state has a role, a coroutine that runs for as long as the peer is in it. A role ends by
giving one of the events below, and the chart's action for that event makes the next role. The two
states of a host share one role, which tells the chart when it loses and regains its majority.
An event that the present state does not expect is a bug, and raises.
"""

from typing import Literal, Protocol, TypeAlias

from statemachine import State, StateChart

PeerStateName: TypeAlias = Literal[
    "looking", "knocking", "following", "electing", "leading", "paused", "ended"
]


class Driven(Protocol):
    """What the chart drives. Its actions are this object's methods: see `room.py`."""

    state: PeerStateName | None


class RoomChart(StateChart[Driven]):
    allow_event_without_transition = False
    catch_errors_as_events = False

    looking = State(initial=True)
    knocking = State(enter="start_knock")
    following = State(enter="start_guest")
    electing = State(enter="start_election")
    leading = State()
    paused = State()
    ended = State(final=True, enter="end_session")

    open_table = looking.to(leading, on="start_host")
    find_table = electing.from_(looking, leading, paused)
    give_up_table = electing.to(looking, on="start_search")

    knock = knocking.from_(looking, electing)
    enter_table = following.from_(looking, electing, knocking)
    lose_host = (
        following.to(ended, cond="evening_is_over")
        | electing.from_(following, knocking, cond="has_table")
        | knocking.to(looking, on="start_search")
    )
    vote = electing.from_(following, leading, paused)

    win = electing.to(leading, on="start_host")
    reopen = electing.to(leading, on="start_host")
    # A paused host may regain its majority just as its player chooses to carry on.
    carry_on = leading.from_(electing, paused, leading, on="start_host")
    lose_majority = leading.to(paused)
    regain_majority = paused.to(leading)
    step_down = electing.from_(leading, paused)
    end_evening = ended.from_(leading, paused)

"""From a plan to a session."""

from typing import Any, TypeAlias

from pear_uno.table.offline import new_game, resumed_game
from pear_uno.table.plans import OfflinePlan, Plan, ResumePlan
from pear_uno.table.session import Session

AnySession: TypeAlias = Session[Any]


def open_session(plan: Plan) -> AnySession:
    """Raises `Refusal` or `Failure` for a plan that cannot be played. Nothing runs until `run`."""
    if isinstance(plan, OfflinePlan):
        return new_game(plan)
    if isinstance(plan, ResumePlan):
        return resumed_game(plan)
    from pear_uno.table.room.room import Room  # The swarm is slow to import.

    return Room(plan)

"""From a plan to a session."""

from pear_uno.table.guided import GuidedHand
from pear_uno.table.offline import new_game, resumed_game
from pear_uno.table.plans import GuidedPlan, OfflinePlan, Plan, ResumePlan
from pear_uno.table.session import Session


def open_session(plan: Plan) -> Session:
    """Raises `Refusal` or `Failure` for a plan that cannot be played. Nothing runs until `run`."""
    if isinstance(plan, OfflinePlan):
        return new_game(plan)
    if isinstance(plan, GuidedPlan):
        return GuidedHand(plan)
    if isinstance(plan, ResumePlan):
        return resumed_game(plan)
    from pear_uno.room.session import Room  # Offline play needs none of it.

    return Room(plan)

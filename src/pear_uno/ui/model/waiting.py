"""While nobody has been met, the room's name or password may be wrong, and can be corrected."""

from dataclasses import replace

from pear_uno.swarm.room_names import suggest_room_name
from pear_uno.table.plans import RoomPlan
from pear_uno.ui.invitation import plainer_name
from pear_uno.ui.model.seat import Seat

# A name with a capital is often the right one, so its host gets this long to be found.
PLAINER_AFTER = 3.0


def plan_to_correct(seat: Seat) -> RoomPlan | None:
    """For a guest who has no table yet, or a host whom nobody has joined, with their lobby."""
    plan, scene = seat.room, seat.scene
    if plan is None or scene is None:
        return plan
    bots = sum(bool(player.level) for player in scene.players)
    company = len(scene.players) > bots + 1 or scene.watchers or scene.knocking
    if company or scene.state.hand or not scene.in_charge:
        return None
    listed = bool(seat.status and seat.status.listed)
    return replace(plan, hosting=scene.state.options, bots=bots, listed=listed)


def suggestion(seat: Seat, now: float) -> str | None:
    """The name that a guest who has found no host may have meant."""
    plan, status = seat.room, seat.status
    if not plan or plan.hosting or seat.scene or (status and status.stage != "looking"):
        return None
    is_late = now >= seat.began_at + PLAINER_AFTER
    return suggest_room_name(plan.room) or (plainer_name(plan.room) if is_late else None)

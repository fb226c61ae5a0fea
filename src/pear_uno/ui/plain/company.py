"""What the plain mode says about who knocks, who has no seat, and who is ready."""

from collections.abc import Iterator

from pear_uno.table.updates import Scene
from pear_uno.ui.model.news import new_knocks, seatless
from pear_uno.ui.words import talk
from pear_uno.ui.words.plain import room


def company_lines(before: Scene | None, scene: Scene) -> Iterator[str]:
    for name in new_knocks(before, scene):
        yield room.knock(name, scene.state)
    # A deal takes every mark off, which is no news.
    if before is None or scene.phase != before.phase or scene.state.names != before.state.names:
        return
    changed = sorted(set(scene.ready) ^ set(before.ready))
    for seat in changed:
        who = None if seat in scene.mine else scene.state.names[seat]
        yield talk.readiness(who, seat in scene.ready)
    if changed and scene.ready and scene.awaited:
        is_ours = set(scene.mine) & set(scene.awaited)
        names = [scene.state.names[seat] for seat in scene.awaited]
        yield talk.type_ready() if is_ours else talk.deal_waits_for(names)


def invitation_to_be_ready(scene: Scene) -> list[str]:
    """For a guest. The host is told of it once somebody is ready, and can deal at any time."""
    return [talk.type_ready()] * bool(not scene.in_charge and set(scene.mine) & set(scene.awaited))


def offer_of_seat(scene: Scene) -> list[str]:
    name = seatless(scene)
    if name and name in scene.knocking:
        return [room.knock(name, scene.state)]
    return [room.seatless(name)] if name else []

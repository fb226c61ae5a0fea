"""What is new in a scene or a status, compared with the one before it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from msgspec.structs import fields

from pear_uno.errors import Reason
from pear_uno.fsm.events import Event
from pear_uno.fsm.hand import Evidence
from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View
from pear_uno.table.updates import Notice, RoomStatus, Scene, Talk
from pear_uno.ui import reasons

SomeEvent = TypeVar("SomeEvent", bound=Event)


class Happened(NamedTuple):
    """An event, with the names that its seats had then."""

    event: Event
    names: tuple[str, ...]
    you: SeatNumber | None
    earlier: Sequence[Event] = ()  # The events just before it, which say why it happened.

    def last(self, kind: type[SomeEvent]) -> SomeEvent | None:
        return next((event for event in reversed(self.earlier) if isinstance(event, kind)), None)


News: TypeAlias = Happened | Talk | Notice


def happenings(
    events: Sequence[Event], new: int, names: tuple[str, ...], you: SeatNumber | None
) -> list[Happened]:
    """The last `new` of `events`."""
    places = range(max(len(events) - new, 0), len(events))
    return [Happened(events[place], names, you, events[:place]) for place in places]


def changed(before: RoomStatus | None, status: RoomStatus) -> set[str]:
    """The names of the fields that differ. The first status is compared with the defaults."""
    return {
        field.name
        for field in fields(status)
        if getattr(status, field.name) != (getattr(before, field.name) if before else field.default)
    }


def new_knocks(before: Scene | None, scene: Scene) -> list[str]:
    return [name for name in scene.knocking if not (before and name in before.knocking)]


def newly_shown(before: Scene | None, scene: Scene, view: View) -> Evidence | None:
    """The cards that this view's challenge has just uncovered."""
    old = before.view if before and before.state.hand == scene.state.hand else None
    return None if old and old.shown == view.shown else view.shown


def company_news(before: Scene, scene: Scene) -> Iterator[Reason]:
    """Who has come and gone, and a change of game."""
    # To a new host everyone is away for a moment, and an old table's lobby shows who is absent.
    is_unsettled = before.host != scene.host or scene.state.gathering
    changes = {"here": reasons.CameBack, "away": reasons.WentAway, "left": reasons.Left}
    was, now = ({who.key: who for who in one.players if who.key} for one in (before, scene))
    for key, player in now.items():
        if key not in was:
            yield reasons.SatDown(player.name)
        elif player.presence not in (was[key].presence, "away" if is_unsettled else None):
            yield changes[player.presence](player.name)
    for key, player in was.items():
        if key in scene.state.removed:
            yield reasons.WasRemoved(player.name)
        elif key not in now and player.presence != "left" and not before.state.gathering:
            yield reasons.Left(player.name)
    yield from (reasons.IsWatching(name) for name in scene.watchers if name not in before.watchers)
    present = {*scene.knocking, *scene.watchers, *scene.state.names}
    if scene.in_charge:
        yield from (
            reasons.StoppedKnocking(name) for name in before.knocking if name not in present
        )
    old, new = before.state.options.rules, scene.state.options.rules
    if old.name != new.name:
        yield reasons.RulesChanged(old, new)

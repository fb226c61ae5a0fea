"""A room and its connection in whole sentences."""

from collections.abc import Sequence

from pear_uno.swarm.listing import Listing
from pear_uno.swarm.status import LinkStatus, fingerprint
from pear_uno.table.log.state import TableState
from pear_uno.table.plans import RoomPlan
from pear_uno.table.seating import is_full, roomier_rules
from pear_uno.table.updates import HostChoice, RoomStatus, SavedTable, Scene
from pear_uno.ui.invitation import join_line
from pear_uno.ui.words.language import _, ngettext
from pear_uno.ui.words.lists import all_of
from pear_uno.ui.words.plain.game import totals_of
from pear_uno.ui.words.visits import last_played, leaving


def stage(status: RoomStatus, hosting: bool, before: RoomStatus | None) -> str | None:
    """None for a stage that has a question of its own, or passes unnoticed."""
    match status.stage:
        case "looking" if hosting:
            return _("Opening the room {room}.").format(room=status.room)
        case "looking":
            return _(
                "Looking for the room {room}. If this takes long, check the name and the password"
                " with your host. To correct one, type room or password, and the right one."
            ).format(room=status.room)
        case "connecting":
            return _("Found the host. Connecting.")
        case "knocking" if status.table_is_full:
            return _("The table is full. The host has been asked to let you in.")
        case "knocking":
            return _("The host has been asked to let you in.")
        case "reconnecting" if before and before.stage in ("looking", "asking"):
            return _("Waiting for the table's other players.")
        case "reconnecting":
            return _("Out of touch with the other players. Reconnecting.")
        case "connected" if before and before.stage == "reconnecting":
            return _("Connected again.")
    return None


def welcome(plan: RoomPlan, scene: Scene) -> str:
    if not scene.mine:
        return _("You are watching in the room {room}.").format(room=plan.room)
    return _("You are {name}, in the room {room}.").format(
        name=scene.state.names[scene.mine[0]], room=plan.room
    )


def invitation(plan: RoomPlan) -> str:
    text = _("Friends join with: {command}")
    if plan.password:
        text = _("Friends join with this, and the real password: {command}")
    return text.format(command=join_line(plan))


def seated(scene: Scene) -> str:
    return _("At the table: {names}.").format(names=all_of(scene.state.names))


def hosts(choices: tuple[HostChoice, ...]) -> list[str]:
    listed = [
        _("Number {number} is {name}, whose fingerprint is: {words}.").format(
            number=number, name=host.name, words=fingerprint(host.key)
        )
        for number, host in enumerate(choices, 1)
    ]
    return [_("Several hosts have a room of this name."), *listed, _("Type choose and a number.")]


def saved_table(saved: SavedTable) -> str:
    totals = _("This room has an unfinished table, with these totals: {totals}.")
    answers = _("Type continue to carry it on, or new to start a new one. Nothing is deleted.")
    return " ".join([totals.format(totals=totals_of(saved.totals)), last_played(saved), answers])


def missing(names: tuple[str, ...]) -> str:
    return _("Play waits for {names}. Type carry on to play with bots in their place.").format(
        names=all_of(names)
    )


def knock(name: str, state: TableState) -> str:
    if not is_full(state):
        text = _("{name} knocks. Type admit {name}, or remove {name}.")
    elif roomier_rules(state) and not state.in_hand:
        text = _(
            "{name} knocks, but the table is full. Type seat {name} to switch to the classic"
            " rules, which seat ten. Or type admit {name} to let them watch, or remove {name}."
        )
    else:
        text = _(
            "{name} knocks, but the table is full. Type admit {name} to let them watch, or remove"
            " {name}."
        )
    return text.format(name=name)


def seatless(name: str) -> str:
    return _(
        "{name} is watching, and has no seat. Type seat {name} to switch to the classic rules,"
        " which seat ten."
    ).format(name=name)


def listed(on: bool) -> str:
    if on:
        return _("The room is listed: everyone on this network can see its name.")
    return _("The room is no longer listed.")


def listed_rooms(listings: Sequence[Listing]) -> list[str]:
    lines = [
        _("Number {number} is {room}, hosted by {name}.").format(
            number=number, room=listing.room, name=listing.host
        )
        for number, listing in enumerate(listings, 1)
    ]
    return [_("These rooms are listed on this network. Type a number to join one."), *lines]


def did_you_mean(room: str) -> str:
    return _("Did you mean the room {room}? Type yes to try it.").format(room=room)


def copied(line: str) -> str:
    return _("Copied, if your terminal allows that: {command}").format(command=line)


def objectors(names: tuple[str, ...]) -> str:
    return ngettext(
        "{names} wants another host. To agree, type replace host.",
        "{names} want another host. To agree, type replace host.",
        len(names),
    ).format(names=all_of(names))


def covered() -> str:
    return _("A bot is playing for you. Type back to take your seat again.")


def link(name: str, status: LinkStatus) -> str:
    if status.path == "direct":
        return _("Your link to {name} is direct.").format(name=name)
    return _("Your link to {name} goes through a relay.").format(name=name)


def own_fingerprint(key: str) -> str:
    return _("Your fingerprint is: {words}.").format(words=fingerprint(key))


def if_you_quit(status: RoomStatus) -> list[str]:
    return [_("If you quit:"), said] if (said := leaving(status)) else []

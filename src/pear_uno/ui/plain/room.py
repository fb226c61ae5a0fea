"""What the plain mode says about a room: its connection, and who comes and goes."""

from collections.abc import Iterator

from pear_uno.errors import Reason
from pear_uno.swarm.status import fingerprint
from pear_uno.table.plans import RoomPlan
from pear_uno.table.seating import is_full
from pear_uno.table.updates import Ended, RoomStatus, Scene
from pear_uno.ui.invitation import join_line
from pear_uno.ui.model.news import changed, new_knocks
from pear_uno.ui.model.offers import GoOnWithout, ReopenTable, WhichHost, seatless
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.plain import answers
from pear_uno.ui.reasons import PhoneAsksForSeat, PhonesOn
from pear_uno.ui.words import talk
from pear_uno.ui.words.language import _, ngettext
from pear_uno.ui.words.lobby import going_on
from pear_uno.ui.words.network import explain_obstacle, firewall_hint, relay_hint
from pear_uno.ui.words.sentence import all_of, totals_of
from pear_uno.ui.words.visits import last_played, leaving


def welcome(plan: RoomPlan, seat: Seat) -> str:
    if seat.name is None:
        return _("You are watching in the room {room}.").format(room=plan.room)
    return _("You are {name}, in the room {room}.").format(name=seat.name, room=plan.room)


def invitation(plan: RoomPlan) -> str:
    text = _("Friends join with: {command}")
    if plan.password:
        text = _("Friends join with this, and the real password: {command}")
    return text.format(command=join_line(plan))


def about(plan: RoomPlan, seat: Seat, status: RoomStatus) -> Iterator[str]:
    """The answer to `room`."""
    yield welcome(plan, seat)
    yield invitation(plan)
    if seat.scene and seat.number is not None:
        yield from answers.fingerprints(seat.scene, [seat.number])
    for name, link in status.links:
        if link.path == "direct":
            yield _("Your link to {name} is direct.").format(name=name)
        else:
            yield _("Your link to {name} goes through a relay.").format(name=name)
    if status.objectors:
        yield ngettext(
            "{names} wants another host. To agree, type replace host.",
            "{names} want another host. To agree, type replace host.",
            len(status.objectors),
        ).format(names=all_of(status.objectors))
    if outcome := leaving(status):
        yield from (_("If you quit:"), outcome)


# The connection


def connection(seat: Seat, status: RoomStatus, before: RoomStatus | None) -> Iterator[str]:
    new = changed(before, status)
    if "stage" in new:
        yield from _stage(status, before, hosting=bool(seat.room and seat.room.hosting))
    if "obstacle" in new and status.obstacle:
        yield explain_obstacle(status.obstacle)
    # Relays matter only until somebody has been reached.
    if not status.links and _relay_trouble(status) and not _relay_trouble(before):
        yield _relay_trouble(status)
    if "listed" in new and status.listed:
        yield _("The room is listed: everyone on this network can see its name.")
    elif "listed" in new:
        yield _("The room is no longer listed.")
    if not (before and before.search) and (hint := firewall_hint(seat.search)):
        yield hint
    if new & {"hosts", "saved", "missing"}:
        yield from _question(seat)


def _relay_trouble(status: RoomStatus | None) -> str:
    return relay_hint(status.search) if status and status.search else ""


def _stage(status: RoomStatus, before: RoomStatus | None, hosting: bool) -> Iterator[str]:
    """Nothing for a stage that has a question of its own, or passes unnoticed."""
    match status.stage:
        case "looking" if hosting:
            yield _("Opening the room {room}.").format(room=status.room)
        case "looking":
            yield _(
                "Looking for the room {room}. If this takes long, check the name and the password"
                " with your host. To correct one, type room and the right name, or type password."
            ).format(room=status.room)
        case "connecting" if not hosting:  # A host who reopens a table passes through it too.
            yield _("Found the host. Connecting.")
        case "knocking":
            if status.table_is_full:
                yield _("The table is full.")
            yield _(
                "This is {name}'s table. They have been asked to let you in, and are shown your"
                " check words: {words}."
            ).format(name=status.host, words=status.check_words)
        case "reconnecting" if before and before.stage in ("looking", "asking"):
            yield _("Waiting for the table's other players.")
        case "reconnecting":
            yield _("Out of touch with the other players. Reconnecting.")
        case "connected" if before and before.stage == "reconnecting":
            yield _("Connected again.")


def _question(seat: Seat) -> Iterator[str]:
    match seat.question:
        case WhichHost(hosts):
            yield _("Several hosts have a room of this name.")
            for number, host in enumerate(hosts, 1):
                yield _("Number {number} is {name}, whose fingerprint is: {words}.").format(
                    number=number, name=host.name, words=fingerprint(host.key)
                )
            yield _("Type choose and a number.")
        case ReopenTable(saved):
            totals = _("This room has an unfinished table, with these totals: {totals}.")
            how = _("Type continue to carry it on, or new to start a new one. Nothing is deleted.")
            yield f"{totals.format(totals=totals_of(saved.totals))} {last_played(saved)} {how}"
        case GoOnWithout(missing):
            yield _(
                "Play waits for {names}. Type carry on to play with bots in their place."
            ).format(names=all_of(missing))


# People


def company(seat: Seat, scene: Scene, before: Scene | None) -> Iterator[str]:
    yield from (knock(name, scene) for name in new_knocks(before, scene))
    if _is_covered(scene) and not (before and _is_covered(before)):
        yield _("A bot is playing for you. Type back to take your seat again.")
    # A deal takes every mark off, which is no news.
    if before is None or scene.phase != before.phase or scene.state.names != before.state.names:
        return
    names, marked = scene.state.names, sorted(set(scene.ready) ^ set(before.ready))
    for number in marked:
        if number == seat.number:
            yield _("You are ready.") if number in scene.ready else _("You are not ready.")
        else:
            text = _("{name} is ready.") if number in scene.ready else _("{name} is not ready.")
            yield text.format(name=names[number])
    if marked and scene.ready and seat.number in scene.awaited:
        yield _("Type ready when you are.")
    elif marked and scene.ready and scene.awaited:
        yield talk.deal_waits_for([names[number] for number in scene.awaited])


def _is_covered(scene: Scene) -> bool:
    return scene.seat is not None and scene.players[scene.seat].covered


def knock(name: str, scene: Scene) -> str:
    if not is_full(scene.state):
        text = _("{name} knocks. Type admit {name}, or remove {name}.")
    elif seatless(scene):
        text = _(
            "{name} knocks, but the table is full. Type seat {name} to switch to the classic"
            " rules, which seat ten. Or type admit {name} to let them watch, or remove {name}."
        )
    else:
        text = _(
            "{name} knocks, but the table is full. Type admit {name} to let them watch, or remove"
            " {name}."
        )
    text = f"{text} {_('A knock lasts a minute.')}"
    check = _("If it is really {name}, they are shown these check words: {words}.")
    return f"{text} {check}".format(name=name, words=scene.check_words.get(name, ""))


def offer_of_seat(scene: Scene) -> Iterator[str]:
    """At the scores, before the next deal leaves somebody out."""
    yield from (knock(name, scene) for name in scene.knocking)
    if (name := seatless(scene)) and name not in scene.knocking:
        yield _(
            "{name} is watching, and has no seat. Type seat {name} to switch to the classic rules,"
            " which seat ten."
        ).format(name=name)


def what_to_type_for_phones(notice: Reason) -> str:
    if isinstance(notice, PhonesOn):
        return _("Type phones code to show a code to scan.")
    if isinstance(notice, PhoneAsksForSeat):
        return _("Type phones allow, or phones deny.")
    return _("Type phones back to play it here again.")


# One evening and the next


def gathering(scene: Scene, is_first: bool) -> Iterator[str]:
    """The lobby of an old table."""
    if is_first:
        totals = totals_of((player.name, player.score) for player in scene.players)
        yield _("This table goes on from last time, with these totals: {totals}.").format(
            totals=totals
        )
    if scene.absent:  # Else an unfinished hand is about to go on, once its deck has been opened.
        yield going_on(scene)


def ending(ended: Ended) -> Iterator[str]:
    yield _("{name} has ended the evening. The table is kept.").format(name=ended.host)
    yield answers.standings(ended.totals)

"""A room: finding it, its lobby, its players, and its questions."""

from collections.abc import Sequence

from pear_uno.bots.levels import Level
from pear_uno.swarm.status import DhtState, LinkStatus, Search
from pear_uno.table.log.state import Options, Player
from pear_uno.table.updates import SavedTable, Stage
from pear_uno.ui.words.language import _, ngettext, pgettext
from pear_uno.ui.words.lists import all_of
from pear_uno.ui.words.screen.menus import OptionWords
from pear_uno.ui.words.screen.table import card_count
from pear_uno.ui.words.visits import last_played


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


class EntryWords:
    """The form for a room's name and password."""

    def __init__(self) -> None:
        self.list_it = _("List it")
        self.list_note = _("Everyone on this network sees its name in Join room")
        self.nearby = _("Nearby")
        self.leads_to = _("This leads to the room {room}")
        self.has_password = _("This room has a password, which its host can tell you.")


class SearchWords:
    def __init__(self) -> None:
        self.room = _("Room {room}")
        self.locked_room = _("Room {room} (locked)")
        self.this_machine = _("this machine")
        self.this_network = _("this network")
        self.internet = _("the internet")
        self.relays = _("relays")
        self.listening = _("listening")
        self.knocking = _("The host has been asked to let you in.")
        self.knocking_full = _("The table is full. The host has been asked to let you in.")
        self.no_host = _(
            "No host yet. Check the password, and the name's letter case: e edits them."
        )
        self.no_made_up_host = _(
            "No host yet. Check the five words, and the password: e edits them."
        )
        self.nobody_hosts = _("No host yet. Any of its players can carry on: {command}")
        self.suggestion = _("Did you mean {room}?")
        self.waiting_for = _(
            "This table goes on when its players are back. Not here yet: {names}."
            " Press w to carry on with bots instead."
        )
        self.waiting_title = _("waiting for players…")

    def stage(self, stage: Stage) -> str:
        return {
            "looking": _("looking for players…"),
            "asking": _("found a saved table…"),
            "choosing": _("found more than one host…"),
            "connecting": _("found the host, connecting…"),
            "knocking": _("knocking…"),
            "connected": _("taking a seat…"),
            "reconnecting": _("reconnecting…"),
        }[stage]

    def dht(self, state: DhtState) -> str:
        return {
            "off": _("DHT off"),
            "starting": _("DHT starting"),
            "ready": _("DHT ready"),
            "unreachable": _("DHT unreachable"),
        }[state]

    def delivering(self, search: Search) -> str:
        return ngettext(
            "{count} of {total} delivers", "{count} of {total} deliver", search.relays_up
        ).format(count=search.relays_up, total=search.relays)

    def summary(self, search: Search | None) -> str:
        ways = [self.this_machine]
        if search:
            ways += [_("LAN")] * search.lan + [self.dht(search.dht)] * (search.dht != "off")
        if search and search.relays:
            relays = ngettext(
                "{count} of {total} relays delivers",
                "{count} of {total} relays deliver",
                search.relays_up,
            )
            ways.append(relays.format(count=search.relays_up, total=search.relays))
        return ", ".join(ways)


class BarWords:
    """The title bar, and the alerts that take its place."""

    def __init__(self) -> None:
        self.hand = _("hand {number}")
        self.muted = _("muted")
        self.score = _("score {points}")
        self.missing = [_("Waiting for {names}"), _("Too few are left")]
        self.knocking = [_("Waiting for the host to let you in")]
        self.reconnecting = [_("Reconnecting… {clock}")]
        self.failed_audit = _("A deal failed its audit")
        self.knocks = [_("{name} knocks"), _("A knock")]
        self.knocks_at_full_table = [_("{name} knocks, but the table is full"), *self.knocks]
        self.listed = _("listed")

    def watching(self, count: int) -> str:
        return ngettext("{count} watching", "{count} watching", count).format(count=count)


class LobbyWords:
    def __init__(self) -> None:
        self.join_with = _("Friends join with this (press i to copy it)")
        self.join_with_password = _(
            "Friends join with this, and the real password (press i to copy)"
        )
        self.deal = _("Enter: deal")
        self.shuffling = _("Shuffling…")
        self.waiting_for = _("Waiting for {name} to deal")
        self.waiting_for_host = _("Waiting for the host to deal")
        self.looking = _("looking for players… {clock}")
        self.looking_on = _("on {ways}")
        self.exact_name = _("Friends need this exact name, and the same password.")
        self.players = _("Players: {count} of {most}")
        self.watchers = _("watching: {names}")
        self.free_seat = _("free seat")
        self.add_bot = _("b adds a bot")
        self.copied = _("Copied, if your terminal allows that. Hold Shift to select it instead")
        self.copied_line = _("Copied, if your terminal allows that: {command}")
        self.unlisted = _("The room is no longer listed.")


def rules_line(options: Options, brief: bool = False) -> str:
    rules = options.rules
    parts = [_("{name} rules").format(name=rules.name), card_count(rules.cards)]
    if brief:
        return " · ".join(parts)
    parts += rules.house
    if options.target:
        parts.append(_("match to {points}").format(points=options.target))
    if options.turn_timer:
        parts.append(_("{seconds} s a turn").format(seconds=options.turn_timer))
    return " · ".join(parts)


def bot_role(level: Level) -> str:
    return _("{level} bot").format(level=OptionWords().level_name(level))


def role(host: bool, you: bool) -> str:
    if host:
        return _("host, you") if you else _("host")
    return _("guest, you") if you else _("guest")


def whereabouts(player: Player, naming_bot: bool = False) -> str:
    """Nothing for someone who is here and playing."""
    covered = naming_bot and player.covered
    if player.presence == "away":
        return _("away, bot") if covered else _("away")
    if player.presence == "left":
        return _("left, bot") if covered else _("left")
    return _("idle, bot") if covered else _("idle") if player.covered else ""


def round_trip(link: LinkStatus) -> str:
    if link.rtt is None:
        return _("direct") if link.path == "direct" else _("relayed")
    timed = _("direct {ms} ms") if link.path == "direct" else _("relayed {ms} ms")
    return timed.format(ms=max(round(link.rtt * 1000), 1))


class ChatWords:
    def __init__(self) -> None:
        self.say = _("Say")
        self.blank = _("Enter sends, Esc cancels")
        self.muted = _("Chat is muted: m brings it back")
        self.unmuted = _("Chat is on")


class ReadyWords:
    def __init__(self) -> None:
        self.button = _("Enter: I'm ready")
        self.ready = pgettext("said of a player", "ready")
        self.others_are_ready = _("The others are ready")

    def waiting_for(self, names: Sequence[str]) -> list[str]:
        """From the longest wording to the shortest."""
        count = ngettext("Waiting for {count} more", "Waiting for {count} more", len(names))
        return [
            _("Waiting for {names}").format(names=all_of(names)),
            count.format(count=len(names)),
        ]


class PlayersWords:
    def __init__(self) -> None:
        self.title = _("Players")
        self.fingerprints = _("Compare fingerprints aloud to be sure who is who.")
        self.manage = _("Pick a player to remove.")
        self.manage_in_play = _("Pick a player to remove, or to cover with a bot.")
        self.watching = _("watching")
        self.leave_be = _("Leave them be")
        self.cover = _("Give the seat to a bot")
        self.cover_note = _("They can take it back at any time")
        self.remove = _("Remove")
        self.remove_note = _("They cannot come back")
        self.replace_host = _("Ask for another host")
        self.replace_note = _("The host changes once most of the people have asked")
        self.asked = _("You have asked for another host")

    def fingerprint(self, words: str) -> str:
        return _("Fingerprint: {words}").format(words=words)

    def objectors(self, names: Sequence[str]) -> str:
        return ngettext(
            "{names} has asked for another host.",
            "{names} have asked for another host.",
            len(names),
        ).format(names=", ".join(names))


class QuestionWords:
    def __init__(self) -> None:
        self.which_host = _("Which host?")
        self.which_host_intro = _(
            "More than one room has this name."
            " Ask your friend to press p and read out their fingerprint."
        )
        self.too_few = _("Too few are left")
        self.no_word = _("No word from {names}. They may be playing on without you.")
        self.carry_on = _("Carry on with bots")
        self.wait = _("Wait for them")
        self.saved_title = _("Carry on this table?")
        self.reopen = _("Carry on")
        self.reopen_room = _("Reopen {room}")
        self.reopen_note = _("The game goes on from its last move")
        self.anew = _("Start anew")
        self.new_room = _("Create a new room")
        self.anew_note = _("The old game stays saved")
        self.list_title = _("List this room?")
        self.list_text = _(
            "Everyone on this network will see its name and yours, and can try to join."
            " A password is never shown."
        )
        self.list_it = _("List it")
        self.keep_unlisted = _("Keep it unlisted")
        self.make_room_title = _("Seat {name}?")
        self.make_room_text = _("The classic rules seat ten, with 108 cards. The totals stay.")
        self.make_room = _("Switch to classic")
        self.keep_rules = _("Keep these rules")
        self.leave_title = _("Leave this room?")
        self.leave = _("Leave")
        self.stay = _("Stay")


def saved_table(saved: SavedTable) -> str:
    """When it was last played, and then its totals, the highest first."""
    totals = sorted(saved.totals, key=lambda total: -total[1])
    scores = ", ".join(f"{name}\N{NO-BREAK SPACE}{points}" for name, points in totals)
    return f"{last_played(saved)}\n{scores}"

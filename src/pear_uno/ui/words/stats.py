"""Players' figures: the headings and short facts of a table, and whole sentences for listening."""

from collections.abc import Sequence

from pear_uno.bots.levels import Level
from pear_uno.table.saves.archive.games import PastRoom
from pear_uno.table.saves.archive.stats import BotRecord, PlayerStats
from pear_uno.ui.model.stats import Figures
from pear_uno.ui.words.language import _, ngettext, pgettext
from pear_uno.ui.words.lists import all_of


class StatsWords:
    def __init__(self) -> None:
        self.title = _("Stats")
        self.player = pgettext("stats heading", "player")
        self.hands = pgettext("stats heading", "hands")
        self.won = pgettext("stats heading", "won")
        self.points = pgettext("stats heading", "points")
        self.matches = pgettext("stats heading", "matches")
        self.bot = pgettext("stats row", "{name} (bot)")
        self.out_of = pgettext("stats row", "{won} of {played}")
        self.streak = pgettext("stats row", "Streak")
        self.streak_value = pgettext("stats row", "{now} now, {best} at best")
        self.versus = pgettext("stats row", "vs {name}")
        self.won_and_lost = pgettext("stats row", "won {won}, lost {lost}")
        self.all_time = _("All time")
        self.details = pgettext("stats footer", "details")
        self.room_key = pgettext("stats footer", "room")

    def versus_bots(self, level: Level) -> str:
        return {
            "easy": pgettext("stats row", "vs easy bots"),
            "normal": pgettext("stats row", "vs normal bots"),
            "hard": pgettext("stats row", "vs hard bots"),
        }[level]

    def chart_title(self, hands: int) -> str:
        return ngettext(
            "Points in the last hand", "Points in the last {count} hands", hands
        ).format(count=hands)


def room_label(room: PastRoom) -> str:
    return _("{room} (with a password)").format(room=room.name) if room.has_password else room.name


def scope(room: PastRoom | None, hands: int) -> str:
    if room is None:
        return ngettext("All games: {count} hand", "All games: {count} hands", hands).format(
            count=hands
        )
    text = ngettext("Room {room}: {count} hand", "Room {room}: {count} hands", hands)
    return text.format(room=room_label(room), count=hands)


def nothing_played(room: PastRoom | None, rooms: Sequence[PastRoom] = ()) -> str:
    if room is None:
        return _("No hand has been finished yet.")
    said = _("No hand has been finished in the room {room}.").format(room=room_label(room))
    labels = list(dict.fromkeys(map(room_label, rooms)))
    others = _("There are figures for: {rooms}.").format(rooms=all_of(labels))
    return f"{said} {others}" if rooms else said


def all_time(room: str | None) -> str:
    if room is None:
        return _("All time, in all games:")
    return _("All time, in the room {room}:").format(room=room)


def all_time_in_brief(players: Sequence[PlayerStats]) -> str:
    won = "; ".join(f"{player.name}, {player.hands_won}" for player in players)
    return _("Hands won, all time: {won}.").format(won=won)


def final_totals(totals: str) -> str:
    return _("Totals: {totals}.").format(totals=totals)


def in_sentences(figures: Figures) -> list[str]:
    if not figures.players:
        return [nothing_played(figures.room)]
    about = (standing(one) if one.bot else _in_full(one) for one in figures.players)
    return [f"{scope(figures.room, figures.hands)}.", *about]


def standing(player: PlayerStats) -> str:
    name = StatsWords().bot.format(name=player.name) if player.bot else player.name
    hands = ngettext(
        "{name} has won {won} of {count} hand.",
        "{name} has won {won} of {count} hands.",
        player.hands,
    ).format(name=name, won=player.hands_won, count=player.hands)
    points = ngettext("That made {count} point.", "That made {count} points.", player.points)
    matches = _("Matches won: {won} of {count}.").format(
        won=player.matches_won, count=player.matches
    )
    said = [hands, *[points.format(count=player.points)] * bool(player.hands_won)]
    return " ".join([*said, matches] if player.matches else said)


def _in_full(player: PlayerStats) -> str:
    now, best = player.streaks
    streak = _("Hands won in a row: {now} now, and {best} at best.").format(now=now, best=best)
    rivals = [
        _("Against {name}: won {won}, lost {lost}.").format(name=name, won=won, lost=lost)
        for name, won, lost in player.head_to_head
    ]
    return " ".join([standing(player), streak, *rivals, *map(_against_bots, player.against_bots)])


def _against_bots(record: BotRecord) -> str:
    wins, recent = record.wins, record.recent
    overall = {
        "easy": _("Against easy bots: won {won} of {count}."),
        "normal": _("Against normal bots: won {won} of {count}."),
        "hard": _("Against hard bots: won {won} of {count}."),
    }[record.level].format(won=sum(wins), count=len(wins))
    lately = _("Of the last {count}, won {won}.").format(won=sum(recent), count=len(recent))
    return f"{overall} {lately}" if len(recent) < len(wins) else overall

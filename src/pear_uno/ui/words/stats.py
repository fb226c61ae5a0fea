"""Players' figures: what they are of, and whole sentences for listening."""

from collections.abc import Sequence

from pear_uno.table.saves.archive.games import PastRoom
from pear_uno.table.saves.archive.stats import BotRecord, PlayerStats
from pear_uno.ui.model.stats import Figures
from pear_uno.ui.words.language import _, ngettext, pgettext
from pear_uno.ui.words.sentence import all_of


def room_label(room: PastRoom) -> str:
    return _("{room} (with a password)").format(room=room.name) if room.has_password else room.name


def scope(room: PastRoom | None, hands: int) -> str:
    text = ngettext("All games: {count} hand", "All games: {count} hands", hands)
    if room:
        text = ngettext("Room {room}: {count} hand", "Room {room}: {count} hands", hands)
    return text.format(room=room and room_label(room), count=hands)


def player_label(player: PlayerStats) -> str:
    return (
        pgettext("stats row", "{name} (bot)").format(name=player.name)
        if player.bot
        else player.name
    )


def nothing_played(room: PastRoom | None, rooms: Sequence[PastRoom] = ()) -> str:
    if room is None:
        return _("No hand has been finished yet.")
    said = _("No hand has been finished in the room {room}.").format(room=room_label(room))
    labels = list(dict.fromkeys(map(room_label, rooms)))
    others = _("There are figures for: {rooms}.").format(rooms=all_of(labels))
    return f"{said} {others}" if rooms else said


def all_time_in_brief(players: Sequence[PlayerStats]) -> str:
    won = "; ".join(f"{player.name}, {player.hands_won}" for player in players)
    return _("Hands won, all time: {won}.").format(won=won)


def in_sentences(figures: Figures) -> list[str]:
    if not figures.players:
        return [nothing_played(figures.room)]
    about = (standing(one) if one.bot else _in_full(one) for one in figures.players)
    return [f"{scope(figures.room, figures.hands)}.", *about]


def standing(player: PlayerStats) -> str:
    hands = ngettext(
        "{name} has won {won} of {count} hand.",
        "{name} has won {won} of {count} hands.",
        player.hands,
    )
    said = [hands.format(name=player_label(player), won=player.hands_won, count=player.hands)]
    if player.hands_won:
        points = ngettext("That made {count} point.", "That made {count} points.", player.points)
        said.append(points.format(count=player.points))
    if player.matches:
        matches = _("Matches won: {won} of {count}.")
        said.append(matches.format(won=player.matches_won, count=player.matches))
    return " ".join(said)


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

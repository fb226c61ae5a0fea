"""The figures laid out in rows of text, which the screen colours and the command line prints."""

import math
from collections.abc import Sequence

import wcwidth

from pear_uno.table.saves.archive.stats import PlayerStats
from pear_uno.ui.words.language import ngettext, pgettext
from pear_uno.ui.words.stats import player_label

_NAME_WIDTH = 12  # A name gets this much before a column is left out.


def table_rows(players: Sequence[PlayerStats], room: int, title: str = "") -> list[str]:
    """The headings, then a row for each player. Columns that do not fit are left out."""
    names = [title or pgettext("stats heading", "player"), *map(player_label, players)]
    columns = [
        [pgettext("stats heading", "won"), *(str(player.hands_won) for player in players)],
        [pgettext("stats heading", "hands"), *(str(player.hands) for player in players)],
        percent := ["%", *(str(player.percent_won) for player in players)],
        [pgettext("stats heading", "points"), *(str(player.points) for player in players)],
    ]
    if any(player.matches for player in players):
        won = (_out_of(player.matches_won, player.matches) for player in players)
        columns.append([pgettext("stats heading", "matches"), *won])
    while sum(map(_widest, columns)) + 2 * len(columns) + min(_widest(names), _NAME_WIDTH) > room:
        columns.remove(percent if percent in columns else columns[-1])
    widths = list(map(_widest, columns))
    name_width = min(_widest(names), room - sum(widths) - 2 * len(widths))
    return [
        _fitted(name, name_width) + "".join(map(str.rjust, cells, (2 + w for w in widths)))
        for name, *cells in zip(names, *columns, strict=True)
    ]


def facts(player: PlayerStats) -> list[tuple[str, str]]:
    """Each is a label and its value."""
    now, best = player.streaks
    streak = pgettext("stats row", "{now} now, {best} at best").format(now=now, best=best)
    found = [(pgettext("stats row", "Streak"), streak)]
    for name, won, lost in player.head_to_head:
        score = pgettext("stats row", "won {won}, lost {lost}").format(won=won, lost=lost)
        found.append((pgettext("stats row", "vs {name}").format(name=name), score))
    versus = {
        "easy": pgettext("stats row", "vs easy bots"),
        "normal": pgettext("stats row", "vs normal bots"),
        "hard": pgettext("stats row", "vs hard bots"),
    }
    for record in player.against_bots:
        marks = "".join("✓" if won else "·" for won in record.recent)
        share = _out_of(sum(record.wins), len(record.wins))
        found.append((versus[record.level], f"{share} {marks}"))
    return found


def chart(player: PlayerStats, room: int, height: int) -> tuple[str, list[tuple[str, str]]]:
    """Its title, and for each row the axis and the columns."""
    axis = len(str(max(filter(None, player.last_hands(room)), default=0))) + 1
    points = player.last_hands((room - axis + 1) // 2)
    most = max(filter(None, points), default=0)
    marks = [str(most or ""), *[""] * (height - 2), "0"]
    rows = _columns(points, height)
    title = ngettext(
        "Points in the last hand", "Points in the last {count} hands", len(points)
    ).format(count=len(points))
    return title, [(f"{mark:>{axis - 1}}│", row) for mark, row in zip(marks, rows, strict=True)]


def _columns(points: Sequence[int | None], height: int) -> list[str]:
    """One column for each hand, the top row first. A dot is a lost hand, and any win shows."""
    most = max(filter(None, points), default=1)
    columns = []
    for won in points:
        halves = 0 if won is None else max(math.ceil(2 * height * won / most), 1)
        columns.append(("█" * (halves // 2) + "▄" * (halves % 2) or ".").ljust(height))
    return [" ".join(column[row] for column in columns) for row in reversed(range(height))]


def _out_of(won: int, played: int) -> str:
    return pgettext("stats row", "{won} of {played}").format(won=won, played=played)


def _widest(texts: Sequence[str]) -> int:
    return max(map(wcwidth.width, texts))


def _fitted(text: str, width: int) -> str:
    if wcwidth.width(text) > width:
        text = wcwidth.clip(text, 0, width - 1) + "…"
    return wcwidth.ljust(text, width)

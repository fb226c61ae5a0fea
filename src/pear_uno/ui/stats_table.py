"""The figures laid out in rows of text, which the screen colours and the command line prints."""

from collections.abc import Sequence

import wcwidth

from pear_uno.table.saves.archive.stats import PlayerStats
from pear_uno.ui.model.stats import column_chart
from pear_uno.ui.words.stats import StatsWords

_NAME_WIDTH = 12  # A name gets this much before a column is left out.


def table_rows(players: Sequence[PlayerStats], room: int, title: str = "") -> list[str]:
    """The headings, then a row for each player. Columns that do not fit are left out."""
    words = StatsWords()
    names = [words.bot.format(name=one.name) if one.bot else one.name for one in players]
    names.insert(0, title or words.player)
    columns = [
        [words.won, *(str(player.hands_won) for player in players)],
        [words.hands, *(str(player.hands) for player in players)],
        percent := ["%", *(str(player.percent_won) for player in players)],
        [words.points, *(str(player.points) for player in players)],
    ]
    if any(player.matches for player in players):
        won = (words.out_of.format(won=p.matches_won, played=p.matches) for p in players)
        columns.append([words.matches, *won])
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
    words = StatsWords()
    now, best = player.streaks
    found = [(words.streak, words.streak_value.format(now=now, best=best))]
    for record in player.against_bots:
        share = words.out_of.format(won=sum(record.wins), played=len(record.wins))
        marks = "".join("✓" if won else "·" for won in record.recent)
        found.append((words.versus_bots(record.level), f"{share} {marks}"))
    rivals = [
        (words.versus.format(name=name), words.won_and_lost.format(won=won, lost=lost))
        for name, won, lost in player.head_to_head
    ]
    return [found[0], *rivals, *found[1:]]


def chart(player: PlayerStats, room: int, height: int) -> tuple[str, list[tuple[str, str]]]:
    """Its title, and for each row the axis and the columns."""
    axis = len(str(max(filter(None, player.last_hands(room)), default=0))) + 1
    points = player.last_hands((room - axis + 1) // 2)
    most = max(filter(None, points), default=0)
    marks = [str(most or ""), *[""] * (height - 2), "0"]
    rows = column_chart(points, height, spacing=2)
    title = StatsWords().chart_title(len(points))
    return title, [(f"{mark:>{axis - 1}}│", row) for mark, row in zip(marks, rows, strict=True)]


def _widest(texts: Sequence[str]) -> int:
    return max(map(wcwidth.width, texts))


def _fitted(text: str, width: int) -> str:
    if wcwidth.width(text) > width:
        text = wcwidth.clip(text, 0, width - 1) + "…"
    return wcwidth.ljust(text, width)

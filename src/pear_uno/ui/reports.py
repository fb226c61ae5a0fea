"""What `pear-uno stats` and `pear-uno saves` print, and the standings that follow a game."""

import datetime
import json
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Literal, TypeAlias

import click
import wcwidth

from pear_uno.errors import Reason
from pear_uno.table.saves.archive.games import Archive, PastGame, PastRoom
from pear_uno.table.saves.archive.stats import PlayerStats
from pear_uno.text import clean, shown_path
from pear_uno.ui import stats_table
from pear_uno.ui.model.stats import Figures, figures_of, read_all_time
from pear_uno.ui.words import past_games, stats
from pear_uno.ui.words.language import _
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import totals_of

if TYPE_CHECKING:
    from pear_uno.ui.model.seat import Seat

ReportFormat: TypeAlias = Literal["table", "sentences", "json"]

_CHART_HEIGHT = 4
_IN_ASCII = str.maketrans("█▄│✓·…", "#o|o..")


def print_stats(room: PastRoom | str | None, style: ReportFormat) -> None:
    """A name stands for every room that has it, one after another. In JSON, for the last played."""
    archive = Archive()
    warn(save.reason for save in archive.unreadable)
    namesakes: list[PastRoom | str | None] = [one for one in archive.rooms if one.name == room]
    for number, figures in enumerate(figures_of(archive, one) for one in namesakes or [room]):
        if style == "json":
            click.echo(json.dumps({"type": "stats", "players": [*map(_fields, figures.players)]}))
            return
        if number:
            click.echo()
        if not figures.players:
            _print([stats.nothing_played(figures.room, archive.rooms)])
        else:
            _print(stats.in_sentences(figures) if style == "sentences" else _in_tables(figures))


def print_saves(as_json: bool) -> None:
    archive = Archive()
    warn(save.reason for save in archive.unreadable)
    if as_json:
        click.echo(json.dumps({"type": "saves", "saves": list(map(_save_fields, archive.games))}))
        return
    lines = [f"{past_games.in_full(game)}\n  {_file(game)}" for game in reversed(archive.games)]
    _print(lines or [_("There are no saved games.")])


async def print_standings(seat: "Seat") -> None:
    """For a player who has left the table. Nothing, if no hand was finished at it."""
    if seat.guided or not (seat.scene and seat.scene.state.sheet):
        return
    best_first = sorted(seat.scene.players, key=lambda player: -player.score)
    totals = totals_of((player.name, player.score) for player in best_first)
    lines = [_("Totals: {totals}.").format(totals=totals)]
    if players := await read_all_time(seat):
        title = _("All time, in all games:")
        if seat.room:
            title = _("All time, in the room {room}:").format(room=seat.room.room)
        lines += ["", title, *stats_table.table_rows(players, _width())]
    with suppress(OSError):  # The game may have ended because the terminal was closed.
        _print(lines)


def warn(reasons: Iterable[Reason]) -> None:
    """Apart from the output, which a script may be reading."""
    for reason in reasons:
        click.echo(f"pear-uno: {clean(explain(reason), 1000)}", err=True)


def _in_tables(figures: Figures) -> Iterator[str]:
    yield stats.scope(figures.room, figures.hands)
    yield ""
    yield from stats_table.table_rows(figures.players, _width())
    for player in figures.players:
        if not player.bot:
            yield from ("", player.name)
            yield from (f"  {line}".rstrip() for line in _about(player))


def _about(player: PlayerStats) -> Iterator[str]:
    facts = stats_table.facts(player)
    labels = max(wcwidth.width(label) for label, _ in facts)
    yield from (f"{wcwidth.ljust(label, labels)}  {value}" for label, value in facts)
    if any(player.last_hands(32)):
        title, rows = stats_table.chart(player, min(_width() - 2, 64), _CHART_HEIGHT)
        yield title
        yield from map("".join, rows)


def _fields(player: PlayerStats) -> dict[str, object]:
    fields = ("name", "hands", "hands_won", "points", "matches", "matches_won")
    return {field: getattr(player, field) for field in fields}


def _save_fields(game: PastGame) -> dict[str, object]:
    save = game.latest
    played_at = datetime.datetime.fromtimestamp(game.played_at, datetime.UTC)
    return {
        "file": str(save.path),
        "played_at": played_at.isoformat(timespec="seconds"),
        "room": save.room or None,
        "scores": {total.name: total.score for total in save.totals},
        "resume": game.can_resume and not save.room,  # Without opening a room.
        "unfinished": game.can_resume,
        "replay": any(result.has_moves for result in save.results),
    }


def _file(game: PastGame) -> str:
    return shown_path(game.latest.path)


def _width() -> int:
    return max(shutil.get_terminal_size().columns - 1, 38)


def _print(lines: Iterable[str]) -> None:
    text, encoding = "\n".join(lines), sys.stdout.encoding
    if not encoding.lower().startswith("utf"):
        text = text.translate(_IN_ASCII).encode(encoding, "replace").decode(encoding)
    click.echo(text)

"""Names from a file or a host are cleaned before anything can show them."""

from collections.abc import Iterable

from msgspec.structs import replace

from pear_uno.fsm.record import Setup
from pear_uno.table.standing import Standing
from pear_uno.text import clean_name, unique_name


def tidy_names(names: Iterable[str]) -> tuple[str, ...]:
    tidy: list[str] = []
    for name in names:
        tidy.append(unique_name(name, tidy))
    return tuple(tidy)


def tidy_standing(standing: Standing) -> Standing:
    named = zip(standing.players, tidy_names(standing.names), strict=True)
    return replace(
        standing,
        players=tuple(replace(player, name=name) for player, name in named),
        sheet=tuple(replace(row, winner=clean_name(row.winner)) for row in standing.sheet),
    )


def tidy_setup(setup: Setup) -> Setup:
    return replace(setup, names=tidy_names(setup.names[:11]))

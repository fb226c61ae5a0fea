"""Names from a file or a host are cleaned before anything can show them."""

from collections.abc import Iterable

from msgspec.structs import replace

from pear_uno.fsm.record import Setup
from pear_uno.table.state import TableState
from pear_uno.text import clean_name, unique_name


def tidy_names(names: Iterable[str]) -> tuple[str, ...]:
    tidy: list[str] = []
    for name in names:
        tidy.append(unique_name(name, tidy))
    return tuple(tidy)


def tidy_state(state: TableState) -> TableState:
    named = zip(state.players, tidy_names(state.names), strict=True)
    return replace(
        state,
        players=tuple(replace(player, name=name) for player, name in named),
        sheet=tuple(replace(row, winner=clean_name(row.winner)) for row in state.sheet),
    )


def tidy_setup(setup: Setup) -> Setup:
    return replace(setup, names=tidy_names(setup.names[:11]))

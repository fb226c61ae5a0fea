"""The options that several commands share."""

import functools
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

import click
from click.core import ParameterSource

from pear_uno.bots.levels import LEVELS
from pear_uno.errors import Refusal
from pear_uno.fsm.rules import HOUSE_RULES, RULES_NAMES, parse_deck, parse_house, parse_rules_name
from pear_uno.swarm.network import parse_network
from pear_uno.table.log.state import MAX_TARGET, TIMER_RANGE
from pear_uno.table.saves.format import NetworkChoice
from pear_uno.ui import reasons
from pear_uno.ui.locale import find_language, languages

Handler: TypeAlias = Callable[..., Any]
Decorator: TypeAlias = Callable[[Handler], Handler]


class UserPath(click.Path):
    """A path that may start with ~, which the shells of Windows leave as it is."""

    def __init__(self, **checks: Any) -> None:
        super().__init__(path_type=Path, **checks)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        # Unlike pathlib's, this leaves alone a file whose own name starts with ~.
        return super().convert(os.path.expanduser(value), param, ctx)  # noqa: PTH111


class _Lenient(click.Choice):  # type: ignore[type-arg]
    """A choice that also takes the other spellings that `find` knows: `es-MX`, or `No Mercy`."""

    def __init__(self, choices: Sequence[str], find: Callable[[str], str | None]) -> None:
        super().__init__(choices)
        self._find = find

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return self._find(value) or super().convert(value, param, ctx)


def _find_rules(typed: str) -> str | None:
    with suppress(Refusal):
        return parse_rules_name(typed)
    return None


def as_typed(argument: str) -> str:
    """In an ASCII locale, Python leaves the UTF-8 of an accented name undecoded."""
    return argument.encode(errors="surrogateescape").decode(errors="surrogateescape")


def _together(*decorators: Decorator) -> Decorator:
    return lambda handler: functools.reduce(lambda f, add: add(f), reversed(decorators), handler)


def _offline_only(_context: click.Context, option: click.Parameter, value: str | None) -> None:
    if value is not None:
        raise Refusal(reasons.OptionOnlyOffline(f"--{option.name}"))


def _phone_url(typed: str) -> str:
    from pear_uno.ui.phone.address import parse_phone_url

    return parse_phone_url(typed)


def _complete_house(_context: click.Context, _option: click.Parameter, typed: str) -> list[str]:
    done, comma, begun = typed.rpartition(",")
    return [done + comma + rule for rule in HOUSE_RULES if rule.startswith(begun)]


_network = _together(
    click.option(
        "--network",
        type=click.Choice(["local", "lan", "internet"], case_sensitive=False),
        default="internet",
        envvar="PEAR_UNO_NETWORK",
        show_default=True,
        show_envvar=True,
        help="How far to look for peers; local is this machine only.",
    ),
    click.option(
        "--dht",
        metavar="HOST:PORT,...",
        multiple=True,
        help="HyperDHT bootstrap nodes; '' for none.  [env var: PEAR_UNO_DHT]",
    ),
    click.option(
        "--peer",
        metavar="URL,...",
        multiple=True,
        help="Bootstrap peers and relays, ws://... or wss://...; '' for none."
        "  [env var: PEAR_UNO_PEERS]",
    ),
)


def network_options(handler: Handler) -> Handler:
    """Gives the command one `network: Network`."""

    @functools.wraps(handler)
    def with_network(network: str, dht: tuple[str, ...], peer: tuple[str, ...], **rest: Any) -> Any:
        lists = _listed(dht, "PEAR_UNO_DHT"), _listed(peer, "PEAR_UNO_PEERS")
        return handler(network=parse_network(network, *lists), **rest)

    return _network(with_network)


def network_flags() -> NetworkChoice:
    """Those that the running command was given, by flag or by variable."""
    context = click.get_current_context()
    given = context.params
    is_default = context.get_parameter_source("network") is ParameterSource.DEFAULT
    return NetworkChoice(
        None if is_default else given["network"],
        _listed(given["dht"], "PEAR_UNO_DHT"),
        _listed(given["peer"], "PEAR_UNO_PEERS"),
    )


def _listed(flags: tuple[str, ...], variable: str) -> str | None:
    # Click takes an empty variable for an unset one, but here it means "none".
    return ",".join(flags) if flags else os.environ.get(variable)


language_option = click.option(
    "--lang",
    type=_Lenient(languages(), find_language),
    expose_value=False,  # `main` has acted on it already.
    help="The language to read.  [default: the setting, or the locale's]",
)
name_option = click.option(
    "--name", metavar="NAME", help="Your name.  [default: the last one used]"
)
json_option = click.option("--json", is_flag=True, help="JSON lines out, commands in; no screen.")
plain_option = click.option(
    "--plain/--no-plain", default=None, help="Sentences and typed commands, for screen readers."
)
fast_option = click.option("--fast", is_flag=True, help="No pauses. In a room the host decides.")
seed_option = click.option("--seed", type=int, metavar="N", help="Play the same game again.")
password_option = click.option(
    "--password",
    default="",
    metavar="TEXT",
    envvar="PEAR_UNO_PASSWORD",
    show_envvar=True,
    help="Part of the room's key: everyone needs the same one.",
)
rules_options = _together(
    click.option(
        "--rules",
        type=_Lenient(RULES_NAMES, _find_rules),
        help="Which game to play.  [default: the last one chosen, or pear; classic in hot-seat]",
    ),
    click.option(
        "--house",
        type=parse_house,
        metavar="A,B",
        shell_complete=_complete_house,
        help=f"Of {', '.join(HOUSE_RULES)}; or none.",
    ),
    click.option(
        "--to",
        "target",
        type=click.IntRange(0, MAX_TARGET),
        metavar="POINTS",
        help="Play a match to this score; 0 for single hands.",
    ),
    click.option(
        "--cards", type=int, metavar="N", help="Cards dealt.  [default: 5 in pear, else 7]"
    ),
    click.option(
        "--bots", type=click.IntRange(0, 9), metavar="N", help="Bots.  [default: 3 in solo, else 0]"
    ),
    click.option(
        "--level",
        type=click.Choice(LEVELS, case_sensitive=False),
        help="How well the bots play.  [default: normal]",
    ),
    fast_option,
)
offline_options = _together(
    seed_option,
    click.option(
        "--deck",
        type=parse_deck,
        metavar='"R5 G7 ..."',
        help="The first hand's deck, top first. The first player starts.",
    ),
)
room_options = _together(
    name_option,
    password_option,
    click.option("--phones", is_flag=True, help="Let friends here play from their phones."),
    click.option(
        "--phone-url",
        type=_phone_url,
        metavar="URL",
        help="Serve phones through your own tunnel at this address.",
    ),
    *(
        click.option(flag, hidden=True, expose_value=False, callback=_offline_only)
        for flag in ("--seed", "--deck")
    ),
)
timer_option = click.option(
    "--turn-timer",
    type=click.IntRange(*TIMER_RANGE),
    metavar="SECONDS",
    help="A bot takes any turn that lasts longer.",
)

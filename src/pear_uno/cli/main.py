"""The `pear-uno` command, and the one place where errors become a line and an exit status."""

import difflib
import importlib
import json
import logging
import sys
from itertools import pairwise
from typing import Any, NoReturn

import click
from click.core import ParameterSource

from pear_uno import __version__
from pear_uno.cli import play
from pear_uno.cli.options import (
    language_option,
    name_option,
    network_options,
    offline_options,
    password_option,
    plain_option,
    rules_options,
)
from pear_uno.errors import Failure, Refusal
from pear_uno.logs import log_path, start_logging
from pear_uno.text import clean
from pear_uno.ui.settings import load_settings
from pear_uno.ui.words.language import use_language

# Each command, in the order of --help, and the module beside this one that holds it.
_COMMANDS = {
    **dict.fromkeys(["host", "join", "solo", "hotseat", "war", "resume", "replay"], "play"),
    "sim": "sim",
    "doctor": "doctor",
    **dict.fromkeys(["seed", "stage", "install", "update", "notices"], "releases"),
    "completion": "completion",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        typed = args[0].strip().lower()
        if typed not in _COMMANDS and not ctx.resilient_parsing:
            if typed == "help":
                pear_uno.main([*args[1:2], "--help"], prog_name="pear-uno")
            if alike := difflib.get_close_matches(typed, _COMMANDS, n=1):
                ctx.fail(f"No such command '{typed}'. Did you mean '{alike[0]}'?")
        return super().resolve_command(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _COMMANDS and cmd_name not in self.commands:
            module = importlib.import_module(f"pear_uno.cli.{_COMMANDS[cmd_name]}")
            self.add_command(language_option(getattr(module, cmd_name)))
        return self.commands.get(cmd_name)


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={
        "help_option_names": ["-h", "--help"],
        "token_normalize_func": lambda word: word.strip().lower(),
        "max_content_width": 100,
    },
)
@click.version_option(__version__, prog_name="pear-uno")
@click.option("--room", metavar="ROOM", help="The room that the menu offers.")
@name_option
@password_option
@rules_options
@offline_options
@plain_option
@network_options
@language_option
def pear_uno(**asked: Any) -> None:
    """UNO in the terminal: with friends anywhere, against bots, or on one keyboard.

    With no command, it opens the start menu. To play with friends, one of you runs
    `pear-uno host ROOM` and the others `pear-uno join ROOM`.
    """
    context = click.get_current_context()
    if context.invoked_subcommand is None:
        play.launch("menu", **asked)
        return
    for option in filter(lambda option: option.expose_value, context.command.params):
        if context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE:
            raise Refusal(f"Put {option.opts[0]} after '{context.invoked_subcommand}'")


def main() -> None:
    start_logging()
    use_language(_language())
    try:
        sys.exit(pear_uno.main(prog_name="pear-uno", standalone_mode=False) or 0)
    except click.UsageError as error:
        path = error.ctx.command_path if error.ctx else "pear-uno"
        _fail(f"{error.format_message()} (see {path} --help)", 2)
    except click.ClickException as error:
        _fail(str(error))
    except (Failure, Refusal) as error:
        from pear_uno.ui.words.reasons import explain

        _fail(explain(error.reason))
    except click.Abort:
        sys.exit(130)
    except Exception:
        logging.getLogger(__name__).exception("crashed")
        _fail(f"Something went wrong in pear-uno. The details are in {log_path()}", 70)


def _language() -> str | None:
    """Chosen before click reads the command line, so that its errors and help are in it too."""
    words = _words_typed()
    if "--json" in words:
        return "en"
    asked = [value for flag, value in pairwise(words) if flag == "--lang"]
    return asked[-1] if asked else load_settings()[0].language


def _words_typed() -> list[str]:
    return [word.strip().lower() for argument in sys.argv[1:] for word in argument.split("=", 1)]


def _fail(message: str, status: int = 1) -> NoReturn:
    message = clean(message, 1000)
    if "--json" in _words_typed():
        click.echo(json.dumps({"type": "error", "message": message}))
    else:
        click.echo(f"pear-uno: {message}", err=True)
    sys.exit(status)

"""The `pear-uno` command, and the one place where errors become a line and an exit status."""

import difflib
import gc
import importlib
import json
import logging
import sys
from contextlib import suppress
from typing import Any, NoReturn

import click
from click.core import ParameterSource

from pear_uno import __version__, stdio
from pear_uno.cli import play
from pear_uno.cli.language import choose_language, translate_help, wants_json
from pear_uno.cli.options import (
    language_option,
    name_option,
    network_options,
    offline_options,
    password_option,
    plain_option,
    rules_options,
)
from pear_uno.errors import Failure, Reason, Refusal
from pear_uno.logs import log_path, start_logging
from pear_uno.text import clean
from pear_uno.ui import reasons
from pear_uno.ui.words.command_line import no_such_command

# Each command, in the order of --help, and the module beside this one that holds it.
_COMMANDS = {
    **dict.fromkeys(["host", "join", "solo", "hotseat", "war", "resume", "replay"], "play"),
    **dict.fromkeys(["rooms", "stats", "saves"], "lists"),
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
        # A pasted invitation may have no-break spaces, at which a shell does not split it.
        args = [*(args[0].split(maxsplit=1) or args[:1]), *args[1:]]
        typed = args[0].strip().lower()
        if typed not in _COMMANDS and not ctx.resilient_parsing:
            if typed == "help":
                pear_uno.main([*args[1:2], "--help"], prog_name="pear-uno")
            if alike := difflib.get_close_matches(typed, _COMMANDS, n=1):
                ctx.fail(no_such_command(typed, alike[0]))
        return super().resolve_command(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _COMMANDS and cmd_name not in self.commands:
            module = importlib.import_module(f"pear_uno.cli.{_COMMANDS[cmd_name]}")
            command: click.Command = getattr(module, cmd_name)
            self.add_command(language_option(command))
            translate_help(command)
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
            raise Refusal(reasons.OptionBeforeCommand(option.opts[0], context.invoked_subcommand))


def main() -> None:
    # Imports make many objects and little garbage, so frequent collections only slow the start.
    gc.set_threshold(10_000)
    stdio.prepare()
    choose_language()
    translate_help(pear_uno)
    try:
        start_logging()
        # On Windows, click would expand $, %, ~ and * in every argument, passwords included.
        status = pear_uno.main(
            prog_name="pear-uno", standalone_mode=False, windows_expand_args=False
        )
        sys.exit(status or 0)
    except click.ClickException as error:
        context = error.ctx if isinstance(error, click.UsageError) else None
        command = context.command_path if context else "pear-uno"
        _fail(reasons.BadUsage(error.format_message(), command), error.exit_code)
    except (Failure, Refusal) as error:
        _fail(error.reason)
    except click.Abort:
        sys.exit(130)
    except Exception:
        logging.getLogger(__name__).exception("crashed")
        _fail(reasons.Crashed(str(log_path())), 70)
    finally:
        gc.freeze()  # Or Python would search every module for garbage on its way out.


def _fail(reason: Reason, status: int = 1) -> NoReturn:
    from pear_uno.ui.words.reasons import explain

    message = clean(explain(reason), 1000)
    if wants_json() and not isinstance(reason, stdio.CannotWriteOutput):
        try:
            with suppress(BrokenPipeError):
                click.echo(json.dumps({"type": "error", "message": message, "code": reason.code}))
        except Failure as failure:
            _fail(failure.reason, status)
    else:
        click.echo(f"pear-uno: {message}", err=True)
    sys.exit(status)

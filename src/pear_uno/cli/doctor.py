"""`pear-uno doctor`: examines the terminal and the network, and prints the findings."""

import os
import shutil
import textwrap
from typing import TYPE_CHECKING

import click

from pear_uno.cli.options import network_options
from pear_uno.stdio import is_terminal
from pear_uno.swarm.network import Network
from pear_uno.ui.words.language import _

if TYPE_CHECKING:  # The rest is imported where it is used, so that `--help` stays quick.
    from pear_uno.cli.findings import Finding

_MARKS = {True: ("ok", "green"), False: ("!!", "red"), None: ("--", None)}
_SUBJECT_WIDTH = 8


@click.command()
@network_options
def doctor(network: Network) -> None:
    """Test this terminal and network, and say what will work."""
    import trio

    from pear_uno.cli.findings import network_findings
    from pear_uno.swarm.doctor import examine

    for finding in _examine_terminal():
        _show(finding)
    click.echo()
    *findings, verdict = network_findings(trio.run(examine, network))
    for finding in findings:
        _show(finding)
    click.echo()
    _show(verdict)


def _examine_terminal() -> list["Finding"]:
    from pear_uno.cli import findings
    from pear_uno.ui.screen.display import Display
    from pear_uno.ui.screen.paint.chrome import SMALLEST

    if not (is_terminal(0) and is_terminal(1)):
        return [findings.terminal_finding(None)]
    display = Display()
    return [
        findings.terminal_finding(os.environ.get("TERM", "")),
        findings.size_finding(display.size(), SMALLEST),
        findings.colours_finding(display.colours, switched_off=bool(os.environ.get("NO_COLOR"))),
        findings.unicode_finding(display.takes_unicode),
    ]


def _show(finding: "Finding") -> None:
    mark, colour = _MARKS[finding.ok]
    head = f"{click.style(mark, fg=colour, bold=True)} {finding.subject:<{_SUBJECT_WIDTH}} "
    margin = len(click.unstyle(head))
    width = max(min(shutil.get_terminal_size().columns, 100) - margin - 1, 20)
    lines = textwrap.wrap(finding.verdict, width, break_on_hyphens=False)
    if finding.advice:
        advice = _("Try: {advice}").format(advice=finding.advice)
        lines += textwrap.wrap(advice, width, break_on_hyphens=False)
    text = head + f"\n{' ' * margin}".join(lines)
    click.echo(text, color=False if os.environ.get("NO_COLOR") else None)

"""`pear-uno doctor`: the terminal's findings, and the network's, in words."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterator

import click

from pear_uno.cli.options import network_options
from pear_uno.swarm.finding import Finding
from pear_uno.swarm.network import Network

_ROOMY = (80, 24)
_MARKS = {True: ("ok", "green"), False: ("!!", "red"), None: ("--", None)}
_SUBJECT_WIDTH = 8


@click.command()
@network_options
def doctor(network: Network) -> None:
    """Test this terminal and network, and say what will work."""
    import trio

    from pear_uno.swarm.doctor import examine

    for finding in _terminal():
        _show(finding)
    click.echo()
    *findings, verdict = trio.run(examine, network)
    for finding in findings:
        _show(finding)
    click.echo()
    _show(verdict)


def _terminal() -> Iterator[Finding]:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        yield Finding(
            "Terminal",
            False,
            "Input or output is not a terminal, so only --json games will work.",
            "Run pear-uno with no pipe or redirection; over SSH, use ssh -t.",
        )
        return
    from pear_uno.ui.screen.display import Display

    display, name = Display(), os.environ.get("TERM", "")
    if name == "dumb":
        verdict = "TERM is dumb: it cannot move its cursor to draw the table."
        yield Finding("Terminal", False, verdict, "Use another terminal, or add --json.")
    else:
        yield Finding("Terminal", True, f"A terminal{f' ({name})' if name else ''}.")
    yield _size(*display.size())
    yield _colours(display.colours)
    if display.unicode:
        yield Finding("Unicode", True, "Cards are drawn with it. Do these look right? ╭─╮ ▀▄█")
    else:
        advice = "Set LANG to a UTF-8 locale, such as C.UTF-8."
        yield Finding("Unicode", None, "Not in this locale, so cards are drawn in ASCII.", advice)


def _size(columns: int, rows: int) -> Finding:
    from pear_uno.ui.screen.paint.chrome import SMALLEST

    size, advice = f"{columns}x{rows}", "Make the window at least {}x{}.".format(*_ROOMY)
    if columns >= _ROOMY[0] and rows >= _ROOMY[1]:
        return Finding("Size", True, f"{size}: the whole table fits.")
    if columns >= SMALLEST[0] and rows >= SMALLEST[1]:
        return Finding("Size", None, f"{size}: you get the compact table.", advice)
    needed = "{}x{}".format(*SMALLEST)
    return Finding("Size", False, f"{size}: too small. The compact table needs {needed}.", advice)


def _colours(count: int) -> Finding:
    if count >= 256:
        return Finding("Colours", True, "256 or more.")
    if os.environ.get("NO_COLOR"):
        return Finding("Colours", None, "Off, as NO_COLOR asks. Cards show their colour's letter.")
    verdict = f"{count if count > 1 else 'None'}. Cards also show their colour's letter."
    return Finding("Colours", None, verdict, "If it has more, set TERM=xterm-256color.")


def _show(finding: Finding) -> None:
    mark, colour = _MARKS[finding.ok]
    head = f"{click.style(mark, fg=colour, bold=True)} {finding.subject:<{_SUBJECT_WIDTH}} "
    margin = len(click.unstyle(head))
    width = max(min(shutil.get_terminal_size().columns, 100) - margin - 1, 20)
    lines = textwrap.wrap(finding.verdict, width, break_on_hyphens=False)
    if finding.advice:
        lines += textwrap.wrap(f"Try: {finding.advice}", width, break_on_hyphens=False)
    text = head + f"\n{' ' * margin}".join(lines)
    # A relay's own words may be in any script, whatever this terminal takes.
    encoding = sys.stdout.encoding
    text = text.encode(encoding, "replace").decode(encoding)
    click.echo(text, color=False if os.environ.get("NO_COLOR") else None)

"""Shell completion, from click."""

import click
from click.shell_completion import get_completion_class


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that completes commands in your shell.

    \b
    bash  add to ~/.bashrc:  eval "$(pear-uno completion bash)"
    zsh   add to ~/.zshrc:   eval "$(pear-uno completion zsh)"
    fish  run once:          pear-uno completion fish > ~/.config/fish/completions/pear-uno.fish
    """
    script = get_completion_class(shell)
    assert script
    click.echo(script(context.find_root().command, {}, "pear-uno", "_PEAR_UNO_COMPLETE").source())

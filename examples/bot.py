"""A bot that plays one hand through the JSON mode. Give it the command to play through:

python examples/bot.py pear-uno solo --fast
python examples/bot.py pear-uno join aleph --name robot
"""

import json
import subprocess
import sys


def choose(view):
    """One of the view's choices."""
    plays = [move for move in view["choices"] if move.startswith("play")]
    if not plays:
        return view["choices"][0]  # Draw, or name a colour.

    def worth(play):
        """Keep the wilds, and lead the colour that we hold most of."""
        _, card, *named = play.split()
        wild = card.startswith("W")
        colour = named[0] if wild and named else card[0]
        return not wild, sum(held.startswith(colour) for held in view["hand"])

    return max(plays, key=worth) + " uno"  # The call is ignored unless one card is left.


def main(command):
    pipe = subprocess.PIPE
    with subprocess.Popen([*command, "--json"], stdin=pipe, stdout=pipe, encoding="utf-8") as game:
        for line in map(json.loads, game.stdout):
            if line["type"] == "view" and line["choices"]:
                print(choose(line), file=game.stdin, flush=True)
            elif line["type"] == "error":
                print(line["message"], file=sys.stderr)
            elif line["type"] == "result":
                print(f"{line['winner']} wins {line['points']} points")
                game.stdin.close()  # The end of input leaves the game.
    return game.returncode


if __name__ == "__main__":
    command = sys.argv[1:] or ["pear-uno", "solo", "--fast"]
    sys.exit(__doc__ if command[0].startswith("-") else main(command))

"""A question and its answer, before a game. The end of input is an `EOFError`."""

from pear_uno.ui.lines.console import Console
from pear_uno.ui.plain.phrases import take
from pear_uno.ui.words.plain import vocabulary


async def ask(console: Console, *question: str) -> str:
    await console.write(question)
    if (line := await console.read()) is None:
        raise EOFError
    return line.strip()


async def agrees(console: Console, question: str) -> bool:
    while True:
        answer, _ = take((await ask(console, question)).split(), vocabulary.values)
        if answer in ("on", "off"):
            return answer == "on"

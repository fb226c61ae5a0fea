"""Plays the plain mode as a blind player would: by its sentences alone."""

import re

# What a listener picks out of a sentence, and what they then type. The first that fits counts.
ENGLISH = [
    (r"(?:Name a colour|Which colour|Swap hands with whom).*: (\w+)", r"\1"),
    (r"Your turn.*You can play (.+?)(?:,| or | to |\.)", r"play \1 uno"),
    (r"Your turn", "draw"),
    (r"Enter to go on", ""),
    (r"the hand and", None),
]
SPANISH = [
    (r"(?:Elige un color|Qué color|Con quién).*: (\w+)", r"\1"),
    (r"Te toca.*Puedes jugar (.+?)(?:,| o | para |\.)", r"jugar \1 uno"),
    (r"Te toca", "robar"),
    (r"Enter para seguir", ""),
    (r"la mano y", None),
]


async def play_by_ear(program, words=ENGLISH):
    """To the end of the hand. A line that is refused gets no new prompt, and so fails the test."""
    while True:
        line = await program.next_line()
        for heard, typed in words:
            if found := re.search(heard, line):
                if typed is None:
                    return
                program.send(found.expand(typed))
                break

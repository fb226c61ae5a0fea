"""An animated picture of what a program wrote to its terminal, at the speed that it wrote it."""

import time
from itertools import pairwise
from pathlib import Path

import pyte
from PIL import Image

from scripts.photo import photograph
from tests.ui.terminal import Terminal, without_queries

SHORTEST_FRAME = 0.045  # Browsers slow a GIF down if its frames are much shorter.
COLOURS = 127


class RecordedTerminal(Terminal):
    """Pictures are made afterwards, since making one takes longer than a frame lasts."""

    def __init__(self, *args, **options):
        self._writes = []
        super().__init__(*args, **options)

    def feed(self, data):
        if data:
            self._writes.append((time.monotonic(), data))
        super().feed(data)

    def save_recording(self, path: Path, since: float) -> None:
        frames = list(self._frames(since))
        times = [*(at for at, _ in frames), time.monotonic()]
        first, *rest = _with_one_palette([picture for _, picture in frames])
        durations = [round(100 * (end - start)) * 10 for start, end in pairwise(times)]
        first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)

    def _frames(self, since):
        screen = pyte.Screen(self.screen.columns, self.screen.lines)
        stream, shown_at = pyte.ByteStream(screen), since
        for (_, data), (following, _) in pairwise([*self._writes, (time.monotonic(), b"")]):
            stream.feed(without_queries(data))
            if following - shown_at >= SHORTEST_FRAME:
                yield shown_at, photograph(screen)
                shown_at = following


def _with_one_palette(pictures):
    """Then a frame needs to hold only the pixels that changed."""
    samples = pictures[:: max(len(pictures) // 24, 1)] + pictures[-1:]
    w, h = samples[0].size
    strip = Image.new("RGB", (w, h * len(samples)))
    for number, picture in enumerate(samples):
        strip.paste(picture, (0, h * number))
    commonest = sorted(strip.getcolors(w * h), reverse=True)[:COLOURS]
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for _, colour in commonest for part in colour])
    return [picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures]

"""Contact sheets to look through: `python -m scripts.gallery FOLDER [PART]...`

They show every page in every language and on plainer terminals, and what moves frame by frame.
A PART is the name of one in the tours.
"""

import os
import sys
import tempfile
from collections import defaultdict
from itertools import product
from pathlib import Path

import trio
import trio.testing
from PIL import Image

from pear_uno.ui.screen.paint.grid import Look
from pear_uno.ui.words.language import languages, use_language
from scripts.photo import photograph_canvas, save
from tests.ui.screen import room_tour, tour
from tests.ui.screen.stage import Stage
from tests.virtual_time import threads_inline

# For each size of screen: pictures across and down.
SHEETS = {(80, 24): (2, 4), (39, 11): (4, 7), (140, 46): (1, 2)}
PLAINER = {"16": Look(16), "mono": Look(1), "ascii": Look(16, unicode=False)}
PARTS = {part.__name__: part for part in (*tour.PARTS, *room_tour.PARTS)}
# For the parts that move: the pause before each picture.
PAUSES = {tour.moments: (0.05, 0.1, 0.15, 0.6), tour.match: (0.2, 0.4, 0.6, 2)}


async def walk(parts, look, pictures):
    async with trio.open_nursery() as nursery:
        for part in parts:
            with tempfile.TemporaryDirectory() as home:
                os.environ.update(PEAR_UNO_HOME=home, PEAR_UNO_NETWORK="local")
                stage = Stage(nursery, seed=3)
                async for _ in part(stage):
                    for pause in PAUSES.get(part, [0]):
                        await trio.sleep(pause)
                        for size in SHEETS:
                            canvas = stage.frame(size, look).canvas
                            pictures[size].append(photograph_canvas(canvas, look))
        nursery.cancel_scope.cancel()


def main(folder, parts):
    folder.mkdir(parents=True, exist_ok=True)
    runs = [(language, language, Look()) for language in languages()]
    for name, language, look in runs + [(name, "en", look) for name, look in PLAINER.items()]:
        use_language(language)
        pictures = defaultdict(list)
        with threads_inline():
            clock = trio.testing.MockClock(autojump_threshold=0)
            trio.run(walk, parts, look, pictures, clock=clock)
        for size, (across, down) in SHEETS.items():
            w, h = pictures[size][0].size
            for number, first in enumerate(range(0, len(pictures[size]), across * down)):
                sheet = Image.new("RGB", (across * (w + 4), down * (h + 4)), "white")
                places = product(range(down), range(across))
                for (y, x), picture in zip(places, pictures[size][first:], strict=False):
                    sheet.paste(picture, (x * (w + 4), y * (h + 4)))
                save(sheet, folder / f"{name}-{size[0]}x{size[1]}-{number}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [PARTS[name] for name in sys.argv[2:] or PARTS])

"""Draws docs/pictures/phone.png: three of the phone's pages, in Chromium. Best with Roboto."""

import io
from pathlib import Path

import trio
from PIL import Image, ImageDraw

from tests.browser.chromium import launch, new_page, show_still
from tests.ui.phone.stills import still_page

PICTURE = Path(__file__).parents[1] / "docs/pictures/phone.png"
STILLS = "turn", "flip-dark", "match"
SIZE, BEZEL, GAP, CORNER = (390, 720), 10, 24, 14
SETTLE = "document.getAnimations().forEach((one) => { one.pause(); one.currentTime = 2250; })"


async def pages() -> list[str]:
    return [still_page(name) for name in STILLS]


def in_a_phone(screen: Image.Image) -> Image.Image:
    """The mask is drawn large and made small, which smooths its corners."""

    def rounded(size: tuple[int, int], radius: int) -> Image.Image:
        mask = Image.new("L", (4 * size[0], 4 * size[1]))
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), 4 * radius, 255)
        return mask.resize(size)

    phone = Image.new("RGBA", (screen.width + 2 * BEZEL, screen.height + 2 * BEZEL), "#2b2f36")
    phone.putalpha(rounded(phone.size, CORNER + BEZEL))
    phone.paste(screen, (BEZEL, BEZEL), rounded(screen.size, CORNER))
    return phone


def main() -> None:
    phones, drawn = [], trio.run(pages)
    with launch() as browser:
        page = new_page(browser, SIZE)
        for html in drawn:
            show_still(page, html)
            page.evaluate(SETTLE)
            phones.append(in_a_phone(Image.open(io.BytesIO(page.screenshot()))))
    step = phones[0].width + GAP
    picture = Image.new("RGBA", (len(phones) * step - GAP, phones[0].height))
    for place, phone in enumerate(phones):
        picture.paste(phone, (place * step, 0))
    picture.save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()

"""Debian's Chromium, driven by Playwright, which only `make phones` installs."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pear_uno.ui.phone

STATIC = Path(pear_uno.ui.phone.__file__).with_name("static")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PHONE, SMALL, LANDSCAPE, DESKTOP = (390, 664), (320, 568), (844, 340), (1280, 760)


@contextmanager
def launch():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        yield browser
        browser.close()


def new_page(browser, size=PHONE, **options):
    """Each has cookies of its own. `page.errors` collects the script's, and the policy's."""
    viewport = {"width": size[0], "height": size[1]}
    page = browser.new_page(viewport=viewport, has_touch=size != DESKTOP, **options)
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda line: "Policy" in line.text and page.errors.append(line.text))
    return page


def show_still(page, html):
    """With no server. The page's poll is left waiting."""

    def answer(route):
        name = route.request.url.rpartition("/")[2]
        if name == "still":
            route.fulfill(body=page.still, content_type="text/html")
        elif not name.startswith("frame"):
            route.fulfill(path=STATIC / name)

    if not hasattr(page, "still"):  # Replacing the route would race with requests under way.
        page.route("**/*", answer)
    page.still = html
    page.goto("http://127.0.0.1/still")

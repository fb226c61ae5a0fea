"""The manual says what the program does."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from scripts import diagrams
from tests.posix import needs_posix

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_diagrams_are_those_of_the_charts():
    page = diagrams.PAGE.read_text("utf-8")
    assert diagrams.redrawn(page) == page, "run `make diagrams`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


def test_every_type_of_json_line_is_described():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    types = set(re.findall(r'"type": "(\w+)"', source))
    described = re.findall(r'[`"](\w+)(?=[`"])', (ROOT / "docs/json-mode.md").read_text("utf-8"))
    assert "view" in types and not types - set(described)


def test_the_json_example_plays():
    needs_posix("sh")
    (example,) = re.findall(r"(?m)^\$ (.*)", (ROOT / "docs/json-mode.md").read_text("utf-8"))
    command = example.replace("pear-uno", f"'{sys.executable}' -m pear_uno")
    output = subprocess.check_output(command, shell=True, text=True)
    assert '"event": "called"' in output and '"error"' not in output

"""The menus and a room's pages, at every size, on every kind of terminal and in every language."""

import pytest

from pear_uno.ui.words.language import languages, speaking
from tests.ui.screen.room_tour import ESSENTIALS, PARTS
from tests.ui.screen.stage import Stage
from tests.ui.screen.tour import check_fits, check_whole


@pytest.mark.parametrize("part", PARTS)
async def test_every_page_fits_and_is_whole(part, nursery, autojump_clock):
    stage = Stage(nursery, seed=3)
    async for name in part(stage):
        check_fits(stage, name, ESSENTIALS[name])
        for language in languages():
            with speaking(language):
                if name == "picker":  # It is a form with no panel.
                    assert not any(stage.frame(size).grid.overflow for size in [(39, 11), (80, 24)])
                else:
                    check_whole(stage, name)

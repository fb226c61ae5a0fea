import pytest

from tests.browser.chromium import launch, new_page


@pytest.fixture(scope="module")
def browser():
    with launch() as browser:
        yield browser


@pytest.fixture
def open_page(browser):
    pages = []

    def open_page(*size, **options):
        pages.append(new_page(browser, *size, **options))
        return pages[-1]

    yield open_page
    for page in pages:
        page.context.close()
        assert page.errors == []

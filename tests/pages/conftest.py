"""One server and one browser for each file of tests."""

import pytest
from browsing import chromium, new_page, serving


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def address():
    with serving() as (address, _):
        yield address


@pytest.fixture
def visit(browser, address):
    yield lambda path="", at=address, **options: new_page(browser, f"{at}/{path}", **options)
    for context in browser.contexts:
        problems = [page.get_by_test_id("stException").count() for page in context.pages]
        context.close()
        assert not any(problems)

"""What a small screen or a keyboard alone must still be able to reach."""

import pytest
from browsing import settle, show_table
from playwright.sync_api import expect


@pytest.mark.parametrize(("width", "height"), [(1366, 768), (390, 844)])
def test_settings_and_share_open_in_full_under_a_long_table(visit, width, height):
    page = visit("Root_node?lesson=penguins", viewport={"width": width, "height": height})
    show_table(page)
    for title, last in ("Settings", "Rows with a blank"), ("Share", "Save as a lesson file"):
        page.get_by_role("button", name=title).press("Enter")
        settle(page)
        popover = page.get_by_role("dialog", name=title)
        expect(popover.get_by_text(last)).to_be_in_viewport(ratio=1)
        page.keyboard.press("Tab")
        expect(popover.locator(":focus")).to_have_count(1)
        page.keyboard.press("Escape")
        settle(page)


def test_a_popovers_notes_follow_a_dark_theme(visit):
    page = visit("Dataset", color_scheme="dark")
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_text("A method is three choices")).to_have_css("color", "rgb(166, 176, 194)")


def test_the_first_tab_skips_the_bar_and_a_link_shows_its_focus(visit):
    page = visit()
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Skip to the page")).to_be_in_viewport()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    start = page.get_by_role("link", name="Start with the table")
    expect(start).to_be_focused()
    expect(start).to_have_css("outline-style", "solid")

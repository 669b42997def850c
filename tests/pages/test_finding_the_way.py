"""The bars, the table's place, and presenting, in Chromium: by mouse, by keyboard and by touch."""

import re
from urllib.parse import urlsplit

import pytest
from browsing import PHONE, choose, go, serving, settle, shows
from gridding import cell, select_cell, type_in_cell
from playwright.sync_api import expect

from pages.ui.contents import BEYOND, PAGES, STEPS

TABLET = PHONE | {"viewport": {"width": 820, "height": 1180}}
TABLE, MAIN = ".st-key-table-column", "[data-testid=stMain]"
HIDDEN = '.st-key-page-column :is(.reveal, [class*="st-key-reveal-"]):not([data-revealed]):visible'


@pytest.fixture(scope="module")
def address():
    with serving(base="/trees") as (address, _):
        yield address


def path_of(page):
    return urlsplit(page.url).path.removeprefix("/trees").strip("/")


def tap(page, selector):
    """On the spot, so that whatever lies over it gets the touch."""
    box = page.locator(selector).bounding_box()
    assert min(box["width"], box["height"]) >= 40, selector
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def swipe_up(page, x, y):
    touch = page.context.new_cdp_session(page).send
    touch("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    for moved in range(20, 220, 20):
        touch("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [{"x": x, "y": y - moved}]})
    touch("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_timeout(500)


def scrolled(page, selector):
    return page.locator(selector).evaluate("element => element.scrollTop")


def test_every_page_is_in_the_contents():
    assert {entry.file for entry in PAGES.values()} == set(STEPS[0].file.parent.glob("[0-9]*.py"))


@pytest.mark.parametrize("device", [PHONE, TABLET], ids=["phone", "tablet"])
def test_a_tap_on_each_link_leads_to_its_page_which_fits_the_screen(visit, device):
    page = visit("", **device)
    for entry in [*STEPS, *(entry for group in BEYOND.values() for entry in group)]:
        if entry not in STEPS:
            tap(page, "#course summary")
        tap(page, f"#course [data-to={entry.path}]")
        expect(page.locator(f"#course [data-to={entry.path}]")).to_have_attribute("aria-current", "page")
        settle(page)
        assert path_of(page) == entry.path
        assert page.locator(MAIN).evaluate("main => main.scrollWidth <= innerWidth"), entry.path
        assert page.locator(TABLE).is_visible() == (entry.path == "Dataset")


def test_the_drawer_opens_on_a_tap_and_both_it_and_the_page_can_be_swiped(visit):
    page = visit("Parent_entropy?lesson=play_tennis", **PHONE)
    tap(page, ".table-switch")
    expect(cell(page, 2, 0)).to_be_in_viewport()
    swipe_up(page, 195, 650)
    assert scrolled(page, ".sheet-scroller") > 0 == scrolled(page, MAIN)
    expect(page.get_by_role("button", name="Share")).to_be_in_viewport()
    swipe_up(page, 6, 260)
    assert scrolled(page, MAIN) > 0
    tap(page, ".table-switch")
    expect(page.locator(TABLE)).to_be_hidden()


def test_next_keeps_the_app_and_a_half_typed_cell_and_starts_at_the_top(visit):
    page = visit("Parent_entropy", viewport={"width": 1366, "height": 500})
    page.evaluate("window.unreloaded = true")
    page.locator(MAIN).evaluate("main => main.scrollTo(0, 200)")
    assert scrolled(page, MAIN) > 0
    type_in_cell(page, 2, 0, "23", enter=False)
    page.locator("#footer .next").click()
    settle(page)
    assert (path_of(page), scrolled(page, MAIN), page.evaluate("window.unreloaded")) == ("Best_feature", 0, True)
    assert page.url.endswith("?lesson=credit_card")
    page.reload()
    expect(cell(page, 2, 0)).to_have_value("23")


def test_the_browsers_back_button_goes_back_one_page(visit):
    page = visit("Dataset?lesson=vegetables")
    go(page, "Entropy")
    go(page, "Root")
    page.go_back()
    settle(page)
    expect(page.locator("#footer")).to_contain_text("Step 2 of 8")
    assert page.url.endswith("/Parent_entropy?lesson=vegetables")


def test_the_back_button_undoes_a_change_of_lesson(visit):
    page = visit("Dataset?lesson=vegetables")
    choose(page, "Lesson", "Credit card")
    page.go_back()
    expect(page.locator("#footer .next")).to_have_attribute("href", re.compile("lesson=vegetables$"))


def test_a_link_that_an_edit_has_outdated_does_not_bring_back_the_old_trail(visit):
    page = visit("Parent_entropy?lesson=credit_card&node=1")
    outdated = page.locator("#footer .next").get_attribute("href")
    type_in_cell(page, 5, 2, "Approved")
    shows(page, "The tree no longer has the node where Credit Score > 675")
    page.locator("#footer .next").evaluate("(link, href) => Object.assign(link, { href }).click()", outdated)
    settle(page)
    assert page.url.endswith("/Best_feature?lesson=credit_card")


def test_the_course_ends_at_step_8_and_a_page_beyond_leads_back_to_it(visit):
    page = visit("Tree_vs_network")
    expect(page.locator("#footer .next")).to_have_count(0)
    page.get_by_role("button", name="The end. What next?").click()
    page.locator("#course [data-to=Code]").click()
    expect(page.locator("#footer .back")).to_have_text("Back to step 8")


def test_the_table_is_put_away_and_brought_back(visit):
    page = visit("Parent_entropy")
    switch = page.locator(".table-switch")
    for shown in False, True:
        switch.click()
        expect(page.locator(TABLE)).to_be_visible(visible=shown)
        expect(switch).to_have_attribute("aria-expanded", str(shown).lower())
        expect(switch).to_have_text("Hide table" if shown else "Table")


def test_a_projected_node_shows_its_question_and_hides_where_the_rows_end_up(visit):
    page = visit("Root_node?present=1")
    expect(page.locator(".asking > b")).to_have_css("color", "rgb(255, 255, 255)")
    totals = page.get_by_text("In all:")
    expect(totals).to_have_count(2)
    expect(totals.first).to_be_hidden()
    page.locator(".fork .reveal").first.click()
    expect(totals.first).to_be_visible()


def test_a_projected_flow_keeps_its_answer_until_it_gets_there(visit):
    page = visit("Tree_vs_network?present=1")
    answer = page.locator(".flow .layer").last.get_by_text("Approved")
    expect(answer).to_be_hidden()
    page.get_by_role("slider").press("End")
    expect(answer).to_be_visible()


def test_a_clicker_reveals_each_result_and_plays_each_film_before_it_turns_the_page(visit):
    page = visit("Dataset?present=1")
    revealed = 0
    for step in STEPS[:-1]:
        assert path_of(page) == step.path
        assert page.locator(TABLE).is_visible() == (step.path == "Dataset")
        for _ in range(60):
            hidden = page.locator(HIDDEN).count()
            page.keyboard.press("PageDown")
            if path_of(page) != step.path:
                break
            revealed += hidden > page.locator(HIDDEN).count()
            page.wait_for_function("document.querySelector('.stApp').dataset.testScriptState === 'notRunning'")
        assert not hidden, step.path
        settle(page)
    assert revealed
    assert page.url.endswith("/Tree_vs_network?lesson=credit_card&present=1")


def test_the_keys_go_back_too_but_not_from_a_field_and_escape_stops_presenting(visit):
    page = visit("Tree_vs_network")
    page.get_by_role("switch", name="Present").click()
    expect(page.locator(HIDDEN).first).to_be_attached()
    settle(page)
    hidden = page.locator(HIDDEN).count()
    page.locator(HIDDEN).first.click()
    assert page.locator(HIDDEN).count() == hidden - 1
    page.keyboard.press("ArrowLeft")
    assert page.locator(HIDDEN).count() == hidden

    page.locator(".table-switch").click()
    select_cell(page, 2, 0)
    for key in "ArrowRight", "PageDown", "PageUp":
        page.keyboard.press(key)
    assert (path_of(page), page.locator(HIDDEN).count()) == ("Tree_vs_network", hidden)

    page.locator("h1").click()
    page.keyboard.press("Escape")
    expect(page.locator("html[data-presenting]")).to_have_count(0)
    expect(page.locator(TABLE)).to_be_visible()
    assert "present" not in page.url


@pytest.mark.parametrize("device", [PHONE, TABLET], ids=["phone", "tablet"])
def test_the_themes_can_be_reached(visit, device):
    page = visit("", **device)
    tap(page, "#course summary")
    tap(page, "[data-testid=stMainMenuButton]")
    expect(page.get_by_role("menuitemradio", name="Dark")).to_be_in_viewport()

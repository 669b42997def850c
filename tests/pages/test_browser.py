"""The app in Chromium."""

import io
import re
import zipfile

import pytest
from browsing import (
    choose,
    download,
    free_port,
    go,
    serving,
    settle,
    shows,
    upload,
)
from gridding import select_cell, type_in_cell
from playwright.sync_api import expect
from support import AWKWARD_TEXT, CASES, ROOT

from dtree_core.classroom.library import library
from dtree_core.tables.grids import text_grid, to_csv
from pages.ui.contents import PAGES


def tree(page):
    return page.locator(".tree").first


def verdict(page):
    return page.locator(".verdict")


def test_the_whole_course_by_its_next_buttons(visit, address):
    page, requests = visit(), []
    page.on("request", lambda request: requests.append(request.url))
    page.reload()
    for said in (
        "Each row is one customer",
        "Entropy: the average surprise 1.000",
        "0.278",
        "(650 + 700)",
        "A perfect split",
        "as a program",
        "710 ≤ 675 is false",
        "How far does the likeness go?",
    ):
        page.locator("#footer a").last.click()
        if said == "0.278":
            page.get_by_text("How the gap settles a tie").click()
        shows(page, said)
    page.get_by_text("What does the tree predict?").click()
    expect(page.locator(".quiz p:visible")).to_contain_text("says Approved")
    assert [url for url in requests if not url.startswith((address, "data:", "blob:"))] == []


def test_an_edit_changes_the_tree_and_survives_a_reload(visit):
    page = visit("Whole_tree")
    expect(tree(page)).to_contain_text("Credit Score ≤ 675?")
    type_in_cell(page, 5, 2, "Approved")
    expect(tree(page)).to_contain_text("Credit Score ≤ 625?")
    shows(page, "Entropy changed from 1.000 to 0.918")
    go(page, "Classify")
    page.get_by_label("Credit Score", exact=True).fill("610")
    page.keyboard.press("Enter")
    expect(verdict(page)).to_contain_text("Rejected")
    settle(page)
    page.reload()
    shows(page, "610 ≤ 625 is true")
    page.get_by_role("button", name="Reset").click()
    shows(page, "710 ≤ 675 is false")
    settle(page)
    page.reload()
    settle(page)
    shows(page, "710 ≤ 675 is false")


@pytest.mark.parametrize(("enter", "pause"), [(False, 0), (True, 0), (True, 50)])
def test_an_edit_on_the_way_to_another_page_is_kept(visit, enter, pause):
    page = visit("Dataset")
    type_in_cell(page, 5, 2, "Approved", enter)
    page.wait_for_timeout(pause)
    page.get_by_role("link", name="Next").click(force=True)
    shows(page, "Entropy: the average surprise 0.918")


def test_fast_typing_loses_nothing(visit):
    page = visit("Parent_entropy")
    select_cell(page, 5, 0)
    for label in "PQRS":  # Enter moves down a row
        page.keyboard.type(f"{label}\n")
    for chance in "Approved2 in 6", "P1 in 6", "Q1 in 6", "R1 in 6", "S1 in 6":
        shows(page, chance)


def test_rows_are_deleted_and_added(visit):
    page = visit("Dataset")
    upload(page, "t.csv", (CASES / "awkward" / "delete_then_add.csv").read_bytes())
    shows(page, "4 rows. The target is “mode”")
    settle(page)
    select_cell(page, 1, 1)
    page.get_by_role("button", name="Delete row").click()
    shows(page, "km ≤ 4 to ≤ 3.5")
    page.get_by_role("button", name="Add row").click()
    shows(page, "1 row left out")
    type_in_cell(page, 1, 3, "5")
    type_in_cell(page, 2, 3, "walk")
    shows(page, "km ≤ 3.5 to ≤ 5.5")


def test_a_click_on_the_tree_selects(visit):
    page = visit("Whole_tree?lesson=red_green")
    page.locator("#node-3").click()
    shows(page, "The chosen node has 12 rows")
    shows(page, "“x1 ≤ 9” wins")


def test_a_dragged_cut_moves_the_rows_and_figures_with_no_round_trip_and_is_kept(visit):
    page, sent = visit("Best_feature"), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.reload()
    settle(page)
    sent.clear()
    line, yours = page.get_by_role("slider", name="Your cut of Age"), page.locator(".contest").first
    line.hover()
    page.mouse.down()
    line.hover(position={"x": 25, "y": 40})
    expect(yours).to_contain_text("Age ≤ 23.5 0.191")
    expect(page.locator('[data-holder="1"] .row-dot')).to_have_count(5)
    assert not sent
    page.mouse.up()
    page.keyboard.press("ArrowRight")
    expect(yours).to_contain_text("Age ≤ 27.5 0.459")
    settle(page)
    assert sent
    page.get_by_role("radio", name="Credit Score", exact=True).click()
    expect(page.get_by_role("slider", name="Your cut of Credit Score")).to_be_visible()
    expect(yours).to_contain_text("Age ≤ 27.5 0.459")


def test_the_rows_go_down_the_root_by_themselves_and_can_be_stepped_back(visit):
    page = visit("Root_node")
    expect(page.get_by_role("button", name="Play again")).to_be_visible()
    expect(page.locator('[data-holder="0"] small')).to_have_text(["Credit Score", "580", "600", "650"])
    page.get_by_role("button", name="One step back").click()
    expect(page.locator('[data-holder="above"] small')).to_have_text(["760"])


def test_pointing_at_a_heap_lights_its_rows(visit):
    page = visit("Best_feature")
    page.locator(".heap-name").last.hover()
    expect(page.locator(".stands .row-dot.lit text")).to_have_text(["E", "F"])


def test_homework_pasted_and_worked_with_id3(visit):
    page = visit("Dataset")
    page.get_by_text("Use your own table").click()
    page.get_by_role("tab", name="Paste").click()
    page.get_by_label("Rows copied").fill((ROOT / "data" / "play_tennis.csv").read_text().replace(",", "\t"))
    page.get_by_role("button", name="Use this table").click()
    shows(page, "Row names: Day")
    choose(page, "Method", "ID3")
    go(page, "Best feature")
    shows(page, "“Outlook” wins, with an information gain of 0.247")
    go(page, "Root")
    page.get_by_role("link", name="Go on with this branch").last.click()
    shows(page, "Outlook = Sunny (5 rows)")
    page.get_by_role("link", name="Next").click()
    shows(page, "“Humidity” wins, with an information gain of 0.971")
    settle(page)
    page.reload()
    shows(page, "“Humidity” wins, with an information gain of 0.971")
    go(page, "Whole tree")
    page.get_by_text("Download this tree").click()
    assert "“Outlook” wins, with an information gain of 0.247" in download(page, "Handout").decode()


def test_a_workbook_of_penguins_and_a_file_of_cases(visit):
    page, book, grid = visit("Dataset"), io.BytesIO(), library().lessons["penguins"].sheet.typed()
    grid[["species", *grid.columns[:-1]]].to_excel(book, index=False)
    upload(page, "penguins.xlsx", book.getvalue())
    shows(page, "344 rows. The target is “sex”")
    settle(page)
    choose(page, "What should the tree predict?", "species")
    choose(page, "Method", "ID3")
    go(page, "Whole tree")
    expect(tree(page)).to_contain_text("206.5")
    page.get_by_text("Download this tree").click()
    assert "152 Adelie, 68 Chinstrap and 124 Gentoo" in download(page, "Handout").decode()
    go(page, "Classify")
    page.get_by_text("Classify a file").click()
    upload(page, "cases.xlsx", book.getvalue(), label="Cases")
    assert download(page, "Download all").decode().splitlines()[1].endswith("male,Adelie")


def test_awkward_text_shows_as_typed(visit):
    page = visit("Dataset")
    texts = [*AWKWARD_TEXT[:8], "www.a.org :red[x] ->"]
    upload(
        page, "t.csv", to_csv(text_grid([[str(n), text] for n, text in enumerate(texts)], [texts[-1], "y"])).encode()
    )
    shows(page, "9 rows")
    go(page, "Whole tree")
    for text in texts:
        expect(tree(page)).to_contain_text(text)
        expect(page.locator(".plot-key")).to_contain_text(text)
    go(page, "Classify")
    assert page.locator('[data-testid="stTextInput"] label').inner_text().replace("\u2060", "") == texts[-1]


def test_a_link_opens_in_another_browser_on_another_server(visit, address):
    page = visit("Classify")
    type_in_cell(page, 5, 2, "Approved")
    shows(page, "710 ≤ 625")
    page.get_by_role("button", name="Share").click()
    link = page.get_by_test_id("stPopoverBody").locator("code").inner_text()
    saved = download(page, "Save as a lesson file")
    with serving() as (other, _):
        second = visit(link.removeprefix(f"{address}/"), at=other)  # a deep link, into a server that has not yet run
        shows(second, "710 ≤ 625")
        second.reload()
        shows(second, "710 ≤ 625")
        expect(second).to_have_url(re.compile(r"\?lesson=own-"))
        second.get_by_role("combobox", name="Lesson").click()
        expect(second.get_by_role("option", name="Credit card")).to_have_count(2)  # the app's own, and the link's once
        third = visit("Dataset", at=other)
        upload(third, "lesson.dtree", saved)
        shows(third, "4 Approved")


def test_a_restarted_server_loses_nothing(visit):
    port = free_port()
    with serving(port) as (address, _):
        page = visit("Parent_entropy?lesson=credit_card", at=address)
        type_in_cell(page, 5, 2, "Approved")
        shows(page, "4 Approved")
        settle(page)
    with serving(port):
        settle(page)
        type_in_cell(page, 5, 1, "Approved")
        shows(page, "5 Approved")


def test_each_slip_gets_its_diagnosis(visit):
    page = visit("Dataset")
    upload(page, "buys.csv", (CASES / "textbook" / "buys_computer.csv").read_bytes())
    shows(page, "14 rows")
    choose(page, "Method", "ID3")
    go(page, "Practice")
    choose(page, "Go to", "Information gain of age")
    slips = {
        "0.171": "ln for",
        "0.074": "log₁₀",
        "0.293": "without their weights",
        "−1.002": "added",
        "0.694": "subtract",
        "1.577": "feature's values",
        "-0.247": "minus",
        "0.116": "Gini",
        "0.246": "Right",
    }
    for typed, diagnosis in slips.items():
        page.get_by_label("Your answer").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator(".warning, .good")).to_contain_text(diagnosis)


def test_a_blank_grid_is_filled_in_and_limited(visit):
    page = visit("Dataset")
    page.get_by_text("Use your own table").click()
    page.get_by_role("tab", name="Blank grid").click()
    page.get_by_label("Column names, with").fill("Hours, Result")
    page.keyboard.press("Enter")
    shows(page, "No row has a value for “Result”")
    settle(page)
    for row, cells in enumerate([("1", "fail"), ("4", "pass")]):
        for column, typed in enumerate(cells, start=1):
            type_in_cell(page, column, row, typed)
    go(page, "Whole tree")
    expect(tree(page)).to_contain_text("Hours ≤ 2.5?")
    page.get_by_role("button", name="Settings").click()
    for typed, said in ("0", "The depth limit of 0"), ("", "“Hours ≤ 2.5” wins"):
        page.get_by_label("Greatest depth").fill(typed)
        page.keyboard.press("Enter")
        shows(page, said)


def test_the_keyboard_alone_reaches_a_node_and_the_next_step(visit):
    page = visit("Whole_tree?lesson=red_green")
    for target, said in (
        ("#node-2", "The chosen node has 15 rows"),
        ("#footer .next", "say about a new"),
    ):
        for _ in range(150):
            if page.evaluate("target => document.activeElement.matches(target)", target):
                break
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        shows(page, said)
        settle(page)


def test_worksheets_download(visit):
    page = visit("Worksheets")
    page.get_by_role("button", name="Make 30 sheets").click()
    assert "key-030.html" in zipfile.ZipFile(io.BytesIO(download(page, "Download sheets"))).namelist()


def test_no_page_scrolls_sideways_on_a_phone(visit, address):
    page = visit("?lesson=vegetables", viewport={"width": 390, "height": 800})
    for entry in list(PAGES.values())[1:]:
        page.goto(f"{address}/{entry.path}?lesson=vegetables")
        settle(page)
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390, page.url

"""What the real browser keeps: two tabs, full storage, large tables, and what release 1.0 left behind."""

import re
from dataclasses import replace

import pytest
from browsing import choose, download, free_port, go, serving, settle, show_table, shows, upload
from gridding import type_in_cell
from keeping import contents
from playwright.sync_api import expect
from support import CASES

from dtree_core.classroom import saving
from dtree_core.classroom.library import library

SMALL = b"x,y\n1,a\n2,a\n3,b\n"


def reload(page):
    settle(page)
    page.reload()
    settle(page)


def another_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    settle(other)
    page.bring_to_front()
    return other


def kept(page):
    """The names of the browser's records."""
    return page.evaluate(
        """() => new Promise((done) => {
            indexedDB.open("decision-tree-tutor").onsuccess = ({ target }) => {
                const keys = target.result.transaction("records").objectStore("records").getAllKeys();
                keys.onsuccess = () => done(keys.result);
            };
        })"""
    )


def lesson_on(page):
    show_table(page)
    page.get_by_role("button", name="Share").click()
    lesson = saving.from_bytes(download(page, "Save as a lesson file"))
    page.keyboard.press("Escape")
    settle(page)
    return lesson


def open_table(page, name, content, rows):
    upload(page, name, content)
    expect(page.get_by_test_id("stMain")).to_contain_text(f"{rows:,} rows", timeout=60_000)
    settle(page)


def close_table(page):
    page.get_by_role("button", name="Close this table").click()
    page.get_by_role("button", name="Close it").dblclick(delay=60)
    settle(page)


def large(rows):
    return ("a,b,y\n" + "".join(f"{n * 7919 % 10007},{n % 97},{'pq'[n % 97 > 40]}\n" for n in range(rows))).encode()


@pytest.mark.parametrize("is_asleep", [False, True])
def test_two_tabs_share_their_work_and_neither_overwrites_the_other(visit, is_asleep):
    first = visit("Parent_entropy")
    second = another_tab(first)
    if is_asleep:
        second.evaluate("lessonKeeper.channel.onmessage = null")
    type_in_cell(first, 5, 2, "Approved")
    shows(first, "4 Approved")
    settle(first)
    shows(second, "3 Approved" if is_asleep else "4 Approved")
    choose(second, "Method", "CART")
    reload(first)
    shows(first, "4 Approved")
    assert lesson_on(first).settings.criterion == "gini"


def test_a_double_click_closes_one_table_for_good(visit):
    page = visit("Dataset")
    type_in_cell(page, 5, 2, "Approved")
    shows(page, "4 Approved")
    open_table(page, "t.csv", SMALL, 3)
    close_table(page)
    reload(page)
    shows(page, "4 Approved")
    assert kept(page) == ["credit_card"]


def test_a_large_table_is_sent_once_and_its_edits_survive_a_reload(visit):
    page, sizes = visit("Dataset"), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sizes.append(len(frame))))
    reload(page)
    open_table(page, "large.csv", large(100_000), 100_000)
    assert sum(size > 200_000 for size in sizes) == 1
    sizes.clear()
    type_in_cell(page, 3, 0, "Edited")
    shows(page, "1 Edited")
    settle(page)
    assert sum(sizes) < 200_000
    reload(page)
    shows(page, "1 Edited")
    shows(page, "100,000 rows")


def test_full_storage_is_told_and_a_closed_table_stays_closed(visit, address):
    page = visit("Dataset")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": address, "quotaSize": 100_000})
    open_table(page, "small.csv", SMALL, 3)
    open_table(page, "large.csv", large(60_000), 60_000)
    shows(page, "This browser is not keeping your work")
    assert len(kept(page)) == 1
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": address, "quotaSize": 1})
    choose(page, "Lesson", "small")
    close_table(page)
    reload(page)
    assert kept(page) == []


def test_a_browser_with_no_storage_says_so_and_carries_on(visit):
    page = visit("Parent_entropy")
    page.add_init_script("indexedDB.open = () => { throw new DOMException('Off', 'SecurityError'); }")
    reload(page)
    type_in_cell(page, 5, 2, "Approved")
    shows(page, "4 Approved")
    shows(page, "This browser is not keeping your work")
    settle(page)


def test_what_release_1_kept_opens_whole(visit, address):
    link = (CASES / "saved" / "version-1.link").read_text().strip()
    card, page = library().lessons["credit_card"], visit()
    tabs, browsers = (replace(card, case={"Age": age}) for age in ("41", "42"))
    page.evaluate(
        """([own, tabs, browsers]) => {
            for (const store of [localStorage, sessionStorage]) store["decision-tree-tutor:own-0a1b2c3d"] = own;
            sessionStorage["decision-tree-tutor:credit_card"] = tabs;
            localStorage["decision-tree-tutor:credit_card"] = browsers;
        }""",
        [link, saving.to_link(tabs), saving.to_link(browsers)],
    )
    page.add_init_script("window.decisionTreeTutor = { known: {} }")  # as in a tab that has stayed open
    reload(page)
    shows(page, "there are two versions")
    left = page.evaluate("[...Object.keys(localStorage), ...Object.keys(sessionStorage)]")
    assert not [key for key in left if key.startswith("decision-tree-tutor:")]
    (aside,) = set(kept(page)) - {"credit_card", "own-0a1b2c3d"}
    for query, expected in (
        ("credit_card", tabs),
        (aside, browsers),
        ("own-0a1b2c3d&node=1.0", saving.from_link(link)),
    ):
        page.goto(f"{address}/?lesson={query}")
        settle(page)
        found = lesson_on(page)
        assert found.story.title.startswith("Credit card")  # with a number, where that was taken
        assert contents(replace(found, story=replace(found.story, title="Credit card"))) == contents(expected)


def test_a_learner_is_told_of_the_authors_correction_and_chooses(visit, tmp_path):
    port = free_port()
    (tmp_path / "week.csv").write_bytes(SMALL)
    with serving(port, DTREE_LESSONS=str(tmp_path)) as (address, _):
        page = visit("Parent_entropy?lesson=week", at=address)
        type_in_cell(page, 2, 0, "mine")
        shows(page, "mine1 in")
        settle(page)
    (tmp_path / "week.csv").write_bytes(SMALL + b"4,theirs\n")
    with serving(port, DTREE_LESSONS=str(tmp_path)):
        shows(page, "The author has changed this table")
        shows(page, "mine1 in")
        page.get_by_role("button", name="Take the new table").click()
        shows(page, "theirs1 in")
        page.get_by_role("button", name="Undo").click()
        shows(page, "mine1 in")


def test_practice_survives_a_reload_and_a_double_click_skips_one_question(visit):
    page = visit("Practice")
    page.get_by_label("Your answer").fill("1.000")
    page.keyboard.press("Enter")
    shows(page, "Right.")
    box = page.get_by_role("button", name="Next question").bounding_box()
    page.mouse.click(box["x"] + 9, box["y"] + 9)
    shows(page, "Question 2 of")
    settle(page)
    page.get_by_role("button", name="Skip", exact=True).hover()
    page.mouse.down(click_count=2)  # the second click arrives after the page has moved on
    page.mouse.up(click_count=2)
    reload(page)
    shows(page, "Question 2 of")
    expect(page.locator(".bars")).to_contain_text(re.compile(r"1 of \d"))


def test_worksheets_are_made_at_the_first_click_and_wait_for_the_lecturers_return(visit):
    page = visit("Worksheets")
    page.get_by_label("How many sheets?", exact=True).fill("2")
    page.get_by_role("button", name="Make").click(delay=300)
    expect(page.get_by_role("button", name="Download sheets")).to_be_visible()
    go(page, "Entropy")
    go(page, "Worksheets")
    expect(page.get_by_label("How many sheets?", exact=True)).to_have_value("2")
    assert download(page, "Download sheets").startswith(b"PK")


@pytest.mark.parametrize("is_secure", [True, False], ids=["https", "plain http"])
def test_one_click_copies_the_link(visit, is_secure):
    page = visit()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("window.board = navigator.clipboard; board.writeText('')")
    if not is_secure:
        page.evaluate("Object.defineProperty(navigator, 'clipboard', { value: undefined })")
    show_table(page)
    page.get_by_role("button", name="Share").click()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("board.readText()").partition("?shared=")[2]
    assert contents(saving.from_link(copied)) == contents(library().lessons["credit_card"])

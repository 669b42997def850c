"""The app under a finger and under a screen reader, and what a run sends."""

import pytest
from browsing import PHONE, choose, go, settle, shows, upload
from playwright.sync_api import expect
from support import ROOT

from dtree_core.tables.grids import text_grid, to_csv


def drag(page, *points):
    """One finger, through the browser's own touch input."""
    devtools = page.context.new_cdp_session(page)
    for at, (x, y) in enumerate(points):
        touch = {"type": "touchMove" if at else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        devtools.send("Input.dispatchTouchEvent", touch)
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def centred(locator):
    locator.evaluate("element => element.scrollIntoView({ block: 'center' })")
    return locator.bounding_box()


def test_a_tap_chooses_a_node_and_adds_a_point(visit):
    page = visit("Whole_tree?lesson=red_green", **PHONE)
    page.locator("#node-3").tap()
    shows(page, "The chosen node has 12 rows")
    settle(page)
    plot = centred(page.locator(".plot-paper"))
    page.touchscreen.tap(plot["x"] + 100, plot["y"] + 100)
    expect(page.locator(".tree").first).to_contain_text("21 rows")


def test_a_finger_drags_the_cut_along_its_line(visit):
    page = visit("Best_feature", **PHONE)
    line = centred(page.get_by_role("slider", name="Your cut of Age"))
    drag(page, *((line["x"] + x, line["y"] + 40) for x in range(185, 24, -20)))
    expect(page.locator(".contest").first).to_contain_text("Age ≤ 23.5 0.191")


@pytest.mark.parametrize(
    ("is_paired", "names"),
    [
        (
            False,
            [
                "Weight (g)",
                "a_b_c _d_",
                "[x](y) <b>z</b>",
                "1. a -> b: 5*",
                "# a:b :smile: 10:30 {c}",
                "www.a.org &amp; \\ $5",
            ],
        ),
        (True, ["*x* **y**", "`x`", "$x$", "~~x~~ ~y~", "\\*x\\*", ":red[x] :a{b}"]),
    ],
    ids=["single signs", "paired signs"],
)
def test_a_label_is_shown_as_typed_and_spoken_with_no_needless_backslash(visit, is_paired, names):
    page = visit("Dataset")
    rows = [[*[str(n)] * len(names), "ab"[n // 2]] for n in (0, 1, 1, 3)]
    upload(page, "t.csv", to_csv(text_grid(rows, [*names, "y"]), ".").encode())
    shows(page, "4 rows")
    settle(page)
    go(page, "Classify")
    fields = page.get_by_test_id("stTextInput")
    expect(fields).to_have_count(len(names))
    for name, field in zip(names, fields.all(), strict=True):
        assert field.locator("label").inner_text().replace("\u2060", "") == name
        if not is_paired:
            assert field.locator("input").get_attribute("aria-label").replace("\u2060", "") == name


def test_no_run_resends_a_script(visit):
    page, frames = visit("Parent_entropy"), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    page.reload()
    settle(page)
    assert page.evaluate("performance.getEntriesByType('resource').some(one => one.name.endsWith('/storage.js'))")
    choose(page, "Method", "CART")
    shows(page, "Gini")
    assert frames
    assert not any(b"indexedDB.open" in frame for frame in frames)


def test_the_code_page_ends_with_the_real_search(visit):
    code = visit("Code").locator(".code-block code").last.inner_text()
    assert "def best_cut(" in code
    assert code in (ROOT / "dtree_core/learn/scan.py").read_text(encoding="utf-8")

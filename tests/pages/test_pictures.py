"""Home, Whole tree and Classify in Chromium."""

from itertools import product

import pytest
from browsing import PHONE, go, settle, shows
from gridding import cells
from playwright.sync_api import expect

from dtree_core.classroom import saving
from dtree_core.classroom.lesson import Lesson, Story
from dtree_core.tables.reading import read_sheet


def middle(locator):
    locator.wait_for()
    locator.evaluate("element => element.scrollIntoView({ block: 'center' })")
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def point(page, row):
    return page.locator(f'.plot .point[data-rows="{row}"]')


def test_stepping_sends_nothing_and_every_view_follows(visit):
    page, sent = visit("Whole_tree?lesson=red_green"), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.reload()
    settle(page)
    expect(page.locator(".plot .annotation")).to_have_count(3)
    sent.clear()
    for _ in range(2):
        page.get_by_role("button", name="One step back").click()
    expect(page.locator(".plot .annotation")).to_have_text(["−12"])
    expect(page.locator(".tree .node:visible")).to_have_count(3)
    expect(page.locator(".ifs > div")).to_have_count(2)
    expect(page.locator(".by-depth b")).to_have_text(["1.000", "0.689"])
    settle(page)
    assert not sent


@pytest.mark.parametrize("device", [{}, PHONE], ids=["mouse", "finger"])
def test_a_point_is_added_where_it_was_made_keeps_the_stage_and_can_be_taken_back(visit, device):
    page = visit("Whole_tree?lesson=red_green", **device)
    page.locator(".film-controls input").fill("1")
    page.locator(".plot-key label", has_text="Red").click()
    other_x, _ = middle(point(page, 11))  # at 0, 2
    x, y = middle(point(page, 8))  # at −4, −4
    (page.touchscreen.tap if device else page.mouse.click)((x + other_x) / 2, y)
    expect(point(page, 20)).to_be_attached()
    settle(page)
    assert page.locator(".film").get_attribute("data-frame") == "1"
    left, right, new = (middle(point(page, row))[0] for row in (8, 11, 20))  # the tree may have taken more room
    assert new == pytest.approx((left + right) / 2, abs=1)
    if not device:
        assert cells(page)[-1] == ["-2", "-4", "Red"]
    page.get_by_role("button", name="Take it back").click()
    expect(point(page, 20)).not_to_be_attached()


def test_a_click_between_two_words_adds_a_point_too(visit):
    page = visit("Whole_tree?lesson=play_tennis")
    point(page, 0).wait_for()
    page.mouse.click(*middle(page.locator(".plot-paper")))
    expect(page.locator(".tree")).to_contain_text("15 rows")


def test_a_node_lights_its_points_and_a_point_its_dot(visit):
    page = visit("Whole_tree")
    point(page, 0).wait_for()
    page.locator("#node-1").hover()
    expect(page.locator(".plot .point.lit")).to_have_count(3)
    page.mouse.move(*middle(point(page, 4)))
    expect(page.locator(".tree .row-dot.lit text")).to_have_text(["E"])


def test_sixteen_leaves_are_legible_with_no_folding_or_scrolling(visit):
    rows = "".join("{},{},{},{},{}\n".format(*x, ("Yes", "No")[sum(x) % 2]) for x in product((0, 1), repeat=4))
    lesson = Lesson(Story("Parity"), read_sheet(f"Age,Salary,Score,Debt,y\n{rows}"))
    page = visit(f"Whole_tree?shared={saving.to_link(lesson)}")
    expect(page.locator(".tree .leaf")).to_have_count(16)
    svg = page.locator(".tree svg")
    box = svg.bounding_box()
    assert box["x"] + box["width"] <= 1366
    assert box["y"] + box["height"] <= 720
    assert svg.evaluate("svg => svg.getScreenCTM().a") >= 0.999  # so its 12 px type is no smaller


def test_home_loads_no_plot_and_a_leaf_in_classify_leaves_the_steps_alone(visit):
    page = visit("")
    expect(page.locator(".tree .row-dot")).to_have_count(6)
    expect(page.locator(".table-switch")).to_have_text("Table")
    go(page, "Classify")
    expect(page.locator(".verdict")).to_be_visible()
    page.locator(".tree .leaf").first.click()
    settle(page)
    assert page.evaluate("window.Plotly") is None
    go(page, "Whole tree")
    shows(page, "“Credit Score ≤ 675” wins")


@pytest.mark.parametrize("is_presenting", [False, True])
def test_no_answer_waits_for_a_film_unless_presenting(visit, is_presenting):
    page = visit("Classify?lesson=red_green" + ("&present=1" if is_presenting else ""))
    page.locator(".film-controls input").fill("0")
    expect(page.locator(".travelling .answer:visible")).to_have_count(0 if is_presenting else 2)
    expect(page.locator(".verdict")).to_be_visible(visible=not is_presenting)
    go(page, "Network")
    expect(page.locator('.layer[data-reached="no"]')).to_have_count(4 if is_presenting else 0)


def test_the_awkward_rows_make_a_tree_of_one_question_grow(visit):
    page = visit("Whole_tree")
    page.get_by_role("button", name="Add 3").click()
    expect(page.locator(".tree .decision")).to_have_count(2)
    expect(page.get_by_role("button", name="Add 3")).to_have_count(0)


def test_a_wide_tree_says_that_it_can_be_swiped_and_a_finger_moves_it(visit):
    hint = "tree => tree.querySelector('.fit').offsetHeight"
    assert visit("Classify", **PHONE).locator(".tree").evaluate(hint) == 0
    page = visit("Whole_tree?lesson=penguins", **PHONE)
    assert page.locator(".tree").evaluate(hint) > 13
    scroller = page.locator(".tree .scroller")
    _, y = middle(scroller)
    before = scroller.evaluate("box => box.scrollLeft")
    touch = page.context.new_cdp_session(page).send
    for x in range(60, 300, 30):
        kind = "touchStart" if x == 60 else "touchMove"
        touch("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("before => document.querySelector('.scroller').scrollLeft < before - 50", arg=before)
    page.get_by_text("Shrink the tree to fit").click()
    assert scroller.evaluate("box => box.scrollWidth - box.clientWidth") == 0


def test_the_plot_and_the_table_grow_at_a_projector(visit):
    page = visit("Whole_tree?present=1", viewport={"width": 1920, "height": 1080})
    tick = page.locator(".plot .xtick text").first
    assert tick.evaluate("text => parseFloat(getComputedStyle(text).fontSize)") > 20
    assert page.locator(".sheet-body .sheet-row").first.evaluate("row => row.offsetHeight") > 45


def test_a_tap_adds_an_amount_on_the_steps_and_on_the_regions(visit):
    page = visit("Whole_tree?lesson=rent")
    (x, _), (_, y) = middle(point(page, 7)), middle(point(page, 6))  # H is 80 m², and G costs 26
    page.mouse.click(x, y)
    expect(point(page, 8)).to_be_visible()
    page.get_by_role("button", name="Show the regions").click()
    page.locator(".plot-key input").fill("9.5")
    page.mouse.click(*middle(point(page, 0)))
    expect(point(page, 9)).to_be_visible()
    assert [row[1:] for row in cells(page)[-2:]] == [["80", "Centre", "26"], ["25", "Suburb", "9.5"]]

    page.locator(".plot-key input").fill("")
    page.mouse.click(*middle(point(page, 4)))
    shows(page, "Before you tap the plot, please give the new row's Rent ₹000.")

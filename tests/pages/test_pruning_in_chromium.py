"""Pruning at a projector."""

from playwright.sync_api import expect


def test_a_key_takes_each_decision_and_only_then_shows_the_result(visit):
    page = visit("Pruning?lesson=tomatoes&present=1")
    fallen = page.locator('.pruning .node[data-state="fallen"]')
    result = page.get_by_text("Pruning takes the tree")
    expect(page.locator(".pruning .node")).to_have_count(13)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".pruning")).to_contain_text("Errors as a leaf")
    expect(fallen).to_have_count(0)
    page.keyboard.press("ArrowRight")
    expect(fallen).to_have_count(2)
    for _ in range(11):
        page.keyboard.press("ArrowRight")
    expect(fallen).to_have_count(8)
    expect(page.locator('.pruning .number[data-cut="true"] text:not(.scissors)')).to_have_text(["1", "2", "3", "4"])
    expect(result).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(result).to_be_visible()

"""The Forest page's film, in a browser."""

from playwright.sync_api import expect


def test_the_picture_and_the_votes_follow_the_number_of_trees(visit):
    page = visit("Forest?lesson=loaves")
    image = page.locator(".voting .plot-paper image")
    whole = image.get_attribute("href")
    page.locator(".voting input[type=range]").press("Home")
    expect(page.locator(".voting")).to_contain_text("There is just one tree to ask")
    expect(image).not_to_have_attribute("href", whole)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".voting")).to_contain_text("2 trees.")
    opacities = page.locator(".voting .marks i").evaluate_all("all => all.map(one => getComputedStyle(one).opacity)")
    assert opacities.count("1") == 2

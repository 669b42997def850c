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


def test_a_presenter_passes_a_hundred_trees_in_a_few_keys(visit):
    page = visit("Forest?present=1")
    sampling = page.locator(".film:has(.sampling)")
    for _ in range(int(sampling.get_attribute("data-steps")) - 1):
        page.keyboard.press("ArrowRight")
    expect(sampling.locator(".slot .row-dot")).to_have_count(6)
    for trees in 2, 3, 5, 10, 25, 100:
        page.keyboard.press("ArrowRight")
        expect(page.locator(".voting .telling b")).to_have_text(f"{trees} trees.")


def test_a_film_that_arrives_before_the_shell_gives_nothing_away(visit):
    page, held = visit("Forest?present=1"), []
    page.route("**/moving.js", lambda route: held.append(route))  # only the shell needs it
    page.reload()
    expect(page.locator(".film")).to_have_count(2)
    assert [film.get_attribute("data-frame") for film in page.locator(".film").all()] == ["0", "0"]
    assert held

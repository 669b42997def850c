"""Words and figures that open, and the last step, in Chromium."""

import pytest
from browsing import PHONE, settle
from playwright.sync_api import expect


def lies_on_the_screen(locator):
    box = locator.bounding_box()
    return 0 <= box["x"] < box["x"] + box["width"] <= 390


def test_a_word_is_explained_by_a_tap_or_by_the_keyboard(visit):
    page = visit("Tree_vs_network", **PHONE)
    word, meaning = page.get_by_role("button", name="neural network"), page.locator(".meaning:popover-open")
    word.tap()
    expect(meaning).to_have_attribute("data-name", "Neural network")
    assert lies_on_the_screen(meaning)
    page.keyboard.press("Escape")
    expect(meaning).to_have_count(0)
    word.press("Enter")
    expect(meaning).to_be_visible()


def test_a_figure_opens_down_to_its_logarithm_with_no_server(visit):
    page = visit("Code?lesson=play_tennis", **PHONE)
    page.context.set_offline(True)
    gain = page.get_by_role("group", name="Information gain")
    logarithm = gain.locator(".working .working").first
    expect(logarithm).to_be_hidden()
    gain.get_by_role("checkbox", name="0.940").tap()
    gain.get_by_role("checkbox", name="0.531").press("Space")
    expect(logarithm).to_be_visible()
    expect(logarithm).to_contain_text("log₂(5/14) = −1.485")
    assert lies_on_the_screen(logarithm)


def test_the_recap_is_revealed_one_answer_at_a_time(visit):
    page = visit("Tree_vs_network")
    answers = page.locator(".quiz p:visible")
    expect(answers).to_have_count(0)
    page.get_by_text("What does the tree predict?").click()
    expect(answers).to_have_count(1)
    expect(answers).to_contain_text("says Approved")


def test_a_finger_swipes_the_network(visit):
    page = visit("Tree_vs_network", **PHONE)
    page.get_by_text("An extra").tap()
    settle(page)
    picture = page.locator(".swiped")
    picture.evaluate("element => element.scrollIntoView({ block: 'center' })")
    y, devtools = picture.bounding_box()["y"] + 60, page.context.new_cdp_session(page)
    for at, x in enumerate(range(330, 60, -30)):
        touch = {"type": "touchMove" if at else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        devtools.send("Input.dispatchTouchEvent", touch)
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("document.querySelector('.swiped').scrollLeft > 100")


@pytest.mark.parametrize("path", ["Build_your_own", "Overfitting", "Code", "Practice", "Worksheets", "Glossary"])
def test_a_page_beyond_the_steps_opens_on_a_question_and_fits_a_phone(visit, path):
    page = visit(f"{path}?lesson=vegetables", **PHONE)
    assert page.locator(".heading h1").inner_text().endswith("?")
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390
    page.context.close()

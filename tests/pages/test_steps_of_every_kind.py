"""Steps 2 to 5 as pages: for a quantity at any scale, counts, sets, shared blanks and a pruned tree."""

import re

import pytest
from browsing import settle
from driving import start
from playwright.sync_api import expect
from showing import markup, words
from support import CASES

from dtree_core.classroom import saving
from dtree_core.classroom.lesson import Lesson, Story
from dtree_core.explain import blind_spot
from dtree_core.model.settings import METHODS, Settings
from dtree_core.tables.reading import read_sheet

STEPS = ["2_Parent_entropy", "3_Best_feature", "4_Root_node", "5_Child_entropy"]


def link(source, settings, **reading):
    data = source.encode() if "\n" in source else (CASES / source).read_bytes()
    return saving.to_link(Lesson(Story("Test"), read_sheet(data, **reading), settings))


def opened(source, settings, **reading):
    return start(shared=link(source, settings, **reading))


def said_on(app, step):
    app.switch_page(f"pages/{step}.py").run()
    assert not app.exception
    return words(markup(app.main))


@pytest.mark.parametrize(
    ("source", "settings", "figures"),
    [
        ("golf_hours", METHODS["ID3"].settings(), ["9.321", "1.662 0.480 0.282 0.272", "46.25 39.2 35.2", "7.659"]),
        ("employee_counts", METHODS["ID3"].settings(), ["113 52 0.899", "0.538 0.425 0.049", "0.538", "0.899"]),
        ("error_rate", Settings("error"), ["0.444", "0.222 0.444", "0.222", "0.222"]),
    ],
)
def test_the_books_figures_are_on_the_pages_with_no_click(source, settings, figures):
    app = opened(f"textbook/{source}.csv", settings)
    for step, wanted in zip(STEPS, figures, strict=True):
        assert set(wanted.split()) <= set(re.findall(r"\d+(?:\.\d+)?", said_on(app, step)))


def test_the_three_measures_are_one_click_away():
    app = opened("textbook/error_rate.csv", Settings())
    assert "cannot see" not in said_on(app, STEPS[0])
    app.session_state[f"section-{blind_spot.TITLE}"] = True
    assert "Gain Before − after 0.102 0.049 0.000" in said_on(app, STEPS[0])


AMOUNTS = {
    "one row": ["2.5"],
    "all alike": ["0.1", "0.1", "0.1"],
    "prices": ["1000000000.5", "1000000001", "1000000003", "1000000007.25"],
    "doses": ["1e-9", "2.5e-9", "7e-9", "8e-9"],
    "negative": ["-3.5", "-1", "0", "2"],
    "neighbouring floats": ["1", "1.0000000000000002", "1", "1"],
    "huge": ["-1e100", "3e99", "1e100", "0"],
    "many values": [f"{n * n % 37}.5" for n in range(60)],
}


@pytest.mark.parametrize("name", AMOUNTS)
@pytest.mark.parametrize(
    "settings", [Settings(), METHODS["C4.5"].settings(), Settings("sd", "subsets", min_leaf=2, prune="cost-complexity")]
)
def test_an_awkward_quantity_is_taught_without_a_word_of_classes(name, settings):
    rows = (f"v{at % 15},{'' if at == 2 else at % 7},{amount}" for at, amount in enumerate(AMOUNTS[name]))
    app = opened("\n".join(["kind,x,y", *rows]), settings, quantity=True, text=["kind"])
    for step in STEPS:
        said_on(app, step)
        films = " ".join(film.proto.json for film in app.main.get("bidi_component") if '"film"' in film.proto.json)
        prose = words(" ".join(element.proto.body for element in app.main.get("html")))
        assert not re.search(r"\b(nan|inf)\b", films + prose)
        assert not re.search(r"(?i)\b(class|mixed|vote|entropy)", prose)


def test_a_guess_is_dragged_to_the_mean_and_a_set_is_chosen(visit):
    page = visit("Parent_entropy?lesson=rent")
    track = page.get_by_role("slider", name="Your guess")
    track.click(position={"x": track.bounding_box()["width"] * 0.4, "y": 60})  # 15, between 5 and 30
    expect(page.locator('[data-key="score"]')).to_have_text("36")
    expect(page.locator('[data-key="guess"]')).to_have_text("Mean: 15")

    page = visit(f"Best_feature?shared={link('awkward/four_colours.csv', METHODS['CART'].settings())}")
    page.get_by_test_id("stButtonGroup").get_by_text("Yellow").click()
    settle(page)
    expect(page.locator('.figures [data-key="gain"]')).to_have_text("0.500")
    expect(page.locator('[data-holder="0"] .row-dot')).to_have_count(4)

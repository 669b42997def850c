"""The gradient-boosting half of the Boosting page."""

from dataclasses import replace

import pytest
from browsing import go, settle, shows
from driving import TABLES, opened, start
from driving import visit as turn_to
from playwright.sync_api import expect
from support import CASES

from dtree_core.classroom.choices import BoostingChoices

FOLDS = "Every round at a glance", "Why is it called gradient boosting?", "Does your book do it differently?"


def boosted(app, **choices):
    work = app.session_state.session.work()
    work.change(replace(work.lesson, boosting=BoostingChoices(kind="gradient", **choices)))
    for fold in FOLDS:
        app.session_state[f"section-{fold}"] = True
    return turn_to(app, "Boosting")


@pytest.mark.parametrize("lesson", ["rent", "play_tennis", "vegetables"])
def test_a_quantity_two_classes_and_more_are_worked_to_the_end(lesson):
    said = boosted(start(lesson=lesson), rounds=3, depth=2)
    for words in "Round 1, figure by figure", "Gradient boosting predicts", "held-out error", "gradient descent":
        assert words in said


@pytest.mark.parametrize("name", TABLES)
def test_an_awkward_table_is_worked_or_told_why_not(name):
    said = boosted(opened(TABLES[name]), rounds=2)
    assert any(words in said for words in ("Gradient boosting predicts", "nothing for a tree", "Nothing is lost"))


def test_the_answer_is_in_the_lessons_own_units():
    assert "Gradient boosting predicts Rent = ₹16,893." in turn_to(start(lesson="rent"), "Boosting")


def test_the_lessons_own_held_out_rows_are_used():
    assert "Here we use yours: 10 rows." in boosted(start(lesson="tomatoes"), rounds=3)


def test_li_hangs_example_pasted_and_followed_round_by_round(visit):
    page = visit("Dataset")
    page.get_by_text("Use your own table").click()
    page.get_by_role("tab", name="Paste").click()
    page.get_by_label("Rows copied").fill((CASES / "textbook" / "boosting_tree.csv").read_text())
    page.get_by_role("button", name="Use this table").click()
    settle(page)
    go(page, "Boosting")
    rate = page.locator(".st-key-gradient-rate").get_by_role("slider")
    for key in "End", "ArrowLeft", "ArrowLeft":
        rate.press(key)
    shows(page, "is added in full")
    settle(page)

    cuts, errors = (6.5, 3.5, 6.5, 4.5, 6.5, 2.5), ("1.930", "0.801", "0.478", "0.306", "0.229", "0.172")
    for number, (cut, error) in enumerate(zip(cuts, errors, strict=True), 1):
        if number > 1:
            page.get_by_role("button", name="One step on").click()
        expect(page.locator('[data-key="said"]')).to_contain_text(f"Is x ≤ {cut}?")
        expect(page.locator('[data-key="error"]')).to_have_text(error)
        shows(page, f"Round {number}, figure by figure")
        expect(page.locator('.step[aria-label^="Squared error"] .result')).to_have_text(error)

    page.get_by_text("Does your book do it differently?").click()
    shows(page, "6.237")
    page.get_by_role("link", name="See how this tree was chosen").click()
    settle(page)
    go(page, "Root")
    shows(page, "x ≤ 2.5")

"""Keeping work, through the pages' own controls."""

import json
from random import Random

import pytest
from driving import edit, start, text, visit, widget
from keeping import Storage, Tab, contents

from dtree_core.classroom import saving
from dtree_core.classroom.library import library
from pages.ui import browser


def lesson(app):
    return app.session_state.session.work().lesson


def click(app, label):
    return text(widget(app.button, label).click().run())


def choose(app, label, beginning):
    box = widget(app.selectbox, label)
    return text(box.select(next(option for option in box.options if option.startswith(beginning))).run())


def sync(app, storage, page):
    """As the browser does after a run."""
    for _ in range(5):
        (orders,) = (one.proto.json for one in app.get("bidi_component") if one.proto.component_name == "storage")
        report = storage.answer(json.loads(orders), page)
        if not report:
            return
        app.session_state.session.parts["pages.ui.browser.Inbox"] = browser.Inbox(report)
        app.run()
    raise AssertionError("the app and the browser never agree")


def act(random, app):
    sheet = lesson(app).sheet
    rows = range(min(len(sheet), 6))
    column, typed = str(random.randrange(len(sheet.names))), random.choice(["1", "7", "", "a,b", '"'])
    enabled = [one for one in app.button if one.label in ("Undo", "Redo", "Reset") and not one.disabled]
    actions = [
        lambda: edit(app, edited_rows={row: {column: typed} for row in rows[:1]}),
        lambda: edit(app, deleted_rows=list(rows), added_rows=[{column: typed}]),
        lambda: edit(app, added_rows=[{column: typed}]),
        lambda: choose(app, "Method", random.choice(["ID3", "CART", "C4.5"])),
        lambda: choose(app, "Lesson", random.choice(["Credit", "Vegetables"])),
        lambda: widget(app.text_input, "Add a column").set_value(f"c{random.randrange(9)}").run(),
        *(lambda button=button: button.click().run() for button in enabled),
    ]
    random.choice(actions)()


@pytest.mark.parametrize("seed", range(3))
def test_after_any_action_the_saved_lesson_opens_as_the_same_lesson(seed):
    random, storage, page, app = Random(seed), Storage(), {"written": {}, "failed": {}}, start()
    visit(app, "Dataset")
    sync(app, storage, page)
    for _ in range(20):
        act(random, app)
        sync(app, storage, page)
        assert not app.exception
        expected = contents(lesson(app))
        assert contents(saving.from_link(saving.to_link(lesson(app)))) == expected
        assert contents(Tab(storage).desk.work(app.session_state.session.current).lesson) == expected
    assert storage.sent


def test_undo_takes_back_one_thing_and_redo_brings_it_again():
    app = start()
    edit(app, edited_rows={2: {"4": "Approved"}})
    click(app, "Reset")
    visit(app, "Classify")
    widget(app.text_input, "Age").set_value("50").run()
    choose(app, "Method", "CART")
    seen = []
    for button in "Undo", "Undo", "Undo", "Redo", "Redo", "Redo":
        click(app, button)
        seen.append((lesson(app).sheet.grid.iloc[2, 4], lesson(app).case["Age"], lesson(app).settings.criterion))
    typed, reset = ("Rejected", "50", "entropy"), ("Rejected", "32", "entropy")
    assert seen == [typed, reset, ("Approved", "32", "entropy"), reset, typed, ("Rejected", "50", "gini")]


def test_undoing_a_reset_compares_nothing_that_cannot_be_compared():
    app = start()
    visit(app, "Classify")
    edit(app, edited_rows={2: {"4": "Approved"}})
    choose(app, "Method", "CART")
    widget(app.text_input, "Credit Score").set_value("500").run()
    click(app, "Reset")
    said = click(app, "Undo")
    assert "The root moved from Credit Score ≤ 675 to ≤ 625." in said
    assert "impurity changed" not in said
    assert "is still" not in said


@pytest.mark.parametrize("page", ["Tree_vs_network", "Practice"])
def test_a_typo_in_the_case_stops_no_other_page(page):
    app = start()
    visit(app, "Classify")
    widget(app.text_input, "Age").set_value("abc").run()
    assert "Nothing is lost" not in visit(app, page)


def test_practice_is_still_there_after_an_empty_box_and_another_lesson():
    app = start()
    visit(app, "Practice")
    for typed, said in ("1.000", "Right."), ("", "not a number"):
        widget(app.text_input, "Your answer").set_value(typed)
        assert said in click(app, "Check")
    assert "Right so far0 of" in choose(app, "Lesson", "Vegetables")
    assert "Right so far1 of" in choose(app, "Lesson", "Credit")
    assert "Right so far0 of" in click(app, "Forget my answers")


def test_a_link_that_is_opened_again_gives_no_second_table_unless_the_first_was_edited():
    storage, link = Storage(), saving.to_link(library().lessons["xor"])
    for is_edited, tables in (False, 1), (True, 1), (False, 2):
        app, page = start(shared=link), {"written": {}, "failed": {}}
        sync(app, storage, page)
        if is_edited:
            edit(app, deleted_rows=[0])
            sync(app, storage, page)
        assert len({work.lesson.story.title for work in app.session_state.session.own().values()}) == tables
        assert len(storage.records) == tables

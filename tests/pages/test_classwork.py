"""Build your own, Practice and Worksheets, on a quantity and on counts."""

from browsing import choose, settle, shows
from driving import start, widget
from showing import markup, words
from support import CASES

from dtree_core.classroom import saving
from dtree_core.classroom.lesson import Lesson, Story
from dtree_core.model.settings import METHODS, Settings
from dtree_core.tables.reading import read_sheet


def link(table, settings):
    return saving.to_link(Lesson(Story("Test"), read_sheet(table), settings))


def opened(page, **query):
    return start(**query).switch_page(f"pages/{page}.py").run()


def text(app):
    assert not app.exception
    return words(markup(app))


def test_practice_on_a_quantity_names_its_slip_and_gives_a_fresh_quantity():
    app = opened("12_Practice", lesson="rent")
    widget(app.selectbox, "Go to").select("2. Variance of the table").run()
    for typed, expected in ("6", "one square root too many"), ("36", "Right. It is 36."):
        widget(app.text_input, "Your answer").set_value(typed)
        widget(app.button, "Check").click().run()
        assert expected in text(app)
    widget(app.button, "Give me a fresh").click().run()
    assert app.session_state.session.current == "practice"
    assert "What is the mean of" in text(app)


def test_practice_says_where_the_tree_was_pruned():
    table = (CASES / "textbook" / "health_plan.csv").read_bytes()
    app = opened("12_Practice", shared=link(table, Settings(splits="multiway", prune="pessimistic")))
    widget(app.selectbox, "Go to").select("2. A new case").run()
    assert "has made a leaf of the root" in text(app)


def test_worksheets_follow_the_lesson_and_keep_the_method_when_the_theme_changes():
    app = opened("13_Worksheets", lesson="rent")
    assert "A leaf predicts its mean" in text(app)
    widget(app.selectbox, "Method for").select("CART: variance, sets").run()
    widget(app.selectbox, "Theme").select("Seeds").run()
    assert widget(app.selectbox, "Method for").value == "CART: Gini, sets"
    assert "until every leaf has one class" in text(app)


def test_a_tree_that_is_built_by_hand_shares_its_blanks():
    app = opened("9_Build_your_own", shared=link("x,y\np,a\np,a\nq,b\nq,b\n,a\n", METHODS["C4.5"].settings()))
    app.button(key="split").click().run()
    assert "but no question is left that can separate" in text(app)
    assert "The tree has 2 leaves, and it gets 5 of the 5 rows right." in text(app)


def test_two_levels_built_from_x_leave_less_error_than_the_greedy_ones(visit):
    table = (CASES / "textbook" / "class_counts.csv").read_bytes()
    page = visit(f"Build_your_own?shared={link(table, Settings('error'))}")
    for feature in "X", "Y", "Y":
        choose(page, "Feature to ask about", feature)
        page.locator(".st-key-split button").click()
        settle(page)
    shows(page, "is 0.300, against your 0.100. Yours does better on these rows!")

"""What the steps say of a rule, a pick, a challenge or another source, as the learner sees it."""

import re
from dataclasses import replace

from driving import PAGES, start
from showing import markup, words
from support import vegetables_twice

from dtree_core.classroom import saving
from dtree_core.classroom.library import library
from dtree_core.explain import contest
from dtree_core.model.questions import AtMost
from dtree_core.model.settings import Settings
from dtree_core.tables.reading import read_sheet

C45 = Settings("gain-ratio", "multiway")


def opened(name, page, **changes):
    return visit(start(shared=saving.to_link(replace(library().lessons[name], **changes))), page)


def visit(app, page):
    app.switch_page(PAGES[page]).run()
    assert not app.exception
    return app


def text(app):
    return words(markup(app))


def test_the_rule_of_c45_and_a_cut_that_loses_on_it():
    app = opened("vegetables", "Best_feature", settings=C45, sheet=vegetables_twice())
    assert contest.rule(C45) in text(app)
    assert "≤ 3 0.811 gain ratio 1.000 (gain below the mean)" in text(app)
    assert contest.rule(C45) in text(visit(app, "Whole_tree"))


def test_one_click_switches_to_the_books_method():
    app = opened("play_tennis", "Best_feature", settings=Settings(), node=(1,))
    app.session_state["section-Why does my book or program give another answer?"] = True
    next(button for button in app.run().button if button.label == "Switch to ID3").click()
    app.session_state["section-Why does my book or program give another answer?"] = True
    assert "“Outlook” wins, with an information gain of 0.247" in text(app.run())


def test_best_feature_follows_the_pick():
    app = opened("credit_card", "Best_feature", picks={(): AtMost("Age", 32.5)})
    assert "The sum for" not in text(app)
    app.session_state["section-Check your homework: every feature's working"] = True
    said = text(app.run())
    assert re.findall("The sum for “(.*?)”", said) == ["Age ≤ 32.5"]


def test_a_first_guess_that_the_limits_rule_out_is_not_offered():
    said = text(opened("credit_card", "Best_feature", settings=Settings(min_leaf=3)))
    assert "Age ≤ 32.5 1.000" in said
    assert "≤ 35" not in said


def test_a_pure_tree_that_misses_the_challenge_is_told_why():
    app = opened("identifier", "Build_your_own")
    assert "not met" not in text(app)
    app.button(key="split").click().run()
    assert "the challenge is not met. Your tree asks about “Ticket”" in text(app)


def test_each_step_says_why_a_split_with_agreeing_leaves_was_made():
    sheet = read_sheet("x,y\np,a\np,a\np,a\nq,a\nq,a\nq,b\n")
    app = opened("xor", "Best_feature", sheet=sheet)
    for page in "Best_feature", "Root_node", "Child_entropy", "Whole_tree":
        assert "Both leaves of this split say a" in text(visit(app, page))
        assert "lowers the entropy from 0.650 to 0.459" in text(app)


def test_importances_are_shown_as_shares():
    app = opened("red_green", "Whole_tree", settings=Settings("gini"))
    app.session_state["section-Which features matter most?"] = True
    said = text(app.run())
    assert re.search(r"counts for more\. x0 0\.667 x1 0\.333", said)


def test_rounded_figures_that_miss_the_gain_say_so():
    said = text(opened("penguins", "Child_entropy"))
    assert "from 1.514 down to 0.716. Those two are rounded: from the exact figures, the drop is 0.797." in said
    assert "Those two are rounded" not in text(opened("vegetables", "Child_entropy"))


def test_home_says_when_its_shapes_are_a_sample():
    assert "40 of the 344 rows are drawn" in text(opened("penguins", "Home"))
    assert "rows are drawn" not in text(opened("credit_card", "Home"))

"""Every page, on every lesson and on awkward tables, through Streamlit's own test runner."""

import re
from dataclasses import replace

import pytest
from driving import PAGES, TABLES, edit, open_sections, opened, start, sums, text, visit, widget
from showing import markup
from support import CASES

from dtree_core.classroom import saving
from dtree_core.classroom.library import library
from dtree_core.model.questions import AtMost
from dtree_core.model.settings import METHODS, Settings
from dtree_core.tables.reading import read_sheet

TUTORIAL = ["Dataset", "Parent_entropy", "Best_feature", "Root_node", "Child_entropy", "Whole_tree"]


@pytest.mark.parametrize("lesson", library().lessons)
def test_every_page_of_every_lesson(lesson):
    app = start(lesson=lesson)
    for page in PAGES:
        open_sections(app)
        said = visit(app, page)
        assert "Nothing is lost" not in said
        assert not re.search(r"\bnan\b|[-−]0\.000\b", said)
        assert app.session_state.session.current == lesson


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("settings", [Settings(), METHODS["C4.5"].settings()], ids=["entropy", "C4.5"])
def test_every_page_on_an_awkward_table(name, settings):
    app = opened(TABLES[name], settings=settings, node=(1,) if settings.splits == "multiway" else ())
    for page in PAGES:
        open_sections(app)
        assert not re.search(r"\b(nan|inf)\b", visit(app, page))
        assert "<b>x</b>" not in markup(app)
        assert "<i>y</i>" not in markup(app)


@pytest.mark.parametrize(
    ("name", "explanation"),
    [
        ("empty", "has no rows"),
        ("one row", "nothing to split"),
        ("single_class.csv", "nothing to split"),
        ("identical rows", "no question can separate them"),
        ("no features", "no feature to ask about"),
        ("half-typed rows", "2 rows left out: row 3 and 5"),
        ("a typo", "“7O0” in column “x”, row 2"),
    ],
)
def test_each_step_explains_a_table_with_little_to_learn_from(name, explanation):
    app = opened(TABLES[name])
    for page in [*TUTORIAL, "Classify", "Tree_vs_network"]:
        assert explanation in visit(app, page), page


def test_the_credit_card_lesson():
    app = start()
    assert "not a neural network" in text(app)
    assert "In “Salary ₹000”, 25 means ₹25,000." in visit(app, "Dataset")
    assert "Entropy: the average surprise 1.000 bits" in visit(app, "Parent_entropy")
    assert "= −3/6 × log₂(3/6) − 3/6 × log₂(3/6) = 0.500 + 0.500 = 1.000" in sums(app)
    assert "3/4 −0.415 0.415 0.311" in text(app)
    assert "= 0.500 + 0.311 = 0.811" in sums(app)
    said = visit(app, "Best_feature")
    assert "Age ≤ 35 0.459 Salary ₹000 ≤ 50 0.459 Credit Score ≤ 675 1.000" in said
    assert "Age ≤ 32.5 1.000 Salary ₹000 ≤ 45 1.000 Credit Score ≤ 675 1.000 ✓ chosen" in said
    assert "Move the cut of Age from 35 to 32.5, and its gain rises from 0.459 to 1.000: a perfect split." in said
    assert "−3/4 × log₂(3/4) = −0.750 × (−0.415) = 0.311" in said
    assert "0.500 + 0.311 = 0.811" in said
    assert "gap (700" not in said
    app.session_state["section-How the gap settles a tie"] = True
    said = text(app.run())
    assert "Credit Score ≤ 675 gap (700 − 650) ÷ (760 − 580) = 0.278" in said
    assert "Age ≤ 32.5 gap (35 − 30) ÷ (45 − 22) = 0.217 Salary ₹000 ≤ 45 gap (50 − 40) ÷ (75 − 25) = 0.200" in said
    assert re.search(
        "3 questions tie at 1.000: .* the same way every time, .* widest gap ?: “Credit Score ≤ 675”", said
    )
    assert "is the root because it is one of 3 that tie for the highest information gain, 1.000" in visit(
        app, "Root_node"
    )
    assert "A580B600C650D700E730F760" in visit(app, "Root_node")
    assert "(650 + 700) ÷ 2 = 675" in text(app)
    assert "A perfect split" in visit(app, "Child_entropy")
    assert "1.000 − (3/6 × 0.000 + 3/6 × 0.000) = 1.000" in sums(app)
    assert "counts as 0" in text(app)
    assert "A poorer cut, to compare: Age ≤ 35" in text(app)
    assert "Age can do better: “Age ≤ 32.5” gains 1.000." in text(app)
    for said in "710 ≤ 675 is false → NO", "●Approved All 3", "45 = ₹45,000", "675 or less", "looked at Age or Salary":
        assert said in visit(app, "Classify")
    widget(app.button, "Try it").click().run()
    assert "▲Rejected All 3" in text(app)
    widget(app.text_input, "Salary").set_value("₹45,000").run()
    assert "far outside the table's range" in text(app)
    widget(app.text_input, "Age").set_value("3O").run()
    assert "“3O” is not a number" in text(app)


def test_the_awkward_rows_are_added_as_one_change():
    app = start()
    visit(app, "Child_entropy")
    widget(app.button, "Add 3 unusual customers").click().run()
    assert "Information gain 0.558" in text(app)
    assert not any("unusual" in button.label for button in app.button)
    app.session_state.session.work().undo()
    assert "A perfect split" in text(app.run())


def test_the_working_of_every_feature_is_there_for_homework():
    app = start(lesson="play_tennis")
    open_sections(app)
    visit(app, "Best_feature")
    gains = re.findall(r"^Information gain = 0.940 − .* (\S+)$", sums(app), re.MULTILINE)
    assert gains == ["0.247", "0.029", "0.152", "0.048"]
    assert "H(Sunny, 5 rows) = −3/5 × log₂(3/5) − 2/5 × log₂(2/5) = 0.442 + 0.529 = 0.971" in sums(app)


def test_another_tied_root_flips_the_verdict():
    app = start()
    visit(app, "Best_feature")
    app.radio[0].set_value("Salary ₹000 ≤ 45").run()
    assert "and you picked it" in visit(app, "Root_node")
    assert "▲Rejected All 3" in visit(app, "Classify")
    assert "exactly on the threshold" in text(app)


def test_the_vegetables_go_one_level_further():
    app = start(lesson="vegetables")
    assert "from 2.250 to 0.250. Is that good enough?" in visit(app, "Whole_tree")
    widget(app.button, "Go one level").click().run()
    assert "good enough" not in text(app)
    assert "Color = Brown" in " ".join(one.proto.json for one in app.get("bidi_component"))


def test_the_steps_repeat_on_a_branch_and_lead_back():
    app = start(lesson="red_green", node="1.0")
    assert "“x1 ≤ 9” wins, with an information gain of 0.650" in visit(app, "Best_feature")
    widget(app.button, "Root").click().run()
    assert "“x0 ≤ −12” wins" in text(app)


def test_an_edit_is_explained_kept_and_undone():
    app = start()
    assert (
        "Entropy changed from 1.000 to 0.918. The root moved from Credit Score ≤ 675 to ≤ 625. "
        "The customer on the Classify page (Age = 32, Salary ₹000 = 45, Credit Score = 710) is still Approved."
    ) in edit(app, edited_rows={2: {"4": "Approved"}})
    widget(app.selectbox, "Lesson").select("Vegetables").run()
    widget(app.selectbox, "Lesson").select("Credit card").run()
    assert "4 Approved" in visit(app, "Dataset")
    widget(app.button, "Reset").click().run()
    assert "3 Approved" in text(app)
    widget(app.button, "Undo").click().run()
    assert "4 Approved" in text(app)


def test_edits_add_up():
    app = opened(TABLES["two_edits.csv"])
    assert "score ≤ 35 to ≤ 25" in edit(app, edited_rows={2: {"1": "pass"}})
    assert "score ≤ 25 to ≤ 15" in edit(app, edited_rows={1: {"1": "pass"}})
    app = opened(TABLES["delete_then_add.csv"])
    assert "km ≤ 4 to ≤ 3.5" in edit(app, deleted_rows=[1])
    assert "km ≤ 3.5 to ≤ 5.5" in edit(app, added_rows=[{"0": "5", "1": "walk"}])


def test_an_edit_far_down_a_long_table_lands_on_its_row():
    app = start(lesson="penguins")
    edit(app, edited_rows={301: {"0": "Nowhere"}}, deleted_rows=[300])
    grid = app.session_state.session.works["penguins"].lesson.sheet.grid
    assert (len(grid), grid.index[grid.island == "Nowhere"].tolist()) == (343, [300])


def test_a_bad_paste_leaves_the_table_in_use():
    app = start()
    visit(app, "Dataset")
    app.text_area[0].set_value((CASES / "awkward" / "typo_in_number.csv").read_text())
    widget(app.button, "Use this table").click().run()
    assert "“7O0”" in text(app)
    assert app.session_state.session.current == "credit_card"
    widget(app.button, "Open it anyway").click().run()
    widget(app.button, "Treat Score as text").click().run()
    assert "Text: Score" in text(app)


def test_columns_are_renamed_added_and_removed():
    app = start()
    visit(app, "Dataset")
    widget(app.selectbox, "Column").select("Credit Score").run()
    widget(app.text_input, "Its name").set_value("Age").run()
    assert "already a column “Age”" in text(app)
    widget(app.text_input, "Its name").set_value("Rating").run()
    widget(app.text_input, "Add a column").set_value("Town").run()
    widget(app.selectbox, "Column").select("Age").run()
    widget(app.button, "Remove").click().run()
    assert app.session_state.session.works["credit_card"].lesson.sheet.names == [
        "Customer",
        "Salary ₹000",
        "Rating",
        "Town",
        "Decision",
    ]
    assert "710 ≤ 675" in visit(app, "Classify")


def test_a_challenge_is_met_by_building():
    app = start(lesson="greedy")
    visit(app, "Build_your_own")
    for feature in "Day", "Bus runs", "Car works":
        assert "met the challenge" not in text(app)
        widget(app.selectbox, "Feature").select(feature).run()
        app.button(key="split").click().run()
    assert "You met the challenge with 4 leaves. The greedy tree has 6." in text(app)
    widget(app.button, "Undo split").click().run()
    assert "3 leaves" in text(app)


def test_a_small_table_is_not_split_for_testing():
    app = start()
    visit(app, "Overfitting")
    app.session_state.session.works["credit_card"].controls["rows"] = "Your table"
    assert "too small to hold rows out: it has 6, and" in text(app.run())


def test_practice_gives_a_diagnosis_then_a_hint_then_the_working():
    app = opened(
        read_sheet((CASES / "textbook" / "buys_computer.csv").read_bytes()), settings=METHODS["ID3"].settings()
    )
    visit(app, "Practice")
    widget(app.selectbox, "Go to").select("3. Information gain of age").run()
    for typed, expected, withheld in [
        ("0.171", "used ln", "Hint"),
        ("0,171", "used ln", "Hint"),  # the same answer again
        ("0.17", "Hint", "0.247"),
        ("0.694", "0.247", "Right."),
        (".246", "Right.", "Hint"),
    ]:
        widget(app.text_input, "Your answer").set_value(typed)
        widget(app.button, "Check").click().run()
        assert expected in text(app)
        assert withheld not in text(app)
    assert "used ln for log₂: 2 times" in text(app)
    widget(app.button, "Give me a fresh").click().run()
    assert app.session_state.session.current == "practice"
    assert "0 of" in text(app)


def test_a_link_opens_the_same_state():
    lesson = replace(library().lessons["credit_card"], picks={(): AtMost("Age", 32.5)}, node=(1,))
    app = start(shared=saving.to_link(lesson))
    assert "32 ≤ 32.5 is true → YES" in visit(app, "Classify")
    assert "The chosen node has 3 rows: D, E and F" in text(app)


@pytest.mark.parametrize("query", [{"shared": "H4sIAAAA"}, {"shared": "%%"}, {"node": "x.1"}, {"node": "9.-1"}])
def test_a_bad_address_opens_the_first_lesson(query):
    app = start(**query)
    assert ("damaged" in text(app)) == ("shared" in query)
    assert "3 Approved" in visit(app, "Parent_entropy")


def test_learners_never_see_each_others_edits():
    edit(start(), edited_rows={2: {"4": "Secret"}})
    assert "Secret" not in visit(start(), "Dataset")
